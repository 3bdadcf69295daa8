import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct EncodeTests {
  static let quiz = """
    import Foundation
    struct QuizReport: Codable {
      struct Score: Codable {
        let right: Int, asked: Int
        enum Keys: String, CodingKey { case share }
        var share: Double { Double(right) / Double(asked) }
        func encode(to encoder: any Encoder) throws {
          var container = encoder.container(keyedBy: Keys.self)
          try container.encode(share, forKey: .share)
        }
      }
      let score: Score
    }
    """

  static let draft = """
    import Foundation
    enum Audience: String, Encodable { case everyone = "public", direct }
    struct Draft: Encodable {
      var text: String
      var audience: Audience = .everyone
      var replyTo: Int?
      static let sample = Draft(text: "s")
    }
    """

  static let booking = """
    import Foundation
    struct Booking: Codable { let guestName: String; let startsAt: Date }
    extension JSONDecoder {
      static var api: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        decoder.dateDecodingStrategy = .iso8601
        return decoder
      }
    }
    """

  static let accepted = #"{"guest_name":"Ada","starts_at":"2026-01-02T03:04:05Z"}"#

  func shell(_ models: String, _ files: [String: String] = [:]) throws -> (Shell, Scratch) {
    let scratch = try Scratch(files.merging(["M.swift": models]) { $1 })
    let shell = Shell(in: scratch)
    #expect(shell("models M.swift").status == .ok)
    return (shell, scratch)
  }

  func field(_ name: String, of report: Report) -> String? {
    report.asides.fields.first { $0.name == name }.map { JSONRenderer.text(of: $0.value) }
  }

  @Test func theEncoderThatIsNamedLikeTheDecoderIsNamedAndBlamed() throws {
    let encoder = """

      extension JSONEncoder {
        static var api: JSONEncoder { let e = JSONEncoder(); e.keyEncodingStrategy = .convertToSnakeCase; return e }
      }
      """
    let (shell, _) = try shell(Self.booking + encoder)
    let report = shell(Self.accepted, "set decoder JSONDecoder.api", "encode Booking")
    #expect(field("encoder", of: report) == #""JSONEncoder.api""#)
    #expect(report.codes == ["encoder-lacks-strategy"] && report.status == .ok)
    #expect(report.outcome.warnings.first?.explanation.swift == "encoder.dateEncodingStrategy = .iso8601")
    #expect(field("encoders", of: shell("decoders"))?.contains("JSONEncoder.api") == true)
    #expect(shell.completion(for: "set encoder JSON").candidates == ["JSONEncoder.api"])
  }

  @Test(arguments: [
    ("try JSONEncoder().encode(booking)", #"under "guestName""#),
    (
      "let e = JSONEncoder()\ne.keyEncodingStrategy = .convertToSnakeCase\nreturn try e.encode(booking)",
      "$.starts_at as 789015845"
    ),
    (
      "let e = JSONEncoder()\ne.keyEncodingStrategy = .convertToSnakeCase\ne.dateEncodingStrategy = .iso8601\nreturn try e.encode(booking)",
      ""
    ),
  ])
  func aDerivedEncoderSaysWhatTheProjectsOwnWouldWrite(body: String, difference: String) throws {
    let (shell, _) = try shell(Self.booking + "\nfunc body(for booking: Booking) throws -> Data {\n\(body)\n}")
    let report = shell(Self.accepted, "set decoder JSONDecoder.api", "encode Booking")
    #expect(field("encoder", of: report) == #""derived""#)
    #expect(
      report.asides.assumed.map { $0.message.contains(difference) } == (difference.isEmpty ? [] : [true]),
      "\(report.text)")
    #expect(report.text.contains("nothing with this encoder") == !difference.isEmpty)
    #expect(shell("set encoder auto", "encode Booking").codes.isEmpty == difference.isEmpty)
  }

  @Test func anEncoderThatAProtocolUsesMayBeForAnyType() throws {
    let models = """
      import Foundation
      protocol Query: Encodable {}
      extension Query { var body: Data? { try? API.encoder.encode(self) } }
      enum API { static let encoder: JSONEncoder = { let e = JSONEncoder(); e.keyEncodingStrategy = .convertToSnakeCase; return e }() }
      struct SignUp: Query { let userName: String }
      """
    let report = try shell(models).0("set encoder auto", #"encode SignUp(userName: "a")"#)
    #expect(report.json == #"{"user_name":"a"}"# && report.text.contains("no call is seen"), "\(report.text)")
  }

  @Test(arguments: [
    ("try make(snake: true).encode(body)", "user_name", false), ("try make().encode(body)", "userName", false),
    ("try make(snake: flag).encode(body)", "userName", true),
    ("try JSONEncoder().snake().encode(body)", "user_name", false),
    (
      "let e = JSONEncoder()\nlet data = try e.encode(body)\ne.keyEncodingStrategy = .convertToSnakeCase\nreturn data",
      "userName", false
    ),
    ("let e = JSONEncoder()\n_ = e.snake()\nreturn try e.encode(body)", "userName", true),
  ])
  func theEncoderIsThatOfTheCallOrIsDoubted(call: String, key: String, isDoubted: Bool) throws {
    let models = """
      import Foundation
      struct Body: Encodable { var userName = "a" }
      extension JSONEncoder { func snake() -> JSONEncoder { keyEncodingStrategy = .convertToSnakeCase; return self } }
      func make(snake: Bool = false) -> JSONEncoder { snake ? JSONEncoder().snake() : JSONEncoder() }
      func send(_ body: Body, flag: Bool) throws -> Data {
      \(call)
      }
      """
    let report = try shell(models).0("set encoder auto", "encode Body()")
    #expect(report.json == #"{"\#(key)":"a"}"# && report.assumed.isEmpty != isDoubted, "\(report.text)")
  }

  @Test(arguments: [
    ("Data([251, 255, 254])", #""fbfffe00""#, 1), ("Data([251, 255, 254, 1])", #""-__-AQ""#, 1),
    ("Data([1])", #""+//+AQ==""#, 0),
    ("UUID()", #""0c8f0c0e111142228333444455556666""#, 1),
  ])
  func likeKnowsTheFormatsOfDataAndIdentifiers(value: String, example: String, faults: Int) throws {
    let scratch = try Scratch(["ok.json": "[\(example)]"])
    #expect(Shell(in: scratch)("encode [\(value)] --like ok.json").outcome.faults.count == faults)
  }

  @Test func likeSaysWhatAnEmptyArrayHides() throws {
    let scratch = try Scratch(["ok.json": "[1]"])
    #expect(Shell(in: scratch)("encode [Int]() --like ok.json").text.contains("not checked"))
  }

  @Test func anyExpressionIsEncoded() throws {
    let (shell, _) = try shell(Self.draft)
    #expect(
      shell(#"encode Draft(text: "a --pretty # b") --sorted-keys"#).json
        == #"{"audience":"public","text":"a --pretty # b"}"#)
    #expect(shell(##"encode [Draft(text: #"a"b"#).text]"##).json == #"["a\"b"]"#)
    #expect(shell("encode Draft.sample --sorted-keys").json == #"{"audience":"public","text":"s"}"#)
    #expect(shell("encode 5").json == "5")
    #expect(shell("encode Draft(txt: 1)").text.contains("incorrect argument label"))
    #expect(shell("encode Drafft").text.contains("Draft"))
    shell.play(
      "encode Draft(\n  text: \"two lines\"\n) --sorted-keys\nexpect value {\"audience\": \"public\", \"text\": \"two lines\"}"
    )
  }

  @Test func aTypeThatIsOnlyEncodableIsFilledOrGetsAnExpression() throws {
    let (shell, _) = try shell(Self.draft)
    #expect(
      shell("encode Draft").error?.hint == #"build one in Swift, starting from `encode Draft(text: "", replyTo: nil)`"#)
    #expect(
      shell(#"{"text": "a", "replyTo": 3}"#, "encode Draft --sorted-keys").json
        == #"{"audience":"public","replyTo":3,"text":"a"}"#)
    let report = shell(#"{"text": "a", "audience": "friends"}"#, "encode Draft")
    #expect(report.status == .badRequest && report.text.contains("$.audience gives no Audience"))
  }

  @Test func thePromptBuildsAndEncodes() throws {
    let (shell, _) = try shell(Self.draft)
    shell.play(
      """
      let words = "hi"
      var draft = Draft(text: words)
      draft.replyTo = 7
      let encoder = JSONEncoder()
      encoder.keyEncodingStrategy = .convertToSnakeCase
      encoder.outputFormatting = .sortedKeys
      let data = try encoder.encode(draft)
      """)
    let body = #"{"audience":"public","reply_to":7,"text":"hi"}"#
    #expect(shell("print(String(data: data, encoding: .utf8)!)").text.trimmed == body)
    #expect(shell("encode draft").json == body)
    #expect(shell("print(draft.replyTo)").text.trimmed == "Optional(7)")
    #expect(shell("try JSONEncoder().encode(draft)").json.contains("replyTo"))
    #expect(shell("encoder.dateEncodingStrategy = .iso").status == .badRequest)
    #expect(shell("encode draft").json == body)
    #expect(
      shell("let keys = try decoder.decode([String: Int | String].self, from: data)", "let all = [keys]").text.contains(
        "`keys` is not"))
    #expect(shell("sample user", "let user = try decoder.decode(User.self, from: data)", "encode user.id").json == "7")
  }

  @Test(arguments: [
    (#"{"text": "other", "audience": "direct", "replyTo": 99}"#, []),
    (#"{"text": "a", "audience": "direct", "replyTo": null}"#, []),
    (#"{"text": "a", "audience": "direct", "reply_to": 9}"#, ["encoder-lacks-strategy"]),
    (#"{"text": "a", "audience": "direct", "replyTo": "9"}"#, ["encoding-mismatch"]),
    (#"{"text": "a", "replyTo": 9}"#, ["encoding-mismatch"]),
    (#"{"text": "a", "audience": "direct", "replyTo": 9, "language": "en"}"#, ["encoding-mismatch"]),
  ])
  func likeCountsKeysAndKindsAndNotValues(example: String, codes: [String]) throws {
    let (shell, scratch) = try shell(Self.draft, ["ok.json": example])
    let report = withExtendedLifetime(scratch) { shell(#"encode Draft(text: "hi", replyTo: 1) --like ok.json"#) }
    #expect(report.codes == codes, "\(report.text)")
    #expect(report.status == (codes.isEmpty ? .ok : .dataFault))
  }

  @Test(arguments: [
    (#"["0C8F0C0E-1111-4222-8333-444455556666"]"#, "[UUID]"),
    (#"["0c8f0c0e-1111-4222-8333-444455556666"]"#, "[String]"),
    (#"["2024-05-01T12:00:00Z"]"#, "[Date]"), (#"["2024-05-01T12:00:00.417Z"]"#, "[String]"),
    (#"{"a": null}"#, "[String: Int?]"),
  ])
  func whatComesBackTheSameHasNoCause(json: String, type: String) {
    #expect(Shell(json: json, hasCompiler: false)("set dates iso8601", "encode \(type)").codes == [])
  }

  @Test(arguments: [
    #"invalidValue(-nan, Swift.EncodingError.Context(codingPath: [CodingKeys(stringValue: "score", intValue: nil), CodingKeys(stringValue: "share", intValue: nil)], debugDescription: "Unable to encode Double.nan directly in JSON.", underlyingError: nil))"#,
    "EncodingError.invalidValue: nan (Double). Path: score.share. Debug description: Unable to encode Double.nan directly in JSON.",
    #"Error Domain=NSCocoaErrorDomain Code=4866 "Unable to encode Double.nan directly in JSON." UserInfo={NSCodingPath=("CodingKeys(stringValue: \"score\", intValue: nil)", "CodingKeys(stringValue: \"share\", intValue: nil)"), NSDebugDescription=Unable to encode Double.nan directly in JSON.}"#,
  ])
  func whyAndEncodeNameThePropertyThatIsNaN(error: String) throws {
    let (shell, _) = try shell(Self.quiz)
    for report in [
      shell("why " + error), shell(#"{"score": {"right": 0, "asked": 0}}"#, "why " + error), shell("encode QuizReport"),
    ] {
      #expect(report.faultPointers == ["/score/share"], "\(report.text)")
      #expect(report.outcome.faults.first?.property == "QuizReport.Score.share")
      #expect(report.outcome.faults.first?.kind == .invalidValue && report.text.contains("guard the division"))
    }
  }

  @Test func anErrorOfTheModelsOwnIsNotTakenForANaN() {
    let error = "EncodingError.invalidValue: a (String). Path: title. Debug description: cannot encode information."
    let text = Shell(hasCompiler: false)("why " + error).text
    #expect(text.contains("encode(to:) or the encoder refuses it"), "\(text)")
  }

  @Test func whyReadsWhatFoundationPrints() throws {
    guard case .failure(let error) = Result(catching: { try JSONEncoder().encode(["a": [1, Double.infinity]]) }) else {
      throw RequestError("infinity was encoded")
    }
    let shell = Shell(hasCompiler: false)
    #expect(shell("why \(error)").faultPointers == ["/a/1"])
    #expect(shell("why \(error)").text.contains("guard the division"))
    #expect(
      shell("why The data couldn’t be written because it isn’t in the correct format.").text.contains("invalidValue"))
  }

  @Test(arguments: [
    ("struct Body: Encodable { var a = 1; var v = Absent.version() }", "missing"),
    ("@Magic struct Body: Encodable { var a = 1 }", "missing"),
    ("final class Body: AbsentBase, Encodable { var a = 1 }", "missing"),
    ("struct Body: Encodable {\n  var a = 1\n  #if DEBUG\n  var b = 2\n  #endif\n}", "`#if DEBUG` is false"),
    ("struct Body: Encodable, Absentable { var a = 1 }", "takes no part"),
  ])
  func whatIsLeftOutOfATypeIsNotEncodedInSilence(models: String, answer: String) throws {
    let scratch = try Scratch(["M.swift": "import Absent\n" + models])
    let shell = Shell(in: scratch)
    for report in [shell("models .", "encode Body()"), shell(#"{"a": 1}"#, "encode Body")] {
      #expect(report.text.contains(answer), "\(report.text)")
    }
  }

  @Test func aNestedTypeOfAFolderIsFilled() throws {
    let models = "struct Post: Encodable { let poll: Poll?; struct Poll: Encodable { let open: Bool } }"
    let scratch = try Scratch(["M.swift": models])
    #expect(
      Shell(in: scratch)("models .", #"{"poll": {"open": true}}"#, "encode Post").json == #"{"poll":{"open":true}}"#)
  }

  @Test func propertyListCodersCanBeSet() throws {
    let shell = Shell(json: #"{"a": 1}"#)
    let report = shell("set encoder PropertyListEncoder()", "encode [String: Int]")
    #expect(report.text.contains("<integer>1</integer>") && report.text.contains("binary"))
    #expect(shell("encode Int a").outcome.faults.map(\.kind) == [.invalidValue])
    #expect(shell("set encoder JSONDecoder()").status == .badRequest)
    #expect(shell("set decoder PropertyListDecoder()", "decode [String: Int]").codes == ["property-list-form"])
  }

  @Test(arguments: [(".high", true), ("Level.high", true), ("Limits.high", false), ("true ? .low : .high", false)])
  func aConstantIsFilledOnlyIfItsValueIsPlainlyACase(value: String, isFilled: Bool) throws {
    let models = """
      enum Level: String, Encodable { case low, high }
      enum Limits { static let high = Level.low }
      struct Plan: Encodable { let name: String; let level: Level = \(value) }
      """
    let scratch = try Scratch(["Plan.swift": models, "plan.json": #"{"name": "a"}"#])
    let (reply, _) = try scratch.reply("plan.json -m Plan.swift", "encode Plan")
    #expect(
      isFilled
        ? reply["value"]?.members.contains(.init("level", .string("high"))) == true
        : reply["error"]?.plain.contains("only Swift") == true)
  }

  @Test(arguments: [
    (
      "App.swift",
      #"func keep(_ item: Item) throws { UserDefaults.standard.set(try JSONEncoder().encode(item), forKey: "a") }"#,
      true
    ),
    (
      "Tests/ItemTests.swift", "import XCTest\nfunc test(_ item: Item) throws { _ = try JSONEncoder().encode(item) }",
      true
    ),
    ("App.swift", "func send(_ item: Item) throws -> Data { try JSONEncoder().encode(item) }", false),
  ])
  func aClientsEncoderComesBeforeThatOfACacheOrATest(file: String, use: String, isClients: Bool) throws {
    let client = """
      import Foundation
      struct Item: Encodable { var itemName: String }
      func post<Body: Encodable>(_ body: Body) throws -> Data {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        return try encoder.encode(body)
      }
      """
    let scratch = try Scratch(["Client.swift": client, file: "import Foundation\n" + use])
    let (reply, _) = try scratch.reply("-m .", "set encoder auto", #"encode Item(itemName: "a")"#)
    #expect(reply["value"]?.members.map(\.key) == [isClients ? "item_name" : "itemName"], "\(reply)")
    #expect((reply["assumed"] == nil) == file.hasPrefix("Tests"), "\(reply)")
  }
}
