import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct FindingTests {
  @Test func excerptsStayShortAndAlignedOnLongLinesWithWideText() throws {
    let padding = String(repeating: "\"音楽😀\",", count: 5000)
    let lines = Shell(json: "[\(padding)12345,\(padding)\"\"]")("decode [String]").text.lines
    #expect(lines[0].hasPrefix("pasted:1:30002: error"))
    #expect(lines[1].displayWidth <= 100)
    #expect(
      try lines[1][..<#require(lines[1].range(of: "12345")).lowerBound].displayWidth
        == lines[2].prefix { $0 != "^" }.count)
  }

  @Test func repeatsOfOneCauseAreOneGroupInOrderOfAppearance() {
    let json = #"[{"id": "1", "name": "a"}, {"id": 2, "name": null}, {"id": "3", "name": "c"}]"#
    let groups = FindingGroup.groups(of: Shell(json: json)("decode [Song]").outcome.faults)
    #expect(groups.map(\.first.pattern.description) == ["$[*].id", "$[*].name"])
    #expect(groups.map(\.count) == [2, 1])
    #expect(groups.map(\.number) == [1, 2])
  }
}
