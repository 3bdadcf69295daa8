import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Holds one type against the documents that a schema allows. Only what the specification says outright is a fault.
struct SpecCheck {
  /// One way in which the type falls short of the specification.
  struct Lapse {
    var finding: Finding
    let statement: SpecStatement
    /// The document that shows it.
    let input: DecodeRequest.Input
    /// How it is mentioned beside another of its property.
    let mention: String
  }

  /// A fault may hide a warning, and another fault the next.
  private static let mendingRounds: Int = 3

  let run: WitnessRun
  private(set) var allowances: Allowances
  private(set) var lapses: [Lapse] = []
  private(set) var unchecked: [String] = []
  /// The fullest document, with the values that the type has chosen.
  private(set) var full: WitnessRun.Trial?
  /// The named schemas that the type reads.
  private(set) var readSchemas: Set<SpecNode> = []
  /// Whether the type lacks most of the keys, so that it is probably meant for another schema.
  private(set) var isMismatched: Bool = false
  /// The documents under a branch that the type refuses, which show what that branch needs.
  private(set) var refusedBranches: [DecodeRequest.Input] = []
  private var specified: SpecifiedSchema
  private var omissions: [SpecifiedSchema.Omission] = []

  init(
    of source: SpecifiedSource, as type: TypeExpression, at path: Word?, by decoding: DecodeRequest, in engine: Engine
  ) throws {
    specified = try source.schema()
    allowances = engine.allowances
    run = WitnessRun(decoding, of: type, at: path, named: source.name, in: engine.models)
    try run.chooseDecoder(on: DocumentMaker(specified.schema).full ?? .null)
    var fitter = SchemaFitter(specified, for: run)
    try fitter.fit()
    specified = fitter.specified
    try run.forEachTrial(of: specified.schema, with: [.branch, .null, .absent]) { try judge($0) }
    note(fitter.unknownKeys)
    if let full { try run.noteAssumptions(on: full.input) }
    if run.isCutShort { unchecked.append("the changes after the first \(DocumentMaker.witnessLimit.grouped)") }
    unchecked = unchecked.uniqued() + omissions.sentences
  }

  private mutating func judge(_ trial: WitnessRun.Trial) throws {
    let witness = trial.witness
    if witness.change == .full { full = trial }
    if witness.change != .branch, let parent = trial.parent,
      parent.newFaults.contains(where: { [.unknownTag, .noAlternativeFits].contains($0.code) }),
      witness.path.isWithin(parent.witness.path)
    {
      refusedBranches.append(trial.input)
    }
    switch witness.change {
    case .absent:
      guard let fault = trial.newFaults.first,
        let object = witness.forms[witness.path].flatMap({ specified.notes[$0] }),
        object.omissions.isEmpty, let key = witness.path.steps.last?.key, let statement = object.keys[key]?.statement
      else { return }
      warn(of: fault, "the spec does not require \(key.quoted)", at: witness.path, statement, in: trial.input)
    case .null:
      guard let fault = trial.newFaults.first, let note = witness.forms[witness.path].flatMap({ specified.notes[$0] })
      else { return }
      lapses.append(Lapse(finding: fault, statement: note.statement, input: trial.input, mention: "null"))
    default:
      for fault in trial.newFaults { try judge(fault, in: trial) }
      try noteSpellings(in: trial)
      for (path, form) in witness.forms.sorted(by: { $0.value < $1.value })
      where path.isWithin(trial.start) && !trial.passesOver(path) {
        omissions += specified.notes[form]?.omissions ?? []
        if let named = specified.notes[form]?.named { readSchemas.insert(named) }
      }
    }
  }

