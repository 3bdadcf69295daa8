extension Canvas {
  /// Writes one line of Swift, with light highlighting.
  package func swiftLine(_ line: String, indent: String = "") {
    write(indent)
    var cursor = TextCursor(isColoured ? line.replacing("\t", with: "    ") : "")
    if !isColoured { write(line.replacing("\t", with: "    ")) }
    while let next = cursor.next {
      let start = cursor.offset
      var role = Span.Role.plain
      if cursor.has("//") {
        (_, role) = (cursor.take { _ in true }, .faint)
      } else if next == "\"" {
        (_, role) = (try? cursor.takeQuoted(), .string)
      } else if case let word = cursor.take(while: { $0 == "_" || $0.properties.isXIDContinue }), !word.isEmpty {
        role =
          SwiftName.keywords.contains(word)
          ? .keyword : ("0"..."9").contains(next) ? .number : next.properties.isUppercase ? .type : .plain
      } else {
        _ = cursor.take()
      }
      write(cursor.text(start..<cursor.offset), role)
    }
    newLine()
  }
}
