import ExplorerCore
import ExplorerDocuments

/// One remedy, with the findings that it should remove. It is kept or refused as a whole.
struct Proposal {
  struct Identity: Hashable {
    let remedy: Remedy
    let target: ReadTarget?
    /// Empty for a remedy that has a target, whose edits depend on its neighbours'.
    let code: [String]
    /// A first try may change a typealias, and a second only the property.
    let mayChangeAlias: Bool
  }

  let identity: Identity
  let edits: [SwiftEdit]
  var findings: [(sample: Int, finding: Finding)] = []

  var remedy: Remedy { identity.remedy }
  var target: ReadTarget? { identity.target }

  var reading: Reading? {
    if case .read(let reading) = remedy { reading } else { nil }
  }

  /// Whether a form or a key that was read no longer is.
  var narrows: Bool { remedy.givesUpDeclaredForm || reading.map { $0.changesKeys && !$0.newKeys.isEmpty } == true }

  var guardsContainer: Bool { if case .guardContainer = remedy { true } else { false } }
  fileprivate var depth: Int { findings[0].finding.path.steps.count }

  /// Whether it changes how the decoder reads everything.
  var isOfDecoder: Bool { edits.contains { $0.place == .decoder } }

  /// Whether it sets the decoder's strategy for dates.
  var isOfDates: Bool {
    switch remedy {
    case .setStrategy(let settings): settings.dates != nil
    case .readDatesEverywhere: true
    default: false
    }
  }

  /// For a proposal without a target. Code at the end of a file is placed by the property that needs it.
  var location: SourceLocation? {
    if case .file? = edits.first?.place, let model = findings[0].finding.model { return model }
    return edits.first?.location
  }

  /// Whether a value that has been lost as a whole for one of its findings still is.
  func leavesLoss(in trial: Trial) -> Bool {
    findings.contains { sample, finding in
      guard let whole = finding.explanation.cause.lostWhole else { return false }
      return trial.outcomes[sample].warnings.contains { $0.explanation.cause.lostWhole == whole }
    }
  }

  /// The type whose code it changes, as far as that is one.
  func owner(in directory: ModelDirectory) -> DeclaredType? {
    if let target { return directory.type(withIdentifier: target.identifier) }
    guard let file = location.flatMap({ directory.project.sources.file(named: $0.file) }) else { return nil }
    let named = directory.candidates(
      for: guardsContainer ? findings[0].finding.property?.enclosingName ?? subject : subject)
    return named.first { $0.file == file } ?? named.only
  }

  /// What it changes, as `Order.total`.
  var subject: String {
    if let target { return "\(target.type).\(target.name)" }
    if isOfDecoder { return "the decoder" }
    switch edits.first?.place {
    case .cases(_, let type)?, .member(_, let type)?, .declaration(_, let type)?: return type
    default: return findings[0].finding.property ?? "the model"
    }
  }
}

extension Trial {
  /// The remedies for some samples, each decided from the values of them all.
  func proposals(forSamples indexes: [Int], with liberties: Liberties) throws -> [Proposal] {
    var proposals: [Proposal] = []
    var positions: [Proposal.Identity: Int] = [:]
    let advised = try findings(inSamples: indexes, with: liberties).flatMap { sample, finding in
      try explanation(on: finding, inSample: sample, with: liberties).map { (sample, finding, $0) }
    }
    for (sample, finding, explanation) in advised {
      guard let remedy = explanation.remedy else { continue }
      let target = explanation.remedyPlan?.target
      let identity = Proposal.Identity(
        remedy: remedy, target: target, code: target == nil ? explanation.edits.map(\.code) : [],
        mayChangeAlias: liberties.changesSettings && target != nil && remedy.changesType)
      let position = positions[identity] ?? proposals.count
      positions[identity] = position
      if position == proposals.count { proposals.append(Proposal(identity: identity, edits: explanation.edits)) }
      proposals[position].findings.append((sample, finding))
    }
    // A guard for an inner container can be added to that of an outer one, but not the other way round.
    let guards = proposals.filter(\.guardsContainer).sorted { $0.depth < $1.depth }
    return guards + proposals.filter { !$0.guardsContainer }
  }

  /// What a second decoder fails on is decoded by itself, and its faults say what to mend.
  private func explanation(on finding: Finding, inSample sample: Int, with liberties: Liberties) throws -> [Explanation]
  {
    let outer = request.samples[sample].document
    guard let second = finding.secondDecode, let node = outer.node(at: finding.path),
      let owner = store.directory.type(withIdentifier: TypeID(file: second.file, name: second.owner)),
      let type = store.directory.expression(for: second.type, within: owner.name, at: owner.place),
      let inner = Document(json: outer.string(at: node) ?? outer.printed(node))
    else { return [finding.explanation] }
    var decoding = decoding(of: type)
    if second.isPlain {
      decoding = DecodeRequest(call: decoding.call)
      (decoding.isDecoderFinal, decoding.triesDecoders) = (true, false)
    }
    decoding.liberties = liberties
    decoding.liberties.changesSettings = false
    // Other values of the document may have the declared form.
    decoding.liberties.keepsDeclaredForms = liberties.keepsDeclaredForms || outer.nodes(at: finding.pattern).count > 1
    return try store.decode([DecodeRequest.Input(document: inner)], with: decoding)[0].outcome.faults.map(\.explanation)
  }

  private func findings(inSamples indexes: [Int], with liberties: Liberties) throws -> [(Int, Finding)] {
    guard indexes.contains(where: { !outcomes[$0].findings.isEmpty }) else { return [] }
    // A property list is read by another decoder, so it cannot be merged with JSON.
    let format = { (index: Int) in request.samples[index].document.recipe.propertyList?.format }
    if case let formats = indexes.map(format).uniqued(), formats.count > 1 {
      return try formats.flatMap { own in try findings(inSamples: indexes.filter { format($0) == own }, with: liberties)
      }
    }
    guard indexes.count > 1 else {
      let index = indexes[0]
      let isKnown = liberties == request.ladder[0]
      let outcome = isKnown ? outcomes[index] : try decode(request.samples[index], liberties: liberties)
      return outcome.findings.map { (index, $0) }
    }
    let samples = indexes.map { request.samples[$0] }
    let (merged, _) = try Document.merging(samples.map(\.document), activity: store.activity)
    let paths = samples.enumerated().flatMap { position, sample in
      sample.nodes.map { JSONPath(steps: [.index(position)] + sample.document.path(to: $0).steps) }
    }
    var together = liberties
    together.hasSeveralSamples = true
    let input = DecodeRequest.Input(document: merged, selection: paths.compactMap(merged.node(at:)))
    return try decode(input, liberties: together).findings.compactMap { finding in
      guard case .index(let position)? = finding.path.steps.first else { return nil }
      var own = finding
      own.path.steps.removeFirst()
      own.pattern.steps.removeFirst()
      return (indexes[position], own)
    }
  }
}
