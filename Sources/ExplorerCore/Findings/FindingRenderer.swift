/// Writes a decode's faults, dropped elements and warnings, and the summary after them.
package struct FindingRenderer {
  package struct Options {
    /// Whether nothing is to be abridged or grouped.
    package var showsEverything: Bool = false
    let audience: Audience
    /// The number of the first fault, when they are shown numbered.
    package var firstFaultNumber: Int?
    /// The command to suggest when a lossy decode would succeed.
    package var lossyCommand: String?
    /// The command to suggest when a finding has a remedy.
    package var fixCommand: String?

    package init(for audience: Audience) {
      self.audience = audience
    }
  }

  package let outcome: DecodeOutcome
  /// The text that the findings point into, and its index if it has one.
  package let source: SourceText?
  package let document: Document?
  package let options: Options
  let canvas: Canvas
  package let activity: Activity?

  package init(
    outcome: DecodeOutcome, source: SourceText?, document: Document?, options: Options, canvas: Canvas,
    activity: Activity?
  ) {
    self.outcome = outcome
    self.source = source
    self.document = document
    self.options = options
    self.canvas = canvas
    self.activity = activity
  }

  private static let groupLimit: Int = 10

  package func render() {
    if let number = options.firstFaultNumber {
      draw(
        outcome.faults.enumerated().map { FindingGroup(number: number + $0, first: $1) }, as: .error,
        isNumbered: true)
    } else {
      draw(outcome.faults, as: .error)
    }
    drawDropped()
    draw(outcome.warnings, as: .warning)
    for missing in outcome.missing.prefix(options.showsEverything ? .max : Self.groupLimit) { draw(missing) }
    for sentence in outcome.unchecked.prefix(options.showsEverything ? .max : 5) {
      canvas.paragraph(sentence, after: Span("not checked: ", .warning))
    }
    let footer = Footer(outcome: outcome, options: options, coder: document?.decoderName ?? "JSONDecoder")
    if let text = footer.text(fitting: canvas.presentation.width) { canvas.paragraph(text) }
    drawUnread()
  }

  /// Draws one finding for all that have its cause. `others` says where those are.
  package func renderExample(of group: FindingGroup, others: String) {
    draw(
      group, as: group.first.kind == nil ? .warning : .error, withSwift: group.first.reasonLeft == nil, others: others)
  }

  private static func groups(of findings: [Finding]) -> [FindingGroup] {
    FindingGroup.joiningMissingKeys(FindingGroup.groups(of: findings))
  }

  private func draw(_ findings: [Finding], as role: Span.Role) {
    let groups =
      options.showsEverything
      ? FindingList(findings, in: document).enumerated().map { FindingGroup(number: $0 + 1, first: $1) }
      : Self.groups(of: findings)
    draw(groups, as: role, isNumbered: false)
  }

  private func draw(_ groups: [FindingGroup], as role: Span.Role, isNumbered: Bool) {
    let shown = groups.prefix(options.showsEverything || options.audience == .app ? .max : Self.groupLimit)
    var advised: Set<[SwiftEdit]> = []
    for group in shown where activity?.isInterrupted != true {
      let explanation = group.first.explanation
      // A hint that several faults share is given once.
      let isNew = advised.insert(explanation.edits).inserted
      draw(group, as: role, isNumbered: isNumbered, withSwift: isNew)
    }
    let rest = groups.dropFirst(shown.count).reduce(0) { $0 + $1.count }
    if rest > 0 { canvas.paragraph("… and \(rest.grouped) more; `--all` shows every one.", role: .faint) }
  }

  private func draw(
    _ group: FindingGroup, as role: Span.Role, isNumbered: Bool = false, withSwift: Bool, others: String? = nil
  ) {
    let finding = group.first
    let label = (role == .error ? "error" : "warning") + (isNumbered ? " \(group.number)" : "")
    let tags = [finding.kind?.rawValue, finding.code.rawValue].compactMap { $0 }.joined(separator: ", ")
    let place = "\(source?.name ?? ""):\(finding.position.line):\(finding.position.column): "
    canvas.headline([
      Span(finding.position == .nowhere ? "" : place, .heading),
      Span("\(label): ", role),
      Span(group.message, .heading), Span("  [\(tags)]", .faint),
    ])
    if let source, source.buffer.count > 0,
      !finding.code.traits.contains(.hasNoExcerpt),
      !source.buffer.has("bplist".utf8, at: 0)
    {
      let width = max(20, min(canvas.presentation.width ?? 100, 110) - String(finding.position.line).count - 7)
      Excerpt(of: finding.bytes, line: finding.position.line, in: source, width: width).draw(on: canvas, role: role)
    }
    let model = [finding.property, finding.model?.description].compactMap { $0 }.joined(separator: ", ")
    let path = finding.path.description
    if document != nil || finding.path != .root || others?.isEmpty == false {
      canvas.headline([
        Span("  path: ", .faint), Span(path.count > 300 ? path.prefix(150) + " … " + path.suffix(100) : path, .key),
        Span(model.isEmpty ? "" : "  (\(model))"), Span(others ?? repeats(of: group)),
      ])
    }
    let words = finding.explanation.words(for: options.audience)
    for note in words.notes { canvas.paragraph(note, after: Span("  note: ", .faint)) }
    let isShownAbove = !withSwift && !finding.explanation.edits.isEmpty && finding.reasonLeft == nil
    canvas.paragraph(
      words.hint + (isShownAbove ? " (the Swift is above)" : ""), after: Span("  hint: ", .good))
    for line in finding.explanation.swift?.lines ?? [] where withSwift { canvas.swiftLine(line, indent: "        ") }
    if let reason = finding.reasonLeft { canvas.paragraph(reason, after: Span("  left: ", .warning)) }
  }

  package func draw(_ missing: MissingCode) {
    canvas.headline([
      Span("\(missing.location): ", .heading), Span("missing: ", .error), Span(missing.message, .heading),
    ])
    let others = missing.count > 1 ? ", and \((missing.count - 1).grouped) more" : ""
    canvas.line([Span("  path: ", .faint), Span(missing.path.description, .key), Span(others)])
    canvas.paragraph(missing.hint, after: Span("  hint: ", .good))
  }

  private func repeats(of group: FindingGroup) -> String {
    guard group.count > 1 else { return "" }
    if let places = group.otherPlaces {
      let rest = group.first.swallowedAt == nil ? ", also at \(places)" : " that this line swallows"
      return ", and \((group.count - 1).grouped) more" + rest
    }
    let total = document?.nodes(at: group.first.pattern.rows).count ?? 0
    return
      ", and \((group.count - 1).grouped) more\(total >= group.count ? " of \(total.grouped)" : "") at \(group.first.pattern)"
  }

  /// One line for each element while they are few, since a lossy decode must account for them; then one for each cause.
  private func drawDropped() {
    let dropped = outcome.dropped
    guard !dropped.isEmpty else { return }
    canvas.line("dropped \(dropped.count.counting("element")):", .warning)
    guard dropped.count > Self.groupLimit, !options.showsEverything else {
      guard let document else { return }
      for element in dropped.list(in: document) where activity?.isInterrupted != true {
        let reasons = Self.groups(of: element.faults).map { group in
          let path = group.first.path
          let isOwn = path == element.path || (path.parent == element.path && group.first.kind == .keyNotFound)
          return group.message + (isOwn ? "" : " at \(path)")
        }
        let place = element.faults.first.map { "  (line \($0.position.line))" } ?? ""
        canvas.paragraph(
          reasons.listed(limit: options.showsEverything ? .max : 4) + place, after: Span("  \(element.path): ", .key))
      }
      return
    }
    let groups = Self.groups(of: dropped.faults)
    for group in groups.prefix(Self.groupLimit) {
      canvas.paragraph(group.message + repeats(of: group), after: Span("  \(group.first.path): ", .key))
    }
    canvas.paragraph("`--all` lists every one.", after: Span("  "), role: .faint)
  }

  private func drawUnread() {
    guard !outcome.unread.isEmpty else { return }
    guard options.showsEverything else {
      let hint = outcome.unread.count > 3 && options.audience == .shell ? " (`unread` lists them)" : ""
      return canvas.paragraph(
        outcome.unread.map(\.pattern.description).listed(limit: 3) + hint, after: Span("not read: ", .faint),
        role: .faint)
    }
    canvas.line("not read:", .faint)
    for keys in outcome.unread {
      canvas.line("  \(keys.pattern)\(keys.count > 1 ? "  (\(keys.count.grouped) times)" : "")", .faint)
    }
  }
}
