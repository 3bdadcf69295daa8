/// Hides the element around each fault and decodes again, until it succeeds or a fault has no element around it.
package struct LossyDecode {
  /// Whether it can be handed to a new process, and how far an earlier one has come.
  private let canRestart: Bool
  private let earlier: LossyProgress?

  package init(canRestart: Bool = false, after earlier: LossyProgress? = nil) {
    self.canRestart = canRestart
    self.earlier = earlier
  }

  func resume(in decodeRun: DecodeRun) throws -> (value: Any?, outcome: DecodeOutcome)? {
    try earlier.flatMap { try run(decodeRun, from: $0, after: decodeRun.passes.pass(hiding: $0.hidden)) }
  }

  func start(after first: Pass, throwing error: FoundationError?, in decodeRun: DecodeRun) throws
    -> (value: Any?, outcome: DecodeOutcome)?
  {
    guard earlier == nil, first.syntaxFaults.isEmpty else { return nil }
    return try run(decodeRun, from: LossyProgress(foundation: error), after: first)
  }

  /// Nil if dropping elements does not help.
  private func run(_ decodeRun: DecodeRun, from start: LossyProgress, after first: Pass) throws
    -> (value: Any?, outcome: DecodeOutcome)?
  {
    var progress = start
    var pass = first
    while !pass.succeeded, !pass.isIncomplete {
      guard drop(faultsOf: pass, of: decodeRun, in: &progress) else { return nil }
      let reached = pass.certain?.call.site.anchor ?? .absent
      pass = try decodeRun.passes.pass(hiding: progress.hidden)
      guard trips(pass, before: reached, progress) else { continue }
      guard canRestart else { return nil }
      var outcome = DecodeOutcome()
      outcome.unfinished = progress
      return (nil, outcome)
    }
    var outcome = decodeRun.outcome(of: pass)
    outcome.dropped = progress.dropped
    outcome.foundation = progress.foundation
    return (pass.succeeded ? pass.value : nil, outcome)
  }

  /// Whether the model now rejects a value that it had passed, which only its own state can make it do.
  private func trips(_ pass: Pass, before reached: Node, _ progress: LossyProgress) -> Bool {
    guard let failure = pass.certain, failure.refusal == nil else { return false }
    let document = pass.session.document
    let node = failure.call.site.anchor
    return document.successor(of: node) <= reached
      && !progress.hidden.keys.contains { document.contains($0, within: node) }
  }

  private func drop(faultsOf pass: Pass, of decodeRun: DecodeRun, in progress: inout LossyProgress) -> Bool {
    let earlier = progress.hidden
    var elements: [Node] = []
    for fault in pass.faults {
      guard let element = fault.surroundings.droppable else { return false }
      guard element.value != elements.last else { continue }
      if progress.hidden[element.container, default: []].insert(element.value).inserted {
        elements.append(element.value)
      }
      if element.key != .absent { progress.hidden[element.container]?.insert(element.key) }
    }
    guard !elements.isEmpty, !pass.hasStopped else { return false }
    // A container that is too short for having lost an element has no fault of its own.
    let faults = earlier.isEmpty ? pass.faults : pass.faults.filter { earlier[$0.anchor] == nil }
    let evidence = Evidence(pass, of: decodeRun.passes)
    let placed = FaultExplainer(evidence).findings(for: faults, firstRank: progress.dropped.nextRank)
    let findings = RemedyPlanner(evidence, decodeRun.liberties).addingRemedies(for: placed)
    let holders = faults.map { $0.surroundings.droppable?.value ?? .absent }
    progress.dropped.add(findings, heldBy: holders, dropping: elements, in: evidence.document)
    return true
  }

  /// How many elements it would drop, if it would then succeed.
  static func forecast(after pass: Pass, of subject: DecodeSubject) -> DecodeOutcome.LossyCount? {
    guard pass.syntaxFaults.isEmpty, pass.reaches.isEmpty, !pass.hasStopped,
      !pass.gaps.contains(where: { $0.reason == .keepsState })
    else { return nil }
    var containers: Set<Node> = []
    var values: [Node] = []
    for fault in pass.faults {
      guard let element = fault.surroundings.droppable else { return nil }
      guard element.value != values.last else { continue }
      values.append(element.value)
      if containers.count < 2 { containers.insert(element.container) }
    }
    let document = subject.document
    let dropped = document.outermost(of: values).count
    guard containers.count == 1, let element = pass.faults.first?.surroundings.droppable else {
      return DecodeOutcome.LossyCount(dropped: dropped)
    }
    let valuesPerElement = element.key == .absent ? 1 : 2
    let total =
      element.container == .absent ? subject.selection?.count : document.count(of: element.container) / valuesPerElement
    return DecodeOutcome.LossyCount(dropped: dropped, total: total)
  }
}
