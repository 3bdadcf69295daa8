/// One request to decode, seen through to its value and warnings, or to all its faults, each with its remedy.
package struct DecodeRun {
  package let passes: PassRunner
  package var liberties: Liberties = Liberties()
  /// They come with the warnings, which a decode that fails does not look for.
  package var alwaysFindsDictionaries: Bool = false

  package init(_ passes: PassRunner) {
    self.passes = passes
  }

  /// Without `lossy`, no element is dropped.
  package func run(lossy: LossyDecode? = nil) throws -> (value: Any?, outcome: DecodeOutcome) {
    var (value, outcome) = try runToTheEnd(lossy: lossy)
    outcome.leavesState = passes.hasUsedState
    try passes.activity.check()
    return (value, outcome)
  }

  private func runToTheEnd(lossy: LossyDecode?) throws -> (value: Any?, outcome: DecodeOutcome) {
    if let resumed = try lossy?.resume(in: self) { return resumed }
    let first = try passes.pass()
    var outcome = outcome(of: first)
    guard !first.succeeded, !first.isIncomplete else { return (first.value, outcome) }
    outcome.foundation = first.syntaxFaults.isEmpty ? first.error.map(FoundationError.init) : .invalidJSON
    if let dropping = try lossy?.start(after: first, throwing: outcome.foundation, in: self) { return dropping }
    let evidence = Evidence(first, of: passes)
    outcome.faults = RemedyPlanner(evidence, liberties).addingRemedies(for: FaultExplainer(evidence).findings())
    outcome.unchecked += UncheckedPlace.sentences(on: first.uncheckedAtGaps) + limitsOfSearch(in: first)
    if alwaysFindsDictionaries { outcome.dictionaries = WarningFinder(evidence).run().dictionaries }
    if lossy == nil { outcome.lossyForecast = LossyDecode.forecast(after: first, of: passes.subject) }
    return (nil, outcome)
  }

  /// The holes that a pass reached, and its warnings if it succeeded.
  package func outcome(of pass: Pass) -> DecodeOutcome {
    let evidence = Evidence(pass, of: passes)
    var outcome = DecodeOutcome()
    if pass.succeeded {
      let found = WarningFinder(evidence).run()
      outcome.warnings = RemedyPlanner(evidence, liberties).addingRemedies(for: found.warnings)
      outcome.unread = found.unread
      outcome.dictionaries = found.dictionaries
    } else {
      let account = HoleAccount(evidence: evidence)
      outcome.reachedHoles = account.reachedHoles
      outcome.unchecked = UncheckedPlace.sentences(on: account.unchecked)
    }
    return outcome
  }

  /// Has only a remedy that needs no other decode, since `match` asks this of hundreds of types.
  package func firstFault(of pass: Pass) -> Finding? {
    let evidence = Evidence(pass, of: passes)
    guard var placed = FaultExplainer(evidence).firstFinding() else { return nil }
    placed.finding.explanation.remedyPlan = DirectRemedies(evidence: evidence).remedyPlan(for: placed)
    return placed.finding
  }

  private func limitsOfSearch(in pass: Pass) -> [String] {
    let crashes =
      passes.search == .firstFaultAfterCrashes ? ", because the model kept crashing in the search for more" : ""
    let limits = "\(passes.limits.total.grouped) faults, or at \(passes.limits.detailed.grouped) that are not repeats"
    return (passes.search == .everyFault ? [] : ["nothing after the first fault was checked" + crashes])
      + (pass.hasStopped ? ["the rest of the document, because the search stops at \(limits)"] : [])
  }
}
