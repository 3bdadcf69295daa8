import ExplorerCore
import ExplorerDocuments

extension Command {
  private static let oddityLimit: Int = 3
  /// The lines of a screen that the prompt, the command and the closing remark take.
  private static let screenMargin: Int = 4

  static let shape: Command = Command(
    name: "shape", group: .looking, parameters: [.path],
    options: [Option("--depth", "Show only so many levels below the value.", value: .word("N")), .all],
    summary: "Show the merged structure: types, presence, formats, ranges and the odd rows.",
    details: """
      What variants share is shown once, and an object like one that is shown is only named. On a terminal it opens as \
      many levels as fit.
      """,
    example: ["sample comments", "shape"]
  ) { arguments, shell in
    let document = try shell.current.document
    let (nodes, isMany) = try shell.nodes(at: arguments[0])
    let depth = try arguments.number(arguments.values(of: "--depth").last, for: "--depth")
    let builder = ShapeBuilder(document: document, activity: shell.activity)
    let shape = try builder.shape(of: nodes)
    let typed = isMany ? (try? arguments[0]?.likeliestPath)?.steps : []
    let place =
      nodes.first.flatMap { ShapePlace(of: document.path(to: $0), reachedBy: typed) }
      ?? ShapePlace(arguments[0].map { $0.isQuoted ? $0.text : $0.raw } ?? "$")
    let oddities = ShapeOddities(shape, at: place, in: document)
    var report = Report(value: .deferred { ShapeJSON(document: document).value(of: shape, depth: depth ?? .max) })
    report.asides.fields = [("odd", .strings(oddities.sentences))]
    guard !shell.presentation.isJSON else { return report }

    let shownOddities = oddities.briefs.prefix(shell.abridges(arguments) ? oddityLimit : .max)
    var limits = ShapeOutline.Limits(depth: depth ?? .max, foldsRepeats: !arguments.has("--all"))
    if shell.abridges(arguments), depth == nil {
      let oddRows = oddities.briefs.isEmpty ? 0 : shownOddities.count + 3
      limits.rows = max(shell.presentation.height ?? 50, 24) - screenMargin - oddRows
    }
    let outline = try ShapeOutline(shape, at: place, builder: builder, limits: limits)
    report.answer.blocks = [.columns(outline.rows)]
    if !oddities.briefs.isEmpty {
      let lines: [Block] =
        shell.abridges(arguments)
        ? shownOddities.map { .line(Span($0), isIndented: true) }
        : oddities.sentences.map { .line(Span($0), isIndented: true) }
      report.answer.blocks +=
        [.blank, .text("Odd rows", .heading)] + lines + moreRows(oddities.briefs.count - lines.count)
    }
    if let folded = outline.firstFolded {
      let closer = folded == place ? "" : "try `shape \(folded)`, or "
      report.answer.blocks.append(.prose("Abridged; \(closer)--all for everything."))
    }
    return report
  }
}
