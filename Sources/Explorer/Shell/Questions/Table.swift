import ExplorerCore
import ExplorerDocuments
import ExplorerEngine

/// The rows and columns that `table` was asked for.
struct Table {
  struct Column {
    let title: String
    let query: PathQuery
  }

  /// A column that is named is looked for among the first keys of the first rows, before it is read as a path.
  private static let sampleLimits: (rows: Int, keys: Int) = (1000, 200)
  private static let columnWidth: Int = 12

  private let activity: Activity
  private let evaluator: QueryEvaluator
  let document: Document
  private(set) var rows: [Node]
  /// Whether the rows are the values of one object, whose keys are then data too.
  let hasKeyedRows: Bool
  private(set) var columns: [Column] = []
  private var hiddenColumns: [String] = []

  static func keys(after words: [String], in shell: Shell) -> [String] {
    guard let current = try? shell.current else { return [] }
    let word = Word.words(in: words.first ?? "").first
    let (nodes, isMany) = (try? shell.nodes(at: word)) ?? ([current.node], false)
    let rows = isMany ? Array(nodes.prefix(50)) : Array(current.document.children(of: nodes[0]).prefix(50))
    let document = current.document
    let paths = { (object: Node, start: String) in
      document.members(of: object).prefix(sampleLimits.keys).map { member in
        (path: start + JSONPath.Step.key(document.text(at: member.key)).description, value: member.value)
      }
    }
    let own = rows.flatMap { paths($0, "") }
    let inner = own.uniqued(by: \.path).flatMap { paths($0.value, $0.path) }
    return (own + inner).map { String($0.path.trimmingPrefix(".")) }
  }

  /// With `isWhole`, no key of any row is left out.
  init(_ arguments: Arguments, isWhole: Bool, in shell: Shell) throws {
    let current = try shell.current
    let document = current.document
    activity = shell.activity
    self.document = document
    evaluator = QueryEvaluator(document: document, activity: shell.activity)
    var words = arguments.words[...]
    // In an array the first word is a column, unless it reads as a path from here.
    let startsWithColumn =
      document.kind(of: current.node) == .array
      && words.first.map { !"$/[".contains($0.raw.prefix(1)) && (try? shell.nodes(at: $0)) == nil } == true
    let (nodes, isMany) = try shell.nodes(at: startsWithColumn ? nil : words.popFirst())
    rows = isMany ? nodes : try Self.rows(of: nodes[0], in: document)
    hasKeyedRows = !isMany && document.kind(of: nodes[0]) == .object
    let keys =
      words.isEmpty
      ? ShapeBuilder(document: document, activity: shell.activity).columns(of: rows).map(\.key)
      : rows.prefix(Self.sampleLimits.rows).flatMap { document.keys(of: $0, limit: Self.sampleLimits.keys) }.uniqued()
    columns = try words.map { try column(for: $0, among: keys) }
    if columns.isEmpty {
      let screenRoom = shell.presentation.width.map { max(2, $0 / Self.columnWidth) } ?? Self.sampleLimits.keys
      let room = isWhole ? .max : screenRoom
      columns = keys.prefix(room).map { Column(title: $0, query: PathQuery(steps: [.key($0)])) }
      hiddenColumns = keys.dropFirst(room).map(JSONPath.spelling(ofKey:))
    }
    if columns.isEmpty { columns = [Column(title: "value", query: .here)] }
    try sort(by: arguments.values(of: "--sort").last, among: keys, isReversed: arguments.has("--reverse"))
  }

  private static func rows(of node: Node, in document: Document) throws(Findings) -> [Node] {
    let rows = Array(document.children(of: node))
    if document.kind(of: node) == .array { return rows }
    if !rows.isEmpty, rows.allSatisfy({ document.kind(of: $0) == .object }) { return rows }
    let array = rows.first { document.kind(of: $0) == .array }
    let explanation = Explanation(
      code: .wrongType, message: "expected an array of objects, found \(document.describe(node))",
      hint: array.map { "try `table \(document.path(to: $0))`" } ?? "`ls` lists any value")
    throw Findings(.typeMismatch, explanation, at: node, in: document)
  }

