import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension SpecCheck {
  /// So many documents of refused branches are handed to `fix`.
  private static let branchSampleLimit: Int = 60

  /// An enum's initializer reads several keys, and has no property for any.
  private static func subject(of lapse: Lapse) -> String {
    let finding = lapse.finding
    return finding.property.map { "\($0) \(KeyName(finding.pattern.lastKey ?? "").text)" }
      ?? finding.pattern.description
  }

  /// Those of one property come together, a fault before a warning. What shows in many places is there once.
  private var groups: [[Lapse]] {
    let ordered = (lapses.filter { $0.finding.kind != nil } + lapses.filter { $0.finding.kind == nil }).uniqued {
      [Self.subject(of: $0), $0.finding.code.rawValue, $0.mention]
    }
    let bySubject = Dictionary(grouping: ordered, by: Self.subject(of:))
    return ordered.map(Self.subject(of:)).uniqued().compactMap { bySubject[$0] }
  }

  /// The full document, and one for each lapse.
  var samples: [DecodeRequest.Input] {
    let all =
      [full?.input].compactMap { $0 } + groups.joined().map(\.input) + refusedBranches.prefix(Self.branchSampleLimit)
    return all.uniqued { ObjectIdentifier($0.document) }
  }

  /// One for each property, at the specification's line.
  func findings(withUnread: Bool = false) throws -> Findings {
    let entries = try groups.map(entry(for:))
    var outcome = DecodeOutcome(mixed: entries)
    (outcome.missing, outcome.unchecked) = (run.missing, unchecked)
    if withUnread, let full {
      var allowances = allowances
      outcome.unread = allowances.filtering(full.outcome, in: full.input.document).unread
    }
    var findings = Findings(outcome, source: nil)
    for source in lapses.map(\.statement.words.document.source) { findings.specFiles[source.name] = source }
    return findings
  }

  private func entry(for group: [Lapse]) throws -> Finding {
    let (first, words) = (group[0], group[0].statement.words)
    var finding = first.finding.withoutRepeats
    finding.spec = first.statement.place
    finding.bytes = words.bytes
    finding.position = words.document.source.position(at: finding.bytes.lowerBound)
    let others = group.dropFirst().map(\.mention).uniqued().filter { $0 != first.mention }
    guard !others.isEmpty else { return finding }
    finding.explanation.note("the spec also allows \(others.listed(limit: 12))")
    if let remedy = try commonRemedy(for: group) { finding.explanation.remedyPlan = remedy }
    return finding
  }

  /// A remedy suits all the values of one document, so the witnesses are decoded as one.
  private func commonRemedy(for group: [Lapse]) throws -> RemedyPlan? {
    let values = group.flatMap { lapse in lapse.input.nodes.map { JSONTree($0, in: lapse.input.document) } }
    let document = try JSONTree.array(values).document()
    let input = DecodeRequest.Input(document: document, selection: Array(document.children(of: document.root)))
    let first = group[0].finding
    return try run.decode([input])[0].outcome.faults.first { $0.property == first.property && $0.code == first.code }?
      .explanation
      .remedyPlan
  }
}

extension Engine {
  mutating func check(
    _ source: SpecifiedSource, as type: TypeExpression, at path: Word? = nil, by decoding: DecodeRequest? = nil
  ) throws -> SpecCheck {
    let check = try SpecCheck(of: source, as: type, at: path, by: decoding ?? request(toDecode: type), in: self)
    allowances = check.allowances
    return check
  }

  /// The documents that `fix` has to make a type take.
  package mutating func samples(of source: SpecifiedSource, for type: TypeExpression, at path: Word?) throws
    -> [DecodeRequest.Input]
  {
    let check = try check(source, as: type, at: path)
    guard !check.isMismatched else { throw try check.findings() }
    return check.samples
  }

  /// What a check of the patched models still finds. An edit may uncover a branch that was never reached before.
  package mutating func review(
    _ mending: inout Mending, against source: SpecifiedSource, as type: TypeExpression, at path: Word?
  ) throws -> Findings {
    var patched = Engine(models: mending.patchedModels, settings: settings, allowances: allowances)
    var left = try patched.check(source, as: type, at: path, by: mending.decoding).findings()
    let reasons = mending.outcomes.flatMap { $0.faults + $0.warnings }
    for index in left.outcome.faults.indices {
      let property = left.outcome.faults[index].property
      left.outcome.faults[index].reasonLeft = reasons.first { $0.property == property }?.reasonLeft
    }
    if left.outcome.status != .ok { mending.doubts.append(.specification) }
    return left
  }
}
