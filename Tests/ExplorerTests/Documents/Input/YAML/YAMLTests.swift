import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerShell

@Suite struct YAMLTests {
  private func load(_ text: String, named name: String = "a.yaml") throws -> Document {
    try LoadedDocument(ByteBuffer(text), name: name, activity: Activity()).document
  }

  private func failure(of text: String, named name: String = "a.yaml") -> (any Error)? {
    if case .failure(let error) = Result(catching: { try load(text, named: name) }) { error } else { nil }
  }

  private func json(_ text: String, named name: String = "a.yaml") throws -> String {
    let document = try load(text, named: name)
    return document.printed(document.root).filter { !$0.isWhitespace }
  }

  @Test func pyYAMLReadsTheSame() throws {
    let text = """
      # A comment.
      base: &base {size: 1, name: "caf\\u00e9 \\"x\\""}
      copy:
        <<: *base
        size: -2.50
      lists: [[], {}, [a, 'b c'], ~]
      literal: |
        one
          two
      folded: >-
        one
        two
      plain: over
        two lines
      empty:
      quoted: ['1', "true", !!str 7]
      """
    let scratch = try Scratch(["a.yaml": text])
    let theirs = try scratch.python(
      with: "yaml", "import json, yaml\nprint(json.dumps(yaml.safe_load(open('a.yaml'))))")
    let ours = try load(text)
    #expect(
      try JSONSerialization.jsonObject(with: ours.source.buffer.data()) as? NSDictionary
        == JSONSerialization.jsonObject(
          with: Data(theirs[0].utf8)) as? NSDictionary)
  }

  @Test func scalarsAreTypedAsInVersionOneTwo() throws {
    #expect(
      try json("200: [yes, no, 2024-01-15, 1.2.3, 0x1F, +007, .5, 5., 1e3, 1e, -, True]")
        == #"{"200":["yes","no","2024-01-15","1.2.3",31,7,0.5,5.0,1e3,"1e","-",true]}"#)
    #expect(try json("a: 1\n---\na: 2\n---\n") == #"[{"a":1},{"a":2}]"#)
  }

  @Test(arguments: ["\n", "\r\n"], ["", "\u{FEFF}"]) func positionsAreThoseOfTheYAML(ending: String, mark: String)
    throws
  {
    let scratch = try Scratch(["a.yml": mark + ["é: ü", "list:", "  - [日本, 3]", ""].joined(separator: ending)])
    let report = Shell(in: scratch)("load a.yml", "decode [[String]] list")
    #expect(report.outcome.faults.map(\.position) == [TextPosition(line: 3, column: 10)])
    #expect(report.text.contains("- [日本, 3]"))
  }

  @Test func aSpecificationIsKnownByItsKeyAndBadJSONIsNot() throws {
    #expect(
      try json("info: {}\nopenapi: 3.0.0\nbearer: []", named: "spec") == #"{"info":{},"openapi":"3.0.0","bearer":[]}"#)
    #expect(
      (failure(of: "{\n\"openapi\": 1\n\"b\": 2}", named: "spec") as? UnreadableText)?.explanation.code == .missingComma
    )
    #expect(try load(#"{"a": "\ud83d\ude00"}"#).source.host == nil)
  }

  @Test(arguments: [
    ("a: 1\n b: 2", 2), ("a: 1\nb: *c", 2), ("a: &a [*a]", 1), ("a: 1\n[b]: 2", 2), ("a:\n  <<: 1", 2),
    ("a: 1\nb: \u{1}", 2),
  ])
  func badYAMLHasItsLine(text: String, line: Int) throws {
    let error = try #require(failure(of: text) as? UnreadableText)
    #expect(Finding(error).position.line == line)
  }

  @Test func whatExpandsWithoutEndIsRefused() throws {
    let bomb = (1...40).map { "k\($0): &k\($0) [*k\($0 - 1), *k\($0 - 1)]" }
    let error = failure(of: (["k0: &k0 a"] + bomb).joined(separator: "\n")) as? RequestError
    #expect(error?.message.contains("50 MB") == true)
    #expect(throws: UnreadableText.self) { try load(String(repeating: "- ", count: 600) + "a") }
  }
}
