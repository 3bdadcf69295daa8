import ExplorerCore

/// The project's own documents that reach a changed type, and what each decoded to before any edit.
final class FixtureProof {
  struct Fixture {
    let sample: OlderSample
    let outcome: DecodeOutcome
    var isMadeUp: Bool = false
  }

  /// Those that decoded, and must keep their values.
  private(set) var held: [Fixture] = []
  /// Those that failed, and that a test may need to.
  private(set) var refused: [OlderSample] = []
  /// Those that reach code which cannot be run here.
  private var unrun: [OlderSample] = []
  private(set) var rivals: Rivals
  private var unreadable: [String] = []
  private let first: Trial
  /// Nil stands for all types.
  private var searched: Set<TypeID?> = []

  init(before first: Trial) {
    self.first = first
    rivals = Rivals(before: first)
  }

  var heldNames: [String] { held.filter { !$0.isMadeUp }.map(\.sample.name).uniqued() }
  var samples: [OlderSample] { held.map(\.sample) + refused }
  var unrunNames: [String] { unrun.map(\.name) }

  /// Without those that only a proposal has reached which was then given up.
  func unrunNames(after applied: [Proposal]) throws -> [String] {
    guard let changed = try changedTypes(by: applied) else { return unrunNames }
    let names = Set(try (askedTypes() + changed).map(\.name))
    return unrun.filter { !names.isDisjoint(with: $0.pair.usedTypes) }.map(\.name)
  }

  /// Finds those that some more proposals may bear on.
  /// - Throws: An `Objection` to those that a document which is not here may not survive.
  func extend(for proposals: [Proposal]) throws {
    try search(forChanged: changedTypes(by: proposals))
    try checkKeepingForms(proposals)
  }

  /// Nil stands for all types.
  private func changedTypes(by proposals: [Proposal]) throws -> [DeclaredType]? {
    let reached = try proposals.map { try $0.changedTypes(in: first.store.directory) }
    return reached.contains { $0 == nil } ? nil : reached.flatMap { $0 ?? [] }
  }

  private func askedTypes() throws -> [DeclaredType] {
    try first.request.type.names.compactMap { try first.store.model(named: $0) }
  }

  /// Nil stands for all types.
  func search(forChanged changed: [DeclaredType]?) throws {
    let asked = try askedTypes()
    let types = changed.map { (asked + $0).filter(first.store.directory.isDecodable) }
    guard types?.isEmpty != true else { return }
    let wanted: [TypeID?] = types?.map(\.identifier) ?? [nil]
    guard !searched.contains(nil), !searched.isSuperset(of: wanted) else { return }
    searched.formUnion(wanted)
    let known = Set((samples + unrun).map(\.name))
    let all = try first.request.findFixtures(types)
    unreadable += all.incomplete
    let found = all.paired.filter { sample in
      !known.contains(sample.name) && types?.contains { sample.pair.usedTypes.contains($0.name) } != false
    }
    try search(among: all.loose, for: types ?? asked)
    try searchAlternatives(among: all, to: types ?? asked)
    try first.store.prepare(found.map(\.type), decoders: found.compactMap(\.pair.decoder.expression))
    for sample in found {
      let result = try decode(sample, in: first)
      if !result.outcome.faults.isEmpty {
        if sample.pair.isExcused { refused.append(sample) }
      } else if result.outcome.missing.isEmpty {
        held.append(Fixture(sample: sample, outcome: result.outcome))
      } else {
        unrun.append(sample)
      }
    }
  }

  /// Nothing says what these are meant for, so each is tried as the type that is being mended, and as those that change.
  private func search(among loose: [OlderSamples.Loose], for changed: [DeclaredType]) throws {
    let plain = changed.filter(\.entry.genericParameters.isEmpty).map { TypeExpression(name: $0.name) }
    let types = ([first.request.type] + plain).uniqued().filter {
      $0.names.allSatisfy { (try? first.store.model(named: $0)).map(first.store.directory.isDecodable) == true }
    }
    for document in loose where !samples.contains(where: { $0.name == document.name && $0.isWhole }) {
      for type in types {
        let pair = PairingMemory.Pair(trying: type, decoder: first.draft.decoder, isExcused: document.isExcused)
        let sample = OlderSample(named: document.name, document.document, pair: pair)
        let outcome = try decode(sample, in: first).outcome
        let readsMost = outcome.unread.count * 2 <= document.document.count(of: document.document.root)
        if outcome.decodes, readsMost {
          held.append(Fixture(sample: sample, outcome: outcome))
          break
        }
        if !outcome.faults.isEmpty, document.isExcused { refused.append(sample) }
      }
    }
  }

  /// An enum that tries one type after another may take a loosened type for what has been another's document.
  private func searchAlternatives(among all: OlderSamples, to changed: [DeclaredType]) throws {
    let directory = first.store.directory
    let alternatives = TypeChoices(directory: directory)
    try rivals.add(for: changed)
    for (holder, payloads) in try changed.flatMap(alternatives.enumsChoosing(among:)) {
      let others = all.paired.filter { sample in
        payloads.contains(sample.type.description.lastName) && !held.contains { $0.sample.name == sample.name }
      }
      for other in others {
        let sample = other.trying(directory.expression(naming: holder))
        let outcome = try decode(sample, in: first).outcome
        if outcome.decodes { held.append(Fixture(sample: sample, outcome: outcome)) }
      }
      let unchanged = payloads.subtracting(changed.map(\.name.lastName)).sorted().compactMap {
        directory.project.lookUp($0, within: holder.name, at: holder.place).first
      }
      for sample in try unchanged.compactMap({ try first.madeUpSample(of: $0, as: holder) })
      where !samples.contains(where: { $0.name == sample.name }) {
        let outcome = try decode(sample, in: first).outcome
        if outcome.decodes { held.append(Fixture(sample: sample, outcome: outcome, isMadeUp: true)) }
      }
    }
  }

