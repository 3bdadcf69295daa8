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
    /// Set for a branch of a union, which the type may take under another tag.
    var branch: Pair<JSONPath, Schema.FormID>?
    /// Whether the fault is that of whatever an initializer has fallen back on.
    var isIndirect: Bool = false
  }

  /// A fault that may come of a value which we have made up.
  private struct Doubt {
    let fault: Finding
    let trial: WitnessRun.Trial
    let path: JSONPath
  }

  /// A fault may hide a warning, and another fault the next.
  private static let mendingRounds: Int = 3

  let run: WitnessRun
  private(set) var allowances: Allowances
  var lapses: [Lapse] = []
  var unchecked: [String] = []
  /// The fullest document, with the values that the type has chosen.
  private(set) var full: WitnessRun.Trial?
  /// The named schemas that the type reads.
  private(set) var readSchemas: Set<SpecNode> = []
  /// Whether the type lacks most of the keys, so that it is probably meant for another schema.
  var isMismatched: Bool = false
  /// The documents under a branch that the type refuses, which show what that branch needs.
  private(set) var refusedBranches: [DecodeRequest.Input] = []
  private(set) var specified: SpecifiedSchema
  /// For each branch of a union, all of them.
  let unions: [Schema.FormID: [Schema.FormID]]
  let unmatched: Set<Schema.FormID>
  private var takenBranches: Set<Pair<JSONPath, Schema.FormID>> = []
  private var doubts: [Doubt] = []
  private var omissions: [SpecifiedSchema.Omission] = []

  init(
    of source: SpecifiedSource, as type: TypeExpression, at path: Word?, by decoding: DecodeRequest, in engine: Engine
  ) throws {
    allowances = engine.allowances
    run = WitnessRun(decoding, of: type, at: path, named: source.name, in: engine.models)
    let given = try source.schema()
    try run.chooseDecoder(on: DocumentMaker(given.schema).full ?? .null)
    var tags = OpenTags(of: given, for: run)
    try tags.fill()
    var fitter = SchemaFitter(tags.specified, for: run)
    try fitter.fit()
    specified = fitter.specified
    (unions, unmatched) = (specified.unions, tags.unmatched)
    try run.forEachTrial(of: specified.schema, with: [.branch, .null, .absent, .unusual]) { try judge($0) }
    lapses = lapses.filter { [takenBranches] in $0.branch.map(takenBranches.contains) != true }
    // An indirect fault adds nothing to one that names the property.
    var stated = Set(lapses.filter { !$0.isIndirect }.map(\.statement))
    lapses = lapses.filter { !$0.isIndirect || stated.insert($0.statement).inserted }
    unchecked += doubts.map {
      "\($0.path.pattern): the spec leaves the value open, and \($0.fault.property ?? type.description) refuses those that were tried"
    }
    note(fitter.unknownKeys)
    if let full { try run.noteAssumptions(on: full.input) }
    if run.isCutShort { unchecked.append("the changes after the first \(DocumentMaker.witnessLimit.grouped)") }
    unchecked = unchecked.uniqued() + omissions.sentences
  }

  private func note(at path: JSONPath, in trial: WitnessRun.Trial) -> SpecifiedSchema.Note? {
    trial.form(around: path).flatMap { $0.path == path ? specified.notes[$0.id] : nil }
  }

  private mutating func judge(_ trial: WitnessRun.Trial) throws {
    let (witness, faults) = (trial.witness, trial.newFaults)
    if witness.change == .full { full = trial }
    if witness.change != .branch, let parent = trial.parent, parent.newFaults.contains(where: \.isOfBranch) {
      refusedBranches.append(trial.input)
    }
    let own = faults.first { $0.path == witness.path } ?? faults.first
    switch witness.change {
    case .absent:
      guard let own, let object = witness.forms[witness.path].flatMap({ specified.notes[$0] }),
        object.omissions.isEmpty,
        let key = witness.path.steps.last?.key, let statement = object.keys[key]?.statement
      else { return }
      warn(
        of: own, "the spec does not require \(key.quoted), and the model does", at: witness.path, statement,
        in: trial.input)
    case .null: if let own { blame(witness.path, for: own, in: trial) }
    case .unusual: for fault in faults where fault.code == .numberOverflow { blame(fault.path, for: fault, in: trial) }
    default:
      for fault in faults { try judge(fault, in: trial) }
      settleDoubts(by: trial)
      try noteSpellings(in: trial)
      noteWhatIsRead(in: trial)
    }
  }

  /// The value at a path is one that the specification names.
  private mutating func blame(_ path: JSONPath, for fault: Finding, in trial: WitnessRun.Trial) {
    guard let note = note(at: path, in: trial), let node = trial.input.document.node(at: path) else { return }
    var finding = fault
    let value = trial.input.document.preview(node)
    if fault.path != path { finding.explanation.note("it fails so when \(path) is \(value)") }
    lapses.append(
      Lapse(
        finding: finding, statement: note.statement, input: trial.input, mention: value, isIndirect: fault.path != path)
    )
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
    } else if value.kind.isContainer, !fault.isOfKind, self.note(at: trial.witness.path, in: trial)?.isListed == true {
      return blame(trial.witness.path, for: fault, in: trial)
    } else {
      // An object that is refused as a whole may be refused for the values that we have made up.
      isStated = !value.kind.isContainer || fault.isOfKind || fault.isOfBranch
    }
    guard isStated, note.omissions.isEmpty, fault.code != .dictionaryKeys else {
      return doubts.append(Doubt(fault: fault, trial: trial, path: path))
    }
    guard !note.isListed || fault.isOfKind else { return blame(path, for: fault, in: trial) }
    let statement = fault.kind == .keyNotFound ? Self.statement(ofKeyLike: fault, in: note) : note.statement
    let branch = sequence(first: path) { $0 == .root ? nil : $0.parent }.lazy.compactMap(trial.form(around:)).first {
      [unions] in unions[$0.id] != nil
    }
    lapses.append(
      Lapse(
        finding: fault, statement: statement, input: trial.input, mention: value.kind.withArticle,
        branch: branch.map { Pair($0.path, $0.id) }))
  }

  /// If another value of an enum takes a fault away, the first value was its cause.
  private mutating func settleDoubts(by trial: WitnessRun.Trial) {
    let path = trial.witness.path
    guard let parent = trial.parent, note(at: path, in: trial)?.isListed == true,
      note(at: path, in: parent)?.isListed == true
    else { return }
    let isSettled = { (doubt: Doubt) in
      doubt.trial === parent && path.isWithin(doubt.path)
        && !trial.outcome.faults.contains { $0.path.isWithin(doubt.path) }
    }
    for doubt in doubts.filter(isSettled) { blame(path, for: doubt.fault, in: parent) }
    doubts.removeAll(where: isSettled)
  }

  private mutating func noteWhatIsRead(in trial: WitnessRun.Trial) {
    // Another tag may have the type read all that is beside it.
    let beside =
      trial.isSteered ? trial.parent?.witness.forms.filter { $0.key.isWithin(trial.witness.path.parent) } : nil
    let forms = trial.witness.forms.merging(beside ?? [:]) { own, _ in own }
    for (path, form) in forms.sorted(by: { $0.value < $1.value })
    where path.isWithin(trial.start) && !trial.passesOver(path) {
      omissions += specified.notes[form]?.omissions ?? []
      if let named = specified.notes[form]?.named { readSchemas.insert(named) }
      let isRefused = trial.outcome.faults.contains { $0.path.isWithin(path) || path.isWithin($0.path) }
      if unions[form] != nil, !isRefused { takenBranches.insert(Pair(path, form)) }
    }
  }

  // MARK: Keys

  private static func statement(ofKeyLike finding: Finding, in object: SpecifiedSchema.Note) -> SpecStatement {
    let key = finding.path.steps.last?.key ?? ""
    let written =
      object.keys.keys.sorted().first { KeyName($0) == KeyName(key) }
      ?? Spelling.nearest(to: key, in: object.keys.keys.sorted())
    return (object.keys[key] ?? written.flatMap { object.keys[$0] })?.statement ?? object.statement
  }

  /// An optional with a misspelt key decodes, so only a warning shows it, and only where nothing fails.
  private mutating func noteSpellings(in trial: WitnessRun.Trial) throws {
    var (tree, outcome, input) = (trial.witness.tree, trial.outcome, trial.input)
    guard tree[trial.witness.path.steps]?.kind.isContainer == true else { return }
    for _ in 0..<Self.mendingRounds where !outcome.faults.isEmpty {
      for fault in outcome.faults where fault.path != trial.start {
        if let value = try run.ownValues(at: fault.path, in: trial).first { tree[fault.path.steps] = value }
      }
      input = try run.input(for: tree)
      outcome = try run.decode([input])[0].outcome
    }
    for warning in allowances.filtering(outcome, in: input.document).warnings
    where warning.isOfSpelling && warning.path.isWithin(trial.witness.path) {
      // `roles` is no `role`, and a specification often has both.
      guard
        !KeyName(warning.path.steps.last?.key ?? "").differsInNumber(from: KeyName(warning.property?.lastName ?? "")),
        let object = note(at: warning.path.parent, in: trial), object.freedom == .none
      else { continue }
      lapses.append(
        Lapse(
          finding: warning, statement: Self.statement(ofKeyLike: warning, in: object), input: trial.input,
          mention: "another spelling of its key"))
    }
  }

  mutating func warn(
    of fault: Finding, _ message: String, at path: JSONPath, _ statement: SpecStatement, in input: DecodeRequest.Input
  ) {
    var warning = fault
    (warning.kind, warning.path, warning.pattern) = (nil, path, path.pattern)
    warning.explanation = Explanation(
      code: .specOptional, message: message, hint: "make the property optional, unless the server always sends it")
    let isIndirect =
      fault.path.parent != path.parent
      || KeyName(fault.path.steps.last?.key ?? "") != KeyName(path.steps.last?.key ?? "")
    if isIndirect {
      (warning.property, warning.model) = (nil, nil)
    } else if fault.code == .missingKey {
      warning.explanation.remedyPlan = fault.explanation.remedyPlan
    }
    guard !allowances.filtering(DecodeOutcome(warnings: [warning]), in: input.document).warnings.isEmpty else { return }
    lapses.append(
      Lapse(finding: warning, statement: statement, input: input, mention: "no key at all", isIndirect: isIndirect))
  }
}

extension Finding {
  fileprivate var isOfBranch: Bool { code == .unknownTag || code == .noAlternativeFits }
}
