import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Engine {
  /// Works out a patch, with a regression test if there is a place for one.
  package func fix(_ asked: MendRequest, addingTestAt place: TestPlace?) throws -> Mending {
    var request = asked
    // A template needs no compiler.
    if !models.sources.batches.isEmpty { try PairingMemory(of: models, settings: settings).recallSlices() }
    var found: [[String]?: OlderSamples] = [:]
    request.findFixtures = { types in
      let names = types?.map(\.location.description)
      let samples =
        try found[names]
        ?? olderSamples { document in
          let isSample = asked.samples.contains {
            $0.document.source.buffer.bytes.elementsEqual(document.source.buffer.bytes)
          }
          return !isSample && types.map(TypeSuggester(models.directory, in: document).mayHold) != false
        }
      found[names] = samples
      return samples
    }
    var mending = try request.mending(in: models)
    if let place, !mending.edits.isEmpty { try addTest(to: &mending, of: request, at: place) }
    return mending
  }

  /// The test's own decode is tried on the old models and on the new, at each step that makes its sample smaller.
  private func addTest(to mending: inout Mending, of request: MendRequest, at place: TestPlace) throws {
    let before = FixtureJudge(mending.decoding, in: models)
    let after = FixtureJudge(mending.decoding, in: mending.patchedModels)
    let samples = request.samples.sorted { $0.document.source.buffer.count < $1.document.source.buffer.count }
    for sample in samples {
      let whole = try Fixture(
        of: sample.nodes, asArray: sample.selection != nil, in: sample.document, activity: activity)
      guard try after.result(of: whole).outcome.decodes, try !before.result(of: whole).outcome.faults.isEmpty else {
        continue
      }
      let smallest = try FixtureShrinker(for: before, on: whole, mendedIn: after).smallest()
      let redacted = try WholeRedaction(of: smallest, judgedBy: [before, after], activity: activity)
      let type = sample.selection == nil ? request.type : .array(request.type)
      guard let text = try testSample(of: redacted.fixture, failing: before, passing: after) else {
        mending.test = .leftOut(because: "the fault does not show in an XML property list")
        return
      }
      return try mending.addTest(decoding: text, as: type, keeping: redacted.kept, at: place, in: models)
    }
    guard !mending.edits.contains(where: \.isOfDecoder) || !mending.outcomes.contains(where: \.decodes) else {
      mending.test = .leftOut(
        because: "the cure is in a decoder that a test cannot name before the patch, so the test would pass without it")
      return
    }
    mending.test = .leftOut(because: "no sample fails before the patch and decodes after it")
  }

  /// A property list goes into the test as XML, which is read a little otherwise than the other formats.
  private func testSample(of fixture: Fixture, failing before: FixtureJudge, passing after: FixtureJudge) throws
    -> TestSample?
  {
    guard fixture.document.isPropertyList else { return TestSample(fixture.text, isPropertyList: false) }
    guard let xml = fixture.document.propertyListText(of: fixture.root) else { return nil }
    let read = try Fixture(LoadedDocument(ByteBuffer(xml), name: "", activity: activity).document, like: fixture)
    let shows = try after.result(of: read).outcome.decodes && !before.result(of: read).outcome.faults.isEmpty
    return shows ? TestSample(xml, isPropertyList: true) : nil
  }
}
