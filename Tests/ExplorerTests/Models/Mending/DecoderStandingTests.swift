import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// A patch is proved only for the app's own decoder.
@Suite struct DecoderStandingTests {
  private static let dated =
    "import Foundation\nstruct Order: Codable { let id: Int; let at: Date }\nstruct Prefs: Codable { let on: Date }\n"

  @Test(arguments: [("try JSONDecoder().decode(Order.self, from: data)", false), ("nil", true)])
  func aStrategyThatIsSetIsNotThatOfAPlainDecoder(body: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      func order(_ data: Data) throws -> Order? { \(body) }

      """
    let files = ["Order.swift": models, "new.json": #"{"total_price": 3, "note": null}"#]
    let run = try FixRun(files, "set keys snake", "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: ["set decoder JSONDecoder()", "set dates iso8601"])
  func aStrategyThatTheNamedDecoderLacksProvesNothing(setting: String) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      func order(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }
      func orders(_ data: Data) throws -> [Order] { try JSONDecoder().decode([Order].self, from: data) }

      """
    let run = try FixRun(
      ["Order.swift": models, "new.json": #"{"total_price": 3, "note": null}"#], setting, "fix Order")
    #expect(run.reply.settings.contains("set keys snake"))
    #expect(!run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [
    """
    func load<T: Decodable>(_ data: Data) throws -> T { try JSONDecoder().decode(T.self, from: data) }
    func prefs(_ data: Data) throws -> Prefs {
      let decoder = JSONDecoder()
      decoder.dateDecodingStrategy = .iso8601
      return try decoder.decode(Prefs.self, from: data)
    }
    """,
    """
    func order(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }
    func orders(_ data: Data) throws -> [Order] { try JSONDecoder().decode([Order].self, from: data) }
    """,
  ])
  func aProofWithADecoderThatTheAppDoesNotUseIsNone(code: String) throws {
    let run = try FixRun(
      ["Order.swift": Self.dated + code, "new.json": #"{"id": null, "at": "2024-01-02T03:04:05Z"}"#], "fix Order")
    #expect(!run.reply.proved && !run.reply.edits.isEmpty, "\(run.notes)")
  }

  @Test(arguments: [(".millisecondsSince1970", true), ("Self.dates", false), ("dates", false)])
  func aCallWithConstantsFillsInADecodersArguments(argument: String, isFilled: Bool) throws {
    let code = """
      func make(dates: JSONDecoder.DateDecodingStrategy) -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = dates
        return decoder
      }
      struct Reader {
        static let dates = JSONDecoder.DateDecodingStrategy.secondsSince1970
        let dates = Self.dates
        func order(_ data: Data) throws -> Order { try make(dates: \(argument)).decode(Order.self, from: data) }
        func prefs(_ data: Data) throws -> Prefs { try make(dates: .iso8601).decode(Prefs.self, from: data) }
      }
      """
    let scratch = try Scratch(["Order.swift": Self.dated + code])
    let shell = Shell(json: #"{"id": 1, "at": 1700000000000}"#, in: scratch)
    let report = shell("models .", "set decoder auto", "decode Order")
    #expect(report.json.contains("2023-11-14") == isFilled)
    #expect(report.assumed.isEmpty == isFilled)
  }

  @Test(arguments: [
    "func load(_ data: Data) throws -> User { try make(keys: .convertFromSnakeCase).decode(User.self, from: data) }",
    """
    func load(_ data: Data) throws -> User {
      let decoder = make(keys: .convertFromSnakeCase)
      let user = try decoder.decode(User.self, from: data)
      decoder.keyDecodingStrategy = .useDefaultKeys
      return user
    }
    """,
  ])
  func theDecoderIsAsItIsAtTheCall(load: String) throws {
    let models = """
      import Foundation
      struct User: Codable { var id: Int; var userName: String }
      func make(keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys) -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = keys
        return decoder
      }
      \(load)
      """
    let run = try FixRun(["M.swift": models, "new.json": #"{"id": null, "user_name": "a"}"#], "fix User")
    #expect(run.remedies == ["User.id make-optional"], "\(run.notes)")
  }

  @Test func aSettingIsNoProofForADecoderThatTheAppMakes() throws {
    let source = """
      import Foundation
      struct Event: Decodable { let startTime: String }
      func get<Value: Decodable>(_ data: Data) throws -> Value { try JSONDecoder().decode(Value.self, from: data) }
      func post<Value: Decodable>(_ data: Data) throws -> Value { try JSONDecoder().decode(Value.self, from: data) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"start_time": "x"}"#], "fix Event")
    #expect(run.reply.settings == ["set keys snake"] && !run.reply.proved)
  }

  @Test func theOnlyDecoderForAnyTypeIsTheOneThatIsMended() throws {
    let source = """
      import Foundation
      struct Event: Codable { let start: Date }
      let api: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        return decoder
      }()
      func get<Value: Decodable>(_ data: Data) throws -> Value { try api.decode(Value.self, from: data) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"start": "2001-01-01T00:00:09Z"}"#], "fix Event")
    #expect(
      try run.output(of: #"print(try decoded(Event.self, "new.json", with: api))"#) == [
        #"{"start":"2001-01-01T00:00:09Z"}"#
      ])
  }

  @Test(arguments: [("false", true), ("flag", false)])
  func aDecoderThatATestMakesDoesNotHideAFault(relaxed: String, canBeMade: Bool) throws {
    let app = """
      import Foundation
      extension CodingUserInfoKey { static let relaxed = Self(rawValue: "relaxed")! }
      struct Chat: Decodable {
        let stamp: String
        enum CodingKeys: CodingKey { case stamp }
        init(from decoder: any Decoder) throws {
          guard decoder.userInfo[.relaxed] as? Bool != true else { self.init(stamp: ""); return }
          let stamp = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .stamp)
          self.init(stamp: stamp)
        }
        init(stamp: String) { self.stamp = stamp }
      }
      func get<Value: Decodable>(_ data: Data, flag: Bool) throws -> Value {
        let decoder = JSONDecoder()
        decoder.userInfo[.relaxed] = \(relaxed)
        return try decoder.decode(Value.self, from: data)
      }

      """
    let test = """
      import Foundation
      @testable import Talk
      func relaxed(_ data: Data) throws -> Chat {
        let decoder = JSONDecoder()
        decoder.userInfo[.relaxed] = true
        return try decoder.decode(Chat.self, from: data)
      }

      """
    let manifest = """
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "Talk", targets: [.target(name: "Talk"), .testTarget(name: "TalkTests", dependencies: ["Talk"])])
      """
    let files = [
      "Package.swift": manifest, "Sources/Talk/Chat.swift": app, "Tests/TalkTests/ChatTests.swift": test,
      "new.json": #"{"stamp": null}"#,
    ]
    let scratch = try Scratch(files)
    let run = try scratch.sh("json-explorer new.json -m . -c 'fix Chat'")
    #expect(run.err.contains("the app's own decoder reads it as that of its tests does") != canBeMade, "\(run.err)")
    #expect(run.err.contains("Chat.stamp: make it optional") == canBeMade, "\(run.err)")
  }
}
