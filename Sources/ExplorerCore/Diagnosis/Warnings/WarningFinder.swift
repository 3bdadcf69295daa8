import Foundation

/// Looks over a decode that succeeded for what went wrong without an error.
struct WarningFinder {
  private let evidence: Evidence
  private var explainer: FaultExplainer { FaultExplainer(evidence) }
  private var session: DecodingSession { evidence.session }
  private var document: Document { evidence.document }

  init(_ evidence: Evidence) {
    self.evidence = evidence
  }

  func run() -> (warnings: [PlacedFinding], unread: [UnreadKeys], dictionaries: [PathPattern]) {
    let swallowed = swallowedErrors()
    var collector = FindingCollector(limits: evidence.runner.limits)
    for failure in swallowed {
      let site = evidence.place(of: failure)
      let likeness = collector.isFolding ? explainer.likeness(of: failure) : nil
      collector.add(at: site.anchor, rank: document.offset(of: site.anchor), likeness: likeness) {
        PlacedFinding(finding: warning(for: failure, isExample: likeness != nil), site: site)
      }
    }
    let unreadKeys = UnreadKeyFinder(
      in: evidence, explained: Set(swallowed.map(\.call.site.node)), collector: collector)
    unreadKeys.run()
    collector = unreadKeys.collector
    for suspect in (session.suspects + unreadKeys.suspects).uniqued(by: \.site.node) {
      let node = suspect.site.node
      let likeness = collector.isFolding && suspect.hasFixedMessage ? session.likeness(of: suspect.site) : nil
      collector.add(at: node, rank: document.offset(of: node), likeness: likeness) {
        let context = evidence.context(at: suspect.site)
        return cause(of: suspect, context).map { PlacedFinding(finding: context.finding(nil, $0), site: suspect.site) }
      }
    }
    for finding in PatternWarnings(evidence: evidence).findings() {
      collector.add(at: .absent, rank: finding.bytes.lowerBound, likeness: nil) { PlacedFinding(finding: finding) }
    }
    return (collector.findings, unreadKeys.unread, unreadKeys.dictionaries)
  }

  /// One failure for each value that was lost, leaving out the deliberate ones.
  private func swallowedErrors() -> [Failure] {
    var closest: [Node: Int] = [:]
    var lost: [Failure] = []
    for failure in session.swallowed where !isDeliberate(failure) {
      if let known = closest[failure.call.site.node] {
        if failure.readCount > lost[known].readCount { lost[known] = failure }
      } else {
        closest[failure.call.site.node] = lost.count
        lost.append(failure)
      }
    }
    return lost
  }

  private func isDeliberate(_ failure: Failure) -> Bool {
    let site = failure.call.site
    if site.node == .absent || failure.followsSuccess
      || site.parent.flatMap({ UnionScope.current.definition(of: $0.owner.type) }) != nil
    {
      return true
    }
    // Null or a blank under a key is simply no value. Such an element is one that the list has lost.
    let isUnderKey = site.entry.key != nil
    if document.isNull(site.node) { return isUnderKey }
    if isUnderKey, site.entry.parent?.owner.isDictionary != true, isBlank(site.node) { return true }
    let origin = failure.origin.call.site.node
    guard origin == site.node else { return isReadAsAnotherType(failure) }
    return failure.origin.refusal != nil && session.marks[site.node].isRead
  }

  /// Whether the failure was a probe, and some other type has taken the value. A look at its tag does not count.
  private func isReadAsAnotherType(_ failure: Failure) -> Bool {
    let node = failure.call.site.node
    guard session.marks[node].isWhole else { return false }
    let origin = failure.origin.call.site.node
    if origin != .absent, session.marks[origin].isRead { return true }
    return document.children(of: node).count { session.marks[$0].isRead } > failure.readCount + 1
  }

  private func isBlank(_ node: Node) -> Bool {
    document.isContainer(node) ? document.count(of: node) == 0 : document.string(at: node)?.isEmpty == true
  }

