import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Command {
  static let find: Command = Command(
    name: "find", group: .looking, parameters: [.word("TEXT")],
    options: [
      Option("--keys", "Search keys only."), Option("--values", "Search values only."),
      Option("--regex", "Take TEXT as a regular expression, in which case matters."), .all,
    ],
    summary: "List the paths, from here down, whose key or value contains a text.",
    details: "Letter case is ignored. Finding nothing is not a failure.",
    example: ["sample comments", "find example.com"]
  ) { arguments, shell in
    let current = try shell.current
    let text = arguments[0]?.text ?? ""
    let document = current.document
    let scope = TextSearch.Scope(
      hasKeys: arguments.has("--keys") || !arguments.has("--values"),
      hasValues: arguments.has("--values") || !arguments.has("--keys"))
    let matches: [TextSearch.Match]
    if arguments.has("--regex") {
      // Outside quotes a backslash would only escape the next character, which no one means in a pattern.
      let pattern = arguments[0].map { $0.isQuoted ? $0.text : $0.raw } ?? ""
      matches = try RegexSearch(pattern, in: scope, from: current.node).run(on: document, beside: shell.models)
    } else {
      var search = TextSearch(for: text, in: document, activity: shell.activity)
      matches = try search.run(in: scope, from: current.node)
    }
    let limit = shell.abridges(arguments) ? rowLimit : .max
    let shown = matches.prefix(shell.presentation.isJSON ? 0 : limit)
    let rows = try shown.map { match in
      try shell.activity.check()
      return [Span(document.path(to: match.value).description, .key), Span(previewOf: match.value, in: document)]
    }
    let value = JSONValue.list(matches) { match in
      .place(
        document.path(to: match.value),
        ["match": .string(match.isKey ? "key" : "value"), "preview": .string(document.preview(match.value, limit: 60))])
    }
    var report = Report([.columns(rows)] + moreRows(matches.count - shown.count), value: value)
    if matches.isEmpty { report.asides.remarks = ["nothing matches \(text.quoted) under \(current.top.level.path)"] }
    return report
  }
}
