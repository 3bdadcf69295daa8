import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// `Proof` by itself.
@Suite struct RoundProofTests {
  /// A strategy for a standard type is an edit that needs no compiler.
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

  @Test(arguments: [("(READ ?? 0) * 3", true), ("READ ?? 0 * 3", false)])
  func aDeclaredFormThatNoSampleHasKeepsItsValue(patched: String, holds: Bool) throws {
    let model = { (value: String) in
      """
      struct Box: Decodable {
        let feet: Int
        enum CodingKeys: CodingKey { case yards }
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          feet = try \(value)
        }
      }
      """
    }
    let scratch = try Scratch(["Box.swift": model("container.decode(Int.self, forKey: .yards) * 3")])
    let shell = Shell(json: "{}", in: scratch)
    shell("models \(scratch.path)/Box.swift")
    let document = try #require(Document(json: #"{"yards": null}"#))
    var request = MendRequest(
      type: TypeExpression(name: "Box"), samples: [DecodeRequest.Input(document: document)],
      settings: DecodingSettings())
    request.keepsTypes = true
    var draft = Draft(original: shell.models.sources, settings: request.settings)
    let before = try Trial(draft, in: shell.models, for: request)
    let proposals = try before.proposals(forSamples: [0], with: request.ladder[0])
    let file = try #require(proposals.first?.target?.file)
    draft.texts[file] = model(patched.replacing("READ", with: "container.decodeIfPresent(Int.self, forKey: .yards)"))
    let proof = Proof(
      of: proposals, before: before, after: try before.trying(draft, with: []), baseline: Baseline(before),
      pointed: before.outcomes.map(\.findings))
    let reasons = try proof.objections().map { String($0.reason.prefix { $0 != ":" }) }
    #expect(reasons == (holds ? [] : ["it changes a document that Box reads now"]))
  }
}
