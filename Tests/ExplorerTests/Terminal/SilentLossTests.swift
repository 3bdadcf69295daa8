import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerShell

@Suite struct SilentLossTests {
  @Test(arguments: [("decode [Song]", 1), ("show", 0)]) func aClosedPipeLeavesTheExitCodeTrue(
    command: String, code: Int
  ) throws {
    let scratch = try Scratch([
      "in.json": "[" + Array(repeating: #"{"id": null}"#, count: 9000).joined(separator: ",") + "]"
    ])
    #expect(
      try scratch.sh("{ json-explorer in.json --json -c '\(command)'; echo $? >&2; } | head -c 1").err == "\(code)\n")
  }

  @Test func aTableShowsALateColumnAndNamesAnOddRow() {
    let rows = (0..<1001).map { #"{"id": \#($0)}"# } + [#"{"error": "declined"}"#]
    #expect(Shell(json: "[\(rows.joined(separator: ","))]")("table").json.contains("declined"))
    let odd = Shell(json: #"[{"id": 1}, "removed", [7]]"#)
    #expect(odd("table --csv").text.contains("2 rows are not objects"))
    #expect(["removed", "["].allSatisfy(odd("table").text.lines.suffix(2).joined().contains))
    #expect(!Shell(json: "[1, 2]")("table --csv").text.contains("not objects"))
  }

  @Test func whatAFailedEditorHasSavedIsOpenedAgain() throws {
    let scratch = try Scratch([
      "editor.sh": "cat \"$1\"; echo 'struct Mine: Decodable { let work: Int }' > \"$1\"; exit 1"
    ])
    let run = try scratch.sh(
      "json-explorer --keep-going -c 'struct Mine: Decodable {}' -c 'edit Mine' -c edit", ["EDITOR": "sh editor.sh"])
    #expect(run.out.contains("let work") && run.err.contains("is kept"), "\(run)")
  }

  @Test(arguments: [
    "export GITHUB_WORKSPACE=$PWD/repo", "git init -q repo; export GITHUB_WORKSPACE=$PWD",
  ])
  func anAnnotationHasThePathFromTheRepositorysRoot(setUp: String) throws {
    let scratch = try Scratch([
      "repo/App/Models/R.swift": "struct R: Decodable { let a: Int }", "repo/App/r.json": "{}",
    ])
    let run = try scratch.sh("\(setUp); cd repo/App && json-explorer --format github r.json -m . -c 'decode R'")
    #expect(run.out.hasPrefix("::error file=App/Models/R.swift,"), "\(run)")
  }

  @Test(arguments: [
    ("let name: String?; let zone: Int", "silent"),
    (
      """
      let name: String?, zone: Int
      enum Key: CodingKey { case name, title, zone }
      init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: Key.self)
        name = try values.decodeIfPresent(String.self, forKey: .name) ?? values.decodeIfPresent(String.self, forKey: .title)
        zone = try values.decode(Int.self, forKey: .zone)
      }
      """, "unknown"
    ),
  ])
  func aRenameIsNotHiddenByAFaultBesideIt(members: String, effect: String) throws {
    let scratch = try Scratch([
      "old.json": #"[{"name": "Quay", "zone": 1}]"#, "new.json": #"[{"title": "Quay", "zone": "1"}]"#,
      "M.swift": "struct Stop: Decodable { \(members) }",
    ])
    #expect(
      try scratch.reply("old.json -m M.swift", "diff new.json --as [Stop]").reply.rows("value", "effect") == [
        "breaks", effect,
      ])
  }

  @Test(arguments: [("title", ["possible-rename"]), ("colour", [])]) func aRenameNeedsALikeName(
    key: String, codes: [String]
  ) {
    #expect(
      Shell(json: #"{"\#(key)": "Blue"}"#)("struct Disc: Decodable { let name: String? }", "decode Disc").codes == codes
    )
  }

  @Test func aLongChainOfClassesDoesNotFillTheStack() throws {
    let scratch = try Scratch(["X.swift": (0..<8000).map { "class C\($0): C\($0 + 1) {}\n" }.joined()])
    #expect(try (0...2).contains(scratch.sh("json-explorer -m X.swift -c types >/dev/null").code))
  }

  @Test func aStreamThatIsBeingReadCanBeInterrupted() {
    let activity = Activity()
    activity.isInterrupted = true
    #expect(throws: Interrupted.self) { try EventStream(in: ByteBuffer("data: a\n\n"), at: 0, activity: activity) }
  }

  @Test(arguments: [
    (#"[{"id":"1","n":"1","k":"a"},{"id":2,"n":1,"k":"a"},{"id":3,"n":1,"k":"a"}]"#, "$[*].n"),
    (#"[{"id":"1","n":1,"k":"z"},{"id":"2","n":1,"k":"z"},{"id":"3","n":1,"k":"z"}]"#, "$[*].k"),
  ])
  func anEffectThatAFaultHidesIsUnknown(newer: String, path: String) throws {
    let models = """
      enum Kind: String, Decodable {
        case a, b, unknown
        init(from decoder: any Decoder) throws { self = try Kind(rawValue: String(from: decoder)) ?? .unknown }
      }
      struct Row: Decodable {
        let id: Int, n: Int?, k: Kind
        enum Key: CodingKey { case id, n, k }
        init(from decoder: any Decoder) throws {
          let values = try decoder.container(keyedBy: Key.self)
          id = try values.decode(Int.self, forKey: .id)
          n = try? values.decode(Int.self, forKey: .n)
          k = try values.decode(Kind.self, forKey: .k)
        }
      }
      """
    let older = "[" + (1...3).map { #"{"id":\#($0),"n":1,"k":"a"}"# }.joined(separator: ",") + "]"
    let scratch = try Scratch(["old.json": older, "new.json": newer, "M.swift": models])
    let rows = try scratch.reply("old.json -m M.swift", "diff new.json --as [Row]").reply.rows(
      "value", "path", "effect")
    #expect(rows == ["$[*].id breaks", "\(path) unknown"])
  }
}
