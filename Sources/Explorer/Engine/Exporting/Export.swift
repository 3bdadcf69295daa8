import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct ExportRequest {
  let values: DecodeRequest.Input
  /// How many elements of each array stay.
  package var elementLimit: Int?
  /// The type whose faults decide what stays.
  package var minimalFor: TypeExpression?
  package var redacts: Bool = false
  package var redactsAll: Bool = false
  /// The type that must decode it as before, when all is redacted.
  package var decodedAs: TypeExpression?
  /// A decode that the values have passed, and that the fixture should pass too.
  package var passedDecode: DecodeRequest?

  package init(of values: DecodeRequest.Input) {
    self.values = values
  }
}

package struct ExportResult {
  package var fixture: Fixture
  /// How many sorts of fault a minimal fixture has.
  package var faultCount: Int?
  /// Whether cutting its arrays has changed how it decodes.
  package var decodesOtherwise: Bool = false
  package var replaced: [Redactor.Replacement] = []
  /// What should have been replaced, and would then have decoded otherwise.
  package var unreplaced: [Redactor.Replacement] = []
  package var wholeRedaction: WholeRedaction?
}

extension Engine {
  package func export(_ request: ExportRequest) throws -> ExportResult {
    let values = request.values
    var result = ExportResult(
      fixture: try Fixture(of: values.nodes, asArray: values.selection != nil, in: values.document, activity: activity))
    var shrinker: FixtureShrinker?
    if let type = request.minimalFor {
      let minimal = try FixtureShrinker(for: FixtureJudge(self.request(toDecode: type), in: models), on: result.fixture)
      result.fixture = try minimal.smallest()
      result.faultCount = minimal.faultCount
      shrinker = minimal
    } else if let limit = request.elementLimit {
      var changes = JSONPrinter.Changes()
      changes.elementLimit = limit
      result.fixture = try result.fixture.applying(changes)
    }
    if shrinker == nil, request.elementLimit != nil || request.redacts, let decode = request.passedDecode {
      let keeping = FixtureShrinker(keeping: FixtureJudge(decode, in: models), on: result.fixture)
      result.decodesOtherwise = try !keeping.isAsExpected
      if !result.decodesOtherwise { shrinker = keeping }
    }
    if request.redactsAll {
      let judges = (request.decodedAs ?? request.minimalFor).map {
        [FixtureJudge(self.request(toDecode: $0), in: models)]
      }
      let redaction = try WholeRedaction(of: result.fixture, judgedBy: judges ?? [], activity: activity)
      result.fixture = redaction.fixture
      result.wholeRedaction = redaction
    }
    guard request.redacts, !request.redactsAll else { return result }
    let wanted = try Redactor.replacements(in: result.fixture, activity: activity)
    result.replaced = try shrinker?.harmless(of: wanted, in: result.fixture) ?? wanted
    if result.replaced.count < wanted.count {
      let done = Set(result.replaced.map(\.node))
      result.unreplaced = wanted.filter { !done.contains($0.node) }
    }
    result.fixture = try result.fixture.finished(with: JSONPrinter.Changes(result.replaced))
    return result
  }
}
