import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct ShapePlaceTests {
  @Test(arguments: ["$.m[*].a", "$.rows[0].b[*]"]) func theHeadingHasAStarOnlyWhereThePathHas(path: String) {
    let shell = Shell(json: #"{"m": {"x": {"a": 1}, "y": {"a": 2}}, "rows": [{"b": [1, 2]}, {"b": ["c"]}]}"#)
    #expect(shell("shape " + path).text.hasPrefix(path + " "))
  }

  @Test func anOddRowIsCountedUnderItsVariant() throws {
    let rows = (0..<60).map { index in
      let tag = ["a", "b", "c"][index % 3]
      return #"{"type": "\#(tag)", "id": \#(index == 4 ? "\"4\"" : "1"), "\#(tag)x": 1, "\#(tag)y": 1}"#
    }
    let scratch = try Scratch(["rows.json": "[\(rows.joined(separator: ","))]"])
    let odd = try scratch.reply("rows.json", "shape").reply.sentences("odd")
    #expect(odd == #"$[?@.type=="b"].id: 1 of 20 is a string, at $[4].id"#)
  }
}
