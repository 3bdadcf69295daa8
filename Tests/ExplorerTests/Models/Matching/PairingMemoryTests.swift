import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct PairingMemoryTests {
  @Test(arguments: [true, false]) func fixTakesUpWhatASurveyHasCompiled(isSurveyed: Bool) throws {
    let scratch = try Scratch(["order.json": #"{"id": 1, "title": "a"}"#, "tag.json": #"{"label": "a", "hue": 2}"#])
    // The tests share a cache, which must not have seen this source.
    let models = """
      struct Order: Decodable { let id: Int; let title: String; var home: String { "\(scratch.path)" } }
      struct Tag: Decodable { let label: String; let hue: Int }

      """
    try scratch.write("Models.swift", text: models)
    if isSurveyed { #expect(Shell(in: scratch)("models \(scratch.path)", "survey").status == .ok) }
    let shell = Shell(json: #"{"id": 2, "title": "b"}"#, in: scratch)
    #expect(shell("models \(scratch.path)", "fix Order").text.contains("Nothing to fix"))
    #expect(try (shell.models.compiler().modules.runCount == 0) == isSurveyed)
  }
}
