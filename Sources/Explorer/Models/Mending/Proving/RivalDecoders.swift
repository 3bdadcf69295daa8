import ExplorerCore

/// Tries the app's other decoders where the source does not settle which one reads a type. That one of them fits a
/// sample shows nothing, since a response may have moved to the forms that another decoder reads.
struct RivalDecoders {
  /// Each costs a compile.
  private static let limit: Int = 6

  let doubts: DecoderDoubts
  let trial: Trial

  /// Where the first one is made that reads a sample otherwise, or that cannot be tried.
  func placeOfDissent() throws -> SourceLocation? {
    let rivals = try doubts.unsettledRivals()
    guard rivals.count <= Self.limit else { return rivals[0].location }
    return try rivals.first { try !agrees($0) }?.location
  }

  private func agrees(_ rival: FoundCoder) throws -> Bool {
    guard rival.isComplete else { return false }
    let other = try? trial.using(doubts.chooser.qualified(rival).expression)
    try trial.store.activity.check()
    guard let other else { return false }
    let baseline = Baseline(trial)
    return try trial.outcomes.indices.filter { trial.outcomes[$0].decodes }.allSatisfy { sample in
      try other.outcomes[sample].decodes && baseline.change(inSample: sample, of: other, excusing: []) == nil
    }
  }
}
