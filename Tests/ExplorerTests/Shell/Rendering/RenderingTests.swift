import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct RenderingTests {
  private func streams(of report: Report, width: Int? = nil, isJSON: Bool = false) -> (results: String, errors: String)
  {
    var presentation = Presentation()
    presentation.width = width
    presentation.isJSON = isJSON
    var bytes: [OutputStream: [UInt8]] = [:]
    report.render(presentation) { bytes[$0, default: []] += $1 }
    return (
      String(decoding: bytes[.results] ?? [], as: UTF8.self), String(decoding: bytes[.errors] ?? [], as: UTF8.self)
    )
  }

  @Test func onlyResultsGoToStandardOutput() {
    let shell = Shell(json: #"[1, "a"]"#)
    let lossy = streams(of: shell("decode --lossy [Int]"))
    #expect(lossy.results == "[1]\n" && lossy.errors.hasPrefix("dropped 1 element"))
    #expect(streams(of: shell("decode [Int]")).results.isEmpty)
    // Here the finding is what was asked for.
    #expect(streams(of: shell("goto 1")).results.contains("error 1: expected Int"))
  }

  @Test func theWidestColumnGivesWayAndWideCharactersCountTwice() {
    let report = Report([.columns([[Span("名前"), Span(String(repeating: "x", count: 50))], [Span("a"), Span("b")]])])
    #expect(streams(of: report, width: 20).results == "名前  xxxxxxxxxxxx…\na     b\n")
  }

  @Test func aDocumentsControlCharactersNeverReachTheTerminal() {
    let shown = streams(of: Report([.text("a\u{1B}[2Jb\u{7}")])).results
    #expect(!shown.unicodeScalars.contains { $0.value < 0x20 && $0 != "\n" } && shown.contains("[2Jb"))
  }

  @Test func eachPayloadHasItsOwnJSONField() {
    let refusal = Report(refusing: RequestError("no", hint: "yes"))
    #expect(
      streams(of: refusal, isJSON: true).results == #"{"command":"","ok":false,"error":"no","hint":"yes"}"# + "\n")
    #expect(
      streams(of: Report(unmetExpectation: "no"), isJSON: true).results == #"{"command":"","ok":false,"message":"no"}"#
        + "\n")
  }
}
