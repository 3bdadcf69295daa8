import ExplorerCore
import Foundation

extension LoadedDocument {
  /// Opens what a string or a property list's data holds. Nil for any other value.
  package init?(heldBy node: Node, in document: Document, activity: Activity) throws {
    guard let text = document.string(at: node) else { return nil }
    let encoded = Data(base64Encoded: text.filter { !$0.isNewline }).flatMap { EmbeddedKind($0) == nil ? nil : $0 }
    let buffer = try (document.data(at: node) ?? encoded).map(ByteBuffer.init) ?? ByteBuffer(text)
    try self.init(buffer, name: "\(document.source.name)#\(document.path(to: node).pointer)", activity: activity)
  }
}
