/// A declaration or a statement of the user's, as it is written.
package struct SourcePart: Codable, Hashable, Sendable {
  package var text: String
  package var location: SourceLocation
  /// Where it starts among the bytes of its file, and how far the line that it starts on is indented.
  package var offset: Int
  package var indent: Int

  package init(text: String, location: SourceLocation, offset: Int, indent: Int) {
    self.text = text
    self.location = location
    self.offset = offset
    self.indent = indent
  }

  var lineRange: String {
    let last = location.line + text.lines.count - 1
    return last == location.line ? "line \(last)" : "lines \(location.line) to \(last)"
  }

  /// The text with some ranges of its bytes replaced, moved to the left margin.
  func rewritten(_ changes: [(range: Range<Int>, text: String)]) -> String {
    let margin = "\n" + String(repeating: " ", count: indent)
    let splices = changes.map { Splice($0.range, $0.text.lines.joined(separator: margin)) }
    let lines = SplicedText(Array(text.utf8), splices).text.lines.map { line in
      line.dropFirst(min(indent, line.prefix(while: \.isWhitespace).count))
    }
    return lines.joined(separator: "\n")
  }
}

/// Some bytes within a declaration or a statement. A hint shows the whole of that, so that it can be pasted over it.
package struct SourceSpan: Codable, Hashable, Sendable {
  package var part: SourcePart
  package var range: Range<Int>

  package init(part: SourcePart, range: Range<Int>) {
    self.part = part
    self.range = range
  }

  package var text: String { String(decoding: Array(part.text.utf8)[range], as: UTF8.self) }
}

/// A `DateFormatter` that the user's source gives a literal pattern.
package struct FormatterFacts: Codable, Equatable, Sendable {
  package let pattern: String
  let literal: SourceSpan
  /// What comes before `dateFormat`, such as `formatter.`.
  let receiver: String
  let setsLocale: Bool
  let setsTimeZone: Bool

  package init(pattern: String, literal: SourceSpan, receiver: String, setsLocale: Bool, setsTimeZone: Bool) {
    self.pattern = pattern
    self.literal = literal
    self.receiver = receiver
    self.setsLocale = setsLocale
    self.setsTimeZone = setsTimeZone
  }
}
