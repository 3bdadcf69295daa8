import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Decodes the witnesses of a schema with one type.
final class WitnessRun {
  /// A witness, and what the type has made of it.
  final class Trial {
    let witness: DocumentMaker.Witness
    let parent: Trial?
    let input: DecodeRequest.Input
    let outcome: DecodeOutcome
    private let usedTypes: Set<String>

    init(_ witness: DocumentMaker.Witness, after parent: Trial?, input: DecodeRequest.Input, result: JobResult) {
      self.witness = witness
      self.parent = parent
      self.input = input
      outcome = result.outcome
      usedTypes = Set(result.usedTypes)
    }

    private(set) lazy var start: JSONPath = input.start

    /// Without those that the witness has only taken over from its parent.
    var newFaults: [Finding] {
      let known = Set(parent?.outcome.faults.map(\.identity) ?? [])
      return outcome.faults.filter {
        !known.contains($0.identity) || (witness.change != .absent && $0.path.isWithin(witness.path))
      }
    }

    /// The innermost form that has a path in it.
    func form(around path: JSONPath) -> (id: Schema.FormID, path: JSONPath)? {
      guard parent == nil || (![.absent, .unusual].contains(witness.change) && path.isWithin(witness.path)) else {
        return parent?.form(around: path)
      }
      let prefixes = sequence(first: path) { $0 == .root ? nil : $0.parent }
      return prefixes.lazy.compactMap { prefix in self.witness.forms[prefix].map { ($0, prefix) } }.first
    }

    /// Whether its one changed value has made the type read others in another way, as a tag does.
    var isSteered: Bool {
      guard let parent, witness.change == .branch, witness.path != .root,
        witness.tree[witness.path.steps]?.kind.isContainer == false,
        parent.witness.tree[witness.path.steps]?.kind.isContainer == false
      else { return false }
      guard newFaults.isEmpty else { return newFaults.contains { !witness.path.isWithin($0.path) } }
      return !usedTypes.isSubset(of: parent.usedTypes) || !parent.unread.isSubset(of: unread)
    }

    private var unread: Set<PathPattern> { Set(outcome.unread.map(\.pattern)) }

    /// The same for two values of a tag that have the type read alike.
    var way: Pair<Pair<JSONPath, Set<String>>, Pair<Set<PathPattern>, Set<Finding.Identity>>> {
      Pair(Pair(witness.path, usedTypes), Pair(unread, Set(newFaults.map(\.identity))))
    }

    func passesOver(_ path: JSONPath) -> Bool { outcome.unread.contains { $0.pattern.leads(into: path) } }
  }

  /// One change of one object, as one of the model's types meets it.
  private struct Question: Hashable {
    let readers: [Int]
    let step: JSONPath.Step?
    let form: Schema.FormID?
  }

  private static let batchLimit: Int = 50
  /// With so many witnesses, it pays to trace the type and learn which of them ask the same.
  private static let tracingThreshold: Int = 400

  let type: TypeExpression
  let models: ModelStore
  private let name: String
  private let path: Word?
  private(set) var decoding: DecodeRequest
  private(set) var notes: SideNotes = SideNotes()
  private(set) var usedTypes: Set<String> = []
  private(set) var missing: [MissingCode] = []
  private(set) var isCutShort: Bool = false
  private var answered: Set<Question> = []
  private var trialCount: Int = 0
  private var knownModel: DocumentMaker??
  private var knownValues: [JSONPath: [JSONTree]] = [:]

  init(_ decoding: DecodeRequest, of type: TypeExpression, at path: Word?, named name: String, in models: ModelStore) {
    self.decoding = decoding
    self.type = type
    self.path = path
    self.name = name
    self.models = models
    self.decoding.liberties.trustsSamples = true
    self.decoding.triesDecoders = false
  }

  func input(for tree: JSONTree) throws -> DecodeRequest.Input {
    try DecodeRequest.Input(at: path, in: tree.document(named: name), activity: models.activity)
  }

  /// Fixes the decoder for all that follows. With none set it is the project's own, since a made-up document cannot show that it is needed.
  func chooseDecoder(on full: JSONTree) throws {
    guard decoding.ownDecoder == nil, !decoding.isDecoderFinal else { return }
    let (trials, input) = (TypeTrials(in: models, settings: decoding.settings), try input(for: full))
    decoding.ownDecoder = try models.isEmpty ? nil : trials.fit(of: type, on: input)?.decoder
    guard let choice = decoding.ownDecoder?.choice, choice.expression != nil else { return }
    notes.remarks.append("\(name) is decoded with \(choice)")
  }

  /// Says what the verdict on a document assumes of the decoder.
  func noteAssumptions(on input: DecodeRequest.Input) throws {
    var request = decoding
    (request.triesDecoders, request.suggestsDecoder) = (true, false)
    notes.assume(try models.decode([input], with: request)[0].assumed)
  }

  /// Looking for a strategy costs several more decodes, and the full document shows the need of one.
  func decode(_ inputs: [DecodeRequest.Input], triesStrategies: Bool = true) throws -> [JobResult] {
    var request = decoding
    request.liberties.changesSettings = decoding.liberties.changesSettings && triesStrategies
    let results = try models.decode(inputs, with: request)
    for result in results {
      if !result.assumed.isEmpty { notes.assume(result.assumed) }
      usedTypes.formUnion(result.usedTypes)
      missing = (missing + result.outcome.missing).uniqued(by: \.message)
    }
    return results
  }

