import ExplorerCore

extension Command {
  static let lookingCommands: [Command] = [ls, cd, pwd, show, shape, find, select, tally, table]

  /// How many rows a terminal gets before it is asked for all of them.
  static let rowLimit: Int = 40

  static func moreRows(_ count: Int) -> [Block] {
    count > 0 ? [.text("… \(count.grouped) more; --all shows every one", .faint)] : []
  }

  private static let ls: Command = Command(
    name: "ls", group: .looking, parameters: [.path], options: [.all],
    summary: "List the children of a value, with kind, size and preview.",
    details: "A scalar lists itself, and a path with [*] lists the values that it matches.",
    example: ["sample comments", "ls results[0]"]
  ) { arguments, shell in
    let document = try shell.current.document
    let (nodes, isMany) = try shell.nodes(at: arguments[0])
    let parent = isMany || !document.isContainer(nodes[0]) ? nil : nodes[0]
    let children = { (limit: Int) in
      parent.map { Array(document.children(of: $0).prefix(limit)) } ?? Array(nodes.prefix(limit))
    }
    let isObject = parent.map(document.kind(of:)) == .object
    let name = { (position: Int, node: Node) -> String in
      guard parent != nil else { return document.path(to: node).description }
      guard isObject else { return "[\(position)]" }
      return String(JSONPath.Step.key(document.key(of: node)).description.trimmingPrefix("."))
    }
    let shown = shell.presentation.isJSON ? [] : children(shell.abridges(arguments) ? rowLimit : .max)
    let rows = try shown.enumerated().map { position, node in
      try shell.activity.check()
      let kind = document.kind(of: node)
      let size =
        if kind.isContainer {
          document.count(of: node).counting(kind == .object ? "key" : "element")
        } else if kind == .string {
          document.text(at: node).count.counting("char")
        } else {
          ""
        }
      return [
        Span(name(position, node), .key), Span(kind.rawValue, .type), Span(size, .faint),
        Span(previewOf: node, in: document),
      ]
    }
    let total = parent.map(document.count(of:)) ?? nodes.count
    let value = JSONValue.deferred {
      .array(
        children(.max).map { node in
          .deferred {
            .place(
              document.path(to: node),
              [
                "key": isObject ? .string(document.key(of: node)) : nil,
                "kind": .string(document.kind(of: node).rawValue),
                "count": document.isContainer(node) ? .number(document.count(of: node)) : nil,
                "preview": .string(document.preview(node, limit: 60)),
              ])
          }
        })
    }
    return Report(
      total == 0 ? [.text("(empty)", .faint)] : [.columns(rows)] + moreRows(total - shown.count), value: value)
  }

  private static let cd: Command = Command(
    name: "cd", group: .looking, parameters: [.path], summary: "Move to a value, closing any open containers.",
    details: "Without a path it goes to the root.", example: ["sample comments", "cd results[0].commenter"]
  ) { arguments, shell in
    _ = try shell.current
    let path = arguments[0] == nil ? .root : try shell.level(at: arguments[0]).path
    shell.move { $0[$0.count - 1].move(to: path) }
    return Report(value: .string(path.description))
  }

  private static let pwd: Command = Command(
    name: "pwd", group: .looking, summary: "Show where you are.", example: ["sample comments", "pwd"]
  ) { _, shell in
    let path = try shell.current.top.level.path
    var report = Report([.text(path.description, .key)], value: .string(path.description))
    report.asides.fields = [("pointer", .string(path.pointer))]
    return report
  }

  private static let show: Command = Command(
    name: "show", aliases: ["cat"], group: .looking, parameters: [.path],
    options: [
      Option("--depth", "Only describe what is nested deeper.", value: .word("N")),
      Option("--raw", "Print a string's own text, without quotes or escapes; several get a line each."), .all,
    ],
    summary: "Print a value as JSON, with keys in order and numbers as written.",
    details:
      "Off a terminal the output is whole and valid; what only JSON5 can say, such as NaN, becomes a string. A path with [*] gives an array.",
    example: ["sample comments", "show results[*].id"]
  ) { arguments, shell in
    var document = try shell.current.document
    var (nodes, isMany) = try shell.nodes(at: arguments[0])
    if arguments.has("--raw"), isMany || document.kind(of: nodes[0]) == .string {
      let texts = nodes.map { document.string(at: $0) ?? JSONRenderer.text(of: .node(document, $0)) }
      let value: JSONValue = isMany ? .list(nodes) { [document] in .node(document, $0) } : .node(document, nodes[0])
      var report = Report([.verbatim(texts.map { $0 + "\n" }.joined())], value: value)
      report.answer.whole = .text(texts.joined(separator: "\n"))
      return report
    }
    if isMany {
      let matches = JSONRenderer.text(of: .array(nodes.map { .node(document, $0) }))
      guard let gathered = Document(json: matches) else {
        throw RequestError("the matches are nested too deeply to show together")
      }
      document = gathered
      nodes = [gathered.root]
    }
    return Report(
      [.json(document, nodes[0], depth: try arguments.number(arguments.values(of: "--depth").last, for: "--depth"))],
      value: .node(document, nodes[0]))
  }

}
