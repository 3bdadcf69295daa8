/// Deciding which of the faults found after a stand-in are the document's, and saying what went unchecked.
extension Replay {
  struct Verdict {
    /// The positions of the substitutions that only some stand-ins lead to.
    var doubted: Set<Int> = []
    /// The positions in the log of the calls that only some stand-ins lead to.
    var doubtedCalls: Set<Int> = []
    /// The position of the first substitution whose value decides what is read next.
    var steering: Int?
  }

  func verdict(on run: Run) -> Verdict {
    let hasLaterFault = substitutions.dropFirst().contains { !$0.faults.isEmpty }
    guard hasLaterFault || hasUntouchedMember else { return Verdict() }
    let shape = shape(of: run)
    if let known = finder.verdicts[shape] { return known }
    let ids = run.calls.map(CallID.init)
    var verdict = Verdict()
    var varied: Set<StandIns.Signature> = []
    for (position, substitution) in substitutions.enumerated() {
      guard !substitution.candidates.isEmpty, substitution.candidates[substitution.choice].source != .meant,
        varied.insert(StandIns.Signature(substitution.call)).inserted,
        let trusted = callsIndependent(of: substitution, in: ids, usingBlanks: hasLaterFault)
      else { continue }
      verdict.steering = verdict.steering ?? position
      verdict.doubtedCalls.formUnion(ids.indices.filter { !trusted.contains(ids[$0]) })
      verdict.doubted.formUnion(
        substitutions.indices.filter { $0 > position && !trusted.contains(substitutions[$0].id) })
    }
    finder.verdicts[shape] = verdict
    return verdict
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
    if case .decoded = run.ending, verdict.steering == nil { return }
    // What a union or an optional leaves unchecked is its value's to report.
    guard
      !substitutions.contains(where: { $0.call.site.isSameValue && $0.call.operation.decodesValue })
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
    guard !keys.isEmpty else { return }
    let steeringKey = verdict.steering.flatMap { session.path(of: substitutions[$0].call.site).steps.last }
    finder.gaps.append(Gap(site: call.site, keys: keys, steeringKey: steeringKey.map { $0.key ?? $0.description }))
  }
}
