import Testing

/// `Accounts.get` and `JSONDecoder.api` convert keys, as the sample needs. The other helpers do not.
@Suite struct HelperReachTests {
  private static let named =
    "func pushed(_ data: Data) throws -> Order { try JSONDecoder.api.decode(Order.self, from: data) }"

  private static func fixing(_ code: String, shop: String = "JSONDecoder()", test: String = "") throws -> FixRun {
    let models = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      struct Basket: Decodable { let orders: [Order] }
      struct User: Decodable { let name: String }
      extension JSONDecoder {
        static var api: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        static var dated: JSONDecoder { let own = JSONDecoder(); own.dateDecodingStrategy = .iso8601; return own }
      }
      class Accounts {
        static var shared: Accounts { Accounts() }
        func get<T: Decodable>(_ type: T.Type, _ data: Data) throws -> T { try JSONDecoder.api.decode(type, from: data) }
      }
      struct Shop {
        static let shared = Shop()
        func get<T: Decodable>(_ type: T.Type, _ data: Data) throws -> T { try \(shop).decode(type, from: data) }
        func read<T: Decodable>(_ data: Data) throws -> T { try \(shop).decode(T.self, from: data) }
      }
      \(code)

      """
    let files = [
      "Order.swift": models, "OrderTests.swift": "import Foundation\nimport Testing\n\(test)\n",
      "new.json": #"{"total_price": 3, "note": null}"#,
    ]
    return try FixRun(files, "fix Order")
  }

  private static let reaching = [
    "func order(_ data: Data) throws -> Order { try Shop.shared.get(Order.self, data) }",
    "func order(_ data: Data) throws -> Order { try Shop.shared.read(data) }",
    "func count(_ data: Data) throws -> Int { try Shop.shared.get(Basket.self, data).orders.count }",
    """
    func load<T: Decodable>(_ data: Data) throws -> T { try Shop.shared.read(data) }
    func count(_ data: Data) throws -> Int { let all: [Order] = try load(data); return all.count }
    """,
    """
    class Repository<Model: Decodable> {
      func all(_ data: Data) throws -> Model { try JSONDecoder().decode(Model.self, from: data) }
    }
    final class Orders: Repository<Order> {}
    """,
    """
    struct Request<Reply: Decodable> {
      let reply: Reply
      init(_ data: Data) throws { reply = try JSONDecoder().decode(Reply.self, from: data) }
    }
    func note(_ data: Data) throws -> Int { try Request<Order>(data).reply.totalPrice }
    """,
    """
    extension Decodable { init(json: Data) throws { self = try JSONDecoder().decode(Self.self, from: json) } }
    func count(_ data: Data) throws -> Int { try Basket(json: data).orders.count }
    """,
    """
    extension Decodable { static func from(_ data: Data) throws -> Self { try JSONDecoder().decode(self, from: data) } }
    func price(_ data: Data) throws -> Int { try Order.from(data).totalPrice }
    """,
    """
    protocol Endpoint { associatedtype Reply: Decodable }
    struct Latest: Endpoint { typealias Reply = Order }
    func send<Own: Endpoint>(_: Own) throws -> Own.Reply { try JSONDecoder().decode(Own.Reply.self, from: Data()) }
    func price() throws -> Int { try send(Latest()).totalPrice }
    """,
    """
    final class Screen {
      var shown: Order?
      func refresh(_ data: Data) throws { shown = try Shop.shared.read(data) }
    }
    """,
    """
    final class Orders: Accounts {
      override func get<T: Decodable>(_ type: T.Type, _ data: Data) throws -> T { try JSONDecoder().decode(type, from: data) }
    }
    func order(_ data: Data) throws -> Order { try Accounts.shared.get(Order.self, data) }
    """,
  ]

  @Test(arguments: reaching, ["", named]) func aPlainHelperThatIsGivenTheTypeCounts(code: String, other: String) throws
  {
    let run = try Self.fixing(code + "\n" + other)
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(run.reply.assumed?.count == 1)
  }

  @Test(arguments: [("client", true), ("Shop.shared", false)])
  func theTestsChooseAmongHelpersThatMayAllBeGivenIt(receiver: String, isProved: Bool) throws {
    let code = "func order(_ client: Accounts, _ data: Data) throws -> Order { try \(receiver).get(Order.self, data) }"
    let run = try Self.fixing(code, shop: "JSONDecoder.dated", test: Self.named)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: ["JSONDecoder()", "JSONDecoder.dated"], [("User", false), ("Order", true)])
  func oneThatReadsAFileIsACachesOnlyIfTheClientIsGivenTheTypeToo(decoder: String, client: (String, Bool)) throws {
    let code = """
      func fetch<T: Decodable>(_ type: T.Type, at path: String) throws -> T {
        try \(decoder).decode(type, from: Data(contentsOf: URL(fileURLWithPath: path)))
      }
      func order(at path: String) throws -> Order { try fetch(Order.self, at: path) }
      func other(_ data: Data) throws -> Any { try Accounts.shared.get(\(client.0).self, data) }
      """
    let run = try Self.fixing(code, shop: "JSONDecoder.api")
    #expect(run.reply.proved == client.1, "\(run.notes)")
  }

  @Test func soDoesOneWithAnotherSetUp() throws {
    let run = try Self.fixing(Self.reaching[1] + "\n" + Self.named, shop: "JSONDecoder.dated")
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(try Self.fixing(Self.named, shop: "JSONDecoder.dated").reply.proved)
  }

  @Test(arguments: [
    "func order(_ data: Data) throws -> Order { try Accounts.shared.get(Order.self, data) }",
    "func user(_ data: Data) throws -> User { try Shop.shared.read(data) }",
    """
    protocol Mapper { associatedtype Output; func map(_ data: Data) throws -> Output }
    typealias Account = User
    struct Accounting: Mapper { func map(_ data: Data) throws -> Account { try JSONDecoder().decode(Account.self, from: data) } }
    struct Listing<Item: Decodable>: Mapper { func map(_ data: Data) throws -> [Item] { try JSONDecoder().decode([Item].self, from: data) } }
    func send<Own: Mapper>(_ mapper: Own) throws -> Own.Output { try mapper.map(Data()) }
    func users() throws -> [User] { try send(Listing<User>()) }
    func order<Own: Mapper>(by mapper: Own) throws -> Order where Own.Output == Order { try send(mapper) }
    """,
    """
    extension Decodable { init(json: Data) throws { self = try JSONDecoder().decode(Self.self, from: json) } }
    func name(_ data: Data) throws -> String { try User(json: data).name }
    """,
    """
    protocol Endpoint { associatedtype Reply: Decodable }
    struct Me: Endpoint { typealias Reply = User }
    func send<Own: Endpoint>(_: Own) throws -> Own.Reply { try JSONDecoder().decode(Own.Reply.self, from: Data()) }
    func name() throws -> String { try send(Me()).name }
    """,
    "func name(for order: Order, _ data: Data) throws -> String { try Shop.shared.get(User.self, data).name }",
  ])
  func oneThatIsGivenOtherTypesDoesNot(code: String) throws {
    let run = try Self.fixing(code + "\n" + Self.named)
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [("", false), (named, true)])
  func aCallerThatShowsNoTypeCountsUnlessAnotherCallNamesIt(other: String, isProved: Bool) throws {
    let screen = """
      final class Screen {
        func show(_: Order) {}
        func refresh(_ data: Data) throws { try show(Shop.shared.read(data)) }
      }

      """
    let run = try Self.fixing(screen + other)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
