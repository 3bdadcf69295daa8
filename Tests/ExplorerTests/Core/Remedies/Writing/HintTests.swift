import ExplorerSyntax
import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// Applies hints as a reader would, and has `swiftc` and `JSONDecoder` judge the result.
@Suite struct HintTests {
  /// Swift 6.0 on Linux takes the empty string for a URL.
  static let cases = HintCase.all.filter { $0.code != .emptyURL || URL(string: "") == nil }

  @Test func everyCodeHasACaseOrIsKnownToHaveNoSwift() {
    #expect(
      Set(Code.allCases).subtracting(HintCase.all.map(\.code))
        == HintCase.codesWithoutSwift.union(HintCase.codesOfOtherCoders))
  }

  @Test func everyHintCompilesAndDecodesItsWholeSample() throws {
    let source = "import Foundation\nimport Observation\n" + Self.cases.map(\.model).joined(separator: "\n") + "\n"
    let scratch = try Scratch(["Models.swift": source])
    let shell = Shell(in: scratch)
    try #require(shell("models Models.swift").status == .ok)
    var edits: [SwiftEdit] = []
    var program = ["import Foundation"]
    for (index, item) in Self.cases.enumerated() {
      shell.workspace.settings = item.settings
      let report = shell("paste " + item.json, "decode \(item.type)")
      let findings = report.outcome.faults + report.outcome.warnings
      #expect(findings.contains { $0.code == item.code }, "\(report.text)")
      #expect(findings.allSatisfy { $0.explanation.remedy != nil && $0.explanation.swift != nil }, "\(report.text)")
      let own = findings.flatMap(\.explanation.edits).uniqued()
      edits += own
      program.append(trial(of: item, number: index, with: own))
    }
    let patcher = SourcePatcher(SwiftFile(name: "Models.swift", text: source))
    try scratch.write("Models.swift", text: patcher.text(after: edits.filter { $0.location != nil }))
    try scratch.write("main.swift", text: program.joined(separator: "\n"))
    let run = try scratch.sh(
      "swiftc -suppress-warnings -module-cache-path \"$XDG_CACHE_HOME/modules\" -module-name Hinted Models.swift main.swift -o hinted && ./hinted"
    )
    try #require(run.code == 0, "\(run.err)")
    let values = run.out.trimmed.lines
    try #require(values.count == Self.cases.count)
    for (item, value) in zip(Self.cases, values) {
      #expect(value.hasPrefix("decoded") && value.contains(item.gives), "\(item.type): \(value)")
    }
  }

  private func trial(of item: HintCase, number: Int, with edits: [SwiftEdit]) -> String {
    let code = { (place: SwiftEdit.Place) in edits.filter { $0.place == place }.map(\.code) }
    return """
      enum Trial\(number) {
        \(code(.file(nil)).joined(separator: "\n"))
        @available(macOS 14, *) static func run() throws -> Any {
          let data = Data(\(item.json.swiftLiteral).utf8)
          let decoder = JSONDecoder()
          do { _ = 0; \(item.settings.swift) }
          \(code(.decoder).joined(separator: "\n"))
          return \(code(.call).first ?? "try decoder.decode(\(item.type).self, from: data)")
        }
      }
      do { print("decoded", try Trial\(number).run()) } catch { print("failed", error) }
      """
  }

  @Test func theLibraryWordsASettingAsSwift() throws {
    let fault = try #require(
      JSONDecoder().diagnose([Date].self, from: Data(#"["2024-06-01T12:00:00Z"]"#.utf8)).faults.first)
    #expect(fault.hint.hasPrefix("`decoder.dateDecodingStrategy = .iso8601`") && fault.remedy == "set-strategy")
  }

  @Test func expectMatchesTheCodeThatAFaultHadInARelease() {
    Shell().play(
      """
      {"k81": {"id": 7, "name": "a"}}
      try? decode [Song]
      expect keyed-list at $
      expect object-for-array at $
      """)
  }
}
