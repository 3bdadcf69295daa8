import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ExportTests {
  private struct Member: Decodable, Equatable {
    enum Role: String, Decodable { case admin }

    struct Address: Decodable, Equatable {
      let street: String
      let zip: Int
      let lat: Double
      let type: String
    }

    let id: Int
    let role: Role
    let login: String
    let contact: String
    let profile: URL
    let session: UUID
    let secret: Data
    let birthday: Date
    let address: Address
  }

  private static let member = """
    {"id": 7, "role": "admin", "profile": "https://h.test/u/quillon?token=tok99zz&page=2", "login": "quillon",
     "contact": "quillon@mail.test", "session": "3F2C8A10-77DE-4B5A-8E21-0A9B6C4D5E77", "secret": "aHVudGVyMg==",
     "birthday": "1971-08-30T00:00:00Z", "address": {"street": "Tarry Lane", "zip": 90417, "lat": 89.4471, "type": "home"},
     "note": "write to quillon@mail.test or ask quillon", "meta": "{\\"phone\\": \\"555 0142\\"}",
     "seen": {"quillon@mail.test": "203.0.113.99"}, "headers": [{"name": "Cookie", "value": "crumb41"}]}
    """

  @Test func redactingLeavesNothingPersonalAndStillDecodes() throws {
    let scratch = try Scratch()
    let report = Shell(json: "[\(Self.member), \(Self.member), 3]", in: scratch)("export a.json --keep 2 --redact")
    let text = try contents(of: scratch.path + "/a.json")
    let personal = [
      "quillon", "tok99zz", "3F2C8A10", "aHVudGVy", "1971", "Tarry", "90417", "89.4471", "0142", "113.99", "crumb",
    ]
    #expect(personal.filter { text.contains($0) || report.text.contains($0) } == [])
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    let members = try decoder.decode([Member].self, from: Data(text.utf8))
    #expect(members.count == 2 && members[0] == members[1] && members[0].id == 7 && members[0].address.type == "home")
    #expect(members[0].profile.lastPathComponent == members[0].login && abs(members[0].address.lat) <= 90)
    #expect(report.text.contains("$[*].address.street") && report.text.contains("may have missed"))
  }

  @Test(arguments: [
    (#"{"real_name": "Quill On", "real_name_normalized": "Quill On", "blog": "x.to/quill"}"#, "$"),
    (#"{"login": "quill", "ref": "quill:main", "home": "https://quill.blogs.test", "db": "pg://quill:a@h/d"}"#, "$"),
    (#"{"hook": "https://h.test/services/QuillAbCdEfGhIjKlMnOpQr", "next": "https://h.test?code=quill"}"#, "$"),
    (#"{"address": {"line1": "5 Quill St"}}"#, "address.line1"), (#"{"a": 1, "address": {"line1": "Quill"}}"#, "*"),
  ])
  func noCopyOfAPersonalValueIsLeft(json: String, path: String) {
    let report = Shell(json: json)("export - \(path) --redact")
    #expect(report.status == .ok && !report.text.lowercased().contains("quill"), "\(report.text)")
  }

  @Test func whatIsNotPersonalStays() {
    #expect(Shell(json: #"{"name": "Rock Pool", "sound": "rock"}"#)("export - --redact").json.contains(#""rock""#))
    let json = #"{"total_tokens":4200,"version":"1.2.3.4","plan":{"name":"micro"},"login":"admin","role":"admin"}"#
    #expect(Shell(json: json)("export - --redact").json.replacing(#/"login":"\w+"/#, with: #""login":"admin""#) == json)
  }

  @Test func aValueThatTheLastDecodeNeedsIsKeptAndNamed() {
    let shell = Shell(json: #"{"name": "click", "email": "a@b.test"}"#)
    shell("struct Tap: Decodable { enum Name: String, Decodable { case click }; let name: Name }", "decode Tap")
    let report = shell("export - --redact")
    #expect(
      report.json == #"{"name":"click","email":"user1@example.com"}"# && report.text.contains("not replace $.name"))
  }

  @Test func theMinimalDocumentHasEachFaultOnceAndNothingSpare() {
    let good = #"{"id": 1, "name": "a", "genre": "pop", "extra": [1, 2]}"#
    let rows =
      Array(repeating: good, count: 200) + Array(repeating: #"{"id": "2", "name": "b", "x": 1}"#, count: 9) + [
        #"{"id": 3}"#
      ]
    let shell = Shell(json: #"{"page": 1, "rows": [\#(rows.joined(separator: ","))]}"#)
    #expect(shell("export - rows --minimal [Song]").json == #"[{"id":"2"}]"#)
    #expect(shell("export - rows[200:] --minimal Song").json == #"[{"id":"2"}]"#)
    #expect(shell("export - rows[0] --minimal Song").status == .badRequest)
  }

  @Test func nothingIsLostByASlip() throws {
    let scratch = try Scratch(["a.json": "[[5]]", "b.json": "{}"])
    let shell = Shell(in: scratch)
    #expect(shell("load a.json", "undo").status == .badRequest && shell("cd [0]", "[0]").text.contains("`cd [0]`"))
    #expect(shell("load b.json", "undo", "undo", "show").json == "[5]")
    #expect(shell("export b.json").status == .badRequest && shell("export TOKEN=hunter2").status == .badRequest)
    #expect(try contents(of: scratch.path + "/b.json") == "{}")
  }

  @Test func saveAsksWhetherExportWasMeant() throws {
    let scratch = try Scratch(["a.json": "[5]"])
    let terminal = try TerminalSession("exec json-explorer a.json", in: scratch)
    for (name, answer, reply) in [("b", "y\n", "wrote b.json"), ("c", "n\n", "saved"), ("d", "\u{3}", "interrupted")] {
      try terminal.type("save \(name).json\n", awaiting: "y or n:")
      try terminal.type("what\n", awaiting: "y or n:")
      try terminal.type(" ", awaiting: "  ")
      try terminal.type(answer, awaiting: reply)
    }
    #expect(try contents(of: scratch.path + "/b.json") == "[\n  5\n]\n" && !Files.exists(scratch.path + "/d.json"))
    #expect(try contents(of: scratch.path + "/c.json").hasPrefix("load a.json"))
  }
}
