import ExplorerCore
import ExplorerDocuments

extension Command {
  static let select: Command = Command(
    name: "select", group: .looking, parameters: [Parameter(name: "QUERY", kind: .path)],
    options: [Option("--strict", "Take QUERY as one JSON string, and refuse what RFC 9535 does not allow."), .all],
    summary: "List the values that a JSONPath query reaches.",
    details: "Reaching none is not a failure. `show` prints the same values as one JSON array.",
    example: ["sample comments", "select results[?@.id > 1].commenter.name"]
  ) { arguments, shell in
    let current = try shell.current
    let document = current.document
    guard let word = arguments[0] else { return Report() }
    var nodes: [Node] = []
    var remarks: [String] = []
    if arguments.has("--strict") {
      let evaluator = QueryEvaluator(document: document, activity: shell.activity, isStrict: true)
      nodes = try evaluator.nodes(reachedBy: strictQuery(in: word), from: document.root)
    } else {
      do {
        let found = try word.follow(in: document, from: current.node, activity: shell.activity)
        nodes = found.nodes
        if nodes.isEmpty { remarks = try EmptyAnswer(to: found.query, from: current.node, in: shell).reasons }
      } catch let miss as MissingPath {
        let explanation = miss.finding(in: document).explanation
        remarks = ["\(explanation.message); \(explanation.hint)"]
      }
    }
    let shown = nodes.prefix(shell.presentation.isJSON ? 0 : shell.abridges(arguments) ? rowLimit : .max)
    let rows = try shown.map { node in
      try shell.activity.check()
      let isCut = shell.presentation.width != nil
      let value = isCut ? Span(previewOf: node, in: document) : Span(document.printed(node))
      return [Span(document.path(to: node).description, .key), value]
    }
    let value = JSONValue.list(nodes) { .place(document.path(to: $0), ["value": .node(document, $0)]) }
    var report = Report([.columns(rows)] + moreRows(nodes.count - shown.count), value: value)
    if nodes.isEmpty { report.asides.remarks = ["nothing matches"] + remarks }
    return report
  }

  private static func strictQuery(in word: Word) throws(RequestError) -> PathQuery {
    guard let quoted = Document(json: word.raw), quoted.irregularities.isEmpty,
      let text = quoted.string(at: quoted.root)
    else {
      throw RequestError("with --strict, QUERY is one JSON string", hint: "as in `select --strict \"$.results[0]\"`")
    }
    return try PathQuery(parsingStrictly: text)
  }
}
