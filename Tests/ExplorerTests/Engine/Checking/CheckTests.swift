import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A HAR capture of some responses.
func capture(of responses: [(url: String, status: Int, content: String)]) -> String {
  let entries = responses.map {
    #"{"request": {"method": "GET", "url": "\#($0.url)"}, "response": {"status": \#($0.status), "content": {\#($0.content)}}}"#
  }
  return #"{"log": {"version": "1.2", "entries": [\#(entries.joined(separator: ","))]}}"#
}

@Suite struct CheckTests {
  static let model = """
    struct Bin: Decodable {
      let bin: Int
      let lidColour: String?
      enum CodingKeys: CodingKey { case bin, lidColour }
      init(from decoder: Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        bin = try container.decode(Int.self, forKey: .bin)
        lidColour = try container.decodeIfPresent(String.self, forKey: .lidColour)
        precondition(bin != 13)
      }
    }
    """

  static let har = capture(of: [
    ("https://a.example/bins/1?token=hunter2", 200, #""mimeType": "application/json", "text": "{\"bin\": 1}""#),
    ("https://a.example/bins/2", 200, #""mimeType": "text/plain", "encoding": "base64", "text": "eyJiaW4iOiJ4In0=""#),
    ("https://a.example/bins/3", 304, #""mimeType": "application/json""#),
    ("https://a.example/logo", 200, #""mimeType": "image/png", "encoding": "base64", "text": "iVBORw0KGgo=""#),
    ("https://a.example/me", 200, #""mimeType": "application/json", "text": "[]""#),
  ])

  private func shell(_ files: [String: String]) throws -> (Shell, Scratch) {
    let scratch = try Scratch(files.merging(["Bin.swift": Self.model]) { $1 })
    let shell = Shell(in: scratch)
    shell.play("models Bin.swift")
    return (shell, scratch)
  }

  private func failures(of report: Report) -> [String] {
    report.batch?.verdicts.filter { $0.status != .ok }.map(\.name) ?? []
  }

  @Test func eachCauseIsShownOnceAndEachBadFileFailsAlone() throws {
    var files = Dictionary(uniqueKeysWithValues: (100..<400).map { ("all/\($0).json", #"{"bin": \#($0)}"#) })
    files["all/120.json"] = #"{"bin": null}"#
    files["all/130.json"] = #"{"bin": 13}"#
    files["all/140.json"] = "<html><body>Busy</body></html>"
    files["all/deep/399.json"] = #"{"bin": null}"#
    files["all/notes.txt"] = "no JSON"
    let (shell, scratch) = try shell(files)
    let report = shell("check Bin all")
    #expect(failures(of: report) == ["all/120.json", "all/130.json", "all/140.json", "all/deep/399.json"])
    #expect(report.status == .dataFault && report.batch?.verdicts.count == 301)
    #expect(report.text.ranges(of: "[valueNotFound").count == 1 && report.text.contains("in 2 of 301 documents"))
    let json = try scratch.sh("json-explorer -m Bin.swift --json -c 'check Bin all/1[12]0.json gone.json' | tail -n 1")
    let reply = try #require(try JSONSerialization.jsonObject(with: Data(json.out.utf8)) as? [String: Any])
    #expect((reply["value"] as? [[String: Any]])?.map { $0["ok"] as? Bool } == [true, false, false])
    #expect((reply["faults"] as? [[String: Any]])?.map { $0["source"] as? String } == ["all/120.json"])
    #expect(
      shell("check Bin all/100.json gone.json").status == .badRequest && shell("check Bin 'no*'").status == .badRequest)
  }

  @Test func twoStarsCrossFolders() throws {
    let (shell, scratch) = try shell(["f/a.json": "1", "f/x/b.json": "1", "f/x/y/c.json": "1", "f/x/y/d.txt": "1"])
    defer { _ = scratch }
    #expect(shell("check Int f/**/*.json").batch?.verdicts.map(\.name) == ["f/a.json", "f/x/b.json", "f/x/y/c.json"])
  }

  @Test(arguments: [
    (#"[{"id": 1, "name": "a", "genre": "odd"}]"#, #"[{"id": 1, "name": "a", "genre": "new"}]"#, "breaks"),
    (#"{"rows": [1]}"#, #"{"rows": ["a"]}"#, "breaks"), ("[]", ")]}'\n[]", "breaks"),
    (
      #"[{"id": 1, "name": "a", "genre": "pop"}, {"id": 2, "name": "b", "genre": "pop"}]"#,
      #"[{"id": 1, "name": "a", "genre": "pop"}, {"id": 2, "name": "b", "style": "pop"}]"#, "silent"
    ),
  ])
  func diffCallsNoHarmfulChangeHarmless(old: String, new: String, effect: String) throws {
    let scratch = try Scratch(["new.json": new])
    let report = Shell(json: old, in: scratch)("diff new.json --as [Song]")
    #expect(report.status == .dataFault && report.json.contains(#""effect":"\#(effect)""#), "\(report.text)")
  }

  @Test func strictFailsOnWhatHasNotBeenAllowed() throws {
    let (shell, scratch) = try shell([
      "a.json": #"{"data": [{"bin": 1, "lid_colour": "red"}]}"#, "b.json": #"{"data": [{"bin": 2, "etag": 4}]}"#,
    ])
    defer { _ = scratch }
    let check = "check [Bin] *.json --at data"
    #expect(shell(check).status == .ok && failures(of: shell(check + " --strict")) == ["a.json", "b.json"])
    shell.play(
      "\(check)\nexpect unread 1\nallow snake-case-key at $.data[1].lid_colour\nallow unread at $.data[*].etag")
    let report = shell(check + " --strict")
    #expect(failures(of: report) == ["a.json"])
    #expect(
      report.asides.closingRemarks.filter { $0.contains("matched nothing") }.map { $0.contains("data[1]") } == [true])
    shell.play("allow snake-case-key\n\(check) --strict\nload a.json\ndecode [Bin] data\nexpect warnings 0")
    #expect(shell("allow null-value").status == .badRequest && shell("allow typeMismatch").status == .badRequest)
  }

  @Test func aCaptureIsListedOpenedAndChecked() throws {
    let (shell, scratch) = try shell(["s.har": Self.har])
    defer { _ = scratch }
    #expect(failures(of: shell("check Bin s.har")) == ["s.har#2", "s.har#5"])
    let selected = shell("check Bin s.har --url '*/bins/*'")
    #expect(
      selected.batch?.verdicts.map(\.name) == ["s.har#1", "s.har#2"] && selected.text.contains("passed over 1 response")
    )
    #expect(shell("check Bin s.har --url bins").status == .badRequest)
    #expect(shell("load s.har").text.contains("`responses`") && !shell("responses").text.contains("hunter2"))
    #expect(shell("responses 2", "show").json == #"{"bin":"x"}"# && shell("responses 1", "show").json == #"{"bin":1}"#)
    #expect(shell("responses 3").status == .badRequest && shell("up", "show $.log.version").json == #""1.2""#)
    shell.play("{\"bin\": 2.5}\ninfer Tub --also s.har --url '*/bins/1*'")
  }

  @Test(arguments: [("5", true), (#""a""#, false)])
  func aHintGivesUpTheDeclaredFormOnlyIfNoDocumentHasIt(other: String, isRetyped: Bool) throws {
    let scratch = try Scratch([
      "User.swift": "struct User: Decodable { let code: String }", "1.json": #"{"code": 4}"#,
      "2.json": #"{"code": \#(other)}"#,
    ])
    let run = try scratch.sh("json-explorer -m User.swift -c 'check User 1.json 2.json'")
    #expect((run.out + run.err).contains("let code: Int") == isRetyped, "\(run)")
  }
}
