import ExplorerCore
import ExplorerModels

extension Command {
  static let lookingCommands: [Command] = [ls, cd, pwd, show, shape, find, table]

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
    options: [Option("--depth", "Only describe what is nested deeper.", value: .word("N")), .all],
    summary: "Print a value as JSON, with keys in order and numbers as written.",
    details:
      "Off a terminal the output is whole and valid; what only JSON5 can say, such as NaN, becomes a string. A path with [*] gives an array.",
    example: ["sample comments", "show results[*].id"]
  ) { arguments, shell in
    var document = try shell.current.document
    var (nodes, isMany) = try shell.nodes(at: arguments[0])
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

  private static let shape: Command = Command(
    name: "shape", group: .looking, parameters: [.path], options: [.all],
    summary: "Show the merged structure: types, presence, formats, ranges and the odd rows.",
    example: ["sample comments", "shape"]
  ) { arguments, shell in
    let document = try shell.current.document
    let (nodes, isMany) = try shell.nodes(at: arguments[0])
    let shape = try ShapeBuilder(document: document, activity: shell.activity).shape(of: nodes)
    let name = nodes.first.map(document.path(to:)).map { isMany ? $0.pattern : $0.description } ?? "$"
    let outline = ShapeOutline(shape, named: name, in: document, limit: shell.abridges(arguments) ? 60 : nil)
    let oddities = outline.oddities.prefix(shell.abridges(arguments) ? 12 : .max)
    var report = Report([.columns(outline.rows)], value: .deferred { ShapeOutline.json(of: shape, in: document) })
    if !oddities.isEmpty {
      report.answer.blocks +=
        [.blank, .text("Odd rows", .heading)] + oddities.map { .line(Span($0), isIndented: true) }
    }
    if outline.hasLeftOut || oddities.count < outline.oddities.count {
      report.answer.blocks.append(.text("Abridged; --all shows everything.", .faint))
    }
    report.asides.fields = [("odd", .strings(outline.oddities))]
    return report
  }

  private static let find: Command = Command(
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
    var search = TextSearch(for: text, in: document, activity: shell.activity)
    if arguments.has("--regex") {
      // Outside quotes a backslash would only escape the next character, which no one means in a pattern.
      let pattern = arguments[0].map { "\"'".contains($0.raw.prefix(1)) ? $0.text : $0.raw } ?? ""
      let regex: Regex<AnyRegexOutput>
      do { regex = try Regex(pattern) } catch {
        throw RequestError("\(pattern.quoted) is not a regular expression: \(error)")
      }
      search = TextSearch(in: document, activity: shell.activity) { $0.contains(regex) }
    }
    search.searchesKeys = arguments.has("--keys") || !arguments.has("--values")
    search.searchesValues = arguments.has("--values") || !arguments.has("--keys")
    let matches = try search.run(from: current.node)
    let limit = shell.abridges(arguments) ? rowLimit : .max
    let shown = matches.prefix(shell.presentation.isJSON ? 0 : limit)
    let rows = try shown.map { match in
      try shell.activity.check()
      return [Span(document.path(to: match.value).description, .key), Span(previewOf: match.value, in: document)]
    }
    let value = JSONValue.deferred {
      .array(
        matches.map { match in
          .deferred {
            .place(
              document.path(to: match.value),
              [
                "match": .string(match.isKey ? "key" : "value"),
                "preview": .string(document.preview(match.value, limit: 60)),
              ])
          }
        })
    }
    var report = Report([.columns(rows)] + moreRows(matches.count - shown.count), value: value)
    if matches.isEmpty { report.asides.remarks = ["nothing matches \(text.quoted) under \(current.top.level.path)"] }
    return report
  }

  private static let table: Command = Command(
    name: "table", group: .looking,
    parameters: [
      .path,
      Parameter(
        name: "KEY", kind: .word { shell, words in Table.keys(after: words, in: shell) }, isOptional: true,
        isRepeated: true),
    ],
    options: [.all], summary: "Show an array of objects as aligned columns.",
    details: "A KEY may be a path inside each row. Without any, the columns are the rows' own keys.",
    example: ["sample comments", "table results id commenter.name"]
  ) { arguments, shell in try Table(arguments, in: shell).report(limit: shell.abridges(arguments) ? rowLimit : .max) }
}
