import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct CaptureFormTests {
  private func capture(_ entries: String...) throws -> Scratch {
    let all = entries.map { #"{"request": {"method": "GET", "url": "https://h.test/a"}, \#($0)}"# }
    return try Scratch(["a.har": #"{"log": {"entries": [\#(all.joined(separator: ","))]}}"#])
  }

  private func response(_ type: String, _ text: String, _ more: String = "") -> String {
    #""response": {"status": 200, "content": {"mimeType": "\#(type)", \#(more)"text": \#(text.quoted)}}"#
  }

  @Test func jsonIsCheckedUnderAnyContentTypeAndTheRestIsCounted() throws {
    let scratch = try capture(
      response("x-unknown", #"["x"]"#), response("application/octet-stream", "WyJ4Il0=", #""encoding": "base64", "#),
      response("text/javascript", #"["x"]"#), response("text/css", "[hidden] {}"), response("text/plain", "OK"))
    let report = Shell(in: scratch)("check [Int] a.har")
    #expect(report.batch?.verdicts.map(\.status) == [.dataFault, .dataFault, .dataFault])
    #expect(report.text.contains("passed over 2 responses"))
  }

  @Test func aBodyThatTheBrowserHasCutIsNotBlamed() throws {
    let scratch = try capture(
      response("application/json", "[1, 2", #""size": 2000000, "#),
      response("application/json", "[1]", #""size": 9, "#),
      response("application/json", "[1, 2", #""size": 5, "#))
    let report = Shell(in: scratch)("check [Int] a.har")
    #expect(report.batch?.verdicts.map(\.status) == [.ok, .dataFault] && report.text.contains("cut short"))
  }

  @Test func aWebSocketsMessagesAreListedOpenedAndChecked() throws {
    let messages = [("send", "[0]"), ("receive", "[1]"), ("receive", "ping"), ("receive", #"42["x"]"#)].map {
      #"{"type": "\#($0)", "data": \#($1.quoted)}"#
    }
    let scratch = try capture(
      #""response": {"status": 101}, "_webSocketMessages": [\#(messages.joined(separator: ","))]"#)
    let shell = Shell(in: scratch)
    #expect(shell("load a.har", "responses").text.contains("2 WebSocket messages"))
    #expect(shell("responses 1", "show").json == #"[[1],["x"]]"#)
    #expect(shell("check [Int] a.har").text.contains("2 WebSocket messages"))
    #expect(shell("check [Int] a.har --url '*'").batch?.verdicts.map(\.status) == [.ok, .dataFault])
  }

  @Test func aJWTOpensWithAWordOnItsSignature() throws {
    let token = ["{\"alg\":\"none\"}", #"{"sub":"a?>é"}"#, "sig"].map {
      Data($0.utf8).base64EncodedString().replacing("/", with: "_").replacing("+", with: "-").replacing("=", with: "")
    }.joined(separator: ".")
    let scratch = try Scratch(["t.txt": token + "\n", "other.txt": "eyes.and.ears"])
    let shell = Shell(in: scratch)
    #expect(shell("load t.txt").text.contains("signature is not checked") && shell("show").json == #"{"sub":"a?>é"}"#)
    #expect(shell(#"{"t": "Bearer \#(token)"}"#, "unwrap t", "show sub").json == #""a?>é""#)
    #expect(shell("load other.txt").status == .dataFault)
  }

  @Test(arguments: [
    ("44{\"a\":1}\r\n2\r\n44\"no\"\r\n", #"[{"a":1},"no"]"#),
    ("0{\"sid\":1}\n40\n42/chat,7[\"hi\"]", #"[{"sid":1},["hi"]]"#),
    ("44\n2\n", "[44,2]"), ("4\n{\"a\":1}", #"[4,{"a":1}]"#),
  ])
  func socketFramesLoseTheirPrefixes(text: String, json: String) throws {
    let scratch = try Scratch(["f.txt": text])
    #expect(withExtendedLifetime(scratch) { Shell(in: scratch)("load f.txt", "show").json } == json)
  }

  @Test func aPacketThatHasNoPayloadTakesNone() throws {
    #expect(try Scratch(["f.txt": "1[2]"]).sh("json-explorer f.txt -c show").code == 1)
  }

  @Test func unwrapJoinsFragments() {
    let shell = Shell(json: #"[{"a": ""}, {"a": "{\"harb"}, {}, {"a": null}, {"a": "our\":2}"}]"#)
    #expect(shell("unwrap [*].a", "show").json == #"{"harbour":2}"#)
    #expect(Shell(json: #"["[", 1]"#)("unwrap [*]").faultPointers == ["/1"])
  }

  @Test(arguments: ["[AnyHashable(\"aps\"): {\n  sound = default;\n}, AnyHashable(\"n\"): 12]", #"["a": 1]"#, "[:]"])
  func aPrintedDictionaryIsNamed(text: String) {
    let report = Shell()("paste " + text)
    #expect(
      report.codes == ["description-dump"] && report.text.contains("JSONSerialization.data(withJSONObject:"),
      "\(report.text)")
  }
}
