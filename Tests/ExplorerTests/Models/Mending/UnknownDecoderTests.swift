import Testing

@testable import ExplorerCore

/// A call whose decoder cannot be followed counts against one that names the type, if it is seen to get the type too.
@Suite struct UnknownDecoderTests {
  /// With two configured decoders beside the code.
  private static func fixing(_ code: String) throws -> FixRun {
    try OrderClient.fixing(
      """
      extension JSONDecoder {
        static var snake: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        static var dated: JSONDecoder { let own = JSONDecoder(); own.dateDecodingStrategy = .iso8601; return own }
      }
      \(code)
      """)
  }

  private static let named: String =
    "func pushed(_ data: Data) throws -> Order { try JSONDecoder.snake.decode(Order.self, from: data) }\n"

  @Test(
    arguments: [
      """
      func parse<T: Decodable>(_ data: Data, isOld: Bool) throws -> T {
        try (isOld ? JSONDecoder.dated : JSONDecoder.snake).decode(T.self, from: data)
      }
      func load(_ data: Data) throws -> TYPE { try parse(data, isOld: true) }
      """,
      """
      func load(_ data: Data, isOld: Bool) throws -> TYPE {
        let json: JSONDecoder = isOld ? .init() : .snake
        return try json.decode(TYPE.self, from: data)
      }
      """,
      """
      func load(_ data: Data, given: JSONDecoder? = nil) throws -> TYPE {
        let json = given ?? .snake
        return try json.decode(TYPE.self, from: data)
      }
      func old(_ data: Data) throws { _ = try load(data, given: JSONDecoder()) }
      """,
      """
      struct Client {
        let json: JSONDecoder
        init(given: JSONDecoder? = nil) { json = given ?? JSONDecoder.snake }
        func load(_ data: Data) throws -> TYPE { try json.decode(TYPE.self, from: data) }
      }
      func client() -> Client { Client(given: .dated) }
      """,
      """
      struct Client {
        var given: JSONDecoder?
        var json: JSONDecoder {
          given ?? { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }()
        }
        func load(_ data: Data) throws -> TYPE { try json.decode(TYPE.self, from: data) }
      }
      func client() -> Client { Client(given: .dated) }
      """,
      """
      func load(_ data: Data, snake: Bool) throws -> TYPE {
        let json: JSONDecoder = switch snake { case true: .snake; case false: .dated }
        return try json.decode(TYPE.self, from: data)
      }
      """,
      """
      struct Client {
        var json: JSONDecoder
        func get<T: Decodable>(_ data: Data) throws -> T { try json.decode(T.self, from: data) }
      }
      func load(_ data: Data) throws -> TYPE { try Client(json: .dated).get(data) }
      """,
      """
      func parse<T: Decodable>(_ data: Data, with json: JSONDecoder) throws -> T { try json.decode(T.self, from: data) }
      func load(_ data: Data) throws -> TYPE { try parse(data, with: JSONDecoder.dated) }
      """,
      """
      struct Page: Decodable { let all: [TYPE] }
      func load(_ data: Data) throws -> Page { try JSONDecoder.dated.decode(Page.self, from: data) }
      """,
      """
      typealias All = [TYPE]
      func load(_ data: Data) throws -> All { try JSONDecoder.dated.decode(All.self, from: data) }
      """,
      """
      func load(_ data: Data) throws -> TYPE {
        struct Reply: Decodable { let data: TYPE }
        return try JSONDecoder().decode(Reply.self, from: data).data
      }
      """,
      """
      enum Get { struct Reply: Decodable { let data: TYPE } }
      enum Put { struct Reply: Decodable { let data: Order } }
      func load(_ data: Data) throws { _ = try JSONDecoder().decode(Get.Reply.self, from: data) }
      """,
      """
      enum Get { struct Reply: Decodable { let data: TYPE } }
      enum Put { struct Reply: Decodable { let data: Order } }
      func get<T: Decodable>(_: T.Type) throws -> T { try JSONDecoder().decode(T.self, from: Data()) }
      func load() throws { _ = try get(Get.Reply.self) }
      """,
      """
      enum Get { struct Reply: Decodable { let data: TYPE } }
      enum Put { struct Reply: Decodable { let data: Order } }
      func get<T: Decodable>(_: T.Type) throws -> T { try JSONDecoder().decode(T.self, from: Data()) }
      extension Get { static func load() throws { _ = try get(Reply.self) } }
      """,
      """
      struct Check: Decodable { init(from decoder: any Decoder) throws { _ = try decoder.singleValueContainer().decode(TYPE.self) } }
      func load(_ data: Data) throws { _ = try JSONDecoder().decode(Check.self, from: data) }
      """,
      "func load(_ old: TYPE, _ data: Data) throws -> TYPE { try JSONDecoder.dated.decode(type(of: old), from: data) }",
      """
      func load(_ data: Data, json: JSONDecoder? = JSONDecoder()) throws -> TYPE {
        if let json { return try json.decode(TYPE.self, from: data) }
        let json = JSONDecoder()
        json.keyDecodingStrategy = .convertFromSnakeCase
        return try json.decode(TYPE.self, from: data)
      }
      """,
    ], [("Order", false), ("User", true)])
  func aCallThatNamesTheTypeDoesNotOutweighIt(other: String, subject: (type: String, isProved: Bool)) throws {
    let run = try Self.fixing(Self.named + other.replacing("TYPE", with: subject.type))
    #expect(run.reply.proved == subject.isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("func previewOrder() { CALL }", false), ("enum MockData { static func order() { CALL } }", false),
    ("#Preview { CALL }", false), ("func resampled() { CALL }", true),
  ])
  func aPreviewDoesNotOutweighACallerThatShowsNoType(code: String, isProved: Bool) throws {
    let client = """
      func get<T: Decodable>(_ data: Data) throws -> T { try JSONDecoder().decode(T.self, from: data) }
      func refresh(_ store: Store, with data: Data) throws { store.latest = try get(data) }

      """
    let call = "_ = try? JSONDecoder.snake.decode(Order.self, from: Data())"
    let run = try Self.fixing(client + code.replacing("CALL", with: call))
    #expect(run.notes.contains("the app's own decoder") != isProved, "\(run.notes)")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func aHelperForAnAssociatedTypeIsForAny() throws {
    let run = try Self.fixing(
      """
      protocol Endpoint { associatedtype Reply: Decodable }
      struct Get: Endpoint { struct Reply: Decodable { let order: Order } }
      struct Me: Endpoint { struct Reply: Decodable { let user: User } }
      func send<Own: Endpoint>(_: Own) throws -> Own.Reply { try JSONDecoder.snake.decode(Own.Reply.self, from: Data()) }
      func day(_ data: Data) throws -> Date { try JSONDecoder.dated.decode(Date.self, from: data) }
      """)
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [(#".init(path: "orders")"#, false), (#".init(path: "orders", json: .snake)"#, true)])
  func anInitializerMayBeCalledWithoutItsTypesName(call: String, isProved: Bool) throws {
    let endpoint = """
      struct Endpoint<Reply: Decodable> { init(path: String, json: JSONDecoder = JSONDecoder()) {} }
      func orders() -> Endpoint<Order> { \(call) }
      """
    #expect(try Self.fixing(Self.named + endpoint).reply.proved == isProved)
  }

  @Test(arguments: [
    "func parse<T: Decodable>(_ data: Data, with json: JSONDecoder) throws -> T { try json.decode(T.self, from: data) }",
    "func parse(_ data: Data, with json: JSONDecoder) throws -> Order { try json.decode(Order.self, from: data) }",
  ])
  func aCallerThatHandsInTheChosenDecoderRaisesNoDoubt(helper: String) throws {
    let caller = "\nfunc load(_ data: Data) throws -> Order { try parse(data, with: .snake) }"
    let run = try Self.fixing(Self.named + helper + caller)
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [
    ("typealias User = Shop.User", "PropertyListDecoder()", true),
    ("typealias User = Shop.Order", "PropertyListDecoder()", false),
    ("typealias User = Shop.User", "Registry.shared.reader()", false),
  ])
  func neitherAnAliasOfTheSameNameNorAListsDecoderOpensTheQuestion(alias: String, stored: String, isProved: Bool) throws
  {
    let shop = """
      import Foundation
      public struct Order: Decodable { let total_price: Int; let note: String }
      public struct User: Decodable { let name: String }
      public var snake: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
      func pushed(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }

      """
    let app = """
      import Foundation
      import Shop
      \(alias)
      func user(_ data: Data) throws -> User { try snake.decode(User.self, from: data) }
      func register() { Registry.shared.add(snake) }
      func stored<T: Decodable>(_ data: Data) throws -> T { let reader = \(stored); return try reader.decode(T.self, from: data) }

      """
    let run = try FixRun(
      ["Shop/Order.swift": shop, "App/Use.swift": app, "new.json": OrderClient.document], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("let json = User.decoder; return try json.decode(User.self, from: data)", true),
    ("try User.decoder.decode(User.self, from: data)", true),
    ("let json = User.decoder; _ = Client(given: json); return try json.decode(User.self, from: data)", false),
    ("_ = Client(given: User.decoder); return try User.decoder.decode(User.self, from: data)", false),
    ("_ = User.client; return try User.decoder.decode(User.self, from: data)", false),
  ])
  func aNamedDecoderThatOnlyReadsAnotherTypeCannotBeTheUnknownOne(body: String, isProved: Bool) throws {
    let client = body.contains("User.client") ? "static var client: Client { Client(given: decoder) }" : ""
    let code = """
      import Foundation
      struct Order: Decodable { let total_price: Int; let note: String }
      struct User: Decodable { let name: String }
      extension User {
        static var decoder: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        init(decoder: any Decoder) throws { name = try decoder.singleValueContainer().decode(String.self) }
        \(client)
      }
      struct Client {
        let given: JSONDecoder
        func get<T: Decodable>(_ data: Data) throws -> T { try given.decode(T.self, from: data) }
      }
      func user(_ data: Data) throws -> User { \(body) }
      func pushed(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }
      """
    let run = try FixRun(["Client.swift": code + "\n", "new.json": OrderClient.document], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
