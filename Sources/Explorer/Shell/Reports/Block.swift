import ExplorerCore

/// A piece of a result, described by what it is and not by how it looks.
enum Block {
  case line(Span, isIndented: Bool = false)
  /// The first line of a finding, which is never cut.
  case headline([Span])
  /// Running text, wrapped to the terminal, with `code` marked by backticks.
  case prose(String)
  /// Running text after a bullet.
  case item(String)
  case swift(String)
  /// A unified diff. A program is given its very bytes.
  case diff(String)
  /// Lines that a program is given byte for byte. Only on a terminal are control characters spelled out.
  case verbatim(String)
  /// Rows in aligned columns, cut to fit a terminal.
  case columns([[Span]], isIndented: Bool = false)
  /// Terms, each with a description that wraps. A term without one is a heading.
  case definitions([(term: Span, text: String)])
  case json(Document, Node, depth: Int?)

  static func text(_ text: String, _ role: Span.Role = .plain) -> Block { .line(Span(text, role)) }
  static var blank: Block { .text("") }
}
