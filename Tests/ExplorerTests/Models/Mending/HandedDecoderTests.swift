import Testing

@testable import ExplorerCore

/// The decoder that a call gives to a helper or a library, or leaves to its default, is the one that reads the type.
@Suite struct HandedDecoderTests {
  @Test(arguments: [
    ("func get() { session.request().responseDecodable(of: [Order].self) { _ in } }", false),
    ("struct Page: Decodable { let all: [Order] }\nfunc get() { _ = try? reply.map(Page.self) }", false),
    ("func get<Reply: Decodable>(_: Reply.Type) { session.request().serializingDecodable(Reply.self) }", false),
    ("func get() { session.request().responseDecodable(of: Session.self) { _ in } }", true),
    ("func get<Reply: Decodable>(as type: Reply.Type) { session.request().responseDecodable(of: type) }", false),
    ("func get() { session.request().responseDecodable { (reply: Response<Order>) in } }", false),
    ("func get() { _ = try? reply.map(Order.self, using: makeDecoder()) }", true),
    ("func find() { _ = container.resolve(Order.self) }", true),
    ("func show() { list.navigationDestination(for: Order.self) { _ in } }", true),
    ("struct Log { func note(_: Any.Type) {} }\nfunc show() { Log().note(Order.self) }", true),
  ])
  func aLibraryMayReadTheTypeWithADecoderOfItsOwn(client: String, isProved: Bool) throws {
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "Client.swift": "import Moya\n\(client)\n",
      "new.json": SnakeCaseApp.textDate,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("Client.swift") != isProved)
  }

  @Test(arguments: [("", false), (", decoder: makeDecoder()", true)])
  func aModelIsNotProvedWithADecoderThatTheLibraryIsNotGiven(argument: String, isProved: Bool) throws {
    let client = "func get() { session.request().responseDecodable(of: Order.self\(argument)) }\n"
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "Client.swift": client, "new.json": #"{"created_at": null}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.remedies == ["Order.createdAt make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("JSONDecoder()", "try get(Order.self)", false), (".init()", "let _: Order = try get()", false),
    ("JSONDecoder()", "try get(Order.self, using: makeDecoder())", true),
    ("JSONDecoder()", "try get(Session.self)", true),
    ("makeDecoder()", "try get(Order.self)", true),
    ("JSONDecoder()", "try get(Order.self) { _ in }", true),
    ("makeDecoder()", #"try reply.map(Order.self, atKeyPath: "data")"#, false),
  ])
  func aCallMayLeaveTheDecoderToADefault(value: String, call: String, isProved: Bool) throws {
    let client = """
      import Foundation
      import Moya
      func get<Reply: Decodable>(_ type: Reply.Type = Reply.self, using decoder: JSONDecoder = \(value)) throws -> Reply {
        try decoder.decode(type, from: Data())
      }

      """
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "Client.swift": client,
      "Use.swift": "func use() throws { \(call) }\n",
      "new.json": SnakeCaseApp.textDate,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    "let json: JSONDecoder = .init()\njson.keyDecodingStrategy = .convertFromSnakeCase\nreturn try json.decode(Order.self, from: data)",
    "let json: JSONDecoder = .dated\njson.keyDecodingStrategy = .convertFromSnakeCase\nreturn try json.decode(Order.self, from: data)",
    "try get(data, as: Order.self, using: JSONDecoder.snake)",
  ])
  func aDecoderIsFollowedFromAnAnnotationAndUnderUsing(body: String) throws {
    let run = try Self.fixing(body)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [
    "let json: JSONDecoder = .init()\n_ = try json.decode(Order.self, from: data)",
    "let json = JSONDecoder()\n_ = try get(data, as: Order.self, using: json)",
    "let json: JSONDecoder = .snake\njson.keyDecodingStrategy = .useDefaultKeys\n_ = try json.decode(Int.self, from: data)",
  ])
  func soIsOneThatSpeaksAgainstIt(other: String) throws {
    let run = try Self.fixing(
      "try get(data, as: Order.self, using: JSONDecoder.snake)",
      beside: "func other(_ data: Data) throws {\n\(other)\n}")
    #expect(!run.reply.proved && run.reply.assumed?.isEmpty == false, "\(run.notes)")
  }

  private static func fixing(_ body: String, beside other: String = "") throws -> FixRun {
    let client = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      extension JSONDecoder {
        static let snake: JSONDecoder = { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }()
        static var dated: JSONDecoder { let own = JSONDecoder(); own.dateDecodingStrategy = .iso8601; return own }
      }
      func get<T: Decodable>(_ data: Data, as type: T.Type, using json: JSONDecoder) throws -> T { try json.decode(type, from: data) }
      func show(_ type: Any.Type, using style: Int) {}
      func preview() { show(Order.self, using: 1) }
      func order(_ data: Data) throws -> Order {
      \(body)
      }
      \(other)

      """
    return try FixRun(["Client.swift": client, "new.json": #"{"total_price": 1, "note": null}"#], "fix Order")
  }

  @Test(
    arguments: [
      "func other(_ data: Data) throws { _ = try parse(TYPE.self, data, with: .init()) }",
      "func other(_ data: Data) throws { _ = try parse(TYPE.self, data, with: JSONDecoder()) }",
      "func other(_ data: Data) throws { let json: JSONDecoder = .init(); _ = try parse(TYPE.self, data, with: json) }",
      "let decoder = JSONDecoder()\nfunc other(_ data: Data) throws { _ = try parse(TYPE.self, data, with: decoder) }",
      "let plain = JSONDecoder()\nfunc other(_ data: Data) throws { _ = try parse(TYPE.self, data, with: plain) }",
      "func other(_ data: Data) throws { _ = try parse(TYPE.self, data, with: .dated) }",
      "func other(_ data: Data) throws { _ = try parse(TYPE.self, data) }",
      "func any<T: Decodable>(_: T.Type) throws -> T { try parse(T.self, Data(), with: .init()) }\nfunc other() throws { _ = try any(TYPE.self) }",
      "func other(_ data: Data) throws -> TYPE { try parse(nil, data, with: .init()) }",
      "func other(_ data: Data) throws -> TYPE { try parse(nil, data, with: JSONDecoder()) }",
    ], [("Page", false), ("User", true)])
  func anotherDecoderIsSeenUnderAnyLabel(other: String, subject: (type: String, isProved: Bool)) throws {
    let helper = """
      struct Page: Decodable { let orders: [Order] }
      struct User: Decodable { let name: String }
      func parse<T: Decodable>(_: T.Type?, _ data: Data, with json: JSONDecoder = .dated) throws -> T { try json.decode(T.self, from: data) }

      """
    let run = try Self.fixing(
      "try JSONDecoder.snake.decode(Order.self, from: data)",
      beside: helper + other.replacing("TYPE", with: subject.type))
    #expect(run.reply.proved == subject.isProved, "\(run.notes)")
  }
}
