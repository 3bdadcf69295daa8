import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct JobTests {
  let store = ModelStore(host: HostProgram(), activity: Activity())

  @Test func manyDocumentsAreDecodedWithNoShell() throws {
    let documents = try [#"[1, 2]"#, #"[1, "2"]"#].map { try #require(Document(json: $0)) }
    let call = ContainerCall(operation: .decode, type: try TypeParser.parse("[Int]"))
    let request = DecodeRequest(call: call, detail: Job.Detail(swift: .none, wantsJSON: true))
    let results = try store.decode(documents.map { DecodeRequest.Input(document: $0) }, with: request)
    #expect(results.map(\.outcome.value?.json) == ["[1,2]", nil])
    #expect(results.map { $0.outcome.faults.map(\.path.pointer) } == [[], ["/1"]])
  }

  @Test func aJobAndItsResultSurviveTheWayToTheWorker() throws {
    let document = try #require(Document(json: #"{"0": [7, null]}"#))
    let call = ContainerCall(operation: .decode, type: try TypeParser.parse("Int"))
    let level = Level(path: JSONPath(steps: [.key("0")]), container: .unkeyed, cursor: 1)
    let job = Job(task: .call(call, isLossy: false, detail: Job.Detail(swift: .whole)), level: level)
    let result = try store.run(JSONDecoder().decode(Job.self, from: JSONEncoder().encode(job)), on: document)
    let sent = try JSONDecoder().decode(JobResult.self, from: JSONEncoder().encode(result))
    #expect(sent.outcome == result.outcome && sent.outcome.faults.map(\.path.steps) == [[.key("0"), .index(1)]])
  }

  @Test func aComparisonIgnoresTheOrderOfKeysAndTheSpellingOfNumbers() throws {
    let before = try #require(Document(json: #"{"a": 1.0, "b": null, "c": 2, "d": 1}"#))
    let after = try #require(Document(json: #"{"e": 1, "c": 3, "a": 1}"#))
    var comparison = Comparison(before: before, after: after)
    comparison.compare(before.root, after.root)
    #expect(
      Set(comparison.changes.map { "\($0.path) \($0.kind.rawValue)" }) == [
        "$.b null-omitted", "$.c changed", "$.d dropped", "$.e added",
      ])
  }
}
