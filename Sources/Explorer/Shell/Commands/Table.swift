import ExplorerCore

/// The rows and columns that `table` was asked for.
struct Table {
  private let shell: Shell
  private let document: Document
  private var rows: [Node]
  private var columns: [(title: String, query: PathQuery)] = []
  private var hiddenColumns: [String] = []

  static func keys(after words: [String], in shell: Shell) -> [String] {
    guard let current = try? shell.current else { return [] }
    let node = (try? shell.node(at: Word.words(in: words.first ?? "").first)) ?? current.node
    return current.document.children(of: node).prefix(50).flatMap { current.document.keys(of: $0, limit: 200) }.map(
      JSONPath.spelling(ofKey:))
  }

  init(_ arguments: Arguments, in shell: Shell) throws {
    let current = try shell.current
    let document = current.document
    self.shell = shell
    self.document = document
    var words = arguments.words[...]
    // In an array the first word is a column, unless it reads as a path from here.
    let startsWithColumn =
      document.kind(of: current.node) == .array
      && words.first.map { (try? shell.nodes(at: $0)) == nil && !"$/[".contains($0.raw.prefix(1)) } == true
    let (nodes, isMany) = try shell.nodes(at: startsWithColumn ? nil : words.popFirst())
    rows = isMany ? nodes : Array(document.children(of: nodes[0]))
    if !isMany, document.kind(of: nodes[0]) != .array,
      !(document.count(of: nodes[0]) > 0 && rows.allSatisfy { document.kind(of: $0) == .object })
    {
      let array = rows.first { document.kind(of: $0) == .array }
      let advice = Advice(
        code: .wrongType, message: "expected an array of objects, found \(document.describe(nodes[0]))",
        hint: array.map { "try `table \(document.path(to: $0))`" } ?? "`ls` lists any value")
      throw FailedCommand(
        report: Report(faults: [Finding(.typeMismatch, advice, at: nodes[0], in: document)], in: document))
    }
    let keys = rows.prefix(1000).flatMap { document.keys(of: $0, limit: 200) }.uniqued()
    for word in words {
      let query = keys.contains(word.text) ? PathQuery(steps: [.key(word.text)]) : try PathQuery(parsing: word.raw)
      if let first = rows.first, !rows.contains(where: { cell(query, in: $0) != nil }) {
        let advice = Advice(
          code: .pathNotFound, message: "no row has \(word.raw)",
          hint: Spelling.nearest(to: word.text, in: keys).map { "did you mean `\(JSONPath.spelling(ofKey: $0))`?" }
            ?? "the rows have \(keys.map(JSONPath.spelling(ofKey:)).listed(limit: 10))")
        throw FailedCommand(
          report: Report(faults: [Finding(.keyNotFound, advice, at: first, in: document)], in: document))
      }
      columns.append((word.text, query))
    }
    guard columns.isEmpty else { return }
    let room = shell.presentation.width.map { max(2, $0 / 12) } ?? 200
    columns = keys.isEmpty ? [("value", .here)] : keys.prefix(room).map { ($0, PathQuery(steps: [.key($0)])) }
    hiddenColumns = keys.dropFirst(room).map(JSONPath.spelling(ofKey:))
  }

  private func cell(_ query: PathQuery, in row: Node) -> Node? { try? document.nodes(matching: query, from: row).first }

  func report(limit: Int) throws -> Report {
    let shown = rows.prefix(shell.presentation.isJSON ? 0 : limit)
    let body = try shown.map { row in
      try shell.activity.check()
      let label = document.path(to: row).steps.last?.description.trimmingPrefix(".") ?? ""
      let cells = columns.map { column in
        cell(column.query, in: row).map {
          Span(previewOf: $0, in: document, limit: shell.presentation.width == nil ? 200 : 48)
        }
      }
      let isOddRow = !document.isContainer(row) && cells.allSatisfy { $0 == nil }
      return [Span(String(label), .faint)]
        + (isOddRow ? [Span(previewOf: row, in: document)] : cells.map { $0 ?? Span("") })
    }
    var blocks =
      [Block.columns([[Span("")] + columns.map { Span($0.title, .heading) }] + body)]
      + Command.moreRows(rows.count - shown.count)
    if !hiddenColumns.isEmpty {
      blocks.append(.text("… and the columns \(hiddenColumns.listed(limit: 8)); name the ones you want", .faint))
    }
    let value = JSONValue.deferred {
      .array(
        rows.map { row in
          .deferred {
            .object(
              columns.compactMap { column in cell(column.query, in: row).map { (column.title, .node(document, $0)) } })
          }
        })
    }
    return Report(blocks, value: value)
  }
}
