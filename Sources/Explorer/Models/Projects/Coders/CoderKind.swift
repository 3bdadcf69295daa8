import ExplorerCore
import ExplorerSyntax

/// One of Foundation's coders, by the name of its class.
package enum CoderKind: String, Codable, CaseIterable, Sendable {
  case jsonDecoder = "JSONDecoder"
  case propertyListDecoder = "PropertyListDecoder"
  case jsonEncoder = "JSONEncoder"
  case propertyListEncoder = "PropertyListEncoder"

  package static let decoders: [CoderKind] = [.jsonDecoder, .propertyListDecoder]
  package static let encoders: [CoderKind] = [.jsonEncoder, .propertyListEncoder]

  package var className: String { rawValue }
  var isEncoder: Bool { Self.encoders.contains(self) }
  var method: String { isEncoder ? "encode" : "decode" }
  /// What hints call a variable that holds one.
  var noun: String { isEncoder ? "encoder" : "decoder" }
  package var plainExpression: String { className + "()" }

  /// Whether a word shows that some code is about such a coder.
  func isNamed(by word: String) -> Bool {
    switch self {
    case .jsonDecoder: word == className || word.hasSuffix("DecodingStrategy")
    case .jsonEncoder: word == className || word.hasSuffix("EncodingStrategy")
    case .propertyListDecoder, .propertyListEncoder: word == className
    }
  }
}

extension Snippet {
  /// Whether it makes a coder, and does no more.
  package func isPlain(_ kind: CoderKind) -> Bool {
    guard compactText != ".init()" else { return receivingAssignment?.annotation?.text.lastName == kind.className }
    return [kind.plainExpression, "Foundation." + kind.plainExpression, kind.className + ".init()"].contains(
      compactText)
  }
}

extension Document {
  package var decoderKind: CoderKind { isPropertyList ? .propertyListDecoder : .jsonDecoder }
}
