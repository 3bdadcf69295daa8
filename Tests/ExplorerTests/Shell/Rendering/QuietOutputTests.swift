import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct QuietOutputTests {
  private func lines(of report: Report, width: Int) -> [String] {
    var presentation = Presentation()
    presentation.width = width
    var bytes: [UInt8] = []
    report.render(presentation) { bytes += $1 }
    return String(decoding: bytes, as: UTF8.self).trimmed.lines
  }

  @Test func helpFitsOneScreenAndHelpAllHasEveryCommand() {
    let shell = Shell()
    let short = lines(of: shell("help"), width: 80)
    #expect(short.count < 24)
    for name in short.dropLast(2).flatMap({ $0.trimmed.prefix(15).split { !$0.isLowercase } }) {
      #expect(Command.named(String(name)) != nil, "\(name)")
    }
    let all = shell("help all")
    #expect(Command.all.allSatisfy { all.text.contains($0.summary) })
    #expect(shell("help").json == all.json)
  }

  @Test func aHeadlineWrapsAtWordsAndTheFooterIsOneLine() {
    let report = Shell()("sample lossy", "decode [Song]")
    let narrow = lines(of: report, width: 50)
    let code = report.outcome.faults.flatMap { $0.explanation.swift?.lines ?? [] }.map(\.trimmed)
    #expect(
      narrow.allSatisfy { $0.displayWidth <= 50 || code.contains($0.trimmed) }, "\(narrow)")
    #expect(
      narrow.prefix(2).map(\.trimmed).joined(separator: " ").split(separator: " ")
        == report.text.lines[0].split(separator: " "))
    let footer = report.text.lines.last ?? ""
    #expect(footer.contains("JSONDecoder throws") && footer.count <= 100, "\(footer)")
  }

  @Test func onePropertyIsOneCauseWhereverItShows() throws {
    let user = #"{"id": null, "name": "a", "email": "a@b.c"}"#
    let scratch = try Scratch(["a.json": #"{"boss": \#(user), "staff": [\#(user)]}"#])
    let shell = Shell(in: scratch)
    shell(
      "struct Member: Decodable { let id: Int }", "struct Team: Decodable { let boss: Member; let staff: [Member] }")
    for command in ["check Team a.json", "decode Team"] {
      let report = shell("load a.json", command)
      #expect(report.outcome.faults.count == 2)
      #expect(report.annotations.count == 1)
      #expect(report.text.ranges(of: "error:").count == 1)
      #expect(report.text.contains("also at $.staff[*].id"))
    }
    #expect(shell("expect faults 2").status == .ok)
  }
}
