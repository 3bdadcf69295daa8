import ExplorerCore

/// Mends how the samples are written back, in rounds, and keeps each round whose proof holds.
final class EncodingMender {
  /// The edits of one type, or one strategy, with the findings that call for them.
  private struct Step {
    let edits: [SwiftEdit]
    let findings: [(sample: Int, finding: Finding)]

    var strategy: EncoderStrategy? {
      if case .encode(.setStrategy(let strategy))? = findings[0].finding.explanation.remedy { strategy } else { nil }
    }

    var owner: String { findings[0].finding.property?.enclosingName ?? "" }
  }

  private static let attemptLimit: Int = 30

  private let request: MendRequest
  private let store: ModelStore
  private let baseline: Baseline
  private let decoderAssumption: Assumption?
  private var trial: EncodingTrial
  private var edits: [Mending.Edit] = []
  private var mended: [Finding] = []
  /// As it is before any edit.
  private let firstEncoder: EncoderChoice
  private var tried: Set<[SwiftEdit]> = []
  private var leftovers: Leftovers = Leftovers()

  init(_ request: MendRequest, in store: ModelStore) throws {
    self.request = request
    self.store = store
    let types = try request.type.names.compactMap { try store.model(named: $0) }
    var decoder = try DecoderStanding(for: request, in: store)
    var decoding = request
    if !types.allSatisfy(store.directory.isDecodable) { decoding.samples = [] }
    var first = try Trial(
      Draft(original: store.sources, settings: request.settings, decoder: decoder.expression), in: store, for: decoding)
    if decoder.isOpen, first.suggestsOwnDecoder, let own = try first.ownDecoder() {
      try decoder.adopt(own)
      first = try first.using(own)
    }
    decoderAssumption = decoding.samples.isEmpty ? nil : decoder.assumption
    baseline = Baseline(first)
    let job = try EncodeJob(EncodeRequest(.ofDocument(first.decoding(of: request.type), request.samples[0])), in: store)
    firstEncoder = try job.encoderOfApp()
    trial = try EncodingTrial(first, by: firstEncoder, for: request)
  }

  func run() throws -> Mending {
    while tried.count < Self.attemptLimit, case let steps = try nextSteps(), let first = steps.first {
      // A strategy goes alone, since it changes how every property is written.
      let together = steps.first { $0.strategy != nil }.map { [$0] } ?? steps.uniqued(by: \.owner)
      if together.count > 1, try attempt(together) == nil { continue }
      let alone = together.only ?? first
      tried.insert(alone.edits)
      guard let objection = try attempt([alone]) else { continue }
      for (_, finding) in alone.findings { leftovers.note(objection, to: finding) }
    }
    return try mending()
  }

  private func nextSteps() throws -> [Step] {
    let plain = steps(for: trial.results)
    let hasNulls = trial.results.flatMap(\.outcome.warnings).contains { $0.code == .nullOmitted }
    guard plain.isEmpty, hasNulls, !request.keepsTypes else { return plain }
    return steps(for: try trial.results(tellingNullFromAbsence: true))
  }

  private func steps(for results: [JobResult]) -> [Step] {
    let findings = results.enumerated().flatMap { sample, result in
      // A sample that does not decode is for `fix` without --encoding.
      result.valueType == nil
        ? [] : result.outcome.findings.filter { isMendable($0, in: sample) }.map { (sample: sample, finding: $0) }
    }
    let open = findings.map(\.finding.explanation.edits).uniqued().filter { !tried.contains($0) }
    return open.map { edits in Step(edits: edits, findings: findings.filter { $0.finding.explanation.edits == edits }) }
  }

  private func isMendable(_ finding: Finding, in sample: Int) -> Bool {
    guard !finding.explanation.edits.isEmpty, finding.code != .datePattern else { return false }
    if request.keepsTypes, finding.explanation.remedy == .encode(.doubleOptional) { return false }
    // A string for NaN is right only where the document shows that the server takes one.
    let document = request.samples[sample].document
    return finding.code != .invalidValue || document.node(at: finding.path).flatMap(document.string(at:)) != nil
  }

  /// Nil if the steps have been kept.
  private func attempt(_ steps: [Step]) throws -> Objection? {
    do {
      let (draft, encoder, made) = try applying(steps)
      try baseline.fixtures.search(forChanged: draft.changedTypes.compactMap(store.directory.type(withIdentifier:)))
      let next = try EncodingTrial(
        trial.decoding.trying(draft, with: baseline.fixtures.samples), by: encoder, for: request)
      if let reason = try next.objection(after: trial, mending: steps.flatMap(\.findings))
        ?? changeOfDecoding(in: next.decoding)
      {
        return Objection(reason)
      }
      trial = next
      edits += made
      mended += steps.flatMap(\.findings).map(\.finding)
      tried.formUnion(steps.map(\.edits))
      return nil
    } catch let objection as Objection {
      return objection
    } catch let error as RequestError {
      return Objection("it does not compile: \(error.details.first ?? error.message)")
    }
  }

