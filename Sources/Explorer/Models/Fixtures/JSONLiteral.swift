import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax
import Foundation

/// A string literal in Swift source, or several that `+` joins, as a document.
package struct JSONLiteral {
  let token: Token
  package let lines: ClosedRange<Int>
  package let column: Int
  /// Whether its line has an earlier one, so that its column is needed.
  var sharesLine: Bool = false
  private let host: SourceText
  private var bytes: [UInt8] = []
  private var stretches: [(start: Int, source: Int)] = []
  /// Why only the running code has its value.
  package private(set) var obstacle: String?

  init(startingWith first: Literal, in host: SourceText) {
    let parts = Array(sequence(first: first, next: \.next))
    let last = parts[parts.count - 1]
    token = first.token
    self.host = host
    lines = token.line...max(token.line, host.position(at: last.token.bytes.upperBound).line)
    column = host.position(at: token.bytes.lowerBound).column
    for part in parts { append(part) }
    if last.precedesPlus { obstacle = obstacle ?? "it is joined to a value that only the running code has" }
  }

  /// What follows the name of its file.
  package var place: String { ":\(lines.lowerBound)" + (sharesLine ? ":\(column)" : "") }
  package var name: String { host.name + place }

  private mutating func append(_ part: Literal) {
    var interpolation: Snippet?
    let value = try? part.placedText { code in
      interpolation = interpolation ?? code
      return "0"
    }
    if let interpolation {
      obstacle = obstacle ?? "only the running code has the value of \\(\(interpolation.oneLine().abridged(to: 40)))"
    }
    guard let value else {
      obstacle = obstacle ?? "it is no valid string literal"
      return
    }
    stretches += value.stretches.map { ($0.start + bytes.count, $0.source) }
    bytes += value.bytes
  }

  /// Whether it is an array or an object, or a broken one. `[Network] failed` and `{name}` are neither.
  var looksLikeJSON: Bool {
    let start = Array(bytes.lazy.filter { !$0.isSpace }.prefix(2))
    guard start.count == 2, start[0] == .openBrace || start[0] == .openBracket else { return false }
    if start[1] == .quote || start == [.openBracket, .openBrace] { return true }
    return obstacle == nil && Document(json: String(decoding: bytes, as: UTF8.self)) != nil
  }

  /// With 0 for each interpolation, which shows its keys.
  package var sketch: Document? { Document(json: String(decoding: bytes, as: UTF8.self)) }

  /// Its start, on one line.
  package var preview: String {
    String(decoding: bytes.prefix(400), as: UTF8.self).split(whereSeparator: \.isWhitespace).joined(separator: " ")
      .abridged(to: 60)
  }

  package func identity(inFileAt path: String) -> String { "\(path):\(lines.lowerBound):\(column)" }

  package var byteCount: Int { bytes.count }

  /// Its findings point into the Swift file.
  package func document(activity: Activity) throws -> LoadedDocument {
    if let obstacle {
      throw RequestError(
        "the literal at \(name) cannot be opened: \(obstacle)", hint: "paste it with that value filled in")
    }
    let source = SourceText(
      name: host.name, buffer: try ByteBuffer(Data(bytes)), host: SourceText.Host(host, stretches: stretches))
    return try LoadedDocument(exactly: source, activity: activity)
  }
}
