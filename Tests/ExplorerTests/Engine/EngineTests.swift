import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerEngine
@testable import ExplorerModels
@testable import ExplorerShell

/// The work needs no shell, and gives values.
@Suite struct EngineTests {
  private var engine = Engine(models: Shell(json: "0").models, settings: DecodingSettings(), allowances: Allowances())

  private func loaded(_ json: String) throws -> LoadedDocument {
    try LoadedDocument(ByteBuffer(json), name: "reply", activity: Activity())
  }

  private func sources(_ texts: String...) -> DocumentSources {
    let replies = texts.map { text in DocumentSources.Source.reply(name: text, url: text) { try loaded(text) } }
    return DocumentSources(replies, responsesMatching: [], activity: Activity())
  }

  @Test mutating func checkGivesAVerdictForEachSource() throws {
    let result = try engine.check(CheckRequest(TypeParser.parse("[Int]"), sources: sources("[1]", "[null]", "[1")))
    #expect(result.batch.verdicts.map(\.status) == [.ok, .dataFault, .dataFault])
    #expect(result.batch.causes.map(\.example.code) == [.nullValue, .truncatedInput])
  }

  @Test mutating func diffGivesChangesWithTheirEffects() throws {
    let request = DiffRequest(
      from: try loaded("[1]"), at: .root, to: sources(#"["1"]"#), as: try TypeParser.parse("[Int]"))
    guard case .changes(let changes, _, _) = try engine.diff(request) else { throw RequestError("no verdict") }
    #expect(changes.map(\.path) == [PathPattern(steps: [nil])])
    #expect(changes.map(\.effect) == [.breaks])
  }

  @Test func exportGivesAFixture() throws {
    var request = ExportRequest(of: DecodeRequest.Input(document: try loaded(#"[1, "x", 3, "y"]"#).document))
    request.minimalFor = try TypeParser.parse("[Int]")
    let fixture = try engine.export(request).fixture
    #expect(fixture.document.printed(fixture.root) == #"["x"]"#)
  }
}