  /// A fixture has its own decoder, which follows the patch if it is the samples' too.
  func decoding(of sample: OlderSample, in trial: Trial) -> DecodeRequest {
    guard sample.pair.decoder.expression != first.draft.decoder else {
      return trial.decoding(of: sample.type, wantsValue: true)
    }
    var request = first.decoding(of: sample.type, wantsValue: true)
    request.decoder = sample.pair.decoder.expression
    return request
  }

  func decode(_ sample: OlderSample, in trial: Trial) throws -> JobResult {
    try trial.store.decode([sample.input], with: decoding(of: sample, in: trial))[0]
  }

  func accepted(in trial: Trial) throws -> [String] {
    let whole = try refused.filter { try decode($0, in: trial).outcome.decodes }.map(\.name)
    // A test of a lossy array counts on the element that is dropped.
    let lossCount = { (outcome: DecodeOutcome) in
      outcome.warnings.filter { [.swallowedError, .skippedElement].contains($0.code) }.total
    }
    let partly = try held.filter { lossCount($0.outcome) > 0 }.filter {
      try lossCount(decode($0.sample, in: trial).outcome) < lossCount($0.outcome)
    }
    return (whole + partly.map { "a part of " + $0.sample.name }).uniqued()
  }

  /// The documents that a test may expect to fail in one way, and that fail in another now.
  func failingOtherwise(in trial: Trial) throws -> [String] {
    try refused.filter { sample in
      guard let new = try decode(sample, in: trial).outcome.faults.first else { return false }
      return try decode(sample, in: first).outcome.faults.first?.kind != new.kind
    }.map(\.name).uniqued()
  }

  /// What the app has saved, and a literal that only the running test can complete, may have a form or a key that a
  /// proposal gives up.
  private func checkKeepingForms(_ proposals: [Proposal]) throws {
    let narrowing = proposals.indices.filter { proposals[$0].narrows }
    if let name = unreadable.first, !narrowing.isEmpty {
      throw Objection(
        untried: "\(name), which only the running test completes, may need the declared form", to: narrowing)
    }
    // A migration's samples are what has been saved.
    for index in narrowing where first.request.formerKeys == nil {
      guard let type = proposals[index].target?.type,
        let place = try PossibleStorage(name: type, directory: first.store.directory).place()
      else { continue }
      throw Objection(untried: "what the app may have stored (\(place)) has the declared form", to: [index])
    }
  }

  func firstBreach(in trial: Trial) throws -> Breach? {
    for fixture in held.filter({ !$0.isMadeUp }) + held.filter(\.isMadeUp) {
      let sample = fixture.sample
      let outcome = try decode(sample, in: trial).outcome
      if let fault = outcome.faults.first {
        return Breach(
          "it breaks \(sample.name): \(fault.explanation.message), at \(fault.path)", at: fault.path, of: fault.property
        )
      }
      if let missing = outcome.missing.first {
        return Breach("\(sample.name) can no longer be decoded: \(missing.location): \(missing.message)", at: .root)
      }
      guard var comparison = ValueComparison(fixture.outcome, outcome, in: trial.draft) else { continue }
      comparison.excuse(fixture.outcome.warnings, unlessStillIn: outcome, of: sample.input)
      if let change = try comparison.firstSteadyChange(
        in: first.store, decodeAgain: { try decode(sample, in: first).outcome })
      {
        return Breach("it changes a value of \(sample.name): \(change)", at: change.path)
      }
    }
    return try rivals.firstBreach(in: trial)
  }
}

extension Proposal {
  /// Nil if it can change how any type decodes.
  fileprivate func changedTypes(in directory: ModelDirectory) throws -> [DeclaredType]? {
    if let target {
      guard let type = directory.type(withIdentifier: target.identifier),
        !(identity.mayChangeAlias && isOfAlias(target, in: directory))
      else { return nil }
      return try changesAssociatedType(of: type, in: directory) ? nil : [type]
    }
    switch remedy {
    case .setStrategy, .readDatesEverywhere, .correctFormatter, .addWrapperOverload, .conformKeyType: return nil
    default:
      let files = edits.compactMap(\.location?.file).compactMap(directory.project.sources.file(named:))
      return directory.types(in: Set(files)).filter(directory.isDecodable)
    }
  }

  /// Any type may hold an `Order.ID`, or a generic `T.ID`, and never decode an `Order`.
  private func changesAssociatedType(of type: DeclaredType, in directory: ModelDirectory) throws -> Bool {
    guard reading?.changes.contains(where: { $0.newType != nil }) == true, let name = target?.name else { return false }
    let conformances = try Conformances(in: TypeReach(of: type, in: directory))
    return conformances.associatedTypes(decidedBy: name).contains { associated in
      directory.appFiles.contains { $0.mayContain("." + associated) }
    }
  }

  private func isOfAlias(_ target: ReadTarget, in directory: ModelDirectory) -> Bool {
    target.writtenType?.leaves.contains { directory.candidates(for: $0).contains { $0.entry.keyword == .typealias } }
      == true
  }
}
