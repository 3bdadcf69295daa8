import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// What got in the way of people who had set nothing up.
@Suite struct SetUpInputTests {
  @Test(arguments: [
    ("cd #/defs/b", "$.defs.b"), ("cd #/defs/a%20b~1c  # why", #"$.defs["a b/c"]"#), ("cd #defs", "$"),
    ("cd /defs # /b", "$.defs"),
  ])
  func aPastedReferenceIsAPath(command: String, expected: String) {
    let shell = Shell(json: #"{"a": {"x": 1}, "defs": {"b": {"x": 1}, "a b/c": {}}}"#)
    #expect(shell("cd a", command).status == .ok)
    #expect(shell("pwd").text == expected)
  }

  @Test func eachPartOfAHintSaysWhereItGoes() throws {
    let scratch = try Scratch([
      "Album.swift": """
      public struct Album: Decodable {
        public let covers: [String]
        public init(covers: [String]) { self.covers = covers }
      }
      """
    ])
    let report = Shell(json: #"{"covers": null}"#, in: scratch)("models Album.swift", "decode Album")
    #expect(
      report.outcome.faults.first?.advice.swift == """
        // In Album:
        public let covers: [String]?

        // In place of the initializer's parameter, on line 3:
        covers: [String]?
        """)
  }
}
