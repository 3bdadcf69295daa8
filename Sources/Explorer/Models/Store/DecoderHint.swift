import ExplorerCore

/// After a decode has failed with no decoder set, puts the project's decoder that helps most in the hints.
struct DecoderHint {
  let store: ModelStore
  let chooser: DecoderChooser
  let call: ContainerCall
  let input: DecodeRequest.Input

  func add(to outcome: inout DecodeOutcome) throws {
    let before = outcome.faultPaths(in: input.document)
    guard let (decoder, remaining) = try chooser.best(bettering: before, by: { ($0.count, 0) }, attempt: faults(with:))
    else { return mentionUntried(in: &outcome) }
    let effect = Self.effect(from: before, to: remaining)
    for (index, fault) in outcome.faults.enumerated() where !remaining.contains(fault.path) {
      outcome.faults[index].advice.overrule(
        by: .stated("`set decoder \(decoder.expression)`, from \(decoder.location) (tried: it \(effect))"))
    }
  }

  /// With none of the user's settings, since `set decoder` puts those back.
  private func faults(with decoder: String) throws -> Set<JSONPath>? {
    let outcome = try store.decode([input], with: DecodeRequest(call: call, decoder: decoder))[0].outcome
    // A hole at the root has kept the decode from looking at anything.
    return outcome.missing.contains { $0.path == input.level.path } ? nil : outcome.faultPaths(in: input.document)
  }

  private static func effect(from before: Set<JSONPath>, to remaining: Set<JSONPath>) -> String {
    let removed = before.subtracting(remaining).count
    let uncovered = remaining.subtracting(before).count
    let share =
      if removed < before.count {
        "\(removed.grouped) of \(before.count.counting("fault"))"
      } else if removed == 1 {
        "the fault"
      } else {
        "all \(removed.grouped) faults"
      }
    return "removes \(share)" + (uncovered > 0 ? ", and uncovers \(uncovered.grouped)" : "")
  }

  private func mentionUntried(in outcome: inout DecodeOutcome) {
    let isOwnError = outcome.faults.contains { $0.kind == .thrown || $0.kind == .crash }
    guard isOwnError, chooser.decoders.contains(where: { !$0.isComplete }) else { return }
    outcome.faults[0].advice.note(
      "some of the project's decoders need values from the app, so they were not tried; `decoders` lists them")
  }
}

extension DecodeOutcome {
  func faultPaths(in document: Document) -> Set<JSONPath> { Set(FindingList(faults, in: document).lazy.map(\.path)) }
}
