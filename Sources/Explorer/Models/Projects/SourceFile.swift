import ExplorerCore
import ExplorerSyntax
import Foundation

/// A Swift file that the user has named or typed, or that lies under a folder that they named. It is read on demand.
package final class SourceFile: Hashable {
  package enum Origin {
    /// Named by itself.
    case named
    /// Found in a folder.
    case found
    /// Found in a checkout of someone else's package.
    case dependency
    /// Typed, inferred, a template, or a decoder's expression.
    case text
  }

  /// The path as the user would write it.
  package let name: String
  /// The path with every link followed; empty for text.
  package let path: String
  package let origin: Origin
  let id: SourceID
  private let stamp: FileStamp?
  private let cache: SummaryCache?
  private let record: ArraySlice<UInt8>?
  private var content: SwiftFile?
  private var knownSummary: FileSummary?

  /// Far beyond any real source file, and it keeps a stray dump from filling memory with tokens.
  private static let sizeLimit: Int = 1 << 26

  package init(name: String, path: String, origin: Origin, stamp: FileStamp? = nil, cache: SummaryCache? = nil) {
    self.name = name
    self.path = path
    self.origin = origin
    id = SourceID(name: name)
    self.stamp = stamp
    self.cache = cache
    record = stamp.flatMap { cache?.claim($0) }
  }

  package convenience init(name: String, text: String) {
    self.init(name: name, path: "", origin: .text)
    content = SwiftFile(name: name, text: text.lines.joined(separator: "\n"))
  }

  convenience init(copying other: SourceFile, text: String) {
    self.init(name: other.name, path: other.path, origin: other.origin)
    content = SwiftFile(name: name, text: text)
  }

  /// A file that cannot be read declares nothing.
  package var summary: FileSummary {
    let summary = knownSummary ?? summarise()
    knownSummary = summary
    return summary
  }

  private func summarise() -> FileSummary {
    if let known = record.flatMap(FileSummary.init(encoded:)) { return known }
    guard let file = content ?? (try? read()) else { return FileSummary(SwiftFile(name: name, text: "")) }
    let summary = FileSummary(file)
    if let stamp { cache?.keep(summary.encoded, for: stamp) }
    return summary
  }

  /// Changes whenever the file does. A dependency's file is not read for it.
  package var fingerprint: String {
    "\(name) \(origin == .dependency ? stamp?.value ?? 0 : summary.contentHash)"
  }

  /// The whole file, which is then kept as it is until the models are reloaded.
  package func parsed() throws -> SwiftFile {
    if let content { return content }
    let isIndexed = stamp != nil
    guard !isIndexed || Files.exists(path) else { throw outdated("has been deleted") }
    let file = try read()
    // The cache knows a compile by the fingerprints, so no other text than theirs may be compiled.
    guard !isIndexed || matchesFingerprint(file) else { throw outdated("has changed") }
    content = file
    return file
  }

  private func matchesFingerprint(_ file: SwiftFile) -> Bool {
    guard origin == .dependency else { return knownSummary.map { $0.contentHash == file.bytes.stableHash } ?? true }
    var status = stat()
    return stat(path, &status) == 0 && FileStamp(status, path: path).value == stamp?.value
  }

  private func outdated(_ change: String) -> RequestError {
    RequestError("\(name) \(change) since the models were loaded", hint: "`reload` reads them again")
  }

  /// Whether it is worth parsing in a search for a word.
  package func mayContain(_ word: String) -> Bool {
    let bytes = content.map { Data($0.bytes) } ?? FileManager.default.contents(atPath: path)
    return bytes?.range(of: Data(word.utf8)) != nil
  }

  private func read() throws -> SwiftFile {
    let buffer = try ByteBuffer(contentsOf: path, activity: Activity())
    guard buffer.count < Self.sizeLimit else { throw RequestError("\(name) is too large to be Swift source") }
    let text = try TextEncoding.text(of: buffer, named: name)
    let bytes = Array(text.utf8)
    // Lines are counted by their line feeds.
    guard bytes.contains(.carriageReturn) else { return SwiftFile(name: name, bytes: bytes) }
    return SwiftFile(name: name, text: text.lines.joined(separator: "\n"))
  }

  package static func == (first: SourceFile, second: SourceFile) -> Bool { first === second }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
