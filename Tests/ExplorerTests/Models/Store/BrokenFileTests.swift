import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct BrokenFileTests {
  private func model(_ name: String, errors: Int) -> String {
    let lines = String(repeating: "    _ = (1 +)\n", count: errors)
    return
      "struct \(name): Decodable {\n  let n: Int\n  init(from decoder: Decoder) throws {\n\(lines)    n = 1\n  }\n}\n"
  }

  /// An error shows only its first eight places, which are all in one file here.
  @Test func matchSurvivesEveryFileWithASyntaxError() throws {
    let scratch = try Scratch([
      "A.swift": model("A", errors: 9), "B.swift": model("B", errors: 9),
      "Good.swift": "struct Good: Decodable { let n: Int }\n", "new.json": #"{"n": 1}"#,
    ])
    let run = try scratch.sh("json-explorer new.json -m . -c match")
    #expect(run.code == 0, "\(run.err)")
    #expect(run.out.contains("Good"))
    #expect(run.out.ranges(of: "no verdict").count == 2)
  }

  @Test(arguments: [
    ("#!/usr/bin/swift", 0), ("print(1)", 0), ("if true {}", 0), ("{ }()", 0), ("}", 0), ("let x = (1 +)", 2),
  ])
  func whatIsOutsideEveryDeclarationIsNoSyntaxError(line: String, code: Int32) throws {
    let scratch = try Scratch(["A.swift": line + "\nstruct A: Decodable { let n: Int }\n"])
    let run = try scratch.sh("json-explorer -c 'models A.swift'")
    #expect(run.code == code, "\(run.err)")
  }
}
