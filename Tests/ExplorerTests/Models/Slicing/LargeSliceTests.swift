import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct LargeSliceTests {
  /// Makes a declaration long, at no cost to the compiler.
  private static func padding(_ lines: Int) -> String { String(repeating: "\n", count: lines) }

  @Test func aLargePartIsCompiledOnlyOnceADocumentHasItsKey() throws {
    let scratch = try Scratch([
      "P/Page.swift":
        "struct Page: Decodable { let id: Int; let extra: Extra?; enum CodingKeys: String, CodingKey { case id, extra = \"more\" } }",
      "P/Extra.swift":
        "struct Extra: Decodable { let n: Int; init(from decoder: Decoder) throws {\nlet n = try Int(from: decoder)\(Self.padding(3500))self.n = n + 1 } }",
    ])
    let shell = Shell(in: scratch)
    #expect(shell("models P", #"{"id": 1}"#, "decode Page").json == #"{"id":1,"extra":null}"#)
    #expect(shell.models.slices.allSatisfy { $0.lineCount < 100 })
    #expect(shell(#"{"id": 1, "more": 2}"#, "decode Page").json == #"{"id":1,"extra":{"n":3}}"#)
  }

  @Test func aLargeModulesLoggerIsLeftOutWithAWord() throws {
    let scratch = try Scratch([
      "P/Row.swift": "struct Row: Decodable { init(from decoder: Decoder) throws { Log.info(1); print(2) } }",
      "P/Log.swift": "enum Log { static func info(_ n: Int) { print(n) }\(Self.padding(10_000))}",
    ])
    let report = Shell(in: scratch)("models P", "{}", "decode Row")
    #expect(report.assumed == ["left-out P/Row.swift:1"] && report.asides.printed == "2\n")
  }
}
