import Foundation

/// Turns the faults of a pass into findings, each with its cause.
struct FaultExplainer {
  /// So many of the attempts before a fault are mentioned, on the same value and on others.
  private static let attemptLimits: (same: Int, other: Int) = (4, 3)

  private let evidence: Evidence
  private var session: DecodingSession { evidence.session }
  private var document: Document { evidence.document }

  init(_ evidence: Evidence) {
    self.evidence = evidence
  }

  func findings() -> [PlacedFinding] {
    let pass = evidence.pass
    let refusedValues = Set(pass.syntaxFaults.filter { $0.kind == .nonFiniteNumber }.map(\.node))
    let faults = refusedValues.isEmpty ? pass.faults : pass.faults.filter { !refusedValues.contains($0.anchor) }
    return pass.syntaxFaults.map(finding(for:)) + findings(for: faults, firstRank: 1)
  }

  func firstFinding() -> PlacedFinding? {
    evidence.pass.syntaxFaults.first.map(finding(for:)) ?? evidence.pass.faults.first.map(finding(for:))
  }

  func findings(for faults: [RawFault], firstRank: Int) -> [PlacedFinding] {
    var collector = FindingCollector(limits: evidence.runner.limits)
    var seen: Set<JSONPath> = []
    for (position, fault) in faults.enumerated() where !session.activity.isInterrupted {
      let isRepeat = fault.repeatedAt != .absent
      var likeness = isRepeat ? ObjectIdentifier(fault.failure).hashValue : nil
      if !isRepeat, collector.isFolding { likeness = self.likeness(of: fault.failure) }
      collector.add(at: fault.anchor, rank: firstRank + position, likeness: likeness) {
        var placed = finding(for: fault)
        if isRepeat {
          let absentSteps = placed.finding.absentSteps(in: document)
          placed.finding = placed.finding.repeated(at: fault.repeatedAt, absentSteps: absentSteps, in: document)
        }
        return seen.insert(placed.finding.path).inserted ? placed : nil
      }
    }
    return collector.findings
  }

  /// Nil where the finding's place or words could depend on more than its value.
  func likeness(of failure: Failure) -> Int? {
    let origin = failure.origin
    let site = origin.call.site
    guard origin.refusal != nil || !document.isContainer(site.node), failure.stuckLoop == nil,
      evidence.graphQLErrors.isEmpty
    else { return nil }
    return session.likeness(of: site) &+ FaultKind(origin.error).hashValue
  }

  private func finding(for fault: RawFault) -> PlacedFinding {
    if let loop = fault.failure.stuckLoop { return finding(for: loop) }
    var finding = finding(for: fault.failure, kind: fault.kind)
    var site = evidence.place(of: fault.failure)
    let attempts = fault.failure.chain.flatMap(\.earlierAttempts).prefix(Self.attemptLimits.same)
      .map { self.finding(for: $0) }.filter { $0.path != finding.path || $0.code != finding.code }
    let others = fault.failure.chain.flatMap(swallowedJustBefore).suffix(Self.attemptLimits.other)
    let otherFindings = others.map { self.finding(for: $0.failure) }
    let plain = finding.explanation
    let closest = Alternatives(endingIn: fault.failure, in: session)?.closest
    // An earlier attempt that got further is likelier to be what the value was meant as.
    let isDoubtful = attempts.contains { finding.code == .missingKey || $0.path.steps.count > finding.path.steps.count }
    if case .closest = plain.cause,
      let meant = Alternatives(behind: fault.failure.origin, at: site.node, in: session)?.closest
    {
      site = evidence.place(of: meant)
    } else if let closest, isDoubtful || closest.origin !== fault.failure.origin {
      finding.explanation = plain.with(.closest(plain.cause, is: FailedAttempt(self.finding(for: closest))))
      finding.explanation.formerCode = isDoubtful ? plain.formerCode : plain.code
      site = evidence.place(of: closest)
    } else if isDoubtful {
      finding.explanation = plain.with(.lastAttempt(plain.cause))
      finding.explanation.formerCode = plain.formerCode
    } else if let (first, meant) = zip(others, otherFindings).first(where: {
      $0.0.isAlternative && $0.0.failure.call.site.node != .absent
    }) {
      finding.explanation = plain.with(.fallback(plain.cause, after: FailedAttempt(meant)))
      finding.explanation.formerCode = plain.code
      site = evidence.place(of: first.failure)
    }
    finding.explanation.addedNotes += (attempts + otherFindings).map { .triedFirst(FailedAttempt($0)) }
    if fault.surroundings.wrappedAs != nil {
      finding.explanation.note("the model catches this, and throws an error of its own")
    }
    return PlacedFinding(finding: finding, site: site)
  }

