import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels

/// The proof's judge of values, and its diff, with no compiler.
@Suite struct ValueComparisonTests {
  private func change(_ before: String, _ after: String, isPartial: Bool = false) throws -> String? {
    var comparison = try #require(ValueComparison(before: before, after: after))
    comparison.isPartial = isPartial
    return comparison.firstChange()?.description
  }

  @Test(arguments: [("7", #""7""#), ("7", "7.0"), ("7", "[7]"), (#"{"a": 1}"#, #"{"b": 2, "a": 1}"#)])
  func anotherTypeIsTheSameValue(before: String, after: String) throws {
    #expect(try change(before, after) == nil)
  }

  @Test(arguments: [
    ("7", "8", "$ was 7, and becomes 8"), (#""007""#, "7", #"$ was "007", and becomes 7"#),
    (#"{"a": 1}"#, #"{"a": null}"#, "$.a was 1, and becomes null"),
    (#"{"a": 1}"#, "{}", "$.a was 1, and becomes nothing"),
    ("[1, 2]", "[2, 1]", "$[0] was 1, and becomes 2"),
  ])
  func anotherValueIsReported(before: String, after: String, report: String) throws {
    #expect(try change(before, after) == report)
  }

  @Test func elementsMayBeGainedOnlyWhereSomeWereDropped() throws {
    #expect(try change("[1, 3]", "[1, 2, 3]", isPartial: true) == nil)
    #expect(try change("[1, 3]", "[1, 2, 3]") != nil)
    #expect(try change("[1, 3]", "[1, 2, 4]", isPartial: true) != nil)
  }

  @Test func aValueThatDiffersFromRunToRunIsPassedOver() throws {
    var comparison = try #require(ValueComparison(before: #"[{"id": "a", "n": 1}]"#, after: #"[{"id": "b", "n": 2}]"#))
    comparison.ignoredPatterns = [PathPattern(steps: [nil, .key("id")])]
    #expect(comparison.firstChange()?.path.pointer == "/0/n")
  }

  @Test func onlyTheLinesThatAreNewCountAsInserted() {
    #expect(Set(LineDifference(from: "a\nb\nc\n", to: "a\nx\nc\ny\n").insertedLines) == [1, 3])
  }
}
