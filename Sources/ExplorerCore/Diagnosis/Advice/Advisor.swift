import Foundation

/// Puts faults into words: the cause, its stable code, and a hint that mends that cause.
package final class Advisor {
  package let pass: DecodeRun.Pass
  package let decodeRun: DecodeRun
  var trials: [DecodingSettings: Trial?] = [:]
  /// False where only messages are wanted, and hints are not worth another decode.
  package var triesSettings: Bool = true
  lazy var untriedWarningCount: Int = WarningFinder(pass, of: decodeRun, triesSettings: false).run().warnings.total
  lazy var guesses: Guesses = Guesses(session: try? decodeRun.sessionForGuesses())
  lazy var graphQLErrors: GraphQLErrors = GraphQLErrors(in: document)
  /// What is known of each list that may be a tuple, by its likeness.
  var tupleVerdicts: [Int: Bool] = [:]
  package lazy var dates: DateAdvisor = DateAdvisor(self)

  package var session: DecodingSession { pass.session }
  package var document: Document { session.document }

  package init(_ pass: DecodeRun.Pass, of decodeRun: DecodeRun) {
    self.pass = pass
    self.decodeRun = decodeRun
  }

  func context(at site: Site) -> FaultContext {
    FaultContext(at: site, session: session, knowledge: decodeRun.knowledge)
  }

  func findings() -> [Finding] {
    let refusedValues = Set(pass.syntaxFaults.filter { $0.kind == .nonFiniteNumber }.map(\.node))
    let faults = refusedValues.isEmpty ? pass.faults : pass.faults.filter { !refusedValues.contains($0.anchor) }
    return pass.syntaxFaults.map(finding(for:)) + findings(for: faults, firstRank: 1)
  }

  func findings(for faults: [RawFault], firstRank: Int) -> [Finding] {
    var collector = FindingCollector(limits: decodeRun.limits)
    var seen: Set<JSONPath> = []
    for (position, fault) in faults.enumerated() where !session.activity.isInterrupted {
      let isRepeat = fault.repeatedAt != .absent
      var likeness = isRepeat ? ObjectIdentifier(fault.failure).hashValue : nil
      if !isRepeat, collector.isFolding { likeness = self.likeness(of: fault.failure) }
      collector.add(at: fault.anchor, rank: firstRank + position, likeness: likeness) {
        var (finding, site) = placedFinding(for: fault)
        if isRepeat { finding = FindingTemplate(finding, in: document).finding(at: fault.repeatedAt) }
        return seen.insert(finding.path).inserted ? (finding, site) : nil
      }
    }
    return collector.withRemedies(by: self)
  }

  /// Nil where the finding's place or words could depend on more than its value.
  func likeness(of failure: Failure) -> Int? {
    let origin = failure.origin
    let node = origin.call.site.node
    guard origin.refusal != nil || !document.isContainer(node), failure.stuckLoop == nil, graphQLErrors.isEmpty else {
      return nil
    }
    return session.likeness(of: origin.call.site) &+ FaultKind(origin.error).hashValue
  }

  package func finding(for fault: RawFault) -> Finding { placedFinding(for: fault).finding }

  /// The finding, and the value that its remedy is about.
  private func placedFinding(for fault: RawFault) -> (finding: Finding, site: Site) {
    if let loop = fault.failure.stuckLoop { return (finding(for: loop), loop.element) }
    var finding = finding(for: fault.failure, kind: fault.kind)
    var site = place(of: fault.failure)
    let attempts = fault.failure.chain.flatMap(\.earlierAttempts).prefix(4).map { self.finding(for: $0, kind: nil) }
      .filter { $0.path != finding.path || $0.code != finding.code }
    let others = fault.failure.chain.flatMap(swallowedJustBefore).suffix(3)
    let otherFindings = others.map { self.finding(for: $0.failure, kind: nil) }
    finding.advice.notes += (attempts + otherFindings).map {
      "tried first, and swallowed: \($0.advice.message), at \($0.path)"
    }
    // An earlier attempt that got further is likelier to be what the value was meant as.
    if attempts.contains(where: { finding.code == .missingKey || $0.path.steps.count > finding.path.steps.count }) {
      finding.advice.code = .noAlternativeFits
      finding.advice.replaceHint(
        with: "this is only the last thing that the initializer tried; mend the one that was meant")
    } else if let (first, cause) = zip(others, otherFindings).first(where: {
      $0.0.isAlternative && $0.0.failure.call.site.node != .absent
    }) {
      let reason = "this is only the fallback, and the cause is at \(cause.path)"
      var advice = Advice(
        code: .noAlternativeFits, message: finding.advice.message, reason: reason, hint: cause.advice.hint,
        need: cause.advice.need, notes: finding.advice.notes)
      advice.formerCode = finding.code
      finding.advice = advice
      site = place(of: first.failure)
    }
    if fault.surroundings.wrappedAs != nil {
      finding.advice.notes.append("the model catches this, and throws an error of its own")
    }
    return (finding, site)
  }

  /// The swallowed failures that may be why a call was made. One in the same statement surely is.
  private func swallowedJustBefore(_ failure: Failure) -> [(failure: Failure, isAlternative: Bool)] {
    let statement = { (failure: Failure) in self.context(at: failure.call.site).read?.statement }
    return failure.failuresJustBefore.compactMap { earlier in
      if let own = statement(failure), let other = statement(earlier) { return own == other ? (earlier, true) : nil }
      return document.isNull(earlier.call.site.node) ? nil : (earlier, false)
    }
  }

  package func finding(for failure: Failure, kind: FaultKind?) -> Finding {
    let origin = failure.origin
    let context = context(at: place(of: failure))
    guard let refusal = origin.refusal else {
      var finding = context.finding(kind, sharpened(ownError(origin, context), context))
      finding.model = (origin.error as? Trap)?.location ?? finding.model ?? initializer(of: origin)
      return finding
    }
    if case .damaged(let damage, let key) = refusal {
      var finding = context.finding(kind, damaged(damage, context, isKey: key != nil), bytes: damage.bytes)
      if let key { finding.path = document.path(to: key) }
      return finding
    }
    return context.finding(kind, sharpened(advice(for: refusal, origin, context), context))
  }

  package func place(of failure: Failure) -> Site {
    let origin = failure.origin
    return origin.refusal == nil ? session.place(ofOwnError: origin) : origin.call.site
  }

  private func initializer(of failure: Failure) -> SourceLocation? {
    let facts = decodeRun.knowledge.facts(of: failure.call.site.owner.type)
    return facts?.isTemplate == false ? facts?.initializer ?? facts?.location : nil
  }

  private func advice(for refusal: Refusal, _ failure: Failure, _ context: FaultContext) -> Advice {
    switch refusal {
    case .missingKey: return missingKey(context)
    case .pastEnd:
      let count = document.count(of: context.site.anchor)
      return Advice(
        code: .pastEnd,
        message:
          "expected \(context.declared?.name ?? "another element"), but the array ends after \(count.counting("element"))",
        hint: "check `isAtEnd` first, or use `decodeIfPresent`, which gives nil at the end")
    case _ where context.found == .null: return null(context)
    case _ where context.involves(Date.self) && !context.found.isContainer: return dates.advice(context)
    case .wrongKind(let wanted), .null(let wanted): return wrongKind(wanted, context)
    case .unrepresentable: return unrepresentable(context, as: failure.call.record ?? failure.call.site.owner)
    case .badURL: return newerURL(context) ?? badURL(context)
    case .badBase64: return badBase64(context)
    case .badDate, .badFormattedDate, .damaged: return dates.advice(context)
    }
  }

  package func finding(for irregularity: Irregularity) -> Finding {
    let more = irregularity.count > 1 ? " (the first of \(irregularity.count.grouped))" : ""
    var advice = Advice(
      code: irregularity.kind.code, message: "\(irregularity.kind.noun) is JSON5, not JSON\(more)",
      hint: irregularity.kind == .nonFiniteNumber
        ? "have the server send null or a string" : "have the writer produce plain JSON")
    recommend(DecodingSettings(json5: true), in: &advice)
    return Finding(
      .dataCorrupted, advice, path: document.path(to: irregularity.node), bytes: irregularity.bytes, in: document.source
    )
  }

  private func finding(for loop: DecodingSession.StuckLoop) -> Finding {
    let context = context(at: loop.element)
    var advice = loop.isRecursive ? endlessRecursion() : stuckLoop(at: loop.element)
    if let swallowed = loop.swallowed {
      let cause = finding(for: swallowed, kind: nil)
      advice.notes = ["swallowed: \(cause.advice.message), at \(cause.path)"]
    }
    var finding = context.finding(loop.isRecursive ? .crash : .hang, advice)
    finding.model = context.ownerFacts.flatMap { $0.isTemplate ? nil : $0.initializer } ?? finding.model
    return finding
  }

  func gapSentences() -> [String] {
    var counts: [String: Int] = [:]
    let sentences = pass.gaps.compactMap { gap -> (key: String, text: String)? in
      let path = session.path(of: gap.site)
      let type = gap.site.owner.name
      let reason =
        switch gap.reason {
        case .steered(let key): "what \(type) reads depends on \(key)"
        case .stopped: "\(type) cannot go on past its fault"
        case .rejectedStandIn(let complaint):
          "\(type) then throws \(complaint.abridged(to: 80).quoted), perhaps only for the fault before"
        case .keepsState: "\(type) keeps state, which the fault before has upset"
        case .caught: "the model catches its first fault, and throws an error of its own"
        case .secondDecoder: "a second JSONDecoder stops at its first fault"
        }
      let key = path.pattern.description + reason
      counts[key, default: 0] += 1
      guard counts[key] == 1 else { return nil }
      let rest =
        [.secondDecoder, .caught].contains(gap.reason) ? "the rest of the JSON" : "the initializer's own checks"
      return (key, "\(gap.keys.isEmpty ? rest : gap.keys.listed(limit: 6)) in \(path), because \(reason)")
    }
    return sentences.map { key, text in
      let others = counts[key, default: 1] - 1
      return text + (others > 0 ? " (and in \(others.grouped) more like it)" : "")
    }
  }
}
