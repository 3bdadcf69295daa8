import ExplorerCore
import ExplorerModels

/// One decode, by one version of the models, that each change to a fixture is tried with.
struct FixtureJudge {
  let models: ModelStore
  private(set) var request: DecodeRequest

  init(_ request: DecodeRequest, in models: ModelStore) {
    self.models = models
    self.request = request
    self.request.triesDecoders = false
  }

  func result(of fixture: Fixture, detail: Job.Detail = Job.Detail(swift: .none)) throws -> JobResult {
    let document = fixture.document
    let input =
      fixture.isArrayOfMatches
      ? DecodeRequest.Input(document: document, selection: Array(document.children(of: fixture.root)))
      : DecodeRequest.Input(document: document, level: Level(path: document.path(to: fixture.root)))
    var request = request
    request.detail = detail
    return try models.decode([input], with: request)[0]
  }
}
