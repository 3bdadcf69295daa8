import ExplorerCore
import ExplorerDocuments

/// What the samples decoded to before any edit.
final class Baseline {
  private let trial: Trial
  private var values: [Int: DecodeOutcome] = [:]
  private var unsteady: [Int: Set<PathPattern>] = [:]

  init(_ trial: Trial) {
    self.trial = trial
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
    guard !isBroken(sample, in: other), let new = try other.values(ofSample: sample).value?.json else {
      return nil
    }
    let old = try values[sample] ?? trial.values(ofSample: sample)
    values[sample] = old
    guard var comparison = ValueComparison(before: old.value?.json, after: new) else { return nil }
    comparison.isPartial = !old.dropped.isEmpty
    let input = trial.request.samples[sample]
    // A fault is in an element that was dropped, and is an excuse for others only if it is about all of them.
    let pointing = (findings + old.warnings).filter { $0.kind == nil || $0.code == .datePattern || $0.code == .tuple }
    comparison.excuses = pointing.map { ValueComparison.Excuse($0, in: input, keepsPlace: !comparison.isPartial) }
    return try firstChange(in: comparison, of: trial, sample: sample)
  }

  /// Passes over the values that differ from run to run, such as `UUID()`.
  func firstChange(in comparison: ValueComparison, of source: Trial, sample: Int) throws -> ValueChangeReport? {
    guard comparison.firstChange() != nil else { return nil }
    var steady = comparison
    steady.ignoredPatterns = try unsteady[sample] ?? unsteadyPatterns(of: source, sample: sample)
    if source.store === trial.store { unsteady[sample] = steady.ignoredPatterns }
    return steady.firstChange()
  }

  private func unsteadyPatterns(of source: Trial, sample: Int) throws -> Set<PathPattern> {
    let first = try source.values(ofSample: sample).value?.json
    source.store.jobs.stopWorker()
    let again = try source.decode(source.request.samples[sample], isLossy: true, wantsValue: true).value?.json
    guard let one = first.flatMap({ Document(json: $0) }), let other = again.flatMap({ Document(json: $0) }) else {
      return []
    }
    var comparison = Comparison(before: one, after: other)
    comparison.compare(one.root, other.root)
    return Set(comparison.changes.map(\.pattern))
  }
}
