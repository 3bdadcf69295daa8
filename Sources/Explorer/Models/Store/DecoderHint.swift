import ExplorerCore

/// After some decodes have failed with no decoder set, puts the project's decoder that helps most in the hints.
struct DecoderHint {
  let store: ModelStore
  let chooser: CoderChooser
  let call: ContainerCall

  /// The first that has failed chooses the decoder.
  func add(to results: inout [JobResult], of inputs: [DecodeRequest.Input]) throws {
    let failed = results.indices.filter { !results[$0].outcome.faults.isEmpty }
    guard let first = failed.first else { return }
    // Listing the place of every fault takes longer than finding them did.
    guard chooser.coders.contains(where: \.isComplete) else { return try mentionUntried(in: &results[first].outcome) }
    let plain = results[first].outcome.faultPaths(in: inputs[first].document)
    let wrongs = { (paths: Set<JSONPath>) in (paths.count, 0) }
    let best = try chooser.best(of: chooser.ranked().map(\.coder), bettering: plain, by: wrongs) {
      try faults(in: [inputs[first]], whichHad: [plain], with: $0)[0]
    }
    guard let (decoder, left) = best else { return try mentionUntried(in: &results[first].outcome) }
    let had = failed.dropFirst().map { results[$0].outcome.faultPaths(in: inputs[$0].document) }
    let others = try faults(in: failed.dropFirst().map { inputs[$0] }, whichHad: had, with: decoder.expression)
    for (index, remaining) in zip(failed, [left] + others) {
      guard let remaining else { continue }
      advise(decoder, leaving: remaining, in: &results[index].outcome, of: inputs[index].document)
    }
  }

  private func advise(
    _ decoder: FoundCoder, leaving remaining: Set<JSONPath>, in outcome: inout DecodeOutcome, of document: Document
  ) {
    let before = outcome.faultPaths(in: document)
    guard remaining.count < before.count else { return }
    let trial = HintOverride.DecoderTrial(
      spelling: decoder.spelling, location: decoder.location, removed: before.subtracting(remaining).count,
      uncovered: remaining.subtracting(before).count, total: before.count)
    for (index, fault) in outcome.faults.enumerated() where !remaining.contains(fault.path) {
      outcome.faults[index].explanation.overrule(by: .ownDecoder(trial))
    }
  }

  /// With none of the user's settings, since `set decoder` puts those back.
  private func faults(in inputs: [DecodeRequest.Input], whichHad had: [Set<JSONPath>], with decoder: String) throws
    -> [Set<JSONPath>?]
  {
    let results = try store.decode(inputs, with: DecodeRequest(call: call, decoder: decoder))
    return inputs.indices.map { index in
      let (input, result, before) = (inputs[index], results[index], had[index])
      // A hole at the root has kept the decode from looking at anything, and one at a fault from looking at that.
      let holes = result.outcome.missing.map(\.path)
      guard !holes.contains(input.level.path) else { return nil }
      return result.outcome.faultPaths(in: input.document).union(
        before.filter { fault in holes.contains { $0.pattern == fault.pattern } })
    }
  }

  /// An error of the model's own is what a missing `userInfo` gives.
  private func mentionUntried(in outcome: inout DecodeOutcome) throws {
    guard let index = outcome.faults.firstIndex(where: { $0.kind == .thrown || $0.kind == .crash }) else { return }
    if let decoder = try chooser.options().unrunnable, let location = decoder.location {
      return outcome.faults[index].explanation.overrule(by: .incompleteDecoder(spelling: decoder.spelling, location))
    }
    guard chooser.coders.contains(where: { !$0.isComplete }) else { return }
    outcome.faults[index].explanation.note(
      "some of the project's decoders need values from the app, so they were not tried; `decoders` lists them")
  }
}

extension DecodeOutcome {
  func faultPaths(in document: Document) -> Set<JSONPath> { Set(FindingList(faults, in: document).lazy.map(\.path)) }
}