  private func changeOfDecoding(in next: Trial) throws -> String? {
    guard baseline.brokenSamples(in: next).isEmpty else { return "a sample no longer decodes" }
    let change = try next.outcomes.indices.compactMap { try baseline.change(inSample: $0, of: next, excusing: []) }
      .first
    return try change.map { "it changes a decoded value: \($0)" } ?? baseline.fixtures.firstBreach(in: next)?.reason
  }

  private func applying(_ steps: [Step]) throws -> (Draft, EncoderChoice, [Mending.Edit]) {
    var draft = trial.decoding.draft
    if let strategy = steps[0].strategy {
      let (edited, encoder, location) = try EncoderEditor(trial: trial).applying(strategy)
      let edit = Mending.Edit(
        location: try draft.originalLocation(of: location), subject: "the encoder",
        remedy: .encode(.setStrategy(strategy)))
      return (edited, encoder, [edit])
    }
    let made = try steps.flatMap(\.findings).map(\.finding).uniqued { Pair($0.property, $0.code) }.compactMap {
      finding in
      try finding.explanation.remedy.map {
        Mending.Edit(
          location: try finding.model.map(draft.originalLocation), subject: finding.property ?? "", remedy: $0)
      }
    }
    for (name, own) in Dictionary(grouping: steps.flatMap(\.edits), by: { $0.fileName ?? "" }) {
      guard let source = draft.original.file(named: name) else {
        throw Objection(untried: "we were not given the source that has to change")
      }
      if let reason = source.reasonNotToEdit { throw Objection(untried: reason) }
      draft.texts[name] = try SourcePatcher(draft.file(named: name), among: draft.original).text(after: own)
      let owners = steps.map(\.owner)
      draft.changedTypes += store.directory.types(in: [source]).filter { owners.contains($0.name) }.map(\.identifier)
    }
    draft.changedTypes = draft.changedTypes.uniqued()
    var encoder = trial.encoder
    // The edits may have moved it.
    encoder.location = try encoder.location.map { try trial.decoding.draft.location(of: $0, in: draft) }
    return (draft, encoder, made)
  }

  private func mending() throws -> Mending {
    let last = trial.decoding
    let texts = try last.draft.finishedTexts
    let uses = try UseCheck(of: texts, to: store)
    let assumed = ((decoderAssumption.map { [$0] } ?? []) + trial.results.flatMap(\.assumed)).withoutRepeats
    for fault in trial.results.filter({ $0.valueType == nil }).flatMap(\.outcome.faults) {
      leftovers.note(
        Objection(untried: "the sample must decode first; `encode VALUE --like FILE` compares without that"), to: fault)
    }
    let outcomes = trial.results.map { leftovers.explaining($0.outcome, isInErrorReport: false) }
    let encoders = try hasStrategy ? CoderChooser(of: .jsonEncoder, for: request.type, in: store).possiblePlaces() : []
    let shown: [(Mending.Doubt, Bool)] = [
      (.unencodedSamples, outcomes.contains { !$0.faults.isEmpty }),
      (.missingCode, outcomes.contains { !$0.missing.isEmpty }),
      (.unrunFixtures, !baseline.fixtures.unrunNames.isEmpty), (.brokenUses, !uses.broken.isEmpty),
      (.uncheckedUses, !uses.unchecked.isEmpty), (.encoder, assumed.contains { $0.kind == .coder }),
      (.severalCoders(encoders), encoders.count > 1),
      (.doubleOptionals, hasDoubleOptional && !uses.retyped.isEmpty),
      (.differences, differences.contains { left in mended.contains { $0.pattern == left.pattern } }),
    ]
    let stored = try StoredForms(for: request, encoder: firstEncoder, readBy: last.draft.decoder, in: store)
    let wider = try [
      otherTypes().map(Mending.Doubt.otherTypes), stored.placeOfChange(by: edits).map(Mending.Doubt.storedForm),
    ]
    return Mending(
      patch: try Patch(texts: texts, in: last.draft.original), edits: edits.sorted(by: Mending.Edit.precedes),
      settings: [],
      outcomes: outcomes, cautions: cautions + uses.cautions, uses: uses.broken, uncheckedUses: uses.unchecked,
      fixtures: baseline.fixtures.heldNames, unrunFixtures: baseline.fixtures.unrunNames,
      acceptedFixtures: [],
      assumed: assumed, doubts: shown.filter(\.1).map(\.0) + wider.compactMap { $0 },
      encoder: firstEncoder, last: last)
  }

  private var differences: [Finding] { trial.results.flatMap { $0.encoding?.differences ?? [] } }
  private var hasDoubleOptional: Bool { edits.contains { $0.remedy == .encode(.doubleOptional) } }
  private var hasStrategy: Bool { edits.contains(where: \.isOfEncoder) }

