/// A window on the line that holds a value, with the value underlined. It looks only at nearby bytes, so it costs
/// the same on a minified line of 100 MB.
struct Excerpt {
  private let line: Int
  private let previous: String?
  private let before: String
  private let marked: String
  private let after: String

  init(of range: Range<Int>, line: Int, in source: SourceText, width: Int) {
    if let host = source.host {
      let outer = host.offset(of: range.lowerBound)..<host.offset(of: range.upperBound)
      self.init(of: outer, line: line, in: host.text, width: width)
    } else {
      self.init(of: range, line: line, inOwnText: source, width: width)
    }
  }

  private init(of range: Range<Int>, line: Int, inOwnText source: SourceText, width: Int) {
    let buffer = source.original
    let reach = width * 4
    let lineStart = { (offset: Int) in
      (max(source.firstOffset, offset - reach)..<max(offset, source.firstOffset)).last { buffer[$0].isLineBreak }.map {
        $0 + 1
      } ?? max(source.firstOffset, offset - reach)
    }
    let shown = { (range: Range<Int>) in buffer.text(range).replacing("\t", with: "  ").printable }
    let start = max(source.firstOffset, min(range.lowerBound, buffer.count))
    let first = lineStart(start)
    let limit = min(buffer.count, start + 2 * reach)
    let end = (start..<limit).first { buffer[$0].isLineBreak } ?? limit
    let split = max(start, min(range.upperBound, end))

    self.line = line
    marked = shown(start..<split).fitted(to: width / 2)
    let head = shown(first..<start)
    let tail = shown(split..<end)
    let room = width - marked.displayWidth
    before = String(String(head.reversed()).fitted(to: max(room * 2 / 3, room - tail.displayWidth)).reversed())
    after = marked.hasSuffix("…") ? "" : tail.fitted(to: room - before.displayWidth)
    guard line > 1, before == head, first > source.firstOffset else {
      previous = nil
      return
    }
    let previousEnd = first - (buffer.has("\r\n".utf8, at: max(0, first - 2)) ? 2 : 1)
    let text = shown(lineStart(previousEnd)..<previousEnd)
    // The line above helps when this one is short, as in pretty-printed text.
    previous =
      text.displayWidth <= width && !text.trimmed.isEmpty && (head + tail).trimmed.count + marked.count < 40
      ? text : nil
  }

  func draw(on canvas: Canvas, role: Span.Role) {
    let digits = String(line).count
    let gutter = { (label: String) in
      Span("  " + String(repeating: " ", count: digits - label.count) + label + " | ", .faint)
    }
    if let previous { canvas.line([gutter(String(line - 1)), Span(previous, .faint)]) }
    canvas.line([gutter(String(line)), Span(before), Span(marked, .heading), Span(after)])
    canvas.line([
      gutter(""), Span(String(repeating: " ", count: before.displayWidth)),
      Span(String(repeating: "^", count: max(1, marked.displayWidth)), role),
    ])
  }
}
