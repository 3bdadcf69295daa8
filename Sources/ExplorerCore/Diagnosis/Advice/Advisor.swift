import Foundation

/// Puts faults into words: the cause, its stable code, and a hint that mends that cause.
package final class Advisor {
  package let pass: DecodeRun.Pass
  package let decodeRun: DecodeRun
  private var trials: [DecodingSettings: Trial?] = [:]
  /// False where only messages are wanted, and hints are not worth another decode.
  package var triesSettings: Bool = true
  private lazy var untriedWarningCount: Int = WarningFinder(pass, of: decodeRun, triesSettings: false).run().warnings
    .count
  /// Guesses are tried apart, so that they leave no marks on the decode that is being explained.
  private(set) lazy var guessSession: DecodingSession? = try? decodeRun.sessionForGuesses(with: session.options)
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
    var seen: Set<JSONPath> = []
    let syntax = pass.syntaxFaults.map(finding(for:))
    let refusedValues = Set(pass.syntaxFaults.filter { $0.kind == .nonFiniteNumber }.map(\.node))
    var faults: [Finding] = []
    for fault in pass.faults
    where !session.activity.isInterrupted && !refusedValues.contains(fault.failure.origin.call.site.node) {
      let finding = finding(for: fault)
      if seen.insert(finding.path).inserted { faults.append(finding) }
    }
    return syntax + faults
  }

  package func finding(for fault: RawFault) -> Finding {
    if let loop = fault.stuckLoop { return finding(for: loop) }
    var finding = finding(for: fault.failure, kind: fault.kind)
    let attempts = fault.failure.chain.flatMap(\.earlierAttempts).prefix(4).map { self.finding(for: $0, kind: nil) }
      .filter { $0.path != finding.path || $0.code != finding.code }
    finding.advice.notes += attempts.map { "tried first, and swallowed: \($0.advice.message), at \($0.path)" }
    // An earlier attempt that got further is likelier to be what the value was meant as.
    if attempts.contains(where: { finding.code == .missingKey || $0.path.steps.count > finding.path.steps.count }) {
      finding.advice.code = .noAlternativeFits
      finding.advice.swift = nil
      finding.advice.hint = "this is only the last thing that the initializer tried; mend the one that was meant"
    }
    if fault.surroundings.wrappedAs != nil {
      finding.advice.notes.append("the model catches this, and throws an error of its own")
    }
    return finding
  }

  package func finding(for failure: Failure, kind: FaultKind?) -> Finding {
    let origin = failure.origin
    let context = context(at: place(of: failure))
    guard let refusal = origin.refusal else {
      var finding = context.finding(kind, ownError(origin, context))
      finding.model = (origin.error as? Trap)?.location ?? finding.model ?? initializer(of: origin)
      return finding
    }
    if case .damaged(let damage, let key) = refusal {
      var finding = context.finding(kind, damaged(damage, context, isKey: key != nil), bytes: damage.bytes)
      if let key { finding.path = document.path(to: key) }
      return finding
    }
    return context.finding(kind, advice(for: refusal, origin, context))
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
    var advice =
      loop.isRecursive
      ? Advice(
        code: .modelCrash,
        message: "the model calls itself on this element without moving past it, until the stack overflows",
        hint: "recurse on the element's own container, not on the one that holds it",
        swift: "var inner = try container.nestedUnkeyedContainer()")
      : Advice(
        code: .stuckLoop, message: "the loop over this array never gets past this element",
        hint: "a call that fails does not move the cursor; step over the element with a type that reads nothing",
        swift: "struct Skip: Decodable { init(from decoder: any Decoder) {} }\n_ = try container.decode(Skip.self)")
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
    let sentences = pass.gaps.map { gap -> (key: String, text: String) in
      let path = session.path(of: gap.site)
      let reason =
        gap.steeringKey.map { "what \(gap.site.owner.name) reads depends on \($0)" }
        ?? "\(gap.site.owner.name) cannot go on past its fault"
      let key = path.pattern + reason
      counts[key, default: 0] += 1
      return (key, "\(gap.keys.listed(limit: 6)) in \(path), because \(reason)")
    }
    return sentences.compactMap { key, text in
      counts.removeValue(forKey: key).map { text + ($0 > 1 ? " (and in \(($0 - 1).grouped) more like it)" : "") }
    }
  }

  // MARK: Trying a setting

  /// What decoding again with other settings did.
  package struct Trial {
    package let remaining: Set<Place>
    let removed: Int
    package let added: Int
    let total: Int
    /// What is counted: faults, or warnings when the decode succeeds already.
    package let noun: String
  }

  /// Where a fault is, in a form that survives a change of key strategy.
  package struct Place: Hashable {
    let anchor: Node
    let absentKey: String?

    package init(_ site: Site) {
      anchor = site.anchor
      absentKey = site.node == .absent ? site.key?.stringValue : nil
    }
  }

  func trial(of settings: DecodingSettings) -> Trial? {
    guard triesSettings else { return nil }
    if let known = trials[settings] { return known }
    let trial = (try? decodeRun.pass(with: settings)).map { other in
      if pass.succeeded {
        let before = untriedWarningCount
        let after =
          other.succeeded ? WarningFinder(other, of: decodeRun, triesSettings: false).run().warnings.count : .max
        return Trial(remaining: [], removed: max(0, before - after), added: 0, total: before, noun: "warning")
      }
      let before = Set(pass.faults.map { Place(place(of: $0.failure)) })
      let after = Set(other.faults.map { Place(Advisor(other, of: decodeRun).place(of: $0.failure)) })
      return Trial(
        remaining: after, removed: before.subtracting(after).count + pass.syntaxFaults.count - other.syntaxFaults.count,
        added: after.subtracting(before).count, total: before.count + pass.syntaxFaults.count, noun: "fault")
    }
    trials[settings] = trial
    return trial
  }

  /// Puts a setting at the head of a hint, but only if decoding again shows that it mends this fault and does more
  /// good than harm. Returns whether it did.
  @discardableResult func recommend(_ settings: DecodingSettings, for site: Site? = nil, in advice: inout Advice)
    -> Bool
  {
    guard let trial = trial(of: settings), trial.removed > trial.added,
      !(site.map { trial.remaining.contains(Place($0)) } ?? false)
    else { return false }
    var effect = "it removes \(trial.removed.grouped) of \(trial.total.counting(trial.noun))"
    if trial.added > 0 { effect += ", and uncovers \(trial.added.grouped)" }
    let command = settings.commands.joined(separator: "; ")
    advice.hint = "`\(command)` (tried: \(effect))" + (advice.hint.isEmpty ? "" : "; or \(advice.hint)")
    advice.swift = settings.swift
    return true
  }
}
