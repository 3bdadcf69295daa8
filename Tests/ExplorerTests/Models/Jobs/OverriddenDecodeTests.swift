import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct OverriddenDecodeTests {
  private class Configuring: JSONDecoder, @unchecked Sendable {
    override init() {
      super.init()
      keyDecodingStrategy = .convertFromSnakeCase
    }

    func decode(_ text: String) -> Int { 0 }
  }

  private class Forwarding: Configuring, @unchecked Sendable {
    override func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
      try super.decode(type, from: data)
    }
  }

  private final class Heir: Forwarding, @unchecked Sendable {}

  @Test func theRuntimeTellsAnOverrideFromAnOverload() {
    #expect([JSONDecoder(), Configuring(), Forwarding(), Heir()].map(\.overridesDecode) == [false, false, true, true])
  }

  @Test func anEnvelopeIsUnwrapped() throws {
    let run = try Scratch().sh(
      "cd '\(ProjectVerdictTests.folder)/decoder-subclass-overrides-decode' && "
        + "json-explorer parcel.json -m App -c 'set decoder UnwrappingDecoder()' -c 'decode Parcel'")
    #expect(run.code == 0, "\(run.err)")
    #expect(run.out == "Parcel(id: 4)\n")
  }

  private func shell(overridingWith body: String) throws -> (Shell, Scratch) {
    let scratch = try Scratch([
      "App/Parcel.swift": """
      import Foundation
      struct Parcel: Codable { let id: Int; let sentTo: String }
      struct Wrapper<Inner: Decodable>: Decodable { let theLoad: Inner }
      final class Own: JSONDecoder, @unchecked Sendable {
        override func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
          \(body)
        }
      }
      """
    ])
    let shell = Shell(json: "{}", in: scratch)
    #expect(shell("models App", "set decoder Own()").status == .ok)
    return (shell, scratch)
  }

  @Test func everyFaultIsFoundBehindAnEnvelopeAndStrategies() throws {
    let (shell, scratch) = try shell(
      overridingWith:
        "keyDecodingStrategy = .convertFromSnakeCase; return try super.decode(Wrapper<T>.self, from: data).theLoad")
    defer { withExtendedLifetime(scratch) {} }
    let wrong = shell(#"{"the_load": {"id": "4", "sent_to": 5}}"#, "decode Parcel")
    #expect(wrong.faultPointers == ["/the_load/id", "/the_load/sent_to"])
    let bare = shell(#"{"id": 4, "sent_to": "Ayr"}"#, "decode Parcel")
    #expect(bare.status == .dataFault)
    #expect(bare.outcome.foundation?.key == "theLoad")
    let value = #"{"id":4,"sentTo":"Ayr"}"#
    #expect(shell(#"{"the_load": {"id": 4, "sent_to": "Ayr"}}"#, "decode Parcel").json == value)
    #expect(shell("trace Parcel").status == .ok)
    #expect(shell("cd the_load", "decode Parcel").json == value)
  }

  @Test func anOverrideThatChangesTheTextGivesItsOwnResultOrNoVerdict() throws {
    let (shell, scratch) = try shell(
      overridingWith: """
        let text = String(decoding: data, as: UTF8.self).replacingOccurrences(of: "town", with: "sentTo")
        return try super.decode(type, from: Data(text.utf8))
        """)
    defer { withExtendedLifetime(scratch) {} }
    #expect(shell(#"{"id": 4, "town": 5}"#, "decode Parcel").outcome.foundation?.kind == .typeMismatch)
    #expect(shell(#"{"id": 4, "town": "Ayr"}"#, "decode Parcel").json == #"{"id":4,"sentTo":"Ayr"}"#)
    for command in ["trace Parcel", "encode Parcel", "keyed"] {
      let report = shell(command)
      #expect(report.status == .badRequest, "\(command)")
      #expect(report.outcome.missing.map(\.location.description) == ["App/Parcel.swift:4"], "\(command)")
    }
    #expect(!shell(#"{"id": 4, "sentTo": "Ayr"}"#, "match").json.contains(#""fits":true"#))
  }

  @Test func anOverrideIsGivenAllOfALargeValue() throws {
    let (shell, scratch) = try shell(overridingWith: "try super.decode(type, from: data)")
    defer { withExtendedLifetime(scratch) {} }
    let parcels = (1...30).map { #"{"id":\#($0),"sentTo":"]"}"# }.joined(separator: ",")
    #expect(shell("[\(parcels) ]", "decode [Parcel] --all").status == .ok)
    #expect(shell(#"{"a": [\#(parcels)], "b": 1}"#, "decode [Parcel] a").status == .ok)
  }

  @Test func anOverrideThatTrapsOnOtherTypesStillDecodesItsOwn() throws {
    let (shell, scratch) = try shell(
      overridingWith: "precondition(type is any Encodable.Type); return try super.decode(type, from: data)")
    defer { withExtendedLifetime(scratch) {} }
    #expect(shell(#"{"id": 4, "sentTo": "Ayr"}"#, "decode Parcel").json == #"{"id":4,"sentTo":"Ayr"}"#)
  }
}
