import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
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
    let request = DiffRequest(
      from: current.loaded, at: current.top.level.path, to: try sources(arguments.words, of: arguments),
      as: arguments.type)
    switch try engine.diff(request) {
    case .changes(let changes, let document, let notes):
      var report = report(on: changes, in: document, arguments)
      report.asides.add(notes)
      return report
    case .noVerdict(let result, let document):
      var report = Report(result, in: document, occasion: .incidental)
      report.status = .badRequest
      return report
    }
  }

  private func report(on changes: [StructuralChange], in document: Document, _ arguments: Arguments) -> Report {
    let harmful = changes.filter(\.isHarmful)
    let shown = changes.prefix(abridges(arguments) ? Command.rowLimit : .max)
    let blocks = shown.flatMap(Self.blocks) + Command.moreRows(changes.count - shown.count)
    var report = Report(
      blocks.isEmpty ? [.text("the structure is the same", .good)] : blocks, value: .array(changes.map(Self.fields)))
    report.status = harmful.isEmpty ? .ok : .dataFault
    report.asides.annotations = harmful.map { change in
      let message = "\(document.source.name): \(change.path) \(change.message): \(change.consequence ?? "")"
      return Annotation(
        isError: true, title: change.effect?.rawValue ?? "", message: message,
        place: change.finding?.model ?? Self.place(of: change, in: document))
    }
    if let type = arguments.type { report.asides.closingRemarks = [Self.summary(of: changes, for: type)] }
    return report
  }

  /// The first value that a change is about, or the nearest above it that is still there.
  private static func place(of change: StructuralChange, in document: Document) -> SourceLocation {
    let above = sequence(first: change.path) { $0.steps.isEmpty ? nil : $0.parent }
    let node = above.lazy.compactMap { document.nodes(at: $0).first }.first { _ in true }
    let start = document.span(of: node ?? document.root).lowerBound
    return SourceLocation(file: document.source.name, line: document.source.position(at: start).line)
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
