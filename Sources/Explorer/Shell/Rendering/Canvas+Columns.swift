import ExplorerCore

extension Canvas {
  private static var columnGap: Int { 2 }
  private static var narrowestColumn: Int { 4 }
  private static var narrowestBesideNames: Int { 7 }

  /// Writes rows in aligned columns, cut to fit a terminal. A column that is empty throughout takes no room.
  package func columns(_ rows: [[Span]], indent: Int, activity: Activity?) {
    let cells = rows.map { $0.map { Span($0.text.printable, $0.role) } }
    let widths = widths(of: cells, indent: indent)
    for row in cells where activity?.isInterrupted != true {
      var gap = indent
      for (cell, width) in zip(row, widths) where width > 0 {
        let text = cell.text.fitted(to: width)
        if !text.isEmpty {
          raw(String(repeating: " ", count: gap).utf8)
          write(text, cell.role)
          gap = 0
        }
        gap += width - text.displayWidth + Self.columnGap
      }
      newLine()
    }
  }

  private func widths(of cells: [[Span]], indent: Int) -> [Int] {
    var widths = [Int](repeating: 0, count: cells.map(\.count).max() ?? 0)
    for row in cells {
      for (column, cell) in row.enumerated() { widths[column] = max(widths[column], cell.text.displayWidth) }
    }
    guard let limit = presentation.width else { return widths }
    let gaps = (widths.count { $0 > 0 } - 1) * Self.columnGap
    var excess = indent + widths.reduce(0, +) + gaps - (limit - 1)
    // A column of names or paths is of no use in part, so it gives way last. Of the others the widest goes first.
    let hasNames = cells.contains { $0.first?.role == .key }
    for (skipped, floor) in [(hasNames ? 1 : 0, Self.narrowestBesideNames), (0, Self.narrowestColumn)] {
      while excess > 0, let widest = widths.indices.dropFirst(skipped).max(by: { (widths[$0], $0) < (widths[$1], $1) })
      {
        guard widths[widest] > floor else { break }
        widths[widest] -= 1
        excess -= 1
      }
    }
    return widths
  }
}
