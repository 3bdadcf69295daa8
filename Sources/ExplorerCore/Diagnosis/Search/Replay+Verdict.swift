/// Deciding which of the faults found after a stand-in are the document's, and saying what went unchecked.
extension Replay {
  struct Verdict {
    /// The positions of the substitutions that only some stand-ins lead to.
    var doubted: Set<Int> = []
    /// The positions in the log of the calls that only some stand-ins lead to.
    var doubtedCalls: Set<Int> = []
    /// The position of the first substitution whose value decides what is read next.
    var steering: Int?
    /// Whether the stand-ins were varied for the sake of later rows, and not only of this one.
    var isThorough: Bool = false
  }

  func verdict(on run: Run) -> Verdict {
    let hasLaterFault = substitutions.dropFirst().contains { !$0.faults.isEmpty }
    var verdict = Verdict(isThorough: finder.foldsRepeats)
    guard hasLaterFault || hasUntouchedMember || verdict.isThorough else { return verdict }
    let hiddenKeys = knownKeysLeftUnread(by: run)
    let shape = [shape(of: run), verdict.isThorough ? 1 : 0, hiddenKeys.count].hashValue
    if let known = finder.verdicts[shape] { return known }
    let ids = run.calls.map(CallID.init)
    var varied: Set<StandIns.Signature> = []
    for (position, substitution) in substitutions.enumerated() {
      guard let chosen = substitution.chosen, chosen.source != .meant,
        varied.insert(StandIns.Signature(substitution.call)).inserted
      else { continue }
      let bounds = [
        callsIndependent(of: substitution, in: ids, usingBlanks: hasLaterFault || verdict.isThorough),
        callsOutsideBranches(on: substitution, in: run, hasHiddenKeys: !hiddenKeys.isEmpty),
      ].compactMap { $0 }
      guard let trusted = bounds.first.map({ bounds.reduce($0) { $0.intersection($1) } }) else { continue }
      verdict.steering = verdict.steering ?? position
      verdict.doubtedCalls.formUnion(ids.indices.filter { !trusted.contains(ids[$0]) })
      verdict.doubted.formUnion(
        substitutions.indices.filter { $0 > position && !trusted.contains(substitutions[$0].id) })
    }
    finder.verdicts[shape] = verdict
    return verdict
  }

  /// Whether no other value for a call would have changed the calls after it.
  func isIndifferent(to substitution: Substitution, in run: Run) -> Bool {
    let shape = [shape(of: run), StandIns.Signature(substitution.call).hashValue].hashValue
    if let known = finder.verdicts[shape] { return known.steering == nil }
    let steers =
      callsIndependent(of: substitution, in: run.calls.map(CallID.init), usingBlanks: true) != nil
      || callsOutsideBranches(on: substitution, in: run, hasHiddenKeys: !knownKeysLeftUnread(by: run).isEmpty) != nil
    finder.verdicts[shape] = Verdict(steering: steers ? 0 : nil)
    return !steers
  }

  /// No stand-in may be the constant that a branch compares with, so the source is asked too. Nil if it shows no branch.
  private func callsOutsideBranches(on substitution: Substitution, in run: Run, hasHiddenKeys: Bool) -> Set<CallID>? {
    let isFaithful =
      substitution.chosen?.source == .repaired && !session.document.isContainer(substitution.call.site.node)
    guard !isFaithful, substitution.call.record != nil else { return nil }
    let isSure: (Call) -> Bool
    if let branching = typeThatBranches(on: substitution.call) {
      // Another type's unconditional key may be read in one branch only.
      let family = [branching.name] + branching.inherited
      isSure = { self.isUnconditional($0) && family.contains(self.facts(behind: $0)?.name ?? branching.name) }
    } else {
      // A key that the type has a case for and never asked for is the sign of a branch that the source did not show.
      isSure = { $0.operation != .decode || !self.session.document.isNull($0.site.node) || self.isUnconditional($0) }
      guard hasHiddenKeys, run.calls.contains(where: { !isSure($0) && CallID($0) != substitution.id }) else {
        return nil
      }
    }
    let ids = run.calls.map(CallID.init)
    let position = ids.firstIndex(of: substitution.id) ?? ids.count
    return Set(ids.indices.filter { $0 <= position || isSure(run.calls[$0]) }.map { ids[$0] })
  }

  private func facts(behind call: Call) -> TypeFacts? {
    call.site.key.flatMap { finder.standIns.knowledge.facts(declaring: $0, in: owner.type) }
  }

  private func typeThatBranches(on call: Call) -> TypeFacts? {
    guard call.record?.isNumber == true || call.record?.reading == .string, let key = call.site.key?.stringValue,
      let facts = facts(behind: call)
    else { return nil }
    return facts.isSteered(by: key) ? facts : nil
  }

  private func isUnconditional(_ other: Call) -> Bool {
    guard let key = other.site.key?.stringValue else { return other.site.node == call.site.node && other.record == nil }
    guard let facts = facts(behind: other) else { return false }
    guard facts.initializer != nil else { return true }
    return facts.alwaysNames(key) && !facts.reads(ofKey: key).isEmpty
  }

