import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerEngine
@testable import ExplorerModels
@testable import ExplorerShell

/// Nothing is invented, and nothing is missed in silence, whatever an initializer does.
@Suite struct HandWrittenTests {
  static let source = """
    import Foundation
    final class Seen: @unchecked Sendable { var ids: Set<Int> = [] }
    let seenKey = CodingUserInfoKey(rawValue: "seen")!
    func stateful() -> JSONDecoder { let decoder = JSONDecoder(); decoder.userInfo[seenKey] = Seen(); return decoder }
    let shared = stateful()
    struct BadMail: Error {}
    struct Inner: Decodable { let a: Int }
    struct Row: Decodable {
      static let success = 7031
      enum Key: CodingKey { case id, code, data, problem, mail, title, name, body, size }
      init(from decoder: Decoder) throws {
        let c = try decoder.container(keyedBy: Key.self)
        let id = try c.decode(Int.self, forKey: .id)
        guard (decoder.userInfo[seenKey] as? Seen)?.ids.insert(id).inserted != false else {
          throw DecodingError.dataCorruptedError(forKey: .id, in: c, debugDescription: "duplicate")
        }
        let isGood = try c.decode(Int.self, forKey: .code) == Self.success
        if isGood { _ = try c.decode(String.self, forKey: .data) } else { _ = try c.decode(String.self, forKey: .problem) }
        let mail = try c.decode(String.self, forKey: .mail)
        _ = try (try? c.decode(String.self, forKey: .title)) ?? c.decode(String.self, forKey: .name)
        _ = try JSONDecoder().decode(Inner.self, from: Data(c.decode(String.self, forKey: .body).utf8))
        _ = try c.decode(Int.self, forKey: .size)
        guard mail.contains("@") else { throw DecodingError.dataCorruptedError(forKey: .mail, in: c, debugDescription: "no @") }
      }
    }
    class Status: Decodable { let code: Int }
    final class Reply: Status {
      enum Key: CodingKey { case a, b }
      required init(from decoder: Decoder) throws {
        try super.init(from: decoder)
        let c = try decoder.container(keyedBy: Key.self)
        if code == 404 { _ = try c.decode(Int.self, forKey: .a) } else { _ = try c.decode(Int.self, forKey: .b) }
      }
    }
    struct Span: Decodable {
      enum Key: CodingKey { case low, high }
      init(from decoder: Decoder) throws {
        let c = try decoder.container(keyedBy: Key.self)
        guard try c.decode(Int.self, forKey: .low) < c.decode(Int.self, forKey: .high) else {
          throw DecodingError.dataCorruptedError(forKey: .low, in: c, debugDescription: "bad span")
        }
      }
    }
    struct Signup: Decodable {
      enum Key: CodingKey { case mail, age }
      init(from decoder: Decoder) throws {
        let c = try decoder.container(keyedBy: Key.self)
        guard try c.decode(String.self, forKey: .mail).contains("@") else { throw BadMail() }
        _ = try c.decode(Int.self, forKey: .age)
      }
    }
    """

  private func shell(_ scratch: Scratch) -> Shell {
    let shell = Shell(json: "[]", in: scratch)
    #expect(shell("models M.swift").status == .ok)
    return shell
  }

  private func row(_ id: Int, planting random: inout SeededRandom, rate: Int) -> (json: String, planted: [String]) {
    let members: [(key: String, good: String, bad: [String?])] = [
      ("id", "\(id)", []), ("code", "7031", [nil, "null", "[]"]), ("data", #""d""#, [nil, "5"]),
      ("mail", #""a@b""#, [nil, #""nope""#, "null"]), ("title", #""t""#, ["5"]),
      ("body", #""{\"a\": 1}""#, [#""{\"a\": \"1\"}""#, #""{}""#, "null"]), ("size", "1", [nil, #""1""#, "1.5"]),
    ]
    var planted: [String] = []
    let parts = members.compactMap { key, good, bad -> String? in
      guard !bad.isEmpty, random.chance(rate) else { return "\"\(key)\": \(good)" }
      // The fault of a fallback is at the key that is tried last.
      planted.append(key == "title" ? "name" : key)
      return random.pick(bad).map { "\"\(key)\": \($0)" }
    }
    return ("{" + parts.joined(separator: ", ") + "}", planted)
  }

  @Test(arguments: ["default", "stateful()"]) func eachPlantedFaultIsFoundOrSaidToBeUnchecked(decoder: String) throws {
    let scratch = try Scratch(["M.swift": Self.source])
    let shell = shell(scratch)
    shell("set decoder " + decoder)
    for seed in 0..<40 {
      var random = SeededRandom(seed)
      let rate = random.pick([8, 25])
      let rows = (0...random.below(3)).map { row($0 + 1, planting: &random, rate: rate) }
      let json = "[" + rows.map(\.json).joined(separator: ", ") + "]"
      let report = shell(json, "decode [Row]")
      let planted = rows.enumerated().flatMap { index, row in row.planted.map { "/\(index)/\($0)" } }
      #expect(Set(report.faultPointers).isSubset(of: planted), "\(json)\n\(report.text)")
      #expect(report.faultPointers.isEmpty == planted.isEmpty, "\(json)")
      #expect(
        Set(planted).isSubset(of: report.faultPointers) || !report.outcome.unchecked.isEmpty, "\(json)\n\(report.text)")
    }
  }

  @Test(arguments: ["stateful()", "shared"]) func lossyKeepsTheGoodRowsOfAModelWithState(decoder: String) throws {
    let scratch = try Scratch(["M.swift": Self.source])
    var random = SeededRandom(0)
    var rows = (1...4).map { row($0, planting: &random, rate: 0).json }
    rows[2] = rows[2].replacing(#""size": 1"#, with: #""size": null"#)
    let shell = shell(scratch)
    #expect(
      shell("[" + rows.joined(separator: ",") + "]", "set decoder " + decoder, "decode [Row]").faultPointers == [
        "/2/size"
      ])
    let lossy = shell("decode --lossy [Row]")
    #expect(lossy.status == .ok && lossy.outcome.dropped.count == 1, "\(lossy.text)")
  }

  @Test func whatFollowsAnErrorOfTheModelsOwnIsListedAtTheRootToo() throws {
    let scratch = try Scratch(["M.swift": Self.source])
    #expect(
      shell(scratch)(#"{"mail": "nope", "age": "7"}"#, "decode Signup").outcome.unchecked.first?.hasPrefix("age in $")
        == true)
  }

  @Test(arguments: [(#"{"code": null, "a": 1}"#, "Reply", "/code"), (#"{"low": "15", "high": 9}"#, "Span", "/low")])
  func aDoubtIsNeitherAFaultNorPassedOver(json: String, type: String, pointer: String) throws {
    let scratch = try Scratch(["M.swift": Self.source])
    let report = shell(scratch)(json, "decode \(type)")
    #expect(report.faultPointers == [pointer] && report.outcome.unchecked.count == 1, "\(report.text)")
  }

  @Test func withoutSourceAKeyThatWasNeverAskedForShowsABranch() {
    struct Reply: Decodable {
      enum Key: CodingKey { case code, data, message }
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Key.self)
        let isGood = try container.decode(Int.self, forKey: .code) == 7031
        _ = try container.decode(String.self, forKey: isGood ? .data : .message)
      }
    }
    let diagnosis = JSONDecoder().diagnose(Reply.self, from: Data(#"{"code": null, "data": "a"}"#.utf8))
    #expect(diagnosis.faults.map(\.pointer) == ["/code"] && diagnosis.description.contains("not checked: data"))
  }
}
