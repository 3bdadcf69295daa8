import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct LoadingTests {
  @Test(arguments: [512, 513]) func nestingHasFoundationsLimit(depth: Int) {
    let text = String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
    struct Nothing: Decodable { init(from decoder: any Decoder) {} }
    #expect((Document(json: text) != nil) == ((try? JSONDecoder().decode(Nothing.self, from: Data(text.utf8))) != nil))
  }

  @Test(arguments: [
    "[1,]", "[01]", "[1.]", "[\"\\q\"]", "[NaN]", "{a:1}", "[1]\n[2]", "\u{FEFF}[]", "[\"a\tb\"]", "[1] // c",
  ])
  func validateRefusesWhatLoadForgives(text: String) {
    #expect(Shell(json: text)("validate").status == .dataFault)
  }

  @Test func aChangedFileChangesNothingUntilReload() throws {
    let scratch = try Scratch(["a.json": #"{"a": {"b": [1]}}"#])
    let shell = Shell(in: scratch)
    shell("load a.json", "cd a.b")
    try scratch.write("a.json", Data("{".utf8))
    #expect(shell("reload").status == .dataFault)
    #expect(shell("show").json == "[1]")
    try scratch.write("a.json", Data(#"{"a": {"c": 2}}"#.utf8))
    #expect(shell("reload", "pwd").json == #""$.a""#)
  }

  @Test func everyPrintedPathLeadsBackToItsValue() throws {
    let keys = [
      "", "a.b", "a b", "名前", "$", "..", "*", "0", "\"", "\\", "a/b~", "\u{1B}[2J", "#", "\u{301}", "--all", "'",
    ]
    let shell = Shell(json: "{" + keys.enumerated().map { "\($1.quoted): [\($0)]" }.joined(separator: ",") + "}")
    for (index, key) in keys.enumerated() {
      let path = JSONPath(steps: [.key(key), .index(0)])
      #expect(shell("show \(path)").json == "\(index)", "\(path)")
      #expect(shell("show \(path.pointer.quoted)").json == "\(index)", "\(path.pointer)")
      let echo = try #require(shell("keyed", "decode [Int] \(JSONPath.spelling(ofKey: key))").answer.echo)
      #expect(shell(echo).json == "[\(index)]", "\(echo)")
    }
  }

  @Test(arguments: [("x", ""), ("a/b", "a"), ("/a", "/"), ("a//b/", "a"), ("", "")])
  func folderOfAPath(path: String, folder: String) { #expect(Files.folder(of: path) == folder) }
}
