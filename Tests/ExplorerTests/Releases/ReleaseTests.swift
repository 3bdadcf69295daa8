import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Holds the program to what its releases did. See Tests/Releases.
@Suite struct ReleaseTests {
  static let folder = projectFolder + "/Tests/Releases/5236e0b"

  static let scripts = Files.entries(in: folder).filter { $0.hasSuffix(".explore") }

  @Test(arguments: scripts)
  func aScriptGivesItsExitCodeAndItsFields(script: String) throws {
    let expected = try contents(of: "\(Self.folder)/\(script.replacing(".explore", with: ".expected"))").trimmed.lines
    let run = try Scratch().sh("(cd '\(Self.folder)' && json-explorer --json -f \(script))")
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

  @Test func theHistoryOpensWhole() throws {
    let scratch = try Scratch(["history": try contents(of: Self.folder + "/history")])
    let terminal = try TerminalSession(in: scratch, ["JSON_EXPLORER_HISTORY": scratch.path + "/history"])
    try terminal.type("\u{12}meal\n", awaiting: "meals.json: object")
    try terminal.type("\u{12}find\n", awaiting: "名前")
  }
}
