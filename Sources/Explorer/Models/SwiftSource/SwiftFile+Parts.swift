import ExplorerCore

/// The pieces of a file that a hint may rewrite.
extension SwiftFile {
  func part(_ range: Range<Int>) -> SourcePart {
    let offset = tokens[range.lowerBound].range.lowerBound
    let lineStart = bytes[..<offset].lastIndex(of: .newline).map { $0 + 1 } ?? 0
    return SourcePart(
      text: tokens.source(range), location: location(of: range.lowerBound), offset: offset,
      indent: bytes[lineStart..<offset].prefix(while: \.isSpace).count)
  }

  func span(_ inner: Range<Int>, in outer: Range<Int>) -> SourceSpan {
    let part = part(outer)
    let bytes = tokens.span(inner)
    return SourceSpan(part: part, range: bytes.lowerBound - part.offset..<bytes.upperBound - part.offset)
  }

  func closingBrace(of declaration: Declaration) -> SourcePart? {
    declaration.body.flatMap { tokens[$0].partner }.map { part($0..<$0 + 1) }
  }

  func placeForRawType(in declaration: Declaration) -> SourceSpan? {
    guard declaration.keyword == "enum", let first = declaration.inherited.first, let body = declaration.body,
      first.typeName != "String", !first.typeName.contains("Int")
    else { return nil }
    var place = span(first.tokens, in: declaration.tokens.lowerBound..<body + 1)
    place.range = place.range.lowerBound..<place.range.lowerBound
    return place
  }

  /// The formatters that some code gives a literal pattern.
  func formatters(in code: Range<Int>) -> [FormatterFacts] {
    let assignments = { (name: String) in
      code.filter { self.tokens.text($0) == name && self.tokens.text($0 + 1) == "=" && self.tokens.text($0 + 2) != "=" }
    }
    return assignments("dateFormat").compactMap { index in
      let isMember = tokens.text(index - 1) == "."
      let start = isMember ? index - 2 : index
      guard let pattern = tokens.literal(index + 2), !["let", "var", "."].contains(tokens.text(start - 1)) else {
        return nil
      }
      return FormatterFacts(
        pattern: pattern, literal: span(index + 2..<index + 3, in: start..<index + 3),
        receiver: tokens.source(start..<index), setsLocale: !assignments("locale").isEmpty,
        setsTimeZone: !assignments("timeZone").isEmpty)
    }
  }
}
