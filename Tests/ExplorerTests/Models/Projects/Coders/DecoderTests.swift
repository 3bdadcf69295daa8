import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DecoderTests {
  static let app = [
    "App/Order.swift": """
    import Foundation
    struct Order: Decodable { let placedAt: Date; let orderId: Int }
    enum Mode { case short, long }
    extension CodingUserInfoKey { static let mode = CodingUserInfoKey(rawValue: "mode")! }
    struct Moded: Decodable {
      let isLong: Bool
      init(from decoder: Decoder) throws { isLong = decoder.userInfo[.mode] as? Mode == .long }
    }
    """,
    "App/Coders.swift": """
    import Foundation
    extension JSONDecoder {
      static var snake: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
      static func make(mode: Mode) -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.userInfo[.mode] = mode
        return decoder
      }
    }
    final class Client {
      private static let api: JSONDecoder = {
        let decoder = JSONDecoder.snake
        decoder.dateDecodingStrategy = .iso8601
        return decoder
      }()
      static let format = "yyyy"
      let site = 1
      func fetch(_ data: Data) throws -> Order {
        let formatter = DateFormatter()
        formatter.dateFormat = Self.format
        let unrelated = data.count
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .formatted(formatter)
        return try decoder.decode(Order.self, from: data)
      }
      func map() {
        let decoder = JSONDecoder()
        decoder.userInfo = [
          .mode: site
        ]
      }
    }
    final class Lenient: JSONDecoder, @unchecked Sendable {}
    let plain = JSONDecoder()
    """,
  ]

  @Test func everyKindOfDecoderIsListedAndEachCompleteOneCanBeSet() throws {
    let scratch = try Scratch(Self.app)
    let shell = Shell(json: "{}", in: scratch)
    shell("models App")
    let found = try CoderFinder.coders(of: CoderKind.decoders, in: shell.models.directory.project)
    #expect(
      found.map { "\($0.location.line) \($0.expression)" } == [
        "3 JSONDecoder.snake", "8 JSONDecoder.make(mode: <#mode#>)", "15 Client.api",
        "26 { let decoder = JSONDecoder(); let formatter = DateFormatter(); formatter.dateFormat = Client.format; "
          + "decoder.dateDecodingStrategy = .formatted(formatter); return decoder }()",
        "31 { let decoder = JSONDecoder(); decoder.userInfo = [.mode: <#site#>]; return decoder }()", "37 Lenient()",
      ])
    #expect(
      shell("decoders").json.hasPrefix(#"[{"expression":"JSONDecoder.snake","file":"App/Coders.swift","line":3}"#))
    for decoder in found where decoder.isComplete {
      #expect(shell("set decoder \(decoder.expression)").status == .ok, "\(decoder.expression)")
    }
    #expect(shell("set decoder Order.self").text.contains("does not give a JSONDecoder"))
  }

  @Test func anExpressionMayNameAPrivatePropertyOrATypeCalledAfterAModule() throws {
    let scratch = try Scratch([
      "P/Package.swift": manifest(), "P/Sources/Shop/View.swift": "import SDK",
      "P/Sources/SDK/Shop.swift": """
      import Foundation
      public enum Shop { public final class API { private let decoder = JSONDecoder() } }
      func make(isSnake: Bool) {
        let decoder = JSONDecoder()
        if isSnake { decoder.keyDecodingStrategy = .convertFromSnakeCase }
        decoder.allowsJSON5 = true
      }
      """,
    ])
    let shell = Shell(in: scratch)
    #expect(shell("models P", "set decoder Shop.API().decoder").status == .ok)
    let found = try CoderFinder.coders(of: CoderKind.decoders, in: shell.models.directory.project).map(\.expression)
    #expect(
      found.count == 1 && found[0].contains("if <#isSnake#> { decoder.key") && found[0].contains("allowsJSON5"),
      "\(found)")
  }

  @Test func theDecoderThatHelpsMostIsSuggestedAndWorks() throws {
    let scratch = try Scratch(Self.app)
    let shell = Shell(json: #"{"placed_at": "2024-01-02T03:04:05Z", "order_id": 1}"#, in: scratch)
    let hint = shell("models App", "decode Order").outcome.faults.first?.explanation.hint
    #expect(hint == "`set decoder Client.api`, from App/Coders.swift:15 (tried: it removes all 2 faults)")
    #expect(shell("set decoder Client.api", "decode Order").status == .ok)
    #expect(
      shell("set decoder default", #"{"placedAt": 1, "orderId": null}"#, "decode Order").text.contains("set decoder")
        == false)
  }

  @Test func aDecoderIsCompiledByItselfUnlessItSharesATypeWithTheModel() throws {
    let scratch = try Scratch(Self.app)
    let shell = Shell(json: #"{"placed_at": 1, "order_id": 1}"#, in: scratch)
    #expect(shell("models App", "set decoder JSONDecoder.snake", "decode Order").status == .ok)
    shell("set decoder Client.api", "decode Order")
    #expect(shell.models.slices.count { !$0.request.types.isEmpty } == 1)
    #expect(shell("set decoder JSONDecoder.make(mode: .long)", "decode Moded").json == #"{"isLong":true}"#)
  }

  @Test func aCacheThatReadsAHolderDoesNotRuleOutTheClientsDecoder() throws {
    let source = """
      import Foundation
      struct Poll: Decodable { let votesCount: Int }
      struct Post: Decodable { let poll: Poll }
      func cached(_ data: Data) throws -> Post { try JSONDecoder().decode(Post.self, from: data) }
      func get<Value: Decodable>(_ data: Data) throws -> Value {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try decoder.decode(Value.self, from: data)
      }
      """
    let scratch = try Scratch(["App.swift": source, "poll.json": #"{"votes_count": 1}"#])
    let (replies, _) = try scratch.replies("poll.json -m .", ["set decoder auto", "decode Poll"])
    #expect(replies[1]["ok"] == .bool(true) && replies[1].rows("assumed", "kind") == ["coder"], "\(replies[1])")
  }

  @Test func theAppsDecoderForAnyTypeComesBeforeATestsPlainOne() throws {
    let source = """
      import Foundation
      struct Book: Decodable { let added: Date }
      func get<Value: Decodable>(_ data: Data) throws -> Value {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        return try decoder.decode(Value.self, from: data)
      }
      """
    let test = "import XCTest\nfunc test(_ data: Data) throws { _ = try JSONDecoder().decode(Book.self, from: data) }"
    let scratch = try Scratch(["App.swift": source, "BookTests.swift": test, "a.json": #"{"added": 0}"#])
    let (reply, _) = try scratch.reply("a.json -m .", "set decoder auto", "decode Book")
    #expect(reply.description.contains("1970-01-01"), "\(reply)")
  }
}
