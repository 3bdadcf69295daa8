import Foundation
import Testing

@testable import ExplorerCore

@Suite struct PathPatternTests {
  private let pattern = JSONPath(steps: [.key("rows"), .index(1), .key("a.b")]).pattern

  @Test func itIsSpelledAsAQuery() { #expect(pattern.description == #"$.rows[*]["a.b"]"#) }

  @Test func itLeadsToEveryValueThatIsThere() throws {
    let document = try #require(Document(json: #"{"rows": [{"a.b": 1}, {}, 7, {"a.b": 2, "a": {"b": 3}}]}"#))
    #expect(document.nodes(at: pattern).map { document.preview($0) } == ["1", "2"])
    #expect(document.nodes(at: pattern.rows).count == 4)
  }

  @Test func aLongerKeyIsNotWithinAShorterOne() {
    #expect(pattern.isWithin(PathPattern(steps: [.key("rows")])))
    #expect(!pattern.isWithin(PathPattern(steps: [.key("row")])))
  }
}
