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
        _ = cursor.take { _ in true }
        role = .faint
      } else if next == "\"" {
        _ = try? cursor.takeQuoted()
        role = .string
      } else if case let word = cursor.take(while: { $0 == "_" || $0.properties.isXIDContinue }), !word.isEmpty {
        role =
          if SwiftName.keywords.contains(word) {
            .keyword
          } else if ("0"..."9").contains(next) {
            .number
          } else if next.properties.isUppercase {
            .type
          } else {
            .plain
          }
      } else {
        _ = cursor.take()
      }
      write(cursor.text(start..<cursor.offset), role)
    }
    newLine()
  }
}