  private func column(for word: Word, among keys: [String]) throws -> Column {
    if word.text == "value", keys.isEmpty { return Column(title: word.text, query: .here) }
    let query = keys.contains(word.text) ? PathQuery(steps: [.key(word.text)]) : try word.likeliestPath
    let column = Column(title: query.matchesMany && !word.isQuoted ? word.raw : word.text, query: query)
    guard let first = rows.first, try !rows.contains(where: { try values(of: column, in: $0) != nil }) else {
      return column
    }
    let explanation = Explanation(
      code: .pathNotFound, message: "no row has \(word.raw)",
      hint: Spelling.nearest(to: word.text, in: keys).map { "did you mean `\(JSONPath.spelling(ofKey: $0))`?" }
        ?? "the rows have \(keys.map(JSONPath.spelling(ofKey:)).listed(limit: 10))")
    throw Findings(.keyNotFound, explanation, at: first, in: document)
  }

  private mutating func sort(by word: Word?, among keys: [String], isReversed: Bool) throws {
    guard let word else {
      if isReversed { rows.reverse() }
      return
    }
    let column = try column(for: word, among: keys)
    let keyed = try rows.map { row in
      try activity.check()
      return (row: row, key: try evaluator.nodes(reachedBy: column.query, from: row).first ?? .absent)
    }
    rows = try document.sorted(keyed, isReversed: isReversed, activity: activity)
  }

  /// Nil if the row lacks the column's path.
  private func values(of column: Column, in row: Node) throws -> [Node]? {
    if column.query.steps.count == 1, !column.query.isAbsolute, case .key(let key) = column.query.steps[0] {
      return document.value(forKey: key, in: row).map { [$0] }
    }
    do {
      return try evaluator.nodes(matching: column.query, from: row)
    } catch is MissingPath {
      return nil
    }
  }

  /// A column that may reach several values has an array of them all.
  func cell(_ column: Column, in row: Node) throws -> JSONValue? {
    guard let nodes = try values(of: column, in: row) else { return nil }
    return column.query.matchesMany ? .array(nodes.map { .node(document, $0) }) : .node(document, nodes[0])
  }

  private func span(_ column: Column, in row: Node, limit: Int) throws -> Span? {
    guard let nodes = try values(of: column, in: row) else { return nil }
    guard column.query.matchesMany else { return Span(previewOf: nodes[0], in: document, limit: limit) }
    return Span("[" + nodes.map { document.preview($0, limit: limit) }.joined(separator: ", ") + "]")
  }

  func blocks(limit: Int, cellWidth: Int) throws -> [Block] {
    let shown = rows.prefix(limit)
    let body = try shown.map { row in
      try activity.check()
      let steps = document.path(to: row).steps
      let step = hasKeyedRows ? steps.last : steps.last { $0.key == nil } ?? steps.last
      let label = step?.description.trimmingPrefix(".") ?? ""
      let cells = try columns.map { try span($0, in: row, limit: cellWidth) }
      let isOddRow = document.kind(of: row) != .object && cells.allSatisfy { $0 == nil }
      return [Span(String(label), .faint)]
        + (isOddRow ? [Span(previewOf: row, in: document)] : cells.map { $0 ?? Span("") })
    }
    let heading = [Span("")] + columns.map { Span($0.title, .heading) }
    let blocks = [Block.columns([heading] + body)] + Command.moreRows(rows.count - shown.count)
    guard !hiddenColumns.isEmpty else { return blocks }
    return blocks + [.text("… and the columns \(hiddenColumns.listed(limit: 8)); name the ones you want", .faint)]
  }

  /// What CSV and JSON have no room for.
  func remarksOnOmissions() throws -> [String] {
    let odd = try rows.filter { row in
      try document.kind(of: row) != .object && columns.allSatisfy { try values(of: $0, in: row) == nil }
    }
    let places = odd.prefix(3).map { document.path(to: $0).description }.listed() + (odd.count > 3 ? ", and more" : "")
    return
      (odd.isEmpty
      ? [] : ["\(odd.count.counting("row is no object, and is", "rows are not objects, and are")) blank: \(places)"])
      + (hiddenColumns.isEmpty
        ? [] : ["left out the columns \(hiddenColumns.listed(limit: 8)); name the ones you want"])
  }

  var value: JSONValue {
    .list(rows) { row in
      .object(columns.compactMap { column in (try? cell(column, in: row)).map { (column.title, $0) } })
    }
  }
}
