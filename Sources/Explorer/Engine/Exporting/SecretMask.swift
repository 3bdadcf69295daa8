import ExplorerCore

/// Blots out the secrets in a line that has been typed or pasted, and keeps their form so that it can still be replayed.
package enum SecretMask {
  /// Without `byNames`, only what could be nothing else is masked. Nil if there is none.
  package static func masking(_ line: String, byNames: Bool, isSwift: Bool) -> String? {
    let text = TextBytes(line)
    let secrets = PersonalForms().finds(in: text).filter { find in
      switch find.content {
      case .value(.secret), .encoded(.secret): break
      default: return false
      }
      // In `token = other`, the value is only a name.
      let isLiteral =
        !isSwift || text.bytes[..<find.range.lowerBound].last == .quote || isInQuotes(find.range.lowerBound, of: text)
      return text[find.range.lowerBound] != UInt8(ascii: "$") && (find.isCertain || byNames) && isLiteral
    }
    guard !secrets.isEmpty else { return nil }
    return text.replacing(secrets.map { ($0.range, mask(text.text($0.range))) })
  }

  private static func isInQuotes(_ offset: Int, of text: TextBytes) -> Bool {
    text.bytes[text.start(before: offset, limit: 2000) { !$0.isLineBreak }..<offset].contains(.quote)
  }

  /// An escape stays one.
  private static func mask(_ secret: String) -> String {
    let isHexadecimal = secret.allSatisfy { $0.isHexDigit || $0 == "-" }
    var previous: Character = " "
    return String(
      secret.map { character in
        defer { previous = previous == "\\" ? " " : character }
        if previous == "\\" { return character == "u" ? "t" : character }
        return character.isNumber ? "1" : !character.isLetter ? character : isHexadecimal ? "a" : "x"
      })
  }
}
