import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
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

  @Test(arguments: ["(lldb) po text\n▿ Optional<String>\n  - some : ", "(String?) $R0 = "])
  func aStringFromTheDebuggerLoads(prefix: String) throws {
    #expect(try shown(Data((prefix + #""{\"a\": 1}""#).utf8)) == #"{"a":1}"#)
  }

  @Test(arguments: ["[Response]: None", "[Response]:\n  [Body]: 200000 bytes"])
  func aRequestsBodyIsNotTakenForTheResponse(response: String) {
    let text = "[Request]: POST http://h\n  [Body]:\n    {\"a\": 1}\n\(response)\n[Result]: x"
    #expect(throws: UnreadableText.self) { try shown(Data(text.utf8)) }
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

  /// A text, where the value of "id" is in it, and whether the app may have been given all of it.
  static let wrapped: [(text: String, line: Int, column: Int, isSent: Bool)] = [
    ("/**/ a.b(\n[{\"id\": true}]);\n", 2, 9, true), (")]}',\r\n[{\"id\": true}]", 2, 9, true),
    ("while(1);[{\"id\": true}]", 1, 18, true), ("12:00 App[31:7] [net] got [{\"id\": true}]\n12:01 done", 1, 35, true),
    (#"[{\"id\": true}]"#, 1, 11, false), (#"Optional("[\n {\"id\" : true}\n]")"#, 1, 25, false),
    (#"body: Optional("[{\"id\":true}]")"#, 1, 26, true),
    (
      "[Request]: POST a\n  [Body]: {}\n[Response]:\n  [Body]:\n    [{\"id\": true}]\n[Network Duration]: 1s", 5, 13,
      false
    ),
    (": hi\nevent: a\ndata: {\"id\":\r\ndata:true}\n\ndata: ping\n\ndata: [DONE]\n\ndata: {\"id\"", 4, 6, false),
  ]

  @Test(arguments: wrapped) func aWrappingComesOffAndPlacesStayTrue(text: String, line: Int, column: Int, isSent: Bool)
    throws
  {
    let scratch = try Scratch(["a": text])
    let shell = Shell(in: scratch)
    let loading = shell("load a")
    #expect(loading.codes == (isSent ? ["log-prefix"] : []) && loading.text.contains("recognised"))
    #expect(shell("show").json == #"[{"id":true}]"#)
    #expect(shell("decode Int [0].id").outcome.faults.first?.position == TextPosition(line: line, column: column))
  }

  @Test func aPrintedStringGivesBackItsText() throws {
    let json = #"{"a": "it's \"b\" \\ c\n", "é": ["\u0001"]}"# + "\n"
    #expect(try shown(Data(String(describing: Optional(json)).utf8)) == shown(Data(json.utf8)))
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
    ("INFO {\n\"a\": [1]\n", "truncated-input", "", 2, 9), ("{\"a\": 1} x {\"b\": 2}", "trailing-text", "", 1, 10),
    ("Optional([\"a\": 1])", "description-dump", "", 1, 1), ("{\"a\": \"b,\n\"c\": 1}", "syntax-error", "", 1, 10),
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
