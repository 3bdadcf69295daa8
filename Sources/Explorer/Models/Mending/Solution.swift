import ExplorerCore

/// Where the rounds of one `Mender` have ended, with what the compiler says of the rest of the project.
struct Solution {
  let first: Trial
  let progress: Mender.Progress
  let leftovers: Leftovers
  let fixtures: FixtureProof
  let decoder: DecoderStanding
  let hasRefusedEdit: Bool
  let uses: UseCheck
  /// The documents that a test may expect to fail, and that decode now.
  let accepted: [String]

  private var last: Trial { progress.trial }
  private var faultCount: Int { last.outcomes.flatMap(\.faults).total }

  private var zones: AssumedZones { AssumedZones(first: first, edits: progress.edits) }

  private var encoding: EncodingChanges {
    EncodingChanges(
      by: progress.applied.map(\.proposal), before: first, after: last, fixtures: fixtures.held.map(\.sample))
  }

  private func unrunFixtures() throws -> [String] { try fixtures.unrunNames(after: progress.applied.map(\.proposal)) }

  func isBetter(than other: Solution) -> Bool {
    faultCount <= other.faultCount
      && (uses.broken.count, uses.unchecked.count) < (other.uses.broken.count, other.uses.unchecked.count)
  }

  func doubts() throws -> [Mending.Doubt] { try doubts(assuming: assumptions()) }

  private func doubts(assuming assumed: [Assumption]) throws -> [Mending.Doubt] {
    let tests = try encoding.affectedTests()
    let reply = try progress.applied.isEmpty ? nil : fixtures.rivals.takenErrorReply(in: last)
    let failing = try progress.applied.isEmpty ? [] : fixtures.failingOtherwise(in: last)
    let changesSettings = last.draft.settings != first.draft.settings
    let editsDecoder = progress.applied.contains(where: \.editsDecoder)
    let libraries = try changesSettings || editsDecoder ? decoder.libraryPlaces() : []
    let coders = decoder.places + libraries
    let shown: [(Mending.Doubt, Bool)] = [
      (.faults, faultCount > 0), (.missingCode, last.outcomes.contains { !$0.missing.isEmpty }),
      (.unrunFixtures, try !unrunFixtures().isEmpty),
      (.brokenUses, !uses.broken.isEmpty), (.uncheckedUses, !uses.unchecked.isEmpty),
      (.expectedFailures, !accepted.isEmpty), (.decoder, assumed.contains { [.coder, .appState].contains($0.kind) }),
      (.settings, changesSettings && (decoder.isOfApp || !libraries.isEmpty)),
      (.severalCoders(coders), editsDecoder && (coders.count > 1 || !libraries.isEmpty)),
      (.encodingTests(tests), !tests.isEmpty), (.errorReply(reply ?? ""), reply != nil),
      (.otherErrors(failing), !failing.isEmpty), (.json5, needsNewerSystem),
    ]
    let dayOrder = GuessedDayOrder(applied: progress.applied, first: first)
    return try shown.filter(\.1).map(\.0) + [zones.doubt(), dayOrder.doubt()].compactMap { $0 }
  }

  private var needsNewerSystem: Bool {
    progress.edits.contains { edit in
      edit.remedy.allowsJSON5
        && edit.location.map { first.store.directory.project.mayBeForOlderSystems(fileNamed: $0.file) } == true
    }
  }

  private func assumptions() throws -> [Assumption] {
    let own = try decoder.assumption ?? decoder.assumptionAgainstPlain() ?? decoder.assumptionAgainstRivals(to: last)
    return try ((own.map { [$0] } ?? []) + last.assumptions()).withoutRepeats
  }

  func mending() throws -> Mending {
    let assumed = try assumptions()
    return Mending(
      patch: try Patch(texts: last.draft.finishedTexts, in: last.draft.original), edits: progress.edits,
      settings: commands,
      outcomes: leftovers.explainingOutcomes(of: last),
      cautions: try Review(of: progress.applied, before: first, after: last, encoding: encoding).cautions()
        + uses.cautions,
      uses: uses.broken, uncheckedUses: uses.unchecked, fixtures: fixtures.heldNames,
      unrunFixtures: try unrunFixtures(), acceptedFixtures: accepted, assumed: assumed,
      doubts: try doubts(assuming: assumed), last: last)
  }

  private var commands: [String] {
    let draft = last.draft
    guard let decoder = draft.decoder, decoder != first.store.decoderExpression else {
      return draft.settings.commands.filter { !first.request.settings.commands.contains($0) }
    }
    return ["set decoder " + decoder] + draft.settings.commands
  }
}