  /// An example stands for other values too, and so does not name its own place.
  private func warning(for failure: Failure, isExample: Bool) -> Finding {
    var finding = explainer.finding(for: failure)
    let site = failure.call.site
    let context = evidence.context(at: site)
    let lost = session.path(of: site)
    let whole = isExample ? context.pattern(of: lost) : PathPattern(steps: lost.steps)
    finding.explanation = finding.explanation.with(
      .swallowed(finding.explanation.cause, losing: lost == finding.path ? nil : whole))
    finding.model = finding.model ?? context.location
    finding.swallowedAt = swallowingLine(of: site, context)
    if let line = finding.swallowedAt ?? context.location, line != finding.model {
      finding.explanation.note("swallowed at \(line)")
    }
    return finding
  }

  private func swallowingLine(of site: Site, _ context: FaultContext) -> SourceLocation? {
    let facts =
      site.key == nil
      ? site.parent.flatMap { evidence.knowledge.facts(of: $0.owner.type) } : context.ownerFacts
    guard let facts, !facts.isTemplate else { return nil }
    let read = site.key == nil ? facts.reads.first { $0.key == nil } : context.read
    return read?.call.part.location ?? (site.key == nil ? facts.initializer?.location : nil)
  }

  private func cause(of suspect: DecodingSession.Suspect, _ context: FaultContext) -> Cause? {
    switch suspect.reading {
    case .real(let value, let isFloat):
      return context.involves(Date.self) ? nil : .loss(lostDigits(at: context.node, leaving: value, isFloat: isFloat))
    case .refusedNumber(let crashes): return .loss(.refusedNumber(crashes: crashes))
    case .emptyChoice(let value): return emptyAlternative(value, at: context.node).map(Cause.loss)
    case .date(let seconds): return implausible(Date(timeIntervalSince1970: seconds), at: context.node).map(Cause.loss)
    case .newerISODate: return OlderSystems(context: context).newerDate.map(Cause.content)
    case .url where (context.text ?? "").saysNoValue: return .form(.blank, seenAs: .relativeURL)
    case .url: return OlderSystems(context: context).newerURL.map(Cause.content)
    }
  }

  private func lostDigits(at node: Node, leaving value: Double, isFloat: Bool) -> LossCause {
    let number = document.number(at: node)
    let isWhole = number?.form == .integer
    let real = isFloat ? Float(value).description : value.description
    return .lostDigits(
      kept: isWhole && abs(value) < 1e30 ? String(format: "%.0f", value) : real, in: isFloat ? "Float" : "Double",
      exact: isWhole && number?.integer(Int.self) != nil ? "Int" : "Decimal")
  }

  private func emptyAlternative(_ value: Any, at node: Node) -> LossCause? {
    var chosen = (value as? any UnionValue)?.chosen as Any?
    if case .enumCase(_, let payload) = Reflection(value), payload.count == 1 { chosen = payload[0].value }
    let lost = evidence.unreadMembers(of: node).filter { !document.isNull($0.value) }
    guard let chosen, !lost.isEmpty, lost.count == document.count(of: node), !Reflection.properties(of: chosen).isEmpty
    else { return nil }
    return .emptyAlternative(TypeName.display(type(of: chosen)), lost: lost.map(\.key))
  }

  private func implausible(_ date: Date, at node: Node) -> LossCause? {
    guard let number = document.double(at: node) else { return nil }
    guard let format = Plausibility.likelyFormat(of: number), format.date(fromNumber: number) != date else {
      // A far date that no other reading brings near, such as the year 9999, is meant as it stands.
      return date.timeIntervalSince1970 > 3e11 ? .farDate(read: date.iso8601Text) : nil
    }
    return .otherEpoch(read: date.iso8601Text, format, gives: format.date(fromNumber: number).iso8601Text)
  }
}

extension DecodingSession.Suspect {
  /// Whether its warning is the same for every value of one outline.
  fileprivate var hasFixedMessage: Bool {
    switch reading {
    case .newerISODate, .url, .emptyChoice, .refusedNumber: true
    case .real, .date: false
    }
  }
}
