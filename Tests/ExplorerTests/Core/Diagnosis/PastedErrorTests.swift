import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct PastedErrorTests {
  @Test(arguments: [
    (#"[{"user_list": {"a.b": [{"id": "1", "name": "a"}]}}]"#, #"$[0].user_list["a.b"][0].id"#, "quoted-number"),
    (#"[{"user_list": {"k": [{"id": 1}]}}]"#, "$[0].user_list.k[0].name", "missing-key"),
    (#"[{"user_list": {"k": [{"id": 1.5, "name": "a"}]}}]"#, "$[0].user_list.k[0].id", "fraction-in-integer"),
    (
      #"[{"user_list": {"k": [{"id": 1, "name": "a", "genre": "jazz"}]}}]"#, "$[0].user_list.k[0].genre",
      "unknown-enum-value"
    ),
    (#"[{"user_list": null}]"#, "$[0].user_list", "null-value"),
  ])
  func whyReadsTheErrorsThatFoundationPrints(json: String, path: String, code: String) throws {
    struct Row: Decodable { let userList: [String: [Song]] }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let error = try #require(throws: DecodingError.self) { try decoder.decode([Row].self, from: Data(json.utf8)) }
    let fault = Shell(json: json)("why \(error)").outcome.faults.first
    #expect([fault?.path.description, fault?.code.rawValue] == [path, code], "\(error)")
  }

  @Test func whyReadsTheOldForm() {
    let text =
      #"typeMismatch(Swift.Int, Swift.DecodingError.Context(codingPath: [CodingKeys(stringValue: "userIds", intValue: nil), _JSONKey(stringValue: "Index 1", intValue: 1)], debugDescription: "x", underlyingError: nil))"#
    #expect(Shell(json: #"{"user_ids": [1, "2"]}"#)("why " + text).faultPointers == ["/user_ids/1"])
  }
}
