import ExplorerCore
import ExplorerSyntax

/// Spells a property's initial value so that it means the same after a `??`, in an initializer and in an extension.
struct DefaultCopier {
  /// Stands for an interpolation while a string is escaped.
  private static let mark: String = "__interpolation__"

  /// What to write for each bare name that means nothing there, or something else.
  let neighbourNames: [String: String]

  func copy(of value: Snippet) -> String {
    let text = respelled(value)
    if value.keyword == .if || value.keyword == .switch { return "{ \(text) }()" }
    return value.bindsLoosely || value.keyword == .try ? "(\(text))" : text
  }

  private func respelled(_ code: Snippet) -> String {
    let names = code.bareWords.compactMap { name, bytes in neighbourNames[name].map { (bytes, $0) } }
    let strings = code.literals.filter { $0.token.text.utf8.contains(.newline) }.compactMap { literal in
      onOneLine(literal).map { (literal.token.bytes, $0) }
    }
    let start = code.bytes.lowerBound
    let splices = (names + strings).map { Splice($0.lowerBound - start..<$0.upperBound - start, $1) }
    return SplicedText(Array(code.text.utf8), splices).text
  }

  /// The value of a string of several lines would change with its indentation.
  private func onOneLine(_ literal: Literal) -> String? {
    var holes: [String] = []
    let text = try? literal.text { code in
      holes.append("\\(\(respelled(code)))")
      return Self.mark
    }
    guard let parts = text?.swiftLiteral.split(separator: Self.mark, omittingEmptySubsequences: false),
      parts.count == holes.count + 1
    else { return nil }
    return zip(parts, holes + [""]).map { $0 + $1 }.joined()
  }
}
