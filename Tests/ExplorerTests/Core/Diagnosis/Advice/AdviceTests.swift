import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct AdviceTests {
  @Test func aUnionGivesTheClosestReasonFirst() throws {
    let notes = try #require(
      Shell(json: #"{"id": 1, "name": "a"}"#)("decode Int | User").outcome.faults.first?.advice.notes)
    #expect(notes.map { $0.prefix(7) } == ["as User", "as Int:"])
  }

  @Test func dateAdviceTakesTheFormatThatFitsEveryRow() {
    let hint = Shell(json: #"["01/02/2020", "25/02/2020"]"#)("decode [Date]").outcome.faults.first?.advice.hint
    #expect(hint == #"`set dates "dd/MM/yyyy"` (tried: it removes 2 of 2 faults)"#)
  }

  @Test(arguments: [
    (#"{"id": 1, "message": "hi", "status": "sent"}"#, "Song", ["missing-key"]),
    (#"{"data": {"name": "a", "age": 1}}"#, "Employee", ["envelope"]),
    (#"{"name": "a", "timestamp": 1717243200000}"#, "Event", ["implausible-date"]),
    (#"{"id": 1, "name": "a", "line2": 1}"#, "Song", []),
    ("[0.1, 19.99, 3.14159265358979, 6.02e23]", "[Float]", []),
    ("[0.30000000000000004, 0.10000000000000000555]", "[Double]", []),
    ("[9007199254740993]", "[Double]", ["lost-precision"]),
    (#"{"a": {"id": 1, "name": "a"}}"#, "[Song]", ["object-for-array"]),
  ])
  func causesAreNamedAndHarmlessThingsAreNot(json: String, type: String, codes: [String]) {
    #expect(Shell(json: json)("decode \(type)").codes == codes)
  }
}
