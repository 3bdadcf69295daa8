import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// `export --redact-all`.
@Suite struct WholeRedactionTests {
  private static let models = """
    struct Visit: Decodable {
      enum Mood: String, Decodable {
        case calm, unknown
        init(from decoder: Decoder) throws { self = Mood(rawValue: try decoder.singleValueContainer().decode(String.self)) ?? .unknown }
      }
      enum Room: String, Decodable { case hall }
      let mood: Mood, room: Room, at: Date, link: URL, id: UUID, small: UInt8, guest: String, scores: [String: Int]
    }
    """

  private static func visit(room: String) -> String {
    """
    {"mood": "calm", "room": "\(room)", "at": "2024-03-07T18:42:59Z", "link": "https://clinic.test/marsh",
     "id": "E621E1F8-C36C-495A-93FC-0C247A3E6E5F", "small": 251, "guest": "Ida Marsh 🦊", "scores": {"marsh": 8841}}
    """
  }

  private static let secrets = ["2024", "42:59", "clinic", "arsh", "E621", "251", "🦊", "8841"]

  @Test(arguments: [("hall", 0), ("attic", 1)]) func aTypeDecodesItAsBefore(room: String, faultCount: Int) {
    let shell = Shell()
    shell.play(Self.models + "\nset dates iso8601\n" + Self.visit(room: room))
    let text = shell("export - --redact-all --as Visit").json
    for secret in Self.secrets { #expect(!text.contains(secret)) }
    #expect(text.contains(#""mood":"calm","room":"\#(room)""#))
    #expect(shell("paste " + text, "decode Visit").outcome.faults.count == faultCount)
  }

  @Test(arguments: 1...20) func withNoTypeEveryStringAndNumberIsReplacedAndEveryKeyKept(seed: Int) throws {
    var random = SeededRandom(seed)
    let scalars = [
      #""Marsh""#, #""ida@clinic.test""#, "0", "1", "-7.25", "90210", #""90210""#, #""--""#, #""{\"a\":\"Marsh\"}""#,
      #""日本""#,
    ]
    let values = (0..<6).map { _ in random.pick(scalars) }
    let json = "{" + zip("abcdef", values).map { #""\#($0)x": \#($1)"# }.joined(separator: ",") + "}"
    let text = Shell(json: json)("export - --redact-all").json
    let old = try #require(try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [String: Any])
    let new = try #require(try JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
    #expect(Set(old.keys) == Set(new.keys))
    for (key, value) in old {
      #expect("\(value)" != "\(new[key] ?? value)")
      #expect((value is String) == (new[key] is String))
    }
    #expect(!text.contains("Marsh"))
  }

  @Test func keysThatLookLikeDataAreReplacedWithNoType() {
    let text = Shell(json: #"{"byID": {"90210": {"n": 1}, "90211": {"n": 2}}}"#)("export - --redact-all").json
    #expect(text.hasPrefix(#"{"byID":{"#) && text.contains(#"{"n":"#))
    #expect(!text.contains("9021"))
  }

  @Test(arguments: [("key_51HxAbCdEfGhIjKlMnOpQrSt", false), ("preferredContactMethodForBilling", true)])
  func aKeyThatIsATokenIsReplaced(key: String, isKept: Bool) {
    #expect(Shell(json: #"{"\#(key)": true, "n": null}"#)("export - --redact-all").json.contains(key) == isKept)
  }

  @Test func aValueThatOnlyALateElementNeedsIsKeptInALargeDocument() {
    let rows = (0..<3000).map { #"{"mood": "\#($0 == 2999 ? "calm" : "marsh")", "guest": "Marsh \#($0)"}"# }
    let shell = Shell()
    shell.play(
      Self.models + "\nstruct Row: Decodable { let mood: Visit.Mood, guest: String }\n[\(rows.joined(separator: ","))]")
    let text = shell("export - --redact-all --as [Row]").json
    #expect(text.contains("calm") && !text.contains("arsh"))
  }

  @Test func aUUIDStaysOneAndATokenIsNoKey() throws {
    let json =
      #"{"id": "caecbcdd-72ae-4abc-8def-0123456789ab", "token": "Marsh1234", "uses": {"Marsh1234": 1, "line2": 2}}"#
    let text = Shell(json: json)("export - --redact-all").json
    let made = try #require(try JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
    #expect((made["id"] as? String).flatMap(UUID.init(uuidString:)) != nil)
    #expect(!text.contains("Marsh") && !text.contains("caecbcdd") && text.contains("line2"))
  }

  @Test func aTagIsKeptAlthoughBothBranchesGiveTheSameTypes() {
    let shell = Shell()
    shell.play(
      """
      struct Field: Decodable {
        let text: String
        enum Key: CodingKey { case type, state, text }
        init(from decoder: Decoder) throws {
          let values = try decoder.container(keyedBy: Key.self)
          let type = try values.decode(String.self, forKey: .type)
          if type == "status" { text = try values.decode(String.self, forKey: .state) } else { text = "" }
        }
      }
      {"type": "status", "state": "Marsh"}
      """)
    let text = shell("export - --redact-all --as Field").json
    #expect(text.contains("status") && !text.contains("Marsh"))
  }

  @Test func aKeyThatIsAnIdentifierAndAnAppsOwnSchemeAreRedacted() {
    let shell = Shell(
      json: #"{"line2": "acme://a", "note": "{\"sk_live_123456\": \"m\"}", "home": "https://a.example"}"#)
    let text = shell("export - --redact-all").text
    #expect(!text.contains("sk_live_123456") && !text.contains("acme"))
    #expect(text.contains("line2") && text.contains("https://"))
  }
}
