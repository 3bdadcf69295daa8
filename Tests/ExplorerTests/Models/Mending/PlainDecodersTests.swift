import Testing

@testable import ExplorerCore

/// A plain decoder that the app hands on may be the one that an injected decoder stands for.
@Suite struct PlainDecodersTests {
  private static let injected: String = """
    var json: JSONDecoder?
    func order(_ data: Data) throws -> Order { try (json ?? make?() ?? .api).decode(Order.self, from: data) }
    """

  private func isProved(beside code: String, reading: String = injected) throws -> Bool {
    let client = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      struct Problem: Decodable { let message: String }
      extension JSONDecoder {
        static var api: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
      }
      struct Client {
        \(reading)
        var make: (() -> JSONDecoder)?
        var title: String = ""
      }
      extension Client {
        init(_ given: JSONDecoder) { json = given }
        init(named name: String) { title = name }
        init(decoder: JSONDecoder) { json = decoder }
        init(id: Int, making: @escaping () -> JSONDecoder) { make = making }
      }

      """
    let files = [
      "Client.swift": client, "Store.swift": "import Foundation\n\(code)\n",
      "new.json": #"{"total_price": 1, "note": null}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    return run.reply.proved
  }

  @Test(
    arguments: [
      "func run(_ data: Data) throws -> Client { let plain = JSONDecoder(); READ; return CLIENT }",
      "enum Store { static let plain = JSONDecoder(); static let client = CLIENT; static func run(_ data: Data) throws { READ } }",
      "class Store { private let plain = JSONDecoder(); lazy var client = CLIENT; func run(_ data: Data) throws { READ } }",
      "let plain = JSONDecoder()\nfunc client() -> Client { CLIENT }\nfunc run(_ data: Data) throws { READ }",
    ], [("Client(decoder: plain)", false), ("Client()", true)])
  func oneThatReadsAnotherTypeMayBeHandedOnToo(store: String, client: (code: String, isProved: Bool)) throws {
    let code = store.replacing("READ", with: "_ = try plain.decode(Problem.self, from: data)")
    #expect(try isProved(beside: code.replacing("CLIENT", with: client.code)) == client.isProved)
  }

  @Test(arguments: [
    ("Client(.init())", false), ("Client(json: .init())", false),
    ("Client(json: Bool.random() ? .init() : nil)", false),
    ("Client(make: { .init() })", false), ("Client(make: JSONDecoder.init)", false),
    ("Client(id: 1) { .init() }", false), ("let own: JSONDecoder; own = .init(); return Client(own)", false),
    ("Client(Reader())", false), ("let own: String; own = .init(); return Client(named: own)", true),
    (".init(.init())", false), (".init(named: .init())", true),
    ("func register<T>(_: T.Type, _: () -> T) {}; register(JSONDecoder.self) { .init() }; return Client()", false),
    ("func register<T>(_: T.Type, _: () -> T) {}; register(String.self) { .init() }; return Client()", true),
    ("Client(named: .init())", true), ("Client(title: .init())", true),
  ])
  func oneMayBeMadeWithoutItsTypesName(client: String, isProved: Bool) throws {
    #expect(
      try self.isProved(beside: "typealias Reader = JSONDecoder\nfunc client() -> Client { \(client) }") == isProved)
  }

  @Test(arguments: [("Client(json: Store.shared.plain)", false), ("Client()", true)])
  func aVariableWithAConfiguredValueMayBeGivenOne(client: String, isProved: Bool) throws {
    let reading = """
      var json: JSONDecoder = .api
      func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      """
    let store = """
      final class Store {
        static let shared = Store()
        let plain = JSONDecoder()
        func problem(_ data: Data) throws -> Problem { try plain.decode(Problem.self, from: data) }
      }
      func client() -> Client { \(client) }
      """
    #expect(try self.isProved(beside: store, reading: reading) == isProved)
  }

  @Test(arguments: [("mutating func use(_ given: JSONDecoder) { own = given }", false), ("", true)])
  func aPrivateVariableIsGivenOneOnlyByItsOwnFile(method: String, isProved: Bool) throws {
    let reading = """
      var json: JSONDecoder?
      private var own: JSONDecoder = .api
      func order(_ data: Data) throws -> Order { try own.decode(Order.self, from: data) }
      \(method)
      """
    #expect(try self.isProved(beside: "let spare = JSONDecoder()", reading: reading) == isProved)
  }

  @Test(arguments: [("Client(json: plain)", false), ("Client()", true)])
  func oneMayBeHandedOnThroughAProtocol(client: String, isProved: Bool) throws {
    let store = """
      protocol Parts { var plain: JSONDecoder { get } }
      extension Parts { var client: Client { \(client) } }
      struct Live: Parts {
        let plain = JSONDecoder()
        func problem(_ data: Data) throws -> Problem { try plain.decode(Problem.self, from: data) }
      }
      """
    #expect(try self.isProved(beside: store) == isProved)
  }

  @Test func aStrategyWithANameIsNoDecoder() throws {
    let strategy = """
      extension JSONDecoder.DateDecodingStrategy {
        static let own = JSONDecoder.DateDecodingStrategy.custom { _ in Date() }
      }
      """
    #expect(try isProved(beside: strategy))
  }

  @Test func aGivenDecoderThatIsThenSetUpIsAskedFor() throws {
    let client = """
      import Foundation
      struct Order: Decodable { let id: Int; let note: String }
      func order(_ data: Data, decoder: JSONDecoder? = nil) throws -> Order {
        let decoder = decoder ?? JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try decoder.decode(Order.self, from: data)
      }

      """
    let run = try FixRun(["Client.swift": client, "new.json": #"{"id": 1, "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(!run.reply.proved && run.notes.contains("the app's own decoder"), "\(run.notes)")
  }
}
