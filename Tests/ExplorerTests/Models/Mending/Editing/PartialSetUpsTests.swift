import Testing

/// Each client reads an order with `.convertFromSnakeCase` and `.iso8601`, so only `count` needs an edit.
@Suite struct PartialSetUpsTests {
  private static func fixing(_ client: String) throws -> FixRun {
    let models = """
      import Foundation
      struct Order: Decodable { let createdAt: Date; let count: Int }
      \(client)

      """
      .replacing("SNAKE", with: "{ let own = JSONDecoder(); own.KEYS; return own }")
      .replacing("KEYS", with: "keyDecodingStrategy = .convertFromSnakeCase")
      .replacing("DATES", with: "dateDecodingStrategy = .iso8601")
      .replacing("ORDER", with: "func order(_ data: Data) throws -> Order")
      .replacing("DECODE", with: "decode(Order.self, from: data)")
    let sample = #"{"created_at": "2024-01-02T03:04:05Z", "count": null}"#
    return try FixRun(["Order.swift": models, "new.json": sample], "fix Order")
  }

  @Test(arguments: [
    """
    var snake: JSONDecoder SNAKE
    struct Client {
      let json: JSONDecoder
      init(json: JSONDecoder = snake) { json.DATES; self.json = json }
      ORDER { try json.DECODE }
    }
    """,
    """
    struct Client {
      let json = JSONDecoder()
      init() { json.KEYS }
      ORDER { json.DATES; return try json.DECODE }
    }
    """,
    """
    func snake() -> JSONDecoder SNAKE
    struct Client {
      let json = snake()
      init() { json.DATES }
      ORDER { try json.DECODE }
    }
    """,
    """
    class Base {
      let json: JSONDecoder = SNAKE()
    }
    final class Client: Base {
      override init() { super.init(); json.DATES }
      ORDER { try json.DECODE }
    }
    """,
    """
    final class Snake: JSONDecoder, @unchecked Sendable {
      override init() { super.init(); KEYS }
    }
    ORDER { let json = Snake(); json.DATES; return try json.DECODE }
    """,
    """
    extension JSONDecoder {
      static var snake: JSONDecoder SNAKE
      func withDates() -> JSONDecoder { DATES; return self }
    }
    ORDER { try JSONDecoder.snake.withDates().DECODE }
    """,
    """
    extension JSONDecoder {
      static let shared: JSONDecoder = SNAKE()
    }
    func launch() { JSONDecoder.shared.DATES }
    ORDER { try JSONDecoder.shared.DECODE }
    """,
    """
    struct Client {
      let json = JSONDecoder()
      ORDER { try json.DECODE }
    }
    func start(_ client: Client) { client.json.KEYS; client.json.DATES }
    """,
    """
    struct Client {
      let json = JSONDecoder()
      init(configure: (JSONDecoder) -> Void) {
        json.DATES
        configure(json)
      }
      ORDER { try json.DECODE }
    }
    let client = Client { $0.KEYS }
    """,
    """
    extension JSONDecoder {
      static var snake: JSONDecoder SNAKE
      func with<Value>(_ path: ReferenceWritableKeyPath<JSONDecoder, Value>, _ value: Value) -> JSONDecoder {
        self[keyPath: path] = value
        return self
      }
    }
    ORDER { try JSONDecoder.snake.with(\\.dateDecodingStrategy, .iso8601).DECODE }
    """,
  ])
  func aDecoderThatIsSetUpInTwoPlacesProvesNothing(client: String) throws {
    let run = try Self.fixing(client)
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(run.remedies.allSatisfy { $0 == "Order.count make-optional" }, "\(run.reply.patch)")
    #expect(run.reasons.contains { $0.contains("give `set decoder` one") }, "\(run.reasons)")
  }

  @Test(arguments: [
    """
    struct Client {
      let json = JSONDecoder()
      init() { json.KEYS; json.DATES }
      ORDER { try json.DECODE }
    }
    """,
    """
    extension JSONDecoder {
      static func snake() -> JSONDecoder SNAKE
    }
    struct Client {
      private let json = JSONDecoder.snake()
      init() { json.DATES }
      ORDER { try json.DECODE }
    }
    """,
    """
    func configure(_ json: JSONDecoder) { json.DATES }
    func api() -> JSONDecoder {
      let json = JSONDecoder()
      json.KEYS
      configure(json)
      return json
    }
    ORDER { try api().DECODE }
    """,
    """
    func api() -> JSONDecoder { let json = JSONDecoder(); json.KEYS; json.DATES; return json }
    ORDER { try api().DECODE }
    final class XMLReader {
      var dateDecodingStrategy = 0
      func reset() { dateDecodingStrategy = 1 }
    }
    func feed() { let xml = XMLReader(); xml.dateDecodingStrategy = 2 }
    """,
  ])
  func aSetUpThatIsRunWholeIsProved(client: String) throws {
    let run = try Self.fixing(client)
    #expect(run.reply.proved, "\(run.notes)")
    #expect(run.remedies == ["Order.count make-optional"])
  }

  @Test(arguments: [
    ("try JSONDecoder().decode(Order.self, from: data)", true),
    ("let own = JSONDecoder(); return try own.decode(Order.self, from: data)", true),
    ("try json.decode(Order.self, from: data)", false),
  ])
  func noOtherCodeCanReachADecoderThatIsMadeForTheCall(body: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let count: Int }
      struct Client {
        let json = JSONDecoder()
        func order(_ data: Data) throws -> Order { \(body) }
      }
      func start(_ client: Client) { client.json.keyDecodingStrategy = .convertFromSnakeCase }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"count": null}"#], "fix Order")
    #expect(run.remedies == ["Order.count make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func aSetUpIsSeenInAFileThatNamesNoDecoder() throws {
    let models = """
      import Foundation
      struct Order: Decodable { let count: Int }
      struct Client {
        let json = JSONDecoder()
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }

      """
    let launch = "func start(_ client: Client) { client.json.keyDecodingStrategy = .convertFromSnakeCase }\n"
    let run = try FixRun(["Order.swift": models, "App.swift": launch, "new.json": #"{"count": null}"#], "fix Order")
    #expect(!run.reply.proved)
    #expect(run.reply.assumed?.map(\.file) == ["./App.swift"])
  }

  @Test(arguments: [("func launch() { day.dateFormat = \"dd.MM.yyyy\" }", false), ("", true)])
  func aFormatterThatIsChangedAtLaunchProvesNothing(launch: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let made: Date }
      let day: DateFormatter = { let own = DateFormatter(); own.dateFormat = "yyyy-MM-dd"; return own }()
      func api() -> JSONDecoder {
        let json = JSONDecoder()
        json.dateDecodingStrategy = .formatted(day)
        return json
      }
      func order(_ data: Data) throws -> Order { try api().decode(Order.self, from: data) }
      \(launch)

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"made": "2024-01-02T03:04:05Z"}"#], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
