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
}
