/// Where and how reports are shown.
package struct Presentation: Sendable {
  package var isJSON: Bool = false
  /// Whether results, and errors, are coloured.
  package var coloursResults: Bool = false
  package var coloursErrors: Bool = false
  /// The terminal's width. Nil when output is for a program, and nothing is cut to fit.
  package var width: Int?
  package var height: Int?

  package init() {}
}

package enum OutputStream: Sendable { case results, errors }

/// Collects a report's text. Everything but `raw` escapes control characters, so no document can drive the terminal.
package final class Canvas {
  package let presentation: Presentation
  private let output: (OutputStream, [UInt8]) -> Void
  private var buffer: [UInt8] = []
  private(set) var isColoured: Bool

  package var stream: OutputStream = .results {
    willSet { if newValue != stream { flush() } }
    didSet { isColoured = stream == .results ? presentation.coloursResults : presentation.coloursErrors }
  }

  package init(_ presentation: Presentation, output: @escaping (OutputStream, [UInt8]) -> Void) {
    self.presentation = presentation
    self.output = output
    isColoured = presentation.coloursResults && !presentation.isJSON
  }

  /// The text that some drawing makes, without colour.
  package static func text(_ draw: (Canvas) -> Void) -> String {
    var bytes: [UInt8] = []
    let canvas = Canvas(Presentation()) { bytes += $1 }
    draw(canvas)
    canvas.flush()
    return String(decoding: bytes, as: UTF8.self)
  }

  package func flush() {
    if !buffer.isEmpty { output(stream, buffer) }
    buffer.removeAll(keepingCapacity: true)
  }

  /// For bytes that are known to be printable.
  package func raw(_ text: String.UTF8View, _ role: Span.Role = .plain) {
    if text.withContiguousStorageIfAvailable({ raw($0, role) }) == nil {
      Array(text).withUnsafeBufferPointer { raw($0, role) }
    }
  }

  package func raw(_ byte: UInt8) { buffer.append(byte) }

  package func raw(_ bytes: UnsafeBufferPointer<UInt8>, _ role: Span.Role = .plain) {
    let colour = isColoured ? Self.colour(of: role) : nil
    if let colour { buffer += "\u{1B}[\(colour)m".utf8 }
    buffer.append(contentsOf: bytes)
    if colour != nil { buffer += "\u{1B}[0m".utf8 }
    if buffer.count > 1 << 16 { flush() }
  }

  package func write(_ text: String, _ role: Span.Role = .plain) {
    if !text.isEmpty { raw(text.printable.utf8, role) }
  }

  package func newLine(indent: Int = 0) {
    buffer.append(.newline)
    buffer.append(contentsOf: repeatElement(.space, count: indent))
  }

  package func line(_ spans: [Span]) {
    for span in spans { write(span.text, span.role) }
    newLine()
  }

  package func line(_ text: String, _ role: Span.Role = .plain) { line([Span(text, role)]) }

  /// Writes a line that is broken between words on a terminal, and goes on indented.
  package func headline(_ spans: [Span]) {
    guard let width = presentation.width else { return line(spans) }
    var column = 0
    var gap = ""
    for span in spans {
      for (index, word) in span.text.printable.split(separator: " ", omittingEmptySubsequences: false).enumerated() {
        if index > 0 { gap += " " }
        guard !word.isEmpty else { continue }
        if !gap.isEmpty, column > Self.hangingIndent, column + gap.count + word.displayWidth >= width {
          newLine(indent: Self.hangingIndent)
          (column, gap) = (Self.hangingIndent, "")
        }
        write(gap + word, span.role)
        column += gap.count + word.displayWidth
        gap = ""
      }
    }
    newLine()
  }

  private static let hangingIndent: Int = 4

  /// Writes running text after a label, wrapped under its own start. Words in backticks are highlighted.
  package func paragraph(_ text: String, after label: Span = Span(""), role: Span.Role = .plain) {
    let indent = label.text.displayWidth
    let width = presentation.width.map { max(min($0 - 1, 110), indent + 20) } ?? .max
    var column = indent
    var isCode = false
    write(label.text, label.role)
    for (index, word) in text.printable.split(separator: " ", omittingEmptySubsequences: false).enumerated() {
      if index > 0, column + 1 + word.displayWidth > width {
        newLine(indent: indent)
        column = indent
      } else if index > 0 {
        write(" ")
        column += 1
      }
      column += word.displayWidth
      for (position, part) in word.split(separator: "`", omittingEmptySubsequences: false).enumerated() {
        if position > 0 {
          isCode.toggle()
          write("`", role)
        }
        write(String(part), isCode ? .code : role)
      }
    }
    newLine()
  }

  /// A theme's own blue, yellow and dim text are each unreadable on some common background. These tones of the
  /// 256-colour palette are midway between black and white, and can be read on both.
  package static func colour(of role: Span.Role) -> String? {
    switch role {
    case .plain: nil
    case .heading: "1"
    case .faint: "38;5;244"
    case .key: "38;5;32"
    case .string, .good: "38;5;64"
    case .number: "38;5;166"
    case .literal, .keyword: "38;5;133"
    case .type, .code: "38;5;30"
    case .warning: "1;38;5;166"
    case .error: "1;38;5;196"
    case .removed: "38;5;196"
    }
  }
}
