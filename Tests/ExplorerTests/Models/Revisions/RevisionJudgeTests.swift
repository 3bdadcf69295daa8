import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

/// Pairs of revisions are generated, and both are built whole. What Foundation makes of the older one's data is the truth.
@Suite struct RevisionJudgeTests {
  /// One change of a stored property. The shown expressions print its value on each side.
  struct Change {
    var old: String
    var new: String
    var values: [String]
    var shown = ("item.field", "item.field")
  }

  static let scalars: [(type: String, values: [String])] = [
    ("Int", ["1", "-70000"]), ("String", [#""a""#, #""7""#]), ("Bool", ["true", "false"]), ("Double", ["1.5", "2"]),
    ("[Int]", ["[]", "[1]"]), ("Date", ["Date(timeIntervalSince1970: 86400)"]), ("[String: Int]", [#"["a": 1]"#]),
  ]

  static func changes(using random: inout SeededRandom) -> [Change] {
    let (type, values) = random.pick(scalars)
    let other = random.pick(scalars.filter { $0.type != type })
    let field = "var field: \(type)"
    let optionals = values + ["nil"]
    let modes = [".a", ".b", ".c"]
    let mode = { (declaration: String) in "enum Mode\(declaration); var field: Mode" }
    let payloads = [".a(size: 1)", ".b"]
    return [
      Change(old: field, new: "\(field); var added: \(other.type)", values: values),
      Change(old: field, new: "\(field); var added: \(other.type) = \(other.values[0])", values: values),
      Change(old: field, new: "\(field); var added: \(other.type)?", values: values),
      Change(old: field, new: "var renamed: \(type)", values: values, shown: ("item.field", "item.renamed")),
      Change(old: field + "?", new: "var renamed: \(type)?", values: optionals, shown: ("item.field", "item.renamed")),
      Change(
        old: field, new: #"var renamed: \#(type); enum CodingKeys: String, CodingKey { case id, renamed = "field" }"#,
        values: values, shown: ("item.field", "item.renamed")),
      Change(old: field, new: field + "?", values: values, shown: ("Optional(item.field)", "item.field")),
      Change(old: field + "?", new: field, values: optionals, shown: ("item.field", "Optional(item.field)")),
      Change(
        old: "var field: String", new: "var field: \(random.pick(["Int", "Bool", "[String]"]))", values: [#""a""#]),
      Change(
        old: "var field: Int", new: "var field: \(random.pick(["Int8", "UInt", "Int64"]))", values: ["1", "-70000"]),
      Change(old: "var field: Double", new: "var field: \(random.pick(["Int", "Float"]))", values: ["37.33182412"]),
      Change(old: "var field: String", new: "var field: URL", values: [#""""#]),
      Change(
        old: "var field: Int",
        new: #"var field: Int; enum CodingKeys: String, CodingKey { case id = "field", field = "id" }"#,
        values: ["2"]),
      Change(
        old: "enum Key: String, Codable, CodingKeyRepresentable { case a, b }; var field: [Key: Int]",
        new: "enum Key: String, Codable, CodingKeyRepresentable { case a }; var field: [Key: Int]", values: ["[.b: 1]"]),
      Change(
        old: "struct Old: Codable { var n = 1 }; var field: Old?",
        new: "struct New: Codable { var n = 1 }; var renamed: New?",
        values: [".init()"], shown: ("item.field?.n", "item.renamed?.n")),
      Change(
        old: mode(": String, Codable { case a, b, c }"), new: mode(": String, Codable { case a, b }"), values: modes),
      Change(
        old: mode(": String, Codable { case a, b, c }"), new: mode(": String, Codable { case c, d, a, b }"),
        values: modes),
      Change(
        old: mode(": String, Codable { case a, b, c }"), new: mode(#": String, Codable { case a, b, c = "C" }"#),
        values: modes),
      Change(old: mode(": Int, Codable { case a, b, c }"), new: mode(": Int, Codable { case a, c, b }"), values: modes),
      Change(
        old: mode(": Codable { case a(size: Int), b }"), new: mode(": Codable { case a(width: Int), b }"),
        values: payloads),
      Change(
        old: mode(": Codable { case a(size: Int), b }"), new: mode(": Codable { case a(size: Int), b, c }"),
        values: payloads),
      Change(
        old: field, new: "struct Inner: Codable { \(field) }; var inner: Inner", values: values,
        shown: ("item.field", "item.inner.field")),
      Change(
        old: field,
        new: """
          var renamed: \(type); enum Old: CodingKey { case id, field, renamed }
          init(from decoder: any Decoder) throws {
            let values = try decoder.container(keyedBy: Old.self)
            id = try values.decode(Int.self, forKey: .id)
            renamed = try values.decode(\(type).self, forKey: values.contains(.field) ? .field : .renamed)
          }
          """, values: values, shown: ("item.field", "item.renamed")),
    ]
  }

  @Test(arguments: 0..<(ProcessInfo.processInfo.environment["REVISION_PAIRS"].flatMap(Int.init) ?? 2))
  func compatAgreesWithWholeBuilds(seed: Int) throws {
    var random = SeededRandom(seed)
    let changes = Self.changes(using: &random)
    let coder = seed.isMultiple(of: 2) ? "JSON" : "PropertyList"
    var (old, new, writes, reads) = ("import Foundation\n", "import Foundation\n", "", "")
    for (number, change) in changes.enumerated() {
      let (holder, literal, path) = random.pick([
        ("Item", "%", ""), ("[Item]?", "[%]", "![0]"), ("[String: Item]", #"["k": %]"#, #"["k"]!"#),
      ])
      let model = { (members: String) in
        """
        struct Saved\(number): Codable {
          struct Item: Codable { var id: Int; \(members) }
          var items: \(holder)
          func save() throws -> Data { try \(coder)Encoder().encode(self) }
          static func load(_ data: Data) throws -> Saved\(number) { try \(coder)Decoder().decode(Saved\(number).self, from: data) }
        }

        """
      }
      old += model(change.old)
      new += model(change.new)
      for (position, value) in change.values.enumerated() {
        let (file, items) = (
          "URL(fileURLWithPath: \"\(number)-\(position)\")",
          literal.replacing("%", with: ".init(id: 1, field: \(value))")
        )
        let show = { (shown: String) in "let item = saved.items\(path); print(\(number), \(shown) as Any)" }
        writes +=
          "do { let saved = Saved\(number)(items: \(items)); try saved.save().write(to: \(file)); \(show(change.shown.0)) }\n"
        reads +=
          "do { let saved = try Saved\(number).load(Data(contentsOf: \(file))); \(show(change.shown.1)) } catch { print(\(number), \"throws\") }\n"
      }
    }
    let scratch = try Scratch(["old/Models.swift": old, "new/Models.swift": new])
    let lines = zip(
      try scratch.output(building: "old/Models.swift", writes), try scratch.output(building: "new/Models.swift", reads))
    let (reply, _) = try scratch.reply("-m new", "compat --base old")
    #expect(reply["missing"] == nil, "\(reply)")
    for (number, change) in changes.enumerated() {
      let own = lines.filter { $0.0.hasPrefix("\(number) ") }
      let truth = own.contains { $0.1.hasSuffix("throws") } ? "breaks" : own.contains { $0 != $1 } ? "silent" : nil
      let effects = reply.rows("value", "effect", "property").filter { $0.contains("Saved\(number).") }.map {
        String($0.prefix(6))
      }
      #expect(effects.min() == truth, "\(change)")
    }
  }
}
