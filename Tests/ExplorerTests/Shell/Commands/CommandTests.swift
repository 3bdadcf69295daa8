import ExplorerResources
import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct CommandTests {
  @Test(arguments: Embedded.sampleScripts.keys.sorted()) func sampleScriptsReplay(name: String) {
    Shell().play(Embedded.sampleScripts[name] ?? "")
  }

  @Test(arguments: Command.all.map(\.name)) func everyCommandsExampleWorks(name: String) throws {
    let scratch = try Scratch([
      "response.json": "{}", "Models.swift": "struct A: Decodable {}", "checks.explore": "sample user",
      "capture.har": CheckTests.har.replacing("eyJiaW4iOiJ4In0=", with: "eyJiaW4iOjJ9"),
      "Samples/Reader/1.0/A.swift": contents(of: projectFolder + "/Samples/Reader/1.0/Preferences.swift"),
      "Samples/Reader/2.0/A.swift": contents(of: projectFolder + "/Samples/Reader/2.0/Preferences.swift"),
      "pbcopy": "#!/bin/sh\ncat > \"$0.txt\"",
    ])
    chmod(scratch.path + "/pbcopy", 0o700)
    let shell = Shell(in: scratch)
    shell.host.environment["PATH"] = scratch.path + ":" + (testEnvironment["PATH"] ?? "")
    shell.host.environment["EDITOR"] = "true"
    shell.fetch = { request, _ in HTTPReply(status: 200, contentType: nil, url: request.url, body: try ByteBuffer("{}"))
    }
    shell.play(try #require(Command.named(name)).example.joined(separator: "\n"))
    if name == "copy" { #expect(try contents(of: scratch.path + "/pbcopy.txt").hasPrefix("{\n  \"id\": 99,")) }
  }

  @Test func containersFormAStackThatUpAndUndoUnwind() {
    let shell = Shell(json: #"{"a": [1, {"b": null}, 3]}"#)
    let steps = [
      ("keyed", "$ keyed> "), ("nestedUnkeyed a", "$.a unkeyed 0/3> "), ("decode String", "$.a unkeyed 0/3> "),
      ("decodeNil", "$.a unkeyed 0/3> "),
      ("skip", "$.a unkeyed 1/3> "), ("superDecoder", "$.a[1]> "), ("keyed", "$.a[1] keyed> "), ("up", "$.a[1]> "),
      ("up", "$.a unkeyed 2/3> "),
      ("undo", "$.a[1]> "), ("undo", "$.a[1] keyed> "), ("cd ..", "$.a> "), ("up", "$> "),
    ]
    for (command, prompt) in steps {
      shell(command)
      #expect(shell.prompt == prompt, "\(command)")
    }
  }

  @Test func everyEchoPastesBack() throws {
    let (typed, pasted) = (
      Shell(json: #"{"in": [null, {"b": 1}, [2], 3, 4]}"#), Shell(json: #"{"in": [null, {"b": 1}, [2], 3, 4]}"#)
    )
    let commands =
      "keyed;contains in;allKeys;nestedUnkeyed in;count;decodeNil;nested;decodeIfPresent Int | String b;codingPath;up;nestedUnkeyed;isAtEnd;up;skip;currentIndex;superDecoder;single;decode Int?"
    for command in commands.split(separator: ";").map(String.init) {
      let report = typed(command)
      let again = pasted(report.answer.echo ?? command)
      #expect(
        report.status == .ok && [again.json, pasted.prompt] == [report.json, typed.prompt], "\(command): \(again.text)")
    }
  }

  @Test(arguments: [
    ("decod Int", "decode"), ("decode Sogn", "Song"), ("sample coments", "comments"), ("cd nmae", "name"),
    ("set kyes snake", "keys"),
    ("decode Int --losy", "--lossy"), ("explain quoted-numbr", "quoted-number"), ("keyed;decode String naem", "name"),
  ])
  func aMistypedWordGetsTheNearestMatch(commands: String, meant: String) {
    let shell = Shell(json: #"{"name": "a"}"#)
    let report = commands.split(separator: ";").map { shell(String($0)) }.last
    // The whole text would have the word anyway, in the excerpt of the document or in what was typed.
    let explanation =
      report?.error?.hint ?? report?.outcome.faults.first.map { $0.explanation.message + $0.explanation.hint } ?? ""
    #expect(explanation.contains("`\(meant)`") || explanation.contains(meant.quoted), "\(explanation)")
  }

  @Test func aSavedScriptReplaysFromAnotherFolder() throws {
    let scratch = try Scratch(["a b.json": "[1]", "out/keep": "mine"])
    let shell = Shell(in: scratch)
    shell("load 'a b.json'", "lss", "decode Int", "expect typeMismatch at $")
    #expect(shell("save out/keep").status == .badRequest)
    #expect(try contents(of: scratch.path + "/out/keep") == "mine")
    shell("save out/s")
    #expect(
      try contents(of: scratch.path + "/out/s")
        == "load \"\(scratch.path)/a b.json\"\ntry? decode Int\nexpect typeMismatch at $\n")
    Shell(in: scratch).play("source out/s")
  }

  @Test func noCommandLetsADocumentDriveTheTerminal() {
    let shell = Shell(json: "[{\"k\\u001b[2J\": \"v\u{1B}]0;x\u{9B}\u{202E}\", \"id\": 1, \"name\": \"\\u001b\"}]")
    for command in [
      "ls [0]", "show", "shape", "table", "find [2j", "decode [Song]", "decode [[String: Int]]", "faults", "match",
      "encode [Song]", "trace [Song]", "cd [0].x",
    ] {
      let report = shell(command)
      #expect(!report.text.unicodeScalars.contains { $0 != "\n" && $0.isUnprintable }, "\(command)")
    }
  }

  @Test func shapeShowsVariantsMapsNumberedKeysAndOddRows() {
    let rows = (0..<20).map {
      #"{"id": \#($0 == 7 ? "\"7\"" : "\($0)"), "at": "2024-01-02", "by": {"1": 1, "\#($0 + 2)": 2}, "n1": 1, "n2": 1, "n3": 1, "n4": null}"#
    }
    let text = Shell(json: "[" + rows.joined(separator: ",") + "]")("shape").text
    for part in [
      "integer 95%, string 5%", #"date ("yyyy-MM-dd")"#, "<number>", "n1…4", "$[*].id: 1 of 20 is a string, at $[7].id",
    ] { #expect(text.contains(part), "\(text)") }
    #expect(Shell()("sample mixed", "shape").text.contains(#"type = "user""#))
  }

  @Test(arguments: [
    ("AB", ["/Ab", "/x/0", "/x/1"]), ("ab --keys", ["/Ab"]), ("12", ["/x/2"]), ("É", ["/y"]),
    (#"--regex ^\d+$"#, ["/Ab", "/x/2"]),
  ])
  func findSeesThroughCaseAndEscapes(arguments: String, pointers: [String]) throws {
    struct Item: Decodable { let pointer: String }
    let json = Shell(json: #"{"Ab": 1, "x": ["cab", "\u0061b", 312], "y": "café"}"#)("find " + arguments).json
    #expect(try JSONDecoder().decode([Item].self, from: Data(json.utf8)).map(\.pointer) == pointers)
  }

  @Test func tableAlignsWideText() {
    #expect(
      Shell(json: #"[{"a": "音楽😀", "b": 1}, {"a": "x", "b": 2}]"#)("table").text.lines == [
        "     a         b", "[0]  \"音楽😀\"  1", "[1]  \"x\"       2",
      ])
  }

  @Test func encodeListsWhatTheRoundTripChanged() {
    let report = Shell(
      json: #"{"id": 1, "name": "a", "genre": null, "plays": 3, "create_date": "2024-03-09T21:30:00+0800"}"#)(
        "set dates iso8601", "encode Song")
    #expect(
      report.asides.closingRemarks.dropFirst() == [
        "  $.genre: null is now omitted", "  $.plays: dropped (was 3)",
        #"  $.create_date: "2024-03-09T21:30:00+0800" is now "2024-03-09T13:30:00Z""#,
      ])
  }

  @Test func matchPutsTheTypeThatReadsMostFirst() {
    #expect(Shell()("sample meals", "match").json.hasPrefix(#"[{"type":"MealList","fits":true"#))
  }
}