  /// What the type does with the keys of a document, whether or not that decodes.
  func keys(in input: DecodeRequest.Input) throws -> KeyTally? {
    let choice =
      decoding.ownDecoder?.choice ?? decoding.decoder.map(CoderChoice.init(inferred:)) ?? models.writtenDecoder
    let trials = TypeTrials(in: models, settings: decoding.settings)
    return try trials.fits(of: [type], using: choice ?? .plain, on: input).first?.keys
  }

  /// A change of something that the type does not read is passed over.
  func forEachTrial(of schema: Schema, with changes: [DocumentMaker.Witness.Change], do body: (Trial) throws -> Void)
    throws
  {
    let maker = DocumentMaker(schema)
    guard let first = try maker.witnesses(with: [], activity: models.activity).first else { return }
    let start = try input(for: first.tree)
    let full = Trial(first, after: nil, input: start, result: try decode([start])[0])
    try body(full)
    guard !changes.isEmpty else { return }
    let place = full.start
    let witnesses = try maker.witnesses(with: changes, activity: models.activity) { path in
      place.isWithin(path) || path.isWithin(place)
    } readerAt: { path in
      full.passesOver(path) ? [] : try tracedModel()?.objects(at: path.steps.dropFirst(place.steps.count)) ?? []
    }
    isCutShort = witnesses.count == DocumentMaker.witnessLimit
    (answered, trialCount) = ([], 0)
    var steered: [(index: Int, trial: Trial)] = []
    try run(witnesses, witnesses.indices.dropFirst().map { $0 }, after: [0: full]) { index, trial in
      if trial.isSteered { steered.append((index, trial)) }
      try body(trial)
    }
    // What is beside a tag is changed again under each of its other values.
    for (index, tagged) in steered.uniqued(by: \.trial.way) {
      let (tag, parent) = (tagged.witness.path, witnesses[index].parent ?? 0)
      let beside = witnesses.indices.filter {
        $0 > parent && witnesses[$0].path.isWithin(tag.parent) && !tag.isWithin(witnesses[$0].path)
      }
      var others = witnesses
      for index in beside { others[index].tree[tag.steps] = tagged.witness.tree[tag.steps] }
      try run(others, beside, after: [parent: tagged]) { try body($1) }
    }
  }

  /// A witness is tried once its parent has been.
  private func run(
    _ witnesses: [DocumentMaker.Witness], _ indexes: [Int], after known: [Int: Trial],
    do body: (Int, Trial) throws -> Void
  ) throws {
    let parents = Set(indexes.compactMap { witnesses[$0].parent })
    var (trials, rest) = (known, indexes[...])
    let model = witnesses.count > Self.tracingThreshold ? try tracedModel() : nil
    let question = { (witness: DocumentMaker.Witness, parent: Trial) -> Question? in
      let readers = model?.objects(at: witness.path.parent.steps.dropFirst(parent.start.steps.count)) ?? []
      let isPlain = [.null, .absent].contains(witness.change) || witness.forms.count == 1
      guard readers.count == 1, isPlain, witness.path.steps.last?.key != nil else { return nil }
      return Question(readers: readers, step: witness.path.steps.last, form: witness.forms[witness.path])
    }
    while let next = rest.first {
      guard trialCount < DocumentMaker.witnessLimit else {
        isCutShort = true
        return
      }
      let batch = rest.prefix(Self.batchLimit).prefix { witnesses[$0].parent ?? 0 < next }
      rest = rest.dropFirst(batch.count)
      let wanted = batch.compactMap { index -> (index: Int, parent: Trial, input: DecodeRequest.Input)? in
        let witness = witnesses[index]
        // Whoever holds the type's value has its null.
        guard let parent = witness.parent.flatMap({ trials[$0] }), !parent.passesOver(witness.path),
          question(witness, parent).map(answered.contains) != true,
          [.branch, .unusual].contains(witness.change)
            || (witness.path.isWithin(parent.start) && witness.path != parent.start)
        else { return nil }
        return (try? input(for: witness.tree)).map { (index, parent, $0) }
      }
      trialCount += wanted.count
      for (item, result) in zip(wanted, try decode(wanted.map(\.input), triesStrategies: false)) {
        let trial = Trial(witnesses[item.index], after: item.parent, input: item.input, result: result)
        if parents.contains(item.index) { trials[item.index] = trial }
        // An error that is swallowed here may be thrown elsewhere.
        let isClear =
          trial.outcome.warnings.count == item.parent.outcome.warnings.count
          || trial.newFaults.contains { $0.path == trial.witness.path }
        if isClear, !trial.isSteered, let asked = question(trial.witness, item.parent) { answered.insert(asked) }
        try body(item.index, trial)
      }
    }
  }

  /// The type is traced when this is first asked.
  func tracedModel() throws -> DocumentMaker? {
    if knownModel == nil { knownModel = .some(try models.schema(of: type, for: decoding).map { DocumentMaker($0) }) }
    return knownModel ?? nil
  }

  /// Those that the type takes at a place.
  func ownValues(at path: JSONPath, in trial: Trial) throws -> [JSONTree] {
    let values = try knownValues[path] ?? tracedModel()?.values(at: path.steps.dropFirst(trial.start.steps.count)) ?? []
    knownValues[path] = values
    return values
  }
}

extension DecodeRequest.Input {
  /// Where the type's own value is.
  var start: JSONPath { selection?.first.map(document.path(to:)) ?? level.path }
}
