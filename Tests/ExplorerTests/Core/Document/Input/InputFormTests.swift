import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct InputFormTests {
  static let clean = "{\n  \"名\": [1.50, true, null, \"a\\n😀\"]\n}"

  private func shown(_ data: Data) throws -> String {
    let document = try LoadedDocument(ByteBuffer(data), name: "", activity: Activity()).document
    return JSONRenderer.text(of: .node(document, document.root))
  }

  @Test(arguments: [
    "\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), "{\"名\": [1.50, true, null, \"a\\n😀\",],}",
    "// c\n{名: [+1.50, /* c */ true, null, 'a\\n😀']}",
    "HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\nA: b\r\n\r\n" + clean,
    "Here it is:\n```sh\ncurl x\n```\n```json\n" + clean + "\n```\nEnjoy.",
  ])
  func messyTextGivesTheCleanContent(text: String) throws {
    #expect(try shown(Data(text.utf8)) == #"{"名":[1.50,true,null,"a\n😀"]}"#)
  }

  @Test(
    arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian],
    ["", "\u{FEFF}"])
  func wideEncodingsGiveTheCleanContent(encoding: String.Encoding, mark: String) throws {
    #expect(try shown(#require((mark + Self.clean).data(using: encoding))) == shown(Data(Self.clean.utf8)))
  }

  @Test(arguments: [String.Encoding.utf32LittleEndian, .utf32BigEndian, .utf16LittleEndian])
  func aMarkIsWarnedOfIfJSONDecoderRefusesIt(encoding: String.Encoding) throws {
    let data = try #require("\u{FEFF}[1]".data(using: encoding))
    let scratch = try Scratch()
    try scratch.write("a.json", data)
    let isRefused = (try? JSONDecoder().decode([Int].self, from: data)) == nil
    #expect(Shell(in: scratch)("load a.json").codes == (isRefused ? ["foundation-refuses"] : []))
  }

  @Test func jsonLinesLoadAsAnArrayAndKeepTheirLines() {
    let fault = Shell(json: "{\"id\":1,\"name\":\"a\"}\n\n{\"id\":\"2\",\"name\":\"b\"}\n")("decode [Song]").outcome
      .faults.first
    #expect(fault?.path.pointer == "/1/id")
    #expect(fault?.position == TextPosition(line: 3, column: 7))
  }

  @Test(arguments: [PropertyListSerialization.PropertyListFormat.xml, .binary].map(\.rawValue))
  func propertyListsKeepDatesAndDataDecodable(format: UInt) throws {
    struct Stored: Encodable {
      var when = Date(timeIntervalSince1970: 86400), bytes = Data([1, 2]), on = true, count = 1
    }
    let encoder = PropertyListEncoder()
    encoder.outputFormat = try #require(PropertyListSerialization.PropertyListFormat(rawValue: format))
    let scratch = try Scratch()
    try scratch.write("stored", encoder.encode(Stored()))
    let shell = Shell(in: scratch)
    #expect(shell("load stored", "show").json == #"{"bytes":"AQI=","count":1,"on":true,"when":"1970-01-02T00:00:00Z"}"#)
    #expect(shell("decode Date when").json == #""1970-01-02T00:00:00Z""#)
    #expect(shell("decode Data bytes").json == #""AQI=""#)
  }

  @Test(arguments: [
    ("{\"a\": [1,\n  2 3]}", "missing-comma", "/a", 2, 5), ("{\"a\": {\"b\": \"cut", "truncated-input", "/a", 1, 17),
    ("{\"名前\": tru", "truncated-input", "", 1, 11), ("{\"a\": “b”}", "curly-quotes", "", 1, 7),
    ("[1, 2}", "syntax-error", "", 1, 6),
    ("{'a': None}", "python-dump", "", 1, 7), ("[\"a\": 1]", "description-dump", "", 1, 5),
    ("[INFO] {\"a\": 1}", "log-prefix", "", 1, 1),
    ("cb({\"a\": 1});", "log-prefix", "", 1, 1), ("{\"a\": \"b,\n\"c\": 1}", "syntax-error", "", 1, 10),
    ("1 2", "trailing-text", "", 1, 3),
  ])
  func syntaxErrorsNameTheCauseAndThePlace(text: String, code: String, pointer: String, line: Int, column: Int) throws {
    let shell = Shell(json: "[7]")
    let report = shell("paste " + text)
    let fault = try #require(report.outcome.faults.first)
    #expect(
      (fault.code.rawValue, fault.path.pointer, fault.position) == (
        code, pointer, TextPosition(line: line, column: column)
      ))
    #expect(shell("show").json == "[7]")
  }
}
