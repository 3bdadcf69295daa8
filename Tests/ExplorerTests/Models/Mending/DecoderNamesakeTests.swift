import Testing

@testable import ExplorerCore

/// Many declarations are called `decoder`. A call is followed to the one that Swift means, or to none.
@Suite struct DecoderNamesakeTests {
  private static let setUp: String =
    "{ let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }"

  /// Each part between two bars is a file. `SNAKE` is a configured decoder's body, and `READ` a call for the type.
  private static func fixing(_ code: String) throws -> FixRun {
    let parts = code.replacing("SNAKE", with: setUp).replacing("READ", with: "decode(Order.self, from: data)")
      .replacing("RUN", with: "func run(_ data: Data) throws -> Order").split(separator: "|")
    var files = [
      "Order.swift": "struct Order: Decodable { let totalPrice: Int; let note: String }\n",
      "new.json": OrderClient.document,
    ]
    for (index, part) in parts.enumerated() { files["Part\(index).swift"] = "import Foundation\n\(part)\n" }
    return try FixRun(files, "fix Order")
  }

  private static let generic: String = "struct Client<T> { var json: JSONDecoder SNAKE } | "
  private static let narrower: String =
    "extension Client where T == Order { var json: JSONDecoder { JSONDecoder() } } | "
  private static let api: String = "struct API { var json: JSONDecoder SNAKE } | "
  private static let staticAPI: String = "struct API { static var json: JSONDecoder SNAKE } | "
  private static let cache: String = "struct Cache { static let shared = Cache(); let json = JSONDecoder() } | "

  @Test(arguments: [
    generic + narrower + "RUN { try Client<Order>().json.READ }",
    generic + narrower + "let client = Client<Order>() | RUN { try client.json.READ }",
    generic + narrower + "extension Client where T == Order { RUN { try json.READ } }",
    (generic + narrower).replacing("var", with: "static var") + "RUN { try Client<Order>.json.READ }",
    (generic + narrower).replacing("var json:", with: "func json() ->") + "RUN { try Client<Order>().json().READ }",
    api + cache + "RUN { try [Cache()].map { try $0.json.READ }[0] }",
    api + cache + "let all = [Cache()], one = API() | RUN { try all.map { one in try one.json.READ }[0] }",
    api
      + "struct Cache { let json: JSONDecoder } | let cache = Cache(json: JSONDecoder()) | RUN { try cache.json.READ }",
    api + "let cache = (json: JSONDecoder(), size: 1) | RUN { try cache.json.READ }",
  ])
  func nothingIsProvedWhereOnlyTheCompilerKnowsWhichIsMeant(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(run.notes.contains("the app's own decoder"), "\(run.notes)")
  }

  @Test(arguments: [
    api + cache + "RUN { try Cache.shared.json.READ }",
    api + cache + "RUN { let cache: Cache? = .shared; return try cache!.json.READ }",
    api + cache + "extension Cache { RUN { try json.READ } } | RUN { try Cache().run(data) }",
    api + "let json = JSONDecoder() | RUN { try json.READ }",
    staticAPI + "class Base { static let json = JSONDecoder() } | class Cache: Base {} | RUN { try Cache.json.READ }",
    "struct API { static var json: JSONDecoder SNAKE\nlet json = JSONDecoder() } | RUN { try API().json.READ }",
    "enum API { enum Coding { static var json: JSONDecoder SNAKE } } | "
      + "enum Cache { enum Coding { static let json = JSONDecoder() } } | RUN { try Cache.Coding.json.READ }",
  ])
  func thePatchIsForThePlainDecoderThatIsMeant(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.reply.proved, "\(run.notes)")
    let check = #"print((try? run(Data(contentsOf: URL(fileURLWithPath: "new.json")))) != nil)"#
    #expect(try run.output(of: check) == ["true"])
  }

  @Test(arguments: [
    api + cache + "RUN { try API().json.READ }",
    api + cache + "struct Service { let api: API; RUN { try self.api.json.READ } }",
    api + cache + "func make() -> API { API() } | RUN { let api = make(); return try api.json.READ }",
    api + cache + "typealias Backend = API | extension API { RUN { try Backend().json.READ } }",
    staticAPI + cache + "RUN { try API.json.READ }",
    staticAPI + "extension API { var json: JSONDecoder { Self.json } } | RUN { try API.json.READ }",
    api + "struct Cache { let json = 1 } | RUN { try [API()].map { try $0.json.READ }[0] }",
    api + "struct Cache { private let json = JSONDecoder() } | RUN { try [API()].map { try $0.json.READ }[0] }",
    cache + "extension Decodable { static var json: JSONDecoder SNAKE } | RUN { try Order.json.READ }",
  ])
  func aNamesakeThatCannotBeMeantRaisesNoDoubt(code: String) throws {
    let run = try Self.fixing(code)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
  }
}
