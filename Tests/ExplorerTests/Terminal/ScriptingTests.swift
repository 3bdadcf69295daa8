import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ScriptingTests {
  @Test func aMistypedCommandThatNamesAnErrorCaseIsNotTakenForAPastedError() throws {
    #expect(try Scratch().sh("json-explorer -c '{}' -c 'expct typeMismatch a'").err.contains("did you mean `expect`?"))
  }

  @Test(arguments: [
    ("printf '\\357\\273\\277load a\\\\ b.json # c\\r\\nshow [0]' | json-explorer", "1\n", 0),
    ("json-explorer - -c 'show [1]' < 'a b.json'", "\"x\"\n", 0),
    ("printf 'load \"a b.json\"\\ndecode [Int]\\npwd\\n' | json-explorer", "", 1),
    ("json-explorer 'a b.json' --keep-going -c bad -c 'cd x' -c pwd", "$\n", 2),
    ("json-explorer 'a b.json' --echo -c 'try? cd x' -c pwd", "$> try? cd x\n$> pwd\n$\n", 0),
    ("echo pwd | json-explorer 'a b.json' -c 'cd [0]' -i", "$[0]\n", 0),
    ("mkfifo p; cat 'a b.json' > p & json-explorer p -c 'show [0]'", "1\n", 0),
    ("json-explorer -c 'load ~/a\\ b.json' -c pwd", "$\n", 0),
    ("json-explorer --jsno", "", 2), ("json-explorer . -c ls", "", 2),
    ("echo 'source x' > x; json-explorer -f x", "", 2),
    ("dd if=/dev/null of=big bs=1 seek=3000000000 2>/dev/null; json-explorer big -c ls", "", 2),
  ])
  func scriptsGiveTheirOutputAndExitCode(line: String, output: String, code: Int32) throws {
    let result = try Scratch(["a b.json": #"[1, "x"]"#]).sh(line)
    #expect(result.out == output && result.code == code, "\(result)")
  }

  @Test func aFailureIsNamedWithItsLine() throws {
    #expect(
      try Scratch(["s": "sample user\n\n# c\ncd nope"]).sh("json-explorer -f s").err.hasSuffix(
        "s:4: `cd nope` failed\n"))
  }

  @Test func aClosedPipeEndsQuietly() throws {
    let result = try Scratch(["a": "[" + String(repeating: "1,", count: 200_000) + "1]"]).sh(
      "json-explorer a -c show | head -1")
    #expect(result.out == "[\n" && result.err.isEmpty)
  }

  @Test func jsonReportsHaveTheDocumentedFields() throws {
    let output = try Scratch().sh(#"json-explorer --json -c '[{"id": "2", "name": "a"}]' -c 'decode [Song]'"#).out
      .trimmed.lines
    let shell = Shell(json: output[1])
    let fields = [
      ("ok", "false"), ("command", #""decode [Song]""#),
      ("foundation", #"{"kind":"typeMismatch","codingPath":[0,"id"]}"#),
    ]
    let faultFields = [
      ("kind", #""typeMismatch""#), ("code", #""quoted-number""#), ("pointer", #""/0/id""#), ("path", #""$[0].id""#),
      ("line", "1"), ("column", "9"),
    ]
    for (path, value) in fields + faultFields.map({ ("faults[0]." + $0, $1) }) {
      #expect(shell("show " + path).json == value)
    }
  }

  @Test func aWriteThatFailsLeavesTheOldFile() throws {
    let scratch = try Scratch(["s": "mine", "long": "[" + String(repeating: "1,", count: 5000) + "1]\nsave s --force"])
    let result = try scratch.sh("ulimit -f 2; json-explorer -f long")
    #expect(result.code == 2 && result.err.contains("cannot write"))
    #expect(
      try contents(of: scratch.path + "/s") == "mine"
        && !Files.entries(in: scratch.path).contains { $0.hasSuffix(".tmp") })
  }

  @Test func anotherPackageCanUseTheLibrary() throws {
    // Swift Build leaves the modules beside the program, and the native build system in a folder of their own.
    let products = Files.folder(of: executablePath)
    let modules = Files.isFolder(products + "/Modules") ? products + "/Modules" : products
    let source =
      "import Foundation\nimport ExplorerCore\nlet found: [Problem] = JSONDecoder().diagnose([Int].self, from: Data()).faults\nprint(found.map { ($0.code, $0.pointer, $0.line, $0.hint) })"
    let result = try Scratch(["main.swift": source]).sh("swiftc -typecheck -I '\(modules)' main.swift")
    #expect(result.code == 0, "\(result.err)")
  }
}
