/// Hides the element around each fault and decodes again, until it succeeds or a fault has no element around it.
struct LossyDecode {
  private let decodeRun: DecodeRun
  private let start: LossyProgress
  private var document: Document { decodeRun.document }

  init(of decodeRun: DecodeRun, from start: LossyProgress) {
    self.decodeRun = decodeRun
    self.start = start
  }

  /// Nil if dropping elements does not help.
  func run(after first: DecodeRun.Pass) throws -> (value: Any?, outcome: DecodeOutcome)? {
    var progress = start
    var pass = first
    while !pass.succeeded, !pass.isIncomplete {
      guard drop(faultsOf: pass, in: &progress) else { return nil }
      let reached = pass.certain?.call.site.anchor ?? .absent
      pass = try decodeRun.pass(hiding: progress.hidden)
      guard trips(pass, before: reached, progress) else { continue }
      guard decodeRun.canRestart else { return nil }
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
  private func trips(_ pass: DecodeRun.Pass, before reached: Node, _ progress: LossyProgress) -> Bool {
    guard let failure = pass.certain, failure.refusal == nil else { return false }
    let node = failure.call.site.anchor
    return document.successor(of: node) <= reached
      && !progress.hidden.keys.contains { document.contains($0, within: node) }
  }

  private func drop(faultsOf pass: DecodeRun.Pass, in progress: inout LossyProgress) -> Bool {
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
    let findings = Advisor(pass, of: decodeRun).findings(for: faults, firstRank: progress.dropped.nextRank)
    let holders = faults.map { $0.surroundings.droppable?.value ?? .absent }
    progress.dropped.add(findings, heldBy: holders, dropping: elements, in: document)
    return true
  }
}
