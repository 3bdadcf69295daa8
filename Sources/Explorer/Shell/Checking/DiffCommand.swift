import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Command {
  static let diff: Command = Command(
    name: "diff", group: .scripts, parameters: [Parameter(name: "SOURCE", kind: .file)],
    options: [
      Option("--as", "Decode both, and say what each change does to this type.", value: .type), .url, .header, .all,
    ],
    summary: "Show how a newer document differs in structure from the open one.",
    details:
      "Both are compared at the present path. It fails only if a change breaks TYPE, or loses a value in silence.",
    example: ["load response.json", "diff response.json"]
  ) { arguments, shell in try shell.diff(arguments) }
}

extension Shell {
  fileprivate func diff(_ arguments: Arguments) throws -> Report {
    let current = try current
    let old = DecodeRequest.Input(document: current.document, level: Level(path: current.top.level.path))
    let (document, wrappings) = try soleDocument(arguments)
    let new = try input(at: nil, in: document, from: current.top.level.path)
    let decodes = try arguments.type.map { type in try [old, new].map { try decode($0, as: type) } }
    var changes = try StructureComparison.changes(
      from: (old.document, old.nodes[0]), to: (new.document, new.nodes[0]),
      dictionaries: Set(decodes?.flatMap(\.decode.rest.dictionaries) ?? []), activity: activity)
    let effects = decodes.map { ModelEffects(old: $0[0].decode, new: $0[1].decode) }
    changes = effects?.applied(to: changes) ?? changes.filter { !$0.isTentative }
    let unallowed = workspace.allowances.filtering(DecodeOutcome(warnings: wrappings), in: document).warnings
    if current.loaded.wrappings.isEmpty {
      changes = unallowed.map { StructuralChange(wrapping: $0, isJudged: decodes != nil) } + changes
    }
    let harmful = changes.filter { $0.effect == .breaks } + changes.filter { $0.effect == .silent }
    changes = harmful + changes.filter { $0.effect != .breaks && $0.effect != .silent }

    let shown = changes.prefix(abridges(arguments) ? Command.rowLimit : .max)
    let blocks = shown.flatMap(Self.blocks) + Command.moreRows(changes.count - shown.count)
    var report = Report(
      blocks.isEmpty ? [.text("the structure is the same", .good)] : blocks, value: .array(changes.map(Self.fields)))
    report.status = harmful.isEmpty ? .ok : .dataFault
    report.asides.annotations = harmful.map { change in
      let message = "\(new.document.source.name): \(change.path) \(change.message): \(change.consequence ?? "")"
      return Annotation(
        isError: true, title: change.effect?.rawValue ?? "", message: message,
        place: change.finding?.model ?? Self.place(of: change, in: document))
    }
    if let type = arguments.type, let decodes {
      report.asides.remarks = decodes.flatMap(\.remarks).uniqued()
      report.asides.assumed = decodes.flatMap(\.assumed).uniqued()
      report.asides.closingRemarks = [Self.summary(of: changes, for: type)]
    }
    return report
  }

  /// The first value that a change is about, or the nearest above it that is still there.
  private static func place(of change: StructuralChange, in document: Document) -> SourceLocation {
    let above = sequence(first: change.path) { $0.steps.isEmpty ? nil : $0.parent }
    let node = above.lazy.compactMap { document.nodes(at: $0).first }.first { _ in true }
    let start = document.span(of: node ?? document.root).lowerBound
    return SourceLocation(file: document.source.name, line: document.source.position(at: start).line)
  }

  private func soleDocument(_ arguments: Arguments) throws -> (Document, wrappings: [Finding]) {
    var documents: [(Document, [Finding])] = []
    var sources = try DocumentSources(arguments.words, of: arguments, in: self)
    try sources.read { _, content in
      switch content {
      case .document(let document, let wrappings): documents.append((document, wrappings))
      case .fault(let findings): throw FailedCommand(report: Report(findings))
      case .unreachable(let error): throw error
      }
      guard documents.count == 1 else {
        throw RequestError("`diff` takes one document, and that is several", hint: "--url picks one from a capture")
      }
    }
    guard let document = documents.first else {
      throw RequestError("there is nothing to compare", details: sources.remarks)
    }
    return document
  }

  /// Where a document fails, its good elements still show what is read and what is lost.
  private func decode(_ input: DecodeRequest.Input, as type: TypeExpression) throws
    -> (decode: ModelEffects.Decode, remarks: [String], assumed: [Assumption])
  {
    let run = { [self] (isLossy: Bool) in
      var request = DecodeRequest(
        call: ContainerCall(operation: .decode, type: type), settings: workspace.settings, isLossy: isLossy,
        detail: Job.Detail(swift: .none, wantsJSON: true))
      request.triesDecoders = false
      return try models.decode([input], with: request)[0]
    }
    let strict = try run(false)
    guard strict.outcome.missing.isEmpty else {
      var report = Report(strict, in: input.document, occasion: .incidental)
      report.status = .badRequest
      throw FailedCommand(report: report)
    }
    let faults = strict.outcome.faults
    var rest = faults.isEmpty ? strict.outcome : try run(true).outcome
    rest.warnings = workspace.allowances.filtering(DecodeOutcome(warnings: rest.warnings), in: input.document).warnings
    let isOld = try input.document === current.document
    let remark =
      "\(input.document.source.name) has \(faults.total.counting("fault")) already, so the effects may be incomplete"
    let decode = ModelEffects.Decode(of: input.document, faults: faults, rest: rest)
    return (decode, strict.remarks + (isOld && !faults.isEmpty ? [remark] : []), strict.assumed)
  }

  private static func blocks(for change: StructuralChange) -> [Block] {
    let roles: [StructuralChange.Effect?: Span.Role] = [.breaks: .error, .silent: .warning]
    let label = change.kind.rawValue.padding(toLength: 7, withPad: " ", startingAt: 0)
    let line = Block.columns([[Span(label, .faint), Span(change.path.description, .key), Span(change.message)]])
    guard let effect = change.effect, let consequence = change.consequence else { return [line] }
    let model = [change.finding?.property, change.finding?.model?.description].compactMap { $0 }.joined(separator: ", ")
    let words =
      "\(effect == .none ? "no effect" : effect.rawValue): \(consequence)" + (model.isEmpty ? "" : "  (\(model))")
    return [line, .line(Span(words, roles[effect] ?? .faint), isIndented: true)]
  }

  private static func fields(of change: StructuralChange) -> JSONValue {
    .fields([
      "path": .string(change.path.description), "change": .string(change.kind.rawValue),
      "from": change.formerPath.map { .string($0.description) },
      "message": .string(change.message), "effect": change.effect.map { .string($0.rawValue) },
      "consequence": change.consequence.map(JSONValue.string),
    ])
  }

  private static func summary(of changes: [StructuralChange], for type: TypeExpression) -> String {
    let breaking = changes.count { $0.effect == .breaks }
    let silent = changes.count { $0.effect == .silent }
    guard breaking + silent > 0 else { return "\(changes.count.counting("change")), with no effect on \(type)." }
    return "\(changes.count.counting("change")) for \(type): \(breaking.grouped) breaking, \(silent.grouped) silent."
  }
}
