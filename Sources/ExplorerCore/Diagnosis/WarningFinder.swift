import Foundation

/// Looks over a decode that succeeded for what went wrong without an error.
struct WarningFinder {
  let advisor: Advisor
  private let starts: [Node]

  private var session: DecodingSession { advisor.session }
  private var document: Document { advisor.document }

  init(_ pass: DecodeRun.Pass, of decodeRun: DecodeRun, triesSettings: Bool = true) {
    advisor = Advisor(pass, of: decodeRun)
    advisor.triesSettings = triesSettings
    starts = decodeRun.starts
  }

  func run() -> DecodeOutcome {
    let swallowed = swallowedErrors()
    var collector = FindingCollector(limits: advisor.decodeRun.limits)
    for failure in swallowed {
      let site = advisor.place(of: failure)
      let likeness = collector.isFolding ? advisor.likeness(of: failure) : nil
      collector.add(at: site.anchor, rank: document.offset(of: site.anchor), likeness: likeness) {
        (warning(for: failure, isExample: likeness != nil), site)
      }
    }
    let unreadKeys = UnreadKeyFinder(
      advisor: advisor, explained: Set(swallowed.map(\.call.site.node)), collector: collector)
    unreadKeys.run(from: starts)
    collector = unreadKeys.collector
    for suspect in (session.suspects + unreadKeys.suspects).uniqued(by: \.site.node) {
      let node = suspect.site.node
      let likeness = collector.isFolding && suspect.hasFixedMessage ? session.likeness(of: suspect.site) : nil
      collector.add(at: node, rank: document.offset(of: node), likeness: likeness) {
        warning(for: suspect).map { ($0, suspect.site) }
      }
    }
    for finding in advisor.dates.patternWarnings() {
      collector.add(at: .absent, rank: finding.bytes.lowerBound, likeness: nil) { (finding, nil) }
    }
    var outcome = DecodeOutcome(warnings: collector.withRemedies(by: advisor))
    outcome.unread = unreadKeys.unread
    outcome.dictionaries = unreadKeys.dictionaries
    return outcome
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
    var finding = advisor.finding(for: failure, kind: nil)
    let site = failure.call.site
    let context = advisor.context(at: site)
    let lost = session.path(of: site)
    let whole = isExample ? context.pattern(of: lost).description : lost.description
    finding.advice.notes.insert("cause: \(finding.code.rawValue)", at: 0)
    finding.advice.code = .swallowedError
    finding.advice.formerCode = nil
    finding.advice.message =
      "a swallowed error loses \(lost == finding.path ? "this value" : "all of \(whole)"): \(finding.advice.message)"
    finding.model = finding.model ?? context.location
    finding.swallowedAt = swallowingLine(of: site, context)
    if let line = finding.swallowedAt ?? context.location, line != finding.model {
      finding.advice.notes.append("swallowed at \(line)")
    }
    return finding
  }

  private func swallowingLine(of site: Site, _ context: FaultContext) -> SourceLocation? {
    let facts =
      site.key == nil
      ? site.parent.flatMap { advisor.decodeRun.knowledge.facts(of: $0.owner.type) } : context.ownerFacts
    guard let facts, !facts.isTemplate else { return nil }
    let read = site.key == nil ? facts.reads.first { $0.key == nil } : context.read
    return read?.call.part.location ?? (site.key == nil ? facts.initializer : nil)
  }

  private func warning(for suspect: DecodingSession.Suspect) -> Finding? {
    let context = advisor.context(at: suspect.site)
    let written = document.preview(context.node)
    var advice: Advice?
    switch suspect.reading {
    case .real(let value, let isFloat):
      guard !context.involves(Date.self) else { return nil }
      let number = document.number(at: context.node)
      let exact = number?.form == .integer && number?.integer(Int.self) != nil ? "Int" : "Decimal"
      let kept =
        if number?.form == .integer && abs(value) < 1e30 {
          String(format: "%.0f", value)
        } else if isFloat {
          Float(value).description
        } else {
          value.description
        }
      advice = Advice(
        code: .lostPrecision, message: "\(written) becomes \(kept) in a \(isFloat ? "Float" : "Double")",
        reason: exact == "Decimal" ? "Decimal keeps every digit, from macOS 14 and iOS 17" : nil,
        hint: "decode it as \(exact)", need: .exactNumber)
    case .refusedNumber(let crashes):
      advice = Advice(
        code: .foundationRefuses,
        message:
          "\(written) is valid, but JSONDecoder \(crashes ? "crashes on" : "refuses") it, so the app will fail here",
        hint: "this is a bug in Foundation; have the server write the number without an exponent")
    case .emptyChoice(let value): advice = emptyAlternative(value, context)
    case .date(let seconds):
      advice = implausibleDate(Date(timeIntervalSince1970: seconds), context)
    case .newerISODate:
      advice = advisor.newerISODate(context)
    case .url:
      let text = context.text ?? ""
      if Advisor.isPlaceholder(text) {
        advice = advisor.placeholder(context, message: "\(written) becomes a relative URL, not nil")
      } else {
        advice = advisor.newerURL(context)
      }
    }
    return advice.map { context.finding(nil, $0) }
  }

  private func emptyAlternative(_ value: Any, _ context: FaultContext) -> Advice? {
    var chosen = (value as? any UnionValue)?.chosen as Any?
    if case .enumCase(_, let payload) = Reflection(value), payload.count == 1 { chosen = payload[0].value }
    let lost = advisor.unreadMembers(of: context.node).filter { !document.isNull($0.value) }
    guard let chosen, !lost.isEmpty, lost.count == document.count(of: context.node),
      !Reflection.properties(of: chosen).isEmpty
    else { return nil }
    let name = TypeName.display(type(of: chosen))
    return Advice(
      code: .emptyAlternative,
      message:
        "this is taken for \(name), which reads none of it; \(lost.map(\.key).listed(limit: 4)) \(lost.count == 1 ? "is" : "are") lost",
      hint:
        "all of \(name) is optional, so it fits any object and any later alternative is never tried; make one of its properties required, or choose by a tag"
    )
  }

  private func implausibleDate(_ date: Date, _ context: FaultContext) -> Advice? {
    guard let number = document.double(at: context.node) else { return nil }
    let message = "\(document.preview(context.node)) is read as \(date.iso8601Text)"
    guard let format = Plausibility.likelyFormat(of: number), format.date(fromNumber: number) != date else {
      // A far date that no other reading brings near, such as the year 9999, is meant as it stands.
      guard date.timeIntervalSince1970 > 3e11 else { return nil }
      return Advice(
        code: .implausibleDate, message: message,
        hint: "it may count microseconds or nanoseconds; divide it in a .custom strategy")
    }
    var advice = Advice(
      code: .implausibleDate,
      message: "\(message); as \(format.prose) it is \(format.date(fromNumber: number).iso8601Text)", hint: "")
    if !context.involves(Date.self) || !advisor.recommend(DecodingSettings(dates: [format]), in: &advice) {
      advice.hint = "convert it as \(format.prose) where the model makes the Date"
    }
    return advice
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