  /// For the full document, and another branch of it.
  private mutating func judge(_ fault: Finding, in trial: WitnessRun.Trial) throws {
    guard let (id, path) = trial.form(around: fault.path), let note = specified.notes[id] else { return }
    let value = trial.witness.tree[path.steps] ?? .null
    var isStated: Bool
    if fault.kind == .keyNotFound {
      guard fault.isOfSpelling, note.freedom == .none else { return }
      isStated = true
    } else if note.freedom != .none {
      let own = fault.code == .noAlternativeFits ? try run.ownValues(at: path, in: trial) : []
      isStated =
        note.freedom != .any && path == fault.path
        && (fault.isOfKind || (!own.isEmpty && own.allSatisfy { $0.kind != value.kind }))
    } else {
      // An object that is refused as a whole may be refused for the values that we have made up.
      isStated = !value.kind.isContainer || fault.isOfKind || [.unknownTag, .noAlternativeFits].contains(fault.code)
    }
    guard isStated, note.omissions.isEmpty else {
      let subject = fault.property ?? run.type.description
      return unchecked.append(
        "\(path.pattern): the spec leaves the value open, and \(subject) refuses those that were tried")
    }
    let mention = note.isListed ? trial.input.document.node(at: path).map { trial.input.document.preview($0) } : nil
    let statement = fault.kind == .keyNotFound ? Self.statement(ofKeyLike: fault, in: note) : note.statement
    lapses.append(
      Lapse(finding: fault, statement: statement, input: trial.input, mention: mention ?? value.kind.withArticle))
  }

  private static func statement(ofKeyLike finding: Finding, in object: SpecifiedSchema.Note) -> SpecStatement {
    let key = finding.path.steps.last?.key ?? ""
    let written =
      object.keys.keys.sorted().first { KeyName($0) == KeyName(key) }
      ?? Spelling.nearest(to: key, in: object.keys.keys.sorted())
    return (object.keys[key] ?? written.flatMap { object.keys[$0] })?.statement ?? object.statement
  }

  /// An optional with a misspelt key decodes, so only a warning shows it, and only where nothing fails.
  private mutating func noteSpellings(in trial: WitnessRun.Trial) throws {
    var (tree, outcome) = (trial.witness.tree, trial.outcome)
    guard tree[trial.witness.path.steps]?.kind.isContainer == true else { return }
    var input = trial.input
    for _ in 0..<Self.mendingRounds where !outcome.faults.isEmpty {
      for fault in outcome.faults where fault.path != trial.start {
        if let value = try run.ownValues(at: fault.path, in: trial).first { tree[fault.path.steps] = value }
      }
      input = try run.input(for: tree)
      outcome = try run.decode([input])[0]
    }
    for warning in allowances.filtering(outcome, in: input.document).warnings
    where warning.isOfSpelling && warning.path.isWithin(trial.witness.path) {
      guard let (id, path) = trial.form(around: warning.path.parent), path == warning.path.parent,
        let object = specified.notes[id], object.freedom == .none
      else { continue }
      lapses.append(
        Lapse(
          finding: warning, statement: Self.statement(ofKeyLike: warning, in: object), input: trial.input,
          mention: "another spelling of its key"))
    }
  }

  private mutating func warn(
    of fault: Finding, _ message: String, at path: JSONPath, _ statement: SpecStatement, in input: DecodeRequest.Input
  ) {
    var warning = fault
    (warning.kind, warning.path, warning.pattern) = (nil, path, path.pattern)
    warning.advice = Advice(
      code: .specOptional, message: message + ", and the model does",
      hint: "make the property optional, unless the server always sends it")
    if fault.code == .missingKey { warning.advice.prescription = fault.advice.prescription }
    guard !allowances.filtering(DecodeOutcome(warnings: [warning]), in: input.document).warnings.isEmpty else { return }
    lapses.append(Lapse(finding: warning, statement: statement, input: input, mention: "no key at all"))
  }

  /// Specifications leave keys out, so one that the type requires is a fault only if most of them are.
  private mutating func note(_ keys: [SchemaFitter.UnknownKey]) {
    let top = keys.filter(\.isAtTop)
    if let first = top.first, let full, let object = specified.notes[first.object] {
      let readCount = object.keys.keys.count { !full.passesOver(full.start.appending(.key($0))) }
      if top.count > readCount {
        var fault = first.fault
        fault.advice.overrule(
          by: .stated(
            "the schema lacks \(top.count.counting("key")) that \(run.type) requires; check that they are meant for each other"
          ))
        (lapses, isMismatched) = (
          [Lapse(finding: fault, statement: object.statement, input: first.input, mention: "")], true
        )
        return
      }
    }
    for key in keys {
      guard let object = specified.notes[key.object] else { continue }
      let name = (key.fault.path.steps.last?.key ?? "").quoted
      if object.listsRequired {
        warn(
          of: key.fault, "the spec has no key \(name), so it does not require one", at: key.fault.path,
          object.statement, in: key.input)
      } else {
        unchecked.append("\(key.fault.pattern): the model requires \(name), which the spec does not mention")
      }
    }
  }
}
