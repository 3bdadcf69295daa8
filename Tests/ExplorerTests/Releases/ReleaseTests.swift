import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerModels
@testable import ExplorerShell

/// Holds the program to what its releases did. See Tests/Releases.
@Suite struct ReleaseTests {
  static let folder = projectFolder + "/Tests/Releases"

  /// The files of every release whose names have an ending, as `RELEASE/NAME`.
  static func files(ending: String) -> [String] {
    Files.entries(in: folder).flatMap { release in
      Files.entries(in: "\(folder)/\(release)").filter { $0.hasSuffix(ending) }.map { "\(release)/\($0)" }
    }
  }

  private func run(_ script: String, with options: String) throws -> (out: String, err: String, code: Int32) {
    let release = "\(Self.folder)/\(Files.folder(of: script))"
    return try Scratch().sh("(cd '\(release)' && json-explorer \(options) -f \(Files.name(of: script)))")
  }

  @Test(arguments: files(ending: ".explore"))
  func aScriptGivesItsExitCodeAndItsFields(script: String) throws {
    let expected = try contents(of: "\(Self.folder)/\(script.replacing(".explore", with: ".expected"))").trimmed.lines
    let run = try run(script, with: "--json")
    let reports = run.out.trimmed.lines
    #expect(String(run.code) == expected[0])
    #expect(reports.count == expected.count - 1)
    for (old, new) in zip(expected.dropFirst(), reports) {
      let (before, after) = (try #require(Document(json: old)), try #require(Document(json: new)))
      var comparison = Comparison(before: before, after: after)
      comparison.compare(before.root, after.root)
      let breaks = comparison.changes.filter { !isNewField($0) }
      #expect(breaks.isEmpty, "\(old.prefix(60))")
    }
  }

  private func isNewField(_ change: RoundTripChange) -> Bool {
    [.added, .nullAdded].contains(change.kind) && change.path.steps.last?.key != nil
  }

  @Test(arguments: files(ending: ".github") + files(ending: ".xcode"))
  func aFormatGivesItsExitCodeAndItsPlaces(file: String) throws {
    let expected = try contents(of: "\(Self.folder)/\(file)").trimmed.lines
    let format = file.lastName
    let run = try run(file.replacing("." + format, with: ".explore"), with: "--format \(format)")
    let lines = run.out.replacing("\(Self.folder)/\(Files.folder(of: file))/", with: "").lines
    #expect(String(run.code) == expected[0])
    for start in expected.dropFirst() { #expect(lines.contains { $0.hasPrefix(start) }, "\(run.out)") }
  }

  @Test(arguments: files(ending: "progress"))
  func theProgressOpensWhole(file: String) throws {
    let text = try contents(of: "\(Self.folder)/\(file)")
    let saved = try #require(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
    let run = try Scratch([".local/state/json-explorer/progress": text]).sh("json-explorer --json -c learn")
    let report = try #require(JSONSerialization.jsonObject(with: Data(run.out.utf8)) as? [String: Any])
    let lessons = try #require(report["value"] as? [[String: Any]])
    let finished = lessons.filter { $0["finished"] as? Bool == true }.map { $0["name"] as? String }
    #expect(finished == saved["finished"] as? [String])
  }

  @Test func theHistoryOpensWhole() throws {
    let scratch = try Scratch(["history": try contents(of: Self.folder + "/5236e0b/history")])
    let terminal = try TerminalSession(in: scratch, ["JSON_EXPLORER_HISTORY": scratch.path + "/history"])
    try terminal.type("\u{12}meal\n", awaiting: "meals.json: object")
    try terminal.type("\u{12}find\n", awaiting: "名前")
  }
}
