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

  func run() -> (warnings: [Finding], unread: [UnreadKeys]) {
    let swallowed = swallowedErrors()
    let unreadKeys = UnreadKeyFinder(advisor: advisor, explained: Set(swallowed.map(\.call.site.node)))
    unreadKeys.run(from: starts)
    var seen: Set<Node> = []
    let suspects = (session.suspects + unreadKeys.suspects).filter { seen.insert($0.site.node).inserted }
    let warnings = swallowed.map(warning(for:)) + suspects.compactMap(warning(for:)) + unreadKeys.warnings
    let sorted = warnings.enumerated().sorted {
      ($0.element.bytes.lowerBound, $0.offset) < ($1.element.bytes.lowerBound, $1.offset)
    }
    return (sorted.map(\.element), unreadKeys.unread)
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
    // A null under a key is simply no value. A null element is one that the list has lost.
    if document.isNull(site.node) { return site.key != nil || (site.isSameValue && site.entry.key != nil) }
    guard failure.origin.call.site.node == site.node, failure.origin.refusal != nil else { return false }
    return session.marks[site.node].isRead
  }

  private func warning(for failure: Failure) -> Finding {
    var finding = advisor.finding(for: failure, kind: nil)
    let context = advisor.context(at: failure.call.site)
    let lost = session.path(of: failure.call.site)
    finding.advice.notes.insert("cause: \(finding.code.rawValue)", at: 0)
    finding.advice.code = .swallowedError
    finding.advice.message =
      "a swallowed error loses \(lost == finding.path ? "this value" : "all of \(lost)"): \(finding.advice.message)"
    finding.model = context.location ?? finding.model
    return finding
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
        hint: "decode it as \(exact), which keeps every digit"
          + (exact == "Decimal" ? " from macOS 14 and iOS 17" : ""), swift: context.declaration(withType: exact))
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
