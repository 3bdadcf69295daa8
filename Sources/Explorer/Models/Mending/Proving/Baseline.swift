import ExplorerCore

/// What the samples and the project's fixtures decoded to before any edit.
final class Baseline {
  let trial: Trial
  let fixtures: FixtureProof
  private var values: [Int: DecodeOutcome] = [:]

  init(_ trial: Trial) {
    self.trial = trial
    fixtures = FixtureProof(before: trial)
  }

  /// The samples that used to decode, and fail in another trial.
  func brokenSamples(in other: Trial) -> [Int] {
    trial.outcomes.indices.filter { isBroken($0, in: other) }
  }

  private func isBroken(_ sample: Int, in other: Trial) -> Bool {
    trial.outcomes[sample].faults.isEmpty && !other.outcomes[sample].faults.isEmpty
  }

  /// The first value of a sample that is no longer as it was, and that none of some findings has pointed at.
  func change(inSample sample: Int, of other: Trial, excusing findings: [Finding]) throws -> ValueChangeReport? {
    guard !isBroken(sample, in: other) else { return nil }
    let new = try other.values(ofSample: sample)
    let old = try values[sample] ?? trial.values(ofSample: sample)
    values[sample] = old
    guard var comparison = ValueComparison(old, new, in: other.draft) else { return nil }
    comparison.isPartial = !old.dropped.isEmpty
    comparison.excuse(findings + old.warnings, unlessStillIn: new, of: trial.request.samples[sample])
    return try trial.firstSteadyChange(in: comparison, ofSample: sample)
  }
}

extension Trial {
  func firstSteadyChange(in comparison: ValueComparison, ofSample sample: Int) throws -> ValueChangeReport? {
    try comparison.firstSteadyChange(in: store) { try decode(request.samples[sample], isLossy: true, wantsValue: true) }
  }
}
