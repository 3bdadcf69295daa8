import ExplorerCore
import ExplorerDocuments
import ExplorerEngine

extension Report {
  /// Hands the report's bytes to `output`, in pieces, as text or as JSON.
  package func render(
    _ presentation: Presentation, activity: Activity? = nil, to output: @escaping (OutputStream, [UInt8]) -> Void
  ) {
    let canvas = Canvas(presentation, output: output)
    if presentation.isJSON {
      JSONRenderer(canvas: canvas).render(self)
    } else {
      TextRenderer(report: self, canvas: canvas, activity: activity).render()
    }
    canvas.flush()
  }
}

/// Writes a report for people.
struct TextRenderer {
  let report: Report
  let canvas: Canvas
  var activity: Activity?
  /// False where findings and errors are shown in another way.
  var showsFindings: Bool = true

  /// Both streams together, without colour.
  static func plainText(of report: Report, withFindings: Bool = true) -> String {
    let text = Canvas.text { TextRenderer(report: report, canvas: $0, showsFindings: withFindings).render() }
    return String(text[..<(text.utf8.lastIndex { !$0.isLineBreak }.map(text.utf8.index(after:)) ?? text.startIndex)])
  }

  func render() {
    canvas.stream = .errors
    for line in report.asides.printed.trimmed.lines where !report.asides.printed.trimmed.isEmpty {
      canvas.line([Span("model: ", .faint), Span(line)])
    }
    for remark in report.asides.remarks { canvas.paragraph(remark) }
    canvas.stream = .results
    if let echo = report.answer.echo { drawSwift(echo) }
    for block in report.answer.blocks where activity?.isInterrupted != true { draw(block) }
    if let findings = report.findings, showsFindings { draw(findings) }
    canvas.stream = .errors
    if let batch = report.batch, showsFindings { draw(batch) }
    for remark in report.asides.closingRemarks { canvas.paragraph(remark) }
    for assumption in report.asides.assumed where showsFindings {
      let place = assumption.location.map { "\($0): " } ?? ""
      canvas.paragraph(
        "\(place)\(assumption.message)  [\(assumption.kind.rawValue)]", after: Span("assumed: ", .warning))
    }
    if let complaint = report.complaint, showsFindings { canvas.paragraph(complaint, after: Span("error: ", .error)) }
    if let error = report.error, showsFindings {
      canvas.paragraph(error.message, after: Span("error: ", .error))
      for detail in error.details { canvas.line("  " + detail) }
      if let hint = error.hint { canvas.paragraph(hint, after: Span("  hint: ", .good)) }
    }
    canvas.stream = .results
    let hasSpoken = !report.answer.blocks.isEmpty || report.answer.echo != nil || report.status != .ok
    for block in (hasSpoken && !report.asides.tutoring.isEmpty ? [.blank] : []) + report.asides.tutoring { draw(block) }
    canvas.stream = .errors
    if let origin = report.invocation.origin {
      canvas.line("\(origin): `\(report.invocation.command.lines[0].abridged(to: 80))` failed", .faint)
    }
  }

  private func draw(_ findings: Findings) {
    var options = FindingRenderer.Options(for: .shell)
    options.showsEverything = report.showsEverything
    if case .decode(let lossyCommand, let fixCommand) = report.occasion {
      options.lossyCommand = lossyCommand
      options.fixCommand = fixCommand
    }
    if case .revisited(let number) = report.occasion { options.firstFaultNumber = number }
    canvas.stream = report.occasion.isResult ? .results : .errors
    let renderer = FindingRenderer(
      outcome: findings.outcome, source: findings.source, document: findings.document, options: options, canvas: canvas,
      activity: activity)
    if report.occasion == .comparison { drawGaps(of: findings.outcome, with: renderer) } else { renderer.render() }
  }

  private func drawGaps(of outcome: DecodeOutcome, with renderer: FindingRenderer) {
    for missing in outcome.missing { renderer.draw(missing) }
    for sentence in outcome.unchecked.prefix(report.showsEverything ? .max : 5) {
      canvas.paragraph(sentence, after: Span("not checked: ", .warning))
    }
  }

  private func draw(_ batch: BatchFindings) {
    let renderer = { (cause: BatchFindings.Cause?) in
      FindingRenderer(
        outcome: DecodeOutcome(), source: cause?.source, document: nil,
        options: FindingRenderer.Options(for: .shell), canvas: canvas, activity: activity)
    }
    let causes = batch.causesByGravity
    let shown = causes.prefix(report.showsEverything ? .max : BatchFindings.causeLimit)
    for cause in shown where activity?.isInterrupted != true {
      renderer(cause).renderExample(of: cause.group, others: batch.extent(of: cause))
    }
    if shown.count < causes.count {
      canvas.paragraph(
        "… and \((causes.count - shown.count).counting("more cause")); `--all` shows every one.", role: .faint)
    }
    drawGaps(of: batch.outcome, with: renderer(nil))
  }

  private func drawDiff(_ diff: String) {
    guard canvas.presentation.width != nil || canvas.presentation.coloursResults else { return canvas.raw(diff.utf8) }
    let roles: [(mark: String, role: Span.Role)] = [
      ("--- ", .heading), ("+++ ", .heading), ("@@", .type), ("+", .good), ("-", .removed),
    ]
    for line in diff.lines.dropLast() {
      canvas.line(line.replacing("\t", with: "    "), roles.first { line.hasPrefix($0.mark) }?.role ?? .plain)
    }
  }

  private func draw(_ block: Block) {
    switch block {
    case .line(let span, let isIndented): canvas.line([Span(isIndented ? "  " : ""), span])
    case .headline(let spans): canvas.headline(spans)
    case .prose(let text): canvas.paragraph(text)
    case .item(let text): canvas.paragraph(text, after: Span("  - "))
    case .swift(let source): drawSwift(source)
    case .diff(let diff): drawDiff(diff)
    case .verbatim(let text) where canvas.presentation.width == nil: canvas.raw(text.utf8)
    case .verbatim(let text):
      for line in text.lines.dropLast() where activity?.isInterrupted != true {
        canvas.line(line.replacing("\t", with: "    "))
      }
    case .columns(let rows, let isIndented): canvas.columns(rows, indent: isIndented ? 2 : 0, activity: activity)
    case .definitions(let entries):
      let width = entries.filter { !$0.text.isEmpty }.map(\.term.text.displayWidth).max() ?? 0
      for (term, text) in entries {
        let padding = String(repeating: " ", count: max(0, width - term.text.displayWidth) + 2)
        if text.isEmpty {
          canvas.line([term])
        } else {
          canvas.paragraph(text, after: Span("  " + term.text + padding, term.role))
        }
      }
    case .json(let document, let node, let depth):
      var printer = JSONPrinter(document, on: canvas)
      printer.maximumDepth = depth
      printer.activity = activity
      printer.isAbridging = canvas.presentation.width != nil && !report.showsEverything
      printer.print(node)
      canvas.newLine()
      if printer.hasLeftOut { canvas.paragraph("Abridged; `show --all` shows the rest.", role: .faint) }
    }
  }

  private func drawSwift(_ source: String) {
    for line in source.lines { canvas.swiftLine(line) }
  }
}
