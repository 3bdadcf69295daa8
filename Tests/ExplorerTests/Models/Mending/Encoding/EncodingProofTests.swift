import Testing

@testable import ExplorerCore

/// Patches that encode their sample rightly, and would change what else is written.
@Suite struct EncodingProofTests {
  @Test(arguments: [
    ("func make(_ due: String?) -> Edit { Edit(title: \"a\", due: due) }", false),
    ("", true),
  ])
  func aDoubleOptionalIsNotProvedWhereTheAppPassesAnOptionalOn(use: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Edit: Encodable { var title: String; var due: String? }
      func send(_ edit: Edit) throws -> Data { try JSONEncoder().encode(edit) }
      \(use)
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"title": "a", "due": null}"#, "other.json": #"{"title": "b"}"#],
      "fix Edit --encoding --also other.json")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("Encodable", false), ("Hashable", true)])
  func aSharedTypeMayBeSentByACallForAnyType(conformance: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Address: Codable, Hashable { var flat: String? }
      struct Shipment: Codable { var address: Address }
      struct Bill: \(conformance) { var address: Address }
      func ship(_ shipment: Shipment) throws -> Data { try JSONEncoder().encode(shipment) }
      func send<Body: Encodable>(_ body: Body) throws -> Data { try JSONEncoder().encode(body) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"address": {"flat": null}}"#], "fix Shipment --encoding")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func theOverloadForADoubleOptionalIsNotProvedBesideAnother() throws {
    let source = """
      import Foundation
      struct Edit: Codable { var title: String; var due: String? }
      struct Memo: Codable { var text: String?? }
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"title": "a", "due": null}"#, "other.json": #"{"title": "b"}"#],
      "fix Edit --encoding --also other.json")
    #expect(!run.reply.proved && run.notes.contains("Memo.text"))
  }

  @Test(arguments: [("some Encodable", false), ("Int", true)])
  func aStrategyInOneEncoderIsNotProvedWhileAnotherMayWriteTheType(other: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Visit: Encodable { var day: Date }
      func log(_ visit: Visit) throws -> Data { try JSONEncoder().encode(visit) }
      func send(_ body: \(other)) throws -> Data { try JSONEncoder().encode(body) }
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"day": "1970-01-02T00:00:00Z"}"#], "fix Visit --encoding")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    (
      #"func keep(_ visit: Visit) throws { UserDefaults.standard.set(try json.encode(visit), forKey: "visit") }"#, "",
      false
    ),
    (
      #"func load(_ storage: [Data]) throws -> Visit { try JSONDecoder().decode(Visit.self, from: storage[0]) }"#, "",
      false
    ),
    (
      #"func load() throws -> Visit? { try UserDefaults.standard.data(forKey: "a").map { try JSONDecoder().decode(Visit.self, from: $0) } }"#,
      "", false
    ),
    ("", #"try data.write(to: URL(fileURLWithPath: "last"))"#, false),
    ("", #"_ = UserDefaults.standard.string(forKey: "token")"#, true),
  ])
  func aStrategyIsNotProvedWhileItMayChangeWhatIsStored(other: String, step: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Visit: Codable { var visitDay: Int }
      let json = JSONEncoder()
      func send(_ visit: Visit, by post: (Data) async -> Void) async throws {
        let data = try json.encode(visit)
        \(step)
        await post(data)
      }
      \(other)
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"visit_day": 1}"#], "set keys snake", "fix Visit --encoding")
    #expect(run.reply.patch.contains("convertToSnakeCase"))
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("what the app stores") != isProved)
  }

  @Test(arguments: [("JSONDecoder()", false), ("api", true)])
  func aStrategyIsNotProvedWhileAnotherDecoderMayReadItsOutput(reader: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Visit: Codable { var visitDay: Int }
      let api: JSONDecoder = { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }()
      func fetch(_ data: Data) throws -> Visit { try api.decode(Visit.self, from: data) }
      func bytes(of visit: Visit) throws -> Data { try JSONEncoder().encode(visit) }
      func restore(_ data: Data) throws -> Visit { try \(reader).decode(Visit.self, from: data) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"visit_day": 1}"#], "fix Visit --encoding")
    #expect(run.reply.patch.contains("convertToSnakeCase"))
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    "(JSONSerialization.jsonObject(with: data) as? [String: Any])?",
    "JSONDecoder().decode([String: Int].self, from: data)",
  ])
  func aStrategyIsNotProvedWhileItsOutputIsReadAsADictionary(dictionary: String) throws {
    let source = """
      import Foundation
      struct Visit: Encodable { var visitDay: Int }
      func day(of visit: Visit) throws -> Any? {
        let data = try JSONEncoder().encode(visit)
        return try \(dictionary)["visitDay"]
      }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"visit_day": 1}"#], "fix Visit --encoding")
    #expect(run.notes.contains("stores or reads back (App.swift:4)"), "\(run.notes)")
  }
}
