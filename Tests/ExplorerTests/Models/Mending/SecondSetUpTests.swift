import Testing

@testable import ExplorerCore

/// A property may get a second decoder from code that its calls do not show, in any file.
@Suite struct SecondSetUpTests {
  /// `MAKE` makes the client's own decoder, and `OTHER` the one that `client()` has.
  static let reassigning = [
    (
      "class Client { var json: JSONDecoder = { MAKE; return own }()",
      "class Admin: Client { override init() { super.init(); OTHER; json = own } }\nfunc client() -> Client { Admin() }"
    ),
    (
      "struct Client { var json: JSONDecoder = { MAKE; return own }()",
      "func client() -> Client { OTHER; return Client(json: own) }"
    ),
    (
      "class Client { lazy var json: JSONDecoder = { MAKE; return own }()",
      "func client() -> Client { let new = Client(); OTHER; new.json = own; return new }"
    ),
    (
      "class Client { var age = 0\nprivate var json: JSONDecoder = { MAKE; return own }()\nfunc reset() { OTHER; (json, age) = (own, 1) }",
      "func client() -> Client { let new = Client(); new.reset(); return new }"
    ),
  ]

  static let initializing = [
    "let json: JSONDecoder\ninit() { json = JSONDecoder(); json.SNAKE }",
    "let json: JSONDecoder\ninit() { MAKE; json = own }",
    "let json: JSONDecoder\ninit() { json = make() }",
  ].map {
    (
      "struct Client { " + $0,
      "extension Client { init(id: Int) { OTHER; json = own } }\nfunc client() -> Client { Client(id: 1) }"
    )
  }

  static let others = [
    (
      "struct Client { let json: JSONDecoder, age: Int\ninit() { json = make(); age = 0 }",
      "extension Client { init(id: Int) { OTHER; (self.json, age) = (own, id) } }"
    ),
    ("class Client { @Injected private var json = make()", "func register() -> Any { OTHER; return own }"),
    (
      "class Client { var json = make()",
      "func client() -> Client { let new = Client(); OTHER; new.json = own; return new }"
    ),
    ("var json = make()\nclass Client {", "func client() -> Client { OTHER; json = own; return Client() }"),
    (
      "extension Client { init() { json = make() } }\nstruct Client { let json: JSONDecoder",
      "func client() -> Client { OTHER; return Client(json: own) }"
    ),
  ]

  private func fixing(_ client: String, beside more: String, other: String, date: Bool = false) throws -> FixRun {
    let order = date ? "let createdAt: Date" : "let totalPrice: Int; let note: String"
    let own = """
      struct Order: Decodable { \(order) }
      \(client)
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }
      \(client.contains("make()") ? "func make() -> JSONDecoder { MAKE; return own }" : "")
      """
    let sources = ["Order.swift": own, "More.swift": more].mapValues { code in
      "import Foundation\n\(code)\n".replacing("OTHER", with: other)
        .replacing("MAKE", with: "\nlet own = JSONDecoder()\nown.SNAKE")
        .replacing("SNAKE", with: "keyDecodingStrategy = .convertFromSnakeCase")
    }
    let sample = ["new.json": date ? SnakeCaseApp.textDate : OrderClient.document]
    return try FixRun(sources.merging(sample) { own, _ in own }, "fix Order")
  }

  @Test(
    arguments: reassigning.suffix(1) + initializing + others,
    ["let own = JSONDecoder()", "let own = JSONDecoder(); own.allowsJSON5 = true"])
  func nothingIsProvedIfTheSecondReadsOtherwise(code: (client: String, more: String), other: String) throws {
    let run = try fixing(code.client, beside: code.more, other: other)
    #expect(!run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [
    (
      "struct Client { let json: JSONDecoder\ninit() { MAKE; json = own }",
      "extension Client { init(id: Int) { self.init() } }"
    ),
    (
      "struct Client { let json: JSONDecoder\ninit() { json = make() }",
      "extension Client { init(id: Int) { json = make() } }"
    ),
    (
      "struct Client { let json: JSONDecoder\ninit() { json = make() }",
      "struct Other { let json: JSONDecoder\ninit() { OTHER; json = own } }"
    ),
    ("class Client { let json = make()", "func spare() -> Any { OTHER; return own }"),
    ("class Client { private var json = make()", "func spare() -> Any { OTHER; return own }"),
  ])
  func aDecoderThatCannotBecomeThePropertysLeavesTheProof(client: String, more: String) throws {
    let run = try fixing(client, beside: more, other: "let own = JSONDecoder()")
    #expect(run.reply.proved, "\(run.notes)")
  }

  static let initializingTwice = [
    "let json: JSONDecoder\ninit() { json = JSONDecoder(); json.SNAKE }\ninit(id: Int) { json = JSONDecoder(); json.SNAKE }",
    "let json: JSONDecoder\ninit() { MAKE; json = own }\ninit(id: Int) { MAKE; json = own }",
    "let json: JSONDecoder\ninit() { let json = JSONDecoder(); json.SNAKE; self.json = json }\n"
      + "init(id: Int) { self.json = JSONDecoder(); self.json.SNAKE }",
    "private var json: JSONDecoder = { MAKE; return own }()\ninit(id: Int) { MAKE; json = own }",
  ].map { ("struct Client { " + $0, "func client() -> Client { Client(id: 1) }") }

  @Test(arguments: reassigning + [initializing[1]] + initializingTwice)
  func aStrategyIsNotPutInOneOfTwoEqualSetUps(client: String, more: String) throws {
    let run = try fixing(client, beside: more, other: "MAKE", date: true)
    #expect(!run.reply.patch.contains("dateDecodingStrategy"))
    let check = #"print((try? client().order(Data(contentsOf: URL(fileURLWithPath: "new.json")))) != nil)"#
    #expect(try run.output(of: check) == ["true"])
  }
}
