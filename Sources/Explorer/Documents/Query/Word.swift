import ExplorerCore

/// One word of a command line.
package struct Word {
  /// As typed, which is how a path needs it.
  package let raw: String
  /// Without quotes and escapes.
  package let text: String
  /// In Unicode scalars.
  package let range: Range<Int>

  package init(_ cursor: inout TextCursor) throws(RequestError) {
    let start = cursor.offset
    var text = ""
    var previous = nil as Unicode.Scalar?
    while let next = cursor.next, !Self.isSeparator(next) {
      if let selectors = Self.takeSelectors(&cursor) {
        text += selectors
      } else if next == "\"" || [nil, "[", "="].contains(previous), let quoted = try cursor.takeQuoted() {
        // An apostrophe inside a word is just a letter.
        text += quoted
      } else {
        cursor.take("\\")
        text.unicodeScalars.append(cursor.take() ?? "\\")
      }
      previous = next
    }
    raw = cursor.text(start..<cursor.offset)
    self.text = text
    range = start..<cursor.offset
  }

  /// Takes a filter, a slice or a union whole, since they may have spaces. A filter that is not closed takes the rest.
  private static func takeSelectors(_ cursor: inout TextCursor) -> String? {
    guard cursor.has("[") else { return nil }
    var ahead = cursor
    ahead.offset += 1
    var depth = 1
    var isFilter = false
    var isPlain = true
    while depth > 0, !ahead.isAtEnd {
      guard !ahead.skipQuoted(), let scalar = ahead.take() else { continue }
      isFilter = isFilter || scalar == "?"
      guard isFilter || isSeparator(scalar) || "0123456789-:,*]".unicodeScalars.contains(scalar) else { return nil }
      isPlain = isPlain && !isSeparator(scalar) && scalar != ","
      if scalar == "[" { depth += 1 }
      if scalar == "]" { depth -= 1 }
    }
    guard isFilter || (depth == 0 && !isPlain) else { return nil }
    defer { cursor = ahead }
    return cursor.text(cursor.offset..<ahead.offset)
  }

  /// Only ASCII separates words: a file name may well hold an ideographic or a no-break space.
  package static func isSeparator(_ scalar: Unicode.Scalar) -> Bool { scalar.isASCII && scalar.properties.isWhitespace }

  /// An argument that starts with this is a pasted `$ref`, and no comment.
  static let referenceMark: String = "#/"

  /// The words of a line, up to a comment or an unclosed quote.
  package static func words(in line: String) -> [Word] {
    var cursor = TextCursor(line)
    var words: [Word] = []
    while true {
      _ = cursor.take(while: isSeparator)
      let startsComment = cursor.has("#") && (words.isEmpty || !cursor.has(referenceMark))
      guard !cursor.isAtEnd, !startsComment, let word = try? Word(&cursor) else { return words }
      words.append(word)
    }
  }

  package static func removingComment(from line: String) -> String {
    var cursor = TextCursor(line)
    cursor.offset = words(in: line).last?.range.upperBound ?? 0
    return cursor.rest.trimmed.hasPrefix("#") ? cursor.text(0..<cursor.offset).trimmed : line.trimmed
  }

  /// Spells a text so that it reads back as one word.
  package static func spelling(of text: String) -> String {
    let isPlain =
      !text.isEmpty && !text.hasPrefix("#") && !text.hasPrefix("--")
      && text.unicodeScalars.allSatisfy {
        !isSeparator($0) && !"\"'\\".unicodeScalars.contains($0) && !$0.isUnprintable
      }
    return isPlain ? text : text.quoted
  }
}
