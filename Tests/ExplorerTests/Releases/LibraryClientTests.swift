import ExplorerCore
import Foundation
import Testing

/// A client of the library as it was released at 5236e0b. It uses all of that API, and no `@testable`.
@Suite struct LibraryClientTests {
  struct Row: Decodable, Equatable, Sendable {
    let id: Int
  }

  @Test func faultsHaveEveryField() throws {
    let data = Data(#"[{"id": "1"}, {"id": null}]"#.utf8)
    let diagnosis: Diagnosis<[Row]> = JSONDecoder().diagnose([Row].self, from: data, name: "rows.json")
    let fault: Problem = try #require(diagnosis.faults.first)
    let fields: [String?] = [fault.kind, fault.code, fault.path, fault.pointer]
    #expect(fields == ["typeMismatch", "quoted-number", "$[0].id", "/0/id"])
    #expect(fault.line == 1 && fault.column == 9)
    #expect(!fault.hint.isEmpty && fault.description == "1:9: $[0].id: \(fault.message) [quoted-number]")
    #expect(diagnosis.value == nil && Set(diagnosis.faults).count == 2)
    #expect("\(diagnosis)".hasPrefix("rows.json:1:9: error: "))
    #expect(JSONDecoder().diagnose([Row].self, from: data, findsEveryFault: false).faults == [fault])
  }

  @Test func aSuccessHasItsValueWarningsAndUnreadKeys() async {
    let diagnosis = await Task {
      JSONDecoder().diagnose(Row.self, from: Data(#"{"id": 1, "id": 2, "x": 0}"#.utf8))
    }.value
    #expect(diagnosis.value == Row(id: 1) && diagnosis.faults.isEmpty)
    #expect(diagnosis.warnings.map(\.code) == ["duplicate-key"] && diagnosis.warnings.map(\.kind) == [nil])
    #expect(diagnosis.unread == ["$.x"])
  }
}