  /// The swallowed failures that may be why a call was made. One in the same statement surely is.
  private func swallowedJustBefore(_ failure: Failure) -> [(failure: Failure, isAlternative: Bool)] {
    let statement = { (failure: Failure) in evidence.context(at: failure.call.site).read?.statement }
    return failure.failuresJustBefore.compactMap { earlier in
      if let own = statement(failure), let other = statement(earlier) { return own == other ? (earlier, true) : nil }
      return document.isNull(earlier.call.site.node) ? nil : (earlier, false)
    }
  }

  func finding(for failure: Failure, kind: FaultKind? = nil) -> Finding {
    let origin = failure.origin
    let context = evidence.context(at: evidence.place(of: failure))
    if case .damaged(let damage, let key)? = origin.refusal {
      let holder = damage.kind == .malformedNumber ? "the value" : "the string"
      let cause = ContentCause.damaged(damage.kind, holder: key == nil ? holder : "a key", isJSON5: false)
      var finding = context.finding(kind, .content(cause), bytes: damage.bytes)
      if let key { finding.path = document.path(to: key) }
      return finding
    }
    let plain =
      origin.refusal.map {
        Explanation(cause(of: $0, origin, context), about: ValueMention(context.node, in: document))
      }
      ?? OwnErrorCauses(origin, context).explanation
    var finding = context.finding(kind, ExactCauses(context: context).sharpening(plain))
    guard origin.refusal == nil else { return finding }
    let thrower = evidence.knowledge.facts(of: origin.call.site.owner.type)
    finding.model = (origin.error as? Trap)?.location ?? finding.model ?? thrower?.location(of: nil)
    if finding.code == .secondDecoder { finding.secondDecode = thrower?.initializer?.secondDecode }
    return finding
  }

  private func cause(of refusal: Refusal, _ failure: Failure, _ context: FaultContext) -> Cause {
    if let cause = PropertyListCauses(context: context).cause(of: refusal) { return cause }
    let expected = context.declared?.name
    switch refusal {
    case .missingKey: return KeyCauses(context).cause
    case .pastEnd:
      return .content(.pastEnd(expected: expected ?? "another element", count: document.count(of: context.site.anchor)))
    case _ where context.found == .null: return null(context, expected: expected ?? "a container")
    case _ where context.involves(Date.self) && !context.found.isContainer && !document.isPropertyList:
      return DateCauses(context: context).cause
    case .wrongKind(let wanted), .null(let wanted): return KindCauses(context, wanted: wanted).cause
    case .unrepresentable, .misfit, .damagedElement:
      return .content(misfit(context.node, for: failure.call.record ?? failure.call.site.owner))
    case .badURL:
      return OlderSystems(context: context).newerURL.map(Cause.content)
        ?? .form(.badURL(isEmpty: context.text?.isEmpty == true), seenAs: .mismatch(expected: "URL"))
    case .badBase64:
      return .form(
        .badBase64(context.text.flatMap(FormFinder.dataForm)), seenAs: .mismatch(expected: "base64 for Data"))
    case .badDate, .badFormattedDate, .damaged: return DateCauses(context: context).cause
    }
  }

  private func null(_ context: FaultContext, expected: String) -> Cause {
    guard context.node == .absent else { return .form(.null(context.nullTaker), seenAs: .mismatch(expected: expected)) }
    let isFlat = context.key?.stringValue == "super" && !evidence.unreadMembers(of: context.site.anchor).isEmpty
    return .key(isFlat ? .underSuper : .required(by: context.nullTaker), seenAs: .noValue(expected: expected))
  }

  private func misfit(_ node: Node, for type: TypeRecord) -> ContentCause {
    func range<Integer: FixedWidthInteger>(of _: Integer.Type) -> String { "\(Integer.min) to \(Integer.max)" }
    let number = document.number(at: node)
    guard let integer = type.integerType else {
      return .beyondRange(
        of: type.name, fitsDouble: type.reading != .double && number?.floatingPoint(Double.self) != nil)
    }
    if number?.hasFraction == true || number?.isFinite == false { return .fraction(for: type.name) }
    return .overflow(of: type.name, range: range(of: integer), wider: document.exactType(ofNumbers: [node]))
  }

  private func finding(for irregularity: Irregularity) -> PlacedFinding {
    let explanation = Explanation(.content(.json5(irregularity.kind, count: irregularity.count)), about: ValueMention())
    let path = document.path(to: irregularity.node)
    return PlacedFinding(
      finding: Finding(.dataCorrupted, explanation, path: path, bytes: irregularity.bytes, in: document.source))
  }

  private func finding(for loop: DecodingSession.StuckLoop) -> PlacedFinding {
    let context = evidence.context(at: loop.element)
    var finding = context.finding(
      loop.isRecursive ? .crash : .hang, .content(loop.isRecursive ? .endlessRecursion : .stuckLoop))
    if let swallowed = loop.swallowed {
      finding.explanation.addedNotes = [.swallowedInLoop(FailedAttempt(self.finding(for: swallowed)))]
    }
    finding.model = context.ownerFacts.flatMap { $0.isTemplate ? nil : $0.initializer?.location } ?? finding.model
    return PlacedFinding(finding: finding, site: loop.element)
  }
}
