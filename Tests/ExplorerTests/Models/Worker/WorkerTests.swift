import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct WorkerTests {
  @Test func theShellOutlivesTheModel() throws {
    let source = """
      struct Trapping: Decodable { init(from d: Decoder) throws { print("noise"); if try Int(from: d) == 2 { fatalError("two") } } }
      struct Deep: Decodable { init(from d: Decoder) throws { _ = try d.singleValueContainer().decode(Deep.self) } }
      struct Spinning: Decodable { init(from d: Decoder) { while true {} } }
      struct Greedy: Decodable { var all: [[UInt8]] = []; init(from d: Decoder) { while true { all.append(Array(repeating: 1, count: 1 << 24)) } } }
      struct Link: Decodable {
        enum Key: CodingKey { case url, size }
        init(from d: Decoder) throws {
          let c = try d.container(keyedBy: Key.self)
          precondition(try! Regex("ftp:.*").wholeMatch(in: "ftp:") != nil)
          let url = try c.decode(String.self, forKey: .url)
          precondition(url.hasPrefix("ftp:"))
          _ = try c.decode(Int.self, forKey: .size)
        }
      }
      """
    let scratch = try Scratch(["M.swift": source])
    var host = HostProgram(
      environment: testEnvironment.merging(["JSON_EXPLORER_MODEL_SECONDS": "3", "JSON_EXPLORER_MODEL_MEGABYTES": "300"])
      { $1 })
    host.executablePath = executablePath
    let shell = Shell(host: host)
    let trapped = shell("[1, 2]", "models \(scratch.path)/M.swift", "decode [Trapping]")
    let fault = try #require(trapped.outcome.faults.first, "\(trapped.text)")
    #expect(
      fault.kind == .crash && fault.path.pointer == "/1" && fault.explanation.message.hasSuffix("two")
        && fault.model?.line == 1)
    for (type, kind) in [("Deep", FaultKind.crash), ("Spinning", .hang), ("Greedy", .crash)] {
      #expect(shell("decode \(type)").outcome.faults.map(\.kind) == [kind])
    }
    #expect(shell("decode Trapping [0]").asides.printed == "noise\n")
    // The trap on a stand-in is not the document's, and the one after the first fault is.
    #expect(shell(#"{"size": 1}"#, "decode Link").codes == ["missing-key"])
    #expect(shell(#"["x", 2, 3]"#, "decode [Trapping]").outcome.faults.map(\.kind) == [.typeMismatch, .crash])
  }

  @Test func twoShellsShareACacheAndSurviveAKilledWorkerOrAMissingHome() throws {
    let scratch = try Scratch([
      "M.swift":
        "struct A: Decodable {}\nstruct Killed: Decodable { init(from d: Decoder) { raise(SIGKILL) } }\n// \(UUID())"
    ])
    let run = "json-explorer -m M.swift --keep-going -c '{}' -c 'decode Killed' -c 'decode A'"
    #expect(try scratch.sh("\(run) & \(run); wait").out == "A()\nA()\n")
    #expect(try scratch.sh("unset HOME XDG_CACHE_HOME; TMPDIR=$PWD \(run); ls").out == "A()\nM.swift\n")
  }

  @Test func theMemoryLimitDoesNotGrowWithEachDocument() throws {
    let greedy =
      "struct Greedy: Decodable { init(from d: Decoder) { var all: [[UInt8]] = []; while true { all.append(Array(repeating: 1, count: 1 << 24)) } } }"
    let scratch = try Scratch([
      "M.swift": greedy + "\nstruct Idle: Decodable { init(from d: Decoder) {} }",
      "a.json": "\"\(String(repeating: "a", count: 999_998))\"",
    ])
    let rounds = String(repeating: "-c 'load a.json' -c 'decode Idle' ", count: 4)
    let run = try scratch.sh("JSON_EXPLORER_MODEL_MEGABYTES=200 json-explorer -m M.swift \(rounds) -c 'decode Greedy'")
    #expect(run.err.contains("grew past 230.0 MB"), "\(run.err.suffix(600))")
  }
}
