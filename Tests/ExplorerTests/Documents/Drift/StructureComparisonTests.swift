import Testing

@testable import ExplorerCore
@testable import ExplorerEngine
@testable import ExplorerShell

@Suite struct StructureComparisonTests {
  private func changes(_ old: String, _ new: String, model: String? = nil) throws -> (
    lines: [String], status: Status
  ) {
    let scratch = try Scratch(["new.json": new])
    let shell = Shell(json: old, in: scratch)
    if let model { shell.play(model) }
    let report = shell("diff new.json" + (model == nil ? "" : " --as [Row]"))
    let value = try #require(Document(json: report.json), "\(report.text)")
    let lines = value.children(of: value.root).map { item in
      ["change", "path", "effect"].compactMap { value.value(forKey: $0, in: item).map(value.text(at:)) }.joined(
        separator: " ")
    }
    return (lines, report.status)
  }

  static let pairs: [(old: String, new: String, changes: [String])] = [
    (#"{"a": 1, "b": "x", "c": [1]}"#, #"{"c": [], "b": "other", "a": 2}"#, []),
    (#"{"a": 1}"#, #"{"a": "1", "b": true}"#, ["kind $.a", "added $.b"]),
    (#"{"a": 1, "b": true}"#, #"{"a": 1.5}"#, ["format $.a", "removed $.b"]),
    (
      #"{"name": "a", "cost": 4}"#, #"{"title": "a", "Cost": 5, "note": "b"}"#,
      ["renamed $.title", "renamed $.Cost", "added $.note"]
    ),
    (#"[{"a": 1, "b": 1}, {"a": 2, "b": 1}]"#, #"[{"a": null, "b": 1}, {"a": 2}]"#, ["null $[*].a", "absent $[*].b"]),
    (#"["on", "off", "on", "off"]"#, #"["on", "idle"]"#, ["value $[*]"]), (#"["Ann", "Bo"]"#, #"["Cy"]"#, []),
    (#"["2024-01-02T03:04:05Z"]"#, #"["2024-01-02T03:04:05.678Z"]"#, ["format $[*]"]),
    (#"{"created_at": 1700000000}"#, #"{"created_at": 1700000000000}"#, ["format $.created_at"]),
    (#"{"101": {"n": 1}, "102": {"n": 2}}"#, #"{"205": {"n": "1"}}"#, ["kind $[*].n"]),
    (#"[{"type": "a", "x": 1}]"#, #"[{"type": "a", "x": 1}, {"type": "b", "y": 1}]"#, ["value $[*].type"]),
  ]

  @Test(arguments: pairs) func onlyStructureCounts(old: String, new: String, expected: [String]) throws {
    let result = try changes(old, new)
    #expect(result.lines == expected && result.status == .ok)
  }

  static let model = """
    struct Row: Decodable { let id: Int; let name: String?; let note: String?; let size: Size; let tags: [String: Int] }
    enum Size: String, Decodable {
      case small, unknown
      init(from decoder: Decoder) throws { self = Self(rawValue: try String(from: decoder)) ?? .unknown }
    }
    """

  @Test func eachChangeHasItsEffectOnTheModel() throws {
    let rows = { (rows: [String]) in "[" + rows.map { "{\($0)}" }.joined(separator: ",") + "]" }
    let old = #""id": 1, "name": "a", "note": "b", "size": "small", "tags": {"x": 1}, "etag": 1"#
    let harmless = old.replacing(#""b""#, with: "null").replacing(#""x""#, with: #""y""#).replacing(
      #""etag": 1"#, with: #""etag": "1""#)
    let quiet = try changes(rows([old, old]), rows([harmless, old]), model: Self.model)
    #expect(quiet.lines == ["null $[*].note none", "kind $[*].etag none"] && quiet.status == .ok)
    let renamed = old.replacing("name", with: "title")
    let drifted = try changes(
      rows([old, old]), rows([renamed, renamed.replacing(#""id": 1"#, with: #""id": "1""#)]), model: Self.model)
    #expect(drifted.lines == ["kind $[*].id breaks", "renamed $[*].title silent"] && drifted.status == .dataFault)
    let fallen = try changes(rows([old]), rows([old.replacing("small", with: "huge")]), model: Self.model)
    #expect(fallen.lines == ["value $[*].size silent"])
  }

  @Test func nothingIsSaidToBeLostFromWhatNeverDecoded() throws {
    let model = "struct Row: Decodable { let id: Int; let name: String? }"
    let bare = "[" + (1...20).map { #"{"id": \#($0)}"# }.joined(separator: ",") + "]"
    let some = try changes(
      #"[{"id": 1, "name": "a"}, {"id": "2", "junk": true}, {"id": 3, "name": "c"}]"#, bare, model: model)
    #expect(some.lines == ["removed $[*].name silent", "removed $[*].junk none"])
    let all = try changes(#"[{"id": "1", "junk": true}]"#, #"[{"id": 1}]"#, model: model)
    #expect(all.lines.contains("removed $[*].junk none") && all.status == .ok)
  }

  @Test func aNewValueThatOnlyAFailingRowHasIsOfUnknownEffect() throws {
    let row = { (id: String, size: String) in #"{"id": \#(id), "size": "\#(size)", "tags": {}}"# }
    let old = "[\(row("1", "small")), \(row("2", "small"))]"
    let result = try changes(old, "[\(row("1", "small")), \(row("null", "huge"))]", model: Self.model)
    #expect(result.lines.sorted() == ["null $[*].id breaks", "value $[*].size unknown"])
  }

  @Test func aNewValueThatBecomesNilIsASilentLoss() throws {
    let model = """
      enum Size: String { case small }
      struct Row: Decodable {
        let size: Size?
        enum Key: CodingKey { case size }
        init(from decoder: Decoder) throws { size = Size(rawValue: try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .size)) }
      }
      """
    let rows = { (last: String) in
      "[" + (Array(repeating: "small", count: 12) + [last]).map { #"{"size": "\#($0)"}"# }.joined(separator: ",") + "]"
    }
    #expect(try changes(rows("small"), rows("huge"), model: model).lines == ["value $[*].size silent"])
  }
}
