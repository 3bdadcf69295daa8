import ExplorerCore
import ExplorerDocuments
import ExplorerEngine

extension Command {
  private static let longestBar: Int = 24

  static let tally: Command = Command(
    name: "tally", group: .looking, parameters: [Parameter(name: "PATH", kind: .path)], options: [.all],
    summary: "Count each distinct value at a path, commonest first.",
    details: "A path to one array counts its elements. Numbers are compared by value, and objects by their members.",
    example: ["sample mixed", "tally [*].type"]
  ) { arguments, shell in
    let document = try shell.current.document
    let (nodes, absentCount) = try shell.valuesToTally(at: arguments[0])
    let counts = try document.tally(nodes, activity: shell.activity)
    let shown = counts.prefix(shell.presentation.isJSON ? 0 : shell.abridges(arguments) ? rowLimit : .max)
    let digits = counts.first?.count.grouped.count ?? 0
    let rows = try shown.map { value, count -> [Span] in
      try shell.activity.check()
      let number = Span(String(repeating: " ", count: digits - count.grouped.count) + count.grouped)
      guard let width = shell.presentation.width else {
        return [number, Span(document.printed(value))]
      }
      let length = max(1, count * min(longestBar, width / 4) / counts[0].count)
      return [number, Span(previewOf: value, in: document), Span(String(repeating: "█", count: length), .type)]
    }
    let value = JSONValue.list(counts) { .fields(["value": .node(document, $0.value), "count": .number($0.count)]) }
    var report = Report([.columns(rows)] + moreRows(counts.count - shown.count), value: value)
    let absence = absentCount > 0 ? "; absent from \(absentCount.grouped) more" : ""
    report.asides.closingRemarks = ["\(nodes.count.counting("value")), \(counts.count.grouped) distinct" + absence]
    report.asides.fields = [("absent", .number(absentCount))]
    return report
  }
}

extension Shell {
  fileprivate func valuesToTally(at word: Word?) throws -> (nodes: [Node], absentCount: Int) {
    let current = try current
    let document = current.document
    guard let word else { return ([], 0) }
    var query: PathQuery
    var nodes: [Node]
    do {
      (query, nodes) = try word.follow(in: document, from: current.node, activity: activity)
    } catch let miss as MissingPath {
      // In an array, a path that starts with a key is one in each element, as it is for `table`.
      query = try word.likeliestPath
      query.steps.insert(.every, at: 0)
      guard miss.node == current.node, document.kind(of: miss.node) == .array, !query.isAbsolute,
        let found = try? document.nodes(matching: query, from: current.node, activity: activity)
      else { throw Findings(miss, in: document) }
      nodes = found
    }
    guard let last = query.steps.lastIndex(where: { !$0.isSingular }) else {
      return (document.kind(of: nodes[0]) == .array ? Array(document.children(of: nodes[0])) : nodes, 0)
    }
    guard last < query.steps.count - 1, query.steps.last != .parent else { return (nodes, 0) }
    query.steps.removeSubrange((last + 1)...)
    return (nodes, try document.nodes(matching: query, from: current.node, activity: activity).count - nodes.count)
  }
}
