import Testing

@testable import ExplorerCore
@testable import ExplorerModels

/// `Proof` by itself. A strategy for a standard type is an edit that needs no compiler.
@Suite struct RoundProofTests {
  private func objections(readingDatesAs dates: [DateFormat]) throws -> [String] {
    let store = ModelStore(host: HostProgram(environment: [:]), activity: Activity())
    let document = try #require(Document(json: #"[1000, "2020-01-01T00:00:00Z"]"#))
    let request = MendRequest(
      type: .array(TypeExpression(name: "Date")), samples: [DecodeRequest.Input(document: document)],
      settings: DecodingSettings())
    var draft = Draft(original: store.sources, settings: request.settings)
    let before = try Trial(draft, in: store, for: request)
    let proposals = try before.proposals(forSamples: [0], with: Liberties())
    try #require(proposals.count == 1)
    draft.settings.dates = dates
    let proof = Proof(
      of: proposals, before: before, after: try before.trying(draft, with: []), baseline: Baseline(before),
      pointed: before.outcomes.map(\.findings))
    return try proof.objections().map(\.reason)
  }

  @Test func anEditThatOnlyRemovesItsFaultHolds() throws {
    #expect(try objections(readingDatesAs: [.deferred, .iso8601]) == [])
  }

  @Test(arguments: [
    ([DateFormat.deferred], "it does not remove this"), ([.iso8601], "it changes a value that was right"),
    ([.seconds, .iso8601], "it changes a value that was right"),
  ]) func anyOtherIsRefusedWithItsReason(dates: [DateFormat], reason: String) throws {
    let reasons = try objections(readingDatesAs: dates)
    #expect(reasons.map { String($0.prefix { $0 != ":" }) } == [reason])
  }
}
