import ExplorerSyntax
import Testing

@testable import ExplorerModels

@Suite struct FileSummaryTests {
  @Test func aSummarySurvivesTheCacheAndABrokenFile() throws {
    let source =
      "@_exported import A\npublic struct B<T>: C {\n  func f() {\nextension D: E { var g: Int { 1 } }\nfunc h() {}"
    let encoded = FileSummary(SwiftFile(name: "", text: source)).encoded
    let summary = try #require(FileSummary(encoded: encoded[...]))
    #expect(
      summary.entries.map { "\($0.line) \($0.name) \($0.genericParameters) \($0.inherited) \($0.members)" } == [
        #"2 B ["T"] ["C"] []"#, #"4 D [] ["E"] ["g"]"#,
      ])
    #expect(summary.exportedImports == ["A"])
    #expect(summary.globals.contains("h"))
    #expect(summary.hasPublicCode)
  }
}
