import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// Each hint is applied by `fix --encoding`. Then swiftc builds the result, and Foundation's encoder must write the body.
@Suite struct EncodingHintTests {
  struct Case: CustomTestStringConvertible {
    let testDescription: String
    let codes: [String]
    let models: String
    let setUp: String
    let body: String
    let value: String

    init(_ name: String, _ codes: [String], _ models: String, setUp: String = "", body: String, value: String) {
      testDescription = name
      self.codes = codes
      self.models = models
      self.setUp = setUp
      self.body = body
      self.value = value
    }
  }

  static let uuid = "0c8f0c0e-1111-4222-8333-444455556666"
  static let cases: [Case] = [
    Case(
      "null", ["null-omitted"], "struct Body: Codable { var label: String; var holder: String? }",
      body: #"{"holder":null,"label":"B"}"#, value: #"Body(label: "B")"#),
    Case(
      "null in a written method", ["null-omitted"],
      """
      struct Body: Encodable {
        var holder: String?
        enum CodingKeys: String, CodingKey { case holder = "who" }
        func encode(to encoder: any Encoder) throws {
          var values = encoder.container(keyedBy: CodingKeys.self)
          try values.encodeIfPresent(holder, forKey: .holder)
        }
      }
      """, body: #"{"who":null}"#, value: "Body()"),
    Case(
      "null beside hidden optionals", ["null-omitted"],
      "typealias Maybe = Int?\nstruct Body: Encodable { var a: Int?; var b: Maybe = nil }", body: #"{"a":null}"#,
      value: "Body()"),
    Case(
      "three ways", ["null-omitted"], "struct Row: Codable { var name: String? }\ntypealias Body = [Row]",
      body: #"[{"name":null},{},{"name":"a"}]"#,
      value: #"JSONDecoder().decode(Body.self, from: Data(contentsOf: URL(fileURLWithPath: "new.json")))"#),
    Case(
      "keys and dates", ["encoder-lacks-strategy", "encoder-lacks-strategy"],
      "struct Body: Encodable { let startsAt: Date }",
      body: #"{"starts_at":"1970-01-02T00:00:00Z"}"#, value: "Body(startsAt: Date(timeIntervalSince1970: 86400))"),
    Case(
      "a pattern", ["encoder-lacks-strategy"], "struct Body: Encodable { let day: Date }",
      body: #"{"day":"1970-01-02"}"#,
      value: "Body(day: Date(timeIntervalSince1970: 86400))"),
    Case(
      "milliseconds", ["fraction-dropped"], "struct Body: Encodable { let at: Date }",
      setUp: "encoder.dateEncodingStrategy = .iso8601",
      body: #"{"at":"2025-03-02T08:15:30.417Z"}"#, value: "Body(at: Date(timeIntervalSince1970: 1740903330.417))"),
    Case(
      "a UUID", ["uuid-case", "uuid-case"], "struct Body: Encodable { let id: UUID; let others: [UUID]? }",
      body: #"{"id":"\#(uuid)","others":["\#(uuid)"]}"#,
      value: #"Body(id: UUID(uuidString: "\#(uuid)")!, others: [UUID(uuidString: "\#(uuid)")!])"#),
    Case(
      "dictionaries", ["dictionary-as-array", "dictionary-as-array"],
      "enum Size: String, Encodable { case small }\nstruct Body: Encodable { let counts: [Size: Int]; let names: [UUID: Int] }",
      body: #"{"counts":{"small":1},"names":{"\#(uuid)":2}}"#,
      value: #"Body(counts: [.small: 1], names: [UUID(uuidString: "\#(uuid)")!: 2])"#),
    Case(
      "no case", ["property-not-encoded"],
      "struct Body: Encodable {\n  let a: Int\n  let b: Int\n  enum CodingKeys: String, CodingKey { case a }\n}",
      body: #"{"a":1,"b":2}"#, value: "Body(a: 1, b: 2)"),
    Case(
      "a subclass", ["property-not-encoded"],
      "class Base: Encodable { var id = 1 }\nclass Body: Base { var name = \"n\" }",
      body: #"{"id":1,"name":"n"}"#, value: "Body()"),
    Case(
      "a superclass", ["property-not-encoded"],
      """
      class Base: Encodable { var id = 1 }
      class Body: Base {
        var name = "n"
        enum Keys: String, CodingKey { case name }
        override func encode(to encoder: any Encoder) throws {
          var container = encoder.container(keyedBy: Keys.self)
          try container.encode(name, forKey: .name)
        }
      }
      """, body: #"{"id":1,"name":"n"}"#, value: "Body()"),
    Case(
      "NaN", ["invalid-value"], "struct Body: Encodable { let share: Double }", body: #"{"share":"nan"}"#,
      value: "Body(share: .nan)"),
  ]

  @Test(arguments: cases) func theHintGivesTheBody(_ test: Case) throws {
    let client = """
      import Foundation
      func send(_ body: Body) throws -> Data {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        \(test.setUp)
        return try encoder.encode(body)
      }
      """
    let run = try FixRun(
      ["Models.swift": "import Foundation\n" + test.models, "Client.swift": client, "new.json": test.body],
      "fix Body --encoding")
    let report = Shell(in: run.scratch)("models .", "load new.json", "set encoder auto", "encode Body")
    #expect(report.codes == test.codes, "\(report.text)")
    #expect(run.reply.proved, "\(run.notes) \(run.reply.warnings ?? [])")
    #expect(try run.output(of: "print(String(decoding: try send(\(test.value)), as: UTF8.self))") == [test.body])
  }

  @Test func aPlainEncoderThatIsUsedAtOnceGetsAName() throws {
    let models = """
      import Foundation
      struct Order: Codable { let packetCount: Int }
      func body(_ order: Order) throws -> Data { try JSONEncoder().encode(order) }
      """
    let run = try FixRun(
      ["M.swift": models, "new.json": #"{"packet_count": 3}"#], "set keys snake", "fix Order --encoding")
    #expect(run.reply.proved)
    #expect(
      try run.output(of: "print(String(decoding: try body(Order(packetCount: 3)), as: UTF8.self))") == [
        #"{"packet_count":3}"#
      ])
  }

  @Test func aSampleWithoutTheKeyCallsForADoubleOptional() throws {
    let models =
      "struct Patch: Codable { var name: String? }\nfunc shout(_ patch: Patch) -> String? { patch.name?.uppercased() }"
    let files = ["M.swift": models, "new.json": #"{"name": null}"#, "other.txt": "{}"]
    let run = try FixRun(files, "fix Patch --encoding --also other.txt")
    #expect(run.remedies == ["Patch.name double-optional"])
    #expect(!run.reply.proved && run.uses == ["M.swift:2"], "\(run.notes)")
    #expect(try FixRun(files, "fix Patch --encoding --also other.txt --keep-types").reply.patch.isEmpty)
  }

  @Test func aStrategyIsNotProvedWhileAnotherEncoderWritesTheType() throws {
    let models = """
      import Foundation
      struct Order: Encodable { let packetCount: Int }
      func one(_ order: Order) throws -> Data { try JSONEncoder().encode(order) }
      func two(_ order: Order) throws -> Data { try JSONEncoder().encode(order) }
      """
    let run = try FixRun(["M.swift": models, "new.json": #"{"packet_count": 3}"#], "fix Order --encoding")
    #expect(!run.reply.proved && !run.reply.patch.isEmpty, "\(run.notes)")
  }

  @Test(arguments: [
    "struct Cache: Codable { var at: Date }\nfunc save(_ cache: Cache) throws -> Data { try API.encoder.encode(cache) }",
    "func post(_ body: some Encodable) throws -> Data { try API.encoder.encode(body) }",
    "struct Store { let coder: JSONEncoder; func save(_ day: Date) throws -> Data { try coder.encode(day) } }",
  ])
  func aStrategyIsNotProvedForAnEncoderThatWritesOtherTypes(other: String) throws {
    let models = """
      import Foundation
      struct Body: Encodable { var at: Date }
      enum API { static let encoder: JSONEncoder = { let e = JSONEncoder(); e.outputFormatting = .sortedKeys; return e }() }
      func send(_ body: Body) throws -> Data { try API.encoder.encode(body) }
      \(other)
      """
    let run = try FixRun(["M.swift": models, "new.json": #"{"at": "2024-01-02T03:04:05Z"}"#], "fix Body --encoding")
    #expect(!run.reply.proved && run.notes.contains("also changes how"), "\(run.notes)")
  }

  @Test(arguments: [
    ("func save(_ part: Part) throws -> Data { try JSONEncoder().encode(part) }", false),
    ("func save(_ body: Body) throws -> Data { try PropertyListEncoder().encode(body) }", false), ("", true),
  ])
  func anEditIsNotProvedForATypeThatIsWrittenElsewhere(other: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Part: Encodable { var note: String? }
      struct Body: Encodable { var part: Part }
      func send(_ body: Body) throws -> Data { try JSONEncoder().encode(body) }
      \(other)
      """
    let run = try FixRun(["M.swift": models, "new.json": #"{"part": {"note": null}}"#], "fix Body --encoding")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func anEncoderIsNotTakenForAnotherTypesOfTheSameName() throws {
    let models = """
      import Foundation
      struct Body: Encodable { var at = Date(timeIntervalSinceReferenceDate: 5) }
      enum Net { static let encoder = JSONEncoder() }
      func send(_ body: Body) throws -> Data { try Net.encoder.encode(body) }
      struct Log { var encoder: JSONEncoder { let e = JSONEncoder(); e.dateEncodingStrategy = .iso8601; return e } }
      """
    let (reply, _) = try Scratch(["M.swift": models]).reply("-m .", "set encoder auto", "encode Body()")
    #expect(reply["text"]?.plain == #"{"at":5}"# && reply["assumed"] == nil, "\(reply)")
  }

  @Test func aMethodFromAProtocolIsNotReplaced() throws {
    let models = """
      protocol Flat: Encodable { var a: Int? { get } }
      enum Keys: CodingKey { case a }
      extension Flat {
        func encode(to encoder: any Encoder) throws { var all = encoder.container(keyedBy: Keys.self); try all.encodeIfPresent(a, forKey: .a) }
      }
      struct Body: Flat { var a: Int?; var secret: String? }
      """
    #expect(try FixRun(["M.swift": models, "new.json": #"{"a": null}"#], "fix Body --encoding").reply.patch.isEmpty)
  }

  @Test func noStringIsMadeUpForNaN() throws {
    let run = try FixRun(
      ["M.swift": EncodeTests.quiz, "new.json": #"{"score": {"right": 0, "asked": 0}}"#], "fix QuizReport --encoding")
    #expect(run.reply.patch.isEmpty && run.code == 1)
  }
}