  private func knownKeysLeftUnread(by run: Run) -> [String] {
    let keys = run.calls.compactMap(\.site.key).uniqued { ObjectIdentifier(type(of: $0)) }
    let keyTypes: [any CodingKey.Type] = keys.map { type(of: $0) }.filter { EnumCases.isEnum($0) }
    guard !keyTypes.isEmpty else { return [] }
    let document = session.document
    let asked = Set(run.calls.map(\.site.node))
    return Array(document.members(of: call.site.node).prefix(200)).filter { !asked.contains($0.value) }
      .map { session.spelledForModels(document.text(at: $0.key)) }.filter { name in
        keyTypes.contains { $0.init(stringValue: name) != nil }
      }
  }

  private var hasUntouchedMember: Bool {
    session.document.children(of: call.site.node).contains { !session.marks[$0].isTouched }
      || finder.standIns.knowledge.facts(of: owner.type)?.initializer != nil
  }

  /// The calls that are made whatever the stand-in; nil if that is all of them.
  private func callsIndependent(of substitution: Substitution, in ids: [CallID], usingBlanks: Bool) -> Set<CallID>? {
    let main = Set(ids)
    let before = Set(ids.prefix { $0 != substitution.id } + [substitution.id])
    var trusted: Set<CallID>?
    var agreements = 0
    defer { variation = nil }
    for (choice, standIn) in substitution.candidates.enumerated() where choice != substitution.choice {
      guard usingBlanks || standIn.source != .blank else { continue }
      guard callsLeft > 0 else { return before }
      variation = (main, StandIns.Signature(substitution.call), standIn)
      let run = execute()
      let made = Set(run.calls.map(CallID.init))
      if made == main {
        agreements += 1
      } else if run.ownError == nil || !made.isSubset(of: main) {
        trusted = (trusted ?? main).intersection(made)
      }
      // Otherwise the initializer rejected this value, which says nothing about the others.
    }
    // A string or a number that is the only one accepted is a tag.
    let mayBeTag = substitution.call.record.map { $0.reading == .string || $0.isNumber } ?? false
    let isFaithful = substitution.candidates[substitution.choice].source == .repaired
    return trusted ?? (mayBeTag && agreements == 0 && !isFaithful && before != main ? before : nil)
  }

  /// A hash of which lines of the initializer ran, and which of them were answered with what.
  private func shape(of run: Run) -> Int {
    var hasher = Hasher()
    hasher.combine(ObjectIdentifier(owner))
    for call in run.calls { hasher.combine(StandIns.Signature(call)) }
    let positions = Dictionary(run.calls.enumerated().map { (CallID($1), $0) }) { first, _ in first }
    for substitution in substitutions {
      hasher.combine(positions[substitution.id])
      hasher.combine(substitution.candidates.dropFirst(substitution.choice).first?.source)
    }
    return hasher.finalize()
  }

  func noteGap(after run: Run, _ verdict: Verdict) {
    if case .decoded = run.ending, verdict.steering == nil, disbelief == nil { return }
    // What a union or an optional leaves unchecked is its value's to report.
    guard
      !substitutions.contains(where: {
        $0.call.site !== call.site && $0.call.site.isSameValue && $0.call.operation.decodesValue
      })
        || verdict.steering != nil
    else { return }
    let document = session.document
    let calls = run.calls.indices.filter { !verdict.doubtedCalls.contains($0) }.map { run.calls[$0] }
    let checked = calls + substitutions.prefix(1).map(\.call)
    let nodes = Set(checked.map(\.site.node))
    var keys = document.children(of: call.site.node).enumerated().filter {
      !nodes.contains($1) && (!run.calls.isEmpty || !session.marks[$1].isTouched)
    }.map {
      document.kind(of: call.site.node) == .object ? document.key(of: $1) : "[\($0)]"
    }
    if let facts = finder.standIns.knowledge.facts(of: owner.type), facts.initializer == nil {
      let last = substitutions.last?.call.site.key.flatMap { facts.property(forKey: $0.stringValue) }
      keys = facts.properties.drop { $0 != last }.dropFirst().map(\.name)
    }
    keys =
      (keys
      + verdict.doubted.sorted().prefix(20).filter { !substitutions[$0].faults.isEmpty }.compactMap {
        substitutions[$0].call.site.ancestry.first { $0.parent?.node == call.site.node }?.key?.stringValue
      }).uniqued()
    let steeringKey = verdict.steering.flatMap { session.path(of: substitutions[$0].call.site).steps.last }
    let reason = steeringKey.map { Gap.Reason.steered(by: $0.key ?? $0.description) } ?? disbelief ?? .stopped
    guard !keys.isEmpty || (hasChecksLeft(after: run) && steeringKey == nil) else { return }
    finder.gaps.append(Gap(site: call.site, keys: keys, reason: reason))
  }

  /// Whether an initializer that read every key, and did not finish, may have more to complain of.
  private func hasChecksLeft(after run: Run) -> Bool {
    if case .decoded = run.ending { return disbelief != nil }
    return disbelief != nil || (finder.standIns.knowledge.facts(of: owner.type)?.initializer?.throwCount ?? 0) > 1
  }
}
