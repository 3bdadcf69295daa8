import Testing

@testable import ExplorerCore

/// A patch is not proved while the source shows another decoder that may read the type.
@Suite struct DecoderDoubtsTests {
  @Test(arguments: [(#""1970-01-02T00:00:00Z""#, "createdAt", false), ("5", "created_at", true)])
  func aDecoderThatOnlyReadsTheCacheProvesNothingOfAResponse(date: String, key: String, isProved: Bool) throws {
    let cache = """
      func cached(at file: URL) throws -> Order {
        let json = JSONDecoder()
        json.dateDecodingStrategy = .iso8601
        return try json.decode(Order.self, from: Data(contentsOf: file))
      }
      func keep(_ order: Order, at file: URL) throws {
        let json = JSONEncoder()
        json.dateEncodingStrategy = .iso8601
        try json.encode(order).write(to: file)
      }
      """
    let models = SnakeCaseApp.models(encoder: cache).replacing(
      "let createdAt: Date", with: "let createdAt: Date; let id: Int")
    let run = try FixRun(["Order.swift": models, "new.json": #"{"\#(key)": \#(date), "id": null}"#], "fix Order")
    #expect(run.remedies == ["Order.id make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func aDecoderThatFindsTheKeyIsMendedThoughItFailsOnTheValue() throws {
    let models = """
      import Foundation
      struct Order: Decodable { let createdAt: Date }
      func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
      struct Client {
        let given: JSONDecoder
        func order(_ data: Data) throws -> Order { try given.decode(Order.self, from: data) }
      }
      func load(_ data: Data) throws -> Order { try Client(given: makeDecoder()).order(data) }

      """
    let run = try FixRun(["Order.swift": models, "new.json": SnakeCaseApp.textDate], "fix Order")
    #expect(run.addedLines == ["  decoder.dateDecodingStrategy = .iso8601"])
  }

  @Test(arguments: [
    (
      "struct Client { let json: JSONDecoder; GET }\nlet all = [Client(json: snake), Client(json: JSONDecoder())]",
      false
    ),
    (
      "struct Client { let json: JSONDecoder; GET }\nfunc client(decoder: JSONDecoder) {}\nfunc start() { client(decoder: .init()) }",
      false
    ),
    (
      "class Client { let json: JSONDecoder; init(json: JSONDecoder = JSONDecoder()) { self.json = json }\nGET }\nclass Shop: Client {}",
      false
    ),
    (
      "func both(_ data: Data) throws { _ = try snake.decode(Order.self, from: data)\n_ = try JSONDecoder().decode(Order.self, from: data) }",
      false
    ),
    ("struct Client { var json = JSONDecoder(); GET }\nlet all = [Client(json: snake), Client()]", false),
    (
      "protocol Request { var json: JSONDecoder { get } }\nextension Request { var json: JSONDecoder { JSONDecoder() } }\nfunc get<Reply: Decodable>(_ request: some Request) throws -> Reply { try request.json.decode(Reply.self, from: Data()) }",
      false
    ),
    (
      "class Base { var json: JSONDecoder { snake }\nGET }\nclass Orders: Base { override var json: JSONDecoder { JSONDecoder() } }",
      false
    ),
    (
      "extension Decodable { init(data: Data, by json: JSONDecoder = JSONDecoder()) throws { self = try json.decode(Self.self, from: data) } }",
      false
    ),
    ("struct Client { let json: JSONDecoder; GET }\nlet all = [Client(json: snake)]", true),
    (
      "struct Client { let json: JSONDecoder; GET }\nfunc count(_ data: Data) throws -> Int { try JSONDecoder().decode(Int.self, from: data) }",
      true
    ),
  ])
  func aPlainDecoderThatIsHandedOnMayBeTheOneForTheType(client: String, isProved: Bool) throws {
    let get = "func get<Reply: Decodable>(_ data: Data) throws -> Reply { try json.decode(Reply.self, from: data) }"
    let models = """
      import Foundation
      struct Order: Decodable { let orderId: Int; let note: String }
      var snake: JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
      \(client.replacing("GET", with: get))

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"order_id": 1, "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: ["SET; self.decoder = decoder", "self.decoder = decoder; self.SET"])
  func aDecoderThatIsSetUpThroughAParameterIsTheApps(body: String) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let id: Int; let buyerName: String }
      struct Client {
        let decoder: JSONDecoder
        init(decoder: JSONDecoder = JSONDecoder()) {
          \(body.replacing("SET", with: "decoder.keyDecodingStrategy = .convertFromSnakeCase"))
        }
        func order(_ text: String) throws -> Order { try decoder.decode(Order.self, from: Data(text.utf8)) }
      }
      let shared = Client()

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"id": 1, "buyer_name": null}"#], "fix Order")
    #expect(run.reply.proved, "\(run.notes)")
    let check = ##"print(try Client().order(#"{"id": 1, "buyer_name": "a"}"#).buyerName ?? "lost")"##
    #expect(try run.output(of: check) == ["a"])
  }

  @Test(arguments: [
    ("func names(_ data: Data) throws -> [String] {", "return try json.decode([String].self, from: data)", false),
    ("init() { setUp() }\nprivate func setUp() {", "", true), ("init() {", "", true),
  ])
  func aMethodThatSetsUpAPropertyForItsOwnCallNeedNotHaveRun(header: String, last: String, isProved: Bool) throws {
    let client = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      final class Client {
        let json = JSONDecoder()
        \(header)
          json.keyDecodingStrategy = .convertFromSnakeCase
          \(last)
        }
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }

      """
    let run = try FixRun(["Client.swift": client, "new.json": #"{"total_price": 1, "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  private static let kept = """
    import Foundation
    struct Order: Decodable {
      typealias ID = Int
      enum State: String, Decodable { case open }
      let buyerName: String?
      let payState: State?
    }
    struct Token: Decodable { let order: Order.ID }
    func token(_ data: Data) throws -> Token { try JSONDecoder().decode(Token.self, from: data) }
    final class Client {
      let json: JSONDecoder
      INITIALIZER
      static func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return decoder
      }
    }

    """

  /// A plain decoder passes over both keys and so finds no fault, and it is seen only with what holds an `Order.ID`.
  @Test(arguments: [
    ("init() { self.json = Self.makeDecoder() }", true),
    ("init(given: JSONDecoder) { json = given }", true),
    ("init() { json = Self.makeDecoder() }\ninit(plain: Bool) { json = JSONDecoder() }", false),
  ])
  func theDecoderThatAClientKeepsIsMendedThoughOnlyItFindsAFault(initializer: String, isProved: Bool) throws {
    let files = [
      "Client.swift": Self.kept.replacing("INITIALIZER", with: initializer),
      "Calls.swift":
        "import Foundation\nextension Client { func get<T: Decodable>(_ data: Data) throws -> T { try json.decode(T.self, from: data) } }\n",
      "new.json": #"{"buyer_name": "a", "pay_state": "paid"}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.remedies == ["Order.State add-case"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    (
      "func load(_ data: Data, decoder: JSONDecoder = .api) throws -> Order { try decoder.decode(Order.self, from: data) }",
      false
    ),
    (
      "struct Client { let json: JSONDecoder; func get<T: Decodable>(_ data: Data) throws -> T { try json.decode(T.self, from: data) } }",
      false
    ),
    (
      "func load(_ data: Data, decoder: JSONDecoder = .api) throws -> Int { try decoder.decode(Int.self, from: data) }",
      true
    ),
  ])
  func onePlainCallDoesNotSpeakForAnInjectedDecoder(other: String, isProved: Bool) throws {
    let client = """
      import Foundation
      struct Order: Decodable { let username: String }
      extension JSONDecoder {
        static var api: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
      }
      func pushed(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }
      \(other)

      """
    let run = try FixRun(["Client.swift": client, "new.json": #"{"user_name": "a"}"#], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("parse(data, decoder: decoder)", false), ("parse(data, decoder: JSONDecoder())", true)])
  func aDecoderForAnotherTypeCountsIfItIsHandedOn(call: String, isUnused: Bool) throws {
    let client = """
      import Foundation
      struct Order: Decodable { let userName: String; let note: String
        enum CodingKeys: String, CodingKey { case userName = "user_name", note } }
      struct Refusal: Decodable, Error { let errorCode: Int }
      func get<T: Decodable>(_ data: Data, status: Int) throws -> T {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        if status >= 400 { throw try decoder.decode(Refusal.self, from: data) }
        return try \(call)
      }
      func parse<T: Decodable>(_ data: Data, decoder: JSONDecoder) throws -> T { try decoder.decode(T.self, from: data) }

      """
    let run = try FixRun(["Client.swift": client, "new.json": #"{"user_name": "a", "note": null}"#], "fix Order")
    let check = #"print((try? get(Data(contentsOf: URL(fileURLWithPath: "new.json")), status: 200) as Order) != nil)"#
    #expect(try run.output(of: check) == ["\(run.reply.proved)"], "\(run.notes)")
    #expect(run.reply.proved || !isUnused)
  }
}