  /// The types besides the one in question that the changed encoder writes, or that hold a changed type. Nil if there
  /// are none, and empty if it may be any.
  private func otherTypes() throws -> [String]? {
    let directory = store.directory
    let own = Set(request.type.names.map(\.lastName) + trial.results.flatMap(\.usedTypes).map(\.lastName))
    var others: [String] = []
    if hasStrategy {
      let uses = try directory.uses(of: .jsonEncoder)
      let all = try uses.usesOfApp()
      let calls = all.filter { $0.placeOfCoder == firstEncoder.location }
      // One that has a name can be handed to a call whose encoder is not known.
      let mayBeHandedOn = calls.contains { $0.found?.variable == nil } && all.contains { $0.found?.isComplete == false }
      guard !calls.isEmpty, !calls.contains(where: uses.isGeneral), !mayBeHandedOn else { return [] }
      others += calls.flatMap(\.typeNames).filter { !BuiltInTypes.standardNames.contains($0) }
    }
    for edit in mended.filter({ $0.explanation.remedy == .giveRawType }).flatMap(\.explanation.edits) {
      guard case .declaration(_, let name) = edit.place else { continue }
      others += try directory.candidates(for: name).flatMap(directory.properties(holding:)).map(\.owner.name.lastName)
    }
    others = try (others.filter { !own.contains($0) } + otherwiseWritten() + otherDoubleOptionals()).uniqued()
    return others.isEmpty ? nil : others
  }

  /// The overload that reads a double optional serves all of those in its file.
  private func otherDoubleOptionals() throws -> [String] {
    let doubles = edits.filter { $0.remedy == .encode(.doubleOptional) }
    let files = Set(doubles.compactMap(\.location?.file).compactMap(store.sources.file(named:)))
    return try store.directory.types(in: files).filter(store.directory.isDecodable).flatMap { type in
      try store.directory.facts(of: type).properties.filter(\.swiftType.isDoubleOptional).map {
        "\(type.name).\($0.name)"
      }
    }.filter { !doubles.map(\.subject).contains($0) }.sorted()
  }

  /// The types with a changed one in them that another call encodes, or that become a property list.
  private func otherwiseWritten() throws -> [String] {
    let changed = Set(
      edits.filter { !$0.isOfEncoder }.compactMap(
        \.subject.enclosingName?.lastName))
    let asked = Set(request.type.names.map(\.lastName))
    return try CoderKind.encoders.flatMap { kind in
      let uses = try store.directory.uses(of: kind)
      let holders = changed.union(try uses.holders(of: changed))
      let around = asked.union(try uses.holders(of: asked))
      let names = try uses.usesOfApp().flatMap(\.typeNames).filter(holders.contains)
      guard kind == firstEncoder.kind else { return names }
      let unnamed = try uses.usesOfApp().contains(where: uses.isGeneral) ? encodableHolders(of: changed) : []
      return (names + unnamed).filter { !around.contains($0) }
    }
  }

  /// A call for any type may be given these, which are no part of the value in question and do not hold it.
  private func encodableHolders(of changed: Set<String>) throws -> [String] {
    let directory = store.directory
    let asked = Set(request.type.names.map(\.lastName))
    let own = asked.union(trial.results.flatMap(\.usedTypes).map(\.lastName))
    let holders = try changed.subtracting(asked).sorted().flatMap(directory.candidates(for:)).flatMap(
      directory.properties(holding:))
    return holders.map(\.owner).filter { directory.conforms($0, to: "Encodable") }.map(\.name.lastName).filter {
      !own.contains($0)
    }
  }

  /// What the samples cannot show.
  private var cautions: [String] {
    let subjects = { (remedy: EncodingRemedy) in self.edits.filter { $0.remedy == .encode(remedy) }.map(\.subject) }
    let (nulls, doubles) = (subjects(.writeNull), subjects(.doubleOptional))
    let others = differences.filter { $0.code == .encodingMismatch && $0.explanation.edits.isEmpty }
    let all: [(Bool, String)] = [
      (
        !nulls.isEmpty,
        "null is now written whenever \(nulls.listed("or", limit: 4)) is nil; if a key must sometimes be left out, name such a body with --also"
      ),
      (
        !doubles.isEmpty,
        "for \(doubles.listed(limit: 4)), nil still leaves the key out; assign .some(nil) to write null"
      ),
      (
        !others.isEmpty,
        "what is encoded still differs at \(others.map(\.pattern.description).uniqued().listed(limit: 4)); `encode` shows how"
      ),
    ]
    return all.filter(\.0).map(\.1)
  }
}

extension SwiftEdit {
  fileprivate var fileName: String? {
    if case .file(let name) = place { name } else { location?.file }
  }
}

extension Mending.Edit {
  var isOfEncoder: Bool { if case .encode(.setStrategy) = remedy { true } else { false } }
}
