import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct EditingTests {
  private func text(of json: String, after command: String) throws -> String {
    let shell = Shell(json: json)
    let report = shell(command)
    #expect(report.status == .ok, "\(report.text)")
    let buffer = try shell.current.document.source.buffer
    return buffer.text(0..<buffer.count)
  }

  @Test(arguments: [
    (#"{"a": 1.0, "b": 2}"#, "put b null", #"{"a": 1.0, "b": null}"#),
    (#"{"a": 1}"#, ##"put b {"c": "# x"}  # why"##, ##"{"a": 1,"b": {"c": "# x"}}"##),
    ("{\n  \"a\": 1\n}", #"put "b c" -2"#, "{\n  \"a\": 1,\n  \"b c\": -2\n}"),
    (#"[{"a": 1}, {}, 3]"#, "put [*].a 5", #"[{"a": 5}, {"a": 5}, 3]"#),
    ("[1, 2]", "put [2] 3", "[1, 2, 3]"), ("[]", "put /- 3", "[3]"), ("[1, 2]", "put [-1] []", "[1, []]"),
    (#"{"a": {"a": 1}, "b": {}}"#, "put ..a 0", #"{"a": 0, "b": {}}"#), ("[1]", "put $ true", "true"),
    (#"{"a": 1, "b": 2, "c": 3}"#, "drop b", #"{"a": 1, "c": 3}"#), ("[1, 2, 3, 4]", "drop [0, 2, 3]", "[2]"),
    (#"{"a": 1, "b": 2, "a": 3}"#, "drop a", #"{"b": 2}"#), ("[[1, /* ] */ 2, // ]\n], 3]", "drop [0][*]", "[[], 3]"),
    (#"[{"a": 1}, {"b": 2}]"#, "drop [*].a", #"[{}, {"b": 2}]"#),
  ])
  func onlyThePathChanges(json: String, command: String, expected: String) throws {
    #expect(try text(of: json, after: command) == expected)
  }

  @Test func linesOfJSONStayAnArray() throws {
    let scratch = try Scratch(["a.jsonl": "{\"a\": 1}\n{\"a\": 2}\n"])
    let shell = Shell(in: scratch)
    #expect(shell("load a.jsonl", "put [2] {}", "drop [0]", "show").json == #"[{"a":2},{}]"#)
    #expect(shell("drop [1]", "show").json == #"[{"a":2}]"#)
  }

  @Test(arguments: [
    ("put a Ann", 2), ("put a 'Ann'", 2), ("put a 1 2", 2), ("put x.y 1", 1), ("put b[5] 1", 1), ("put a.b 1", 1),
    ("drop x", 1), ("drop $", 2), ("drop b[?@ > 5]", 2),
  ])
  func aMistakeChangesNothing(command: String, status: Int32) {
    let shell = Shell(json: #"{"a": 1, "b": [2]}"#)
    #expect(shell(command).status.rawValue == status)
    #expect(shell("show").json == #"{"a":1,"b":[2]}"#)
  }

  @Test func theFileStaysAndThePlaceDoesToo() throws {
    let original = #"{"ids": [1, 2]}"#
    let scratch = try Scratch(["a.json": original])
    let shell = Shell(in: scratch)
    #expect(shell("load a.json", "cd ids", "put [1] null", "decode [Int]").faultPointers == ["/ids/1"])
    #expect(shell("export b.json $").status == .ok)
    #expect(try contents(of: scratch.path + "/b.json").contains("null"))
    #expect(try contents(of: scratch.path + "/a.json") == original)
    #expect(shell("undo", "decode [Int]").json == "[1,2]")
    #expect(shell("drop [0]", "reload", "show").json == "[1,2]")
  }

  @Test func aDateOfAPropertyListStaysOne() throws {
    let plist = """
      <?xml version="1.0"?>
      <plist version="1.0"><dict><key>a</key><string>long text</string><key>b</key><date>2026-01-02T03:04:05Z</date></dict></plist>
      """
    let scratch = try Scratch(["a.plist": plist])
    #expect(Shell(in: scratch)("load a.plist", "put a 1", "decode Date b").status == .ok)
  }

  @Test func aVariableKeepsItsName() {
    let shell = Shell(json: "[1]")
    #expect(shell("let drop = try decoder.decode([Int].self, from: data)", "drop").text == "[1]")
    #expect(shell("put = try decoder.decode([Int].self, from: data)", "put").text == "[1]")
    #expect(shell("drop [0]", "show").json == "[]")
  }
}
