import Testing

@testable import ExplorerCore

/// A call that is followed to a member may get another decoder when it runs: a conformer's, a subclass's or a given one.
@Suite struct ReplacedDecoderTests {
  @Test(arguments: [
    ("let json = JSONDecoder()", false), ("var json: JSONDecoder { .init() }", false), ("", true),
  ])
  func aConformerMayHaveAPlainDecoderInPlaceOfTheDefault(member: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      protocol Endpoint { var json: JSONDecoder { get } }
      extension Endpoint {
        var json: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }
      struct Orders: Endpoint { \(member) }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("JSONDecoder { JSONDecoder() }", false), ("JSONDecoder { plain }", false), ("Int { 1 }", true)])
  func aProtocolsStaticDecoderIsUsedUnlessANarrowerExtensionHasOne(other: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      protocol Endpoint {}
      extension Endpoint {
        static var json: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        func order(_ data: Data) throws -> Order { try Self.json.decode(Order.self, from: data) }
      }
      protocol Legacy: Endpoint {}
      extension Legacy { static var json: \(other) }
      \(other.contains("plain") ? "var plain: JSONDecoder { JSONDecoder() }" : "")
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("Plain", false), ("Users", true)])
  func aBareNameIsNoMemberOfAnUnrelatedType(base: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      class Plain { func make() -> JSONDecoder { JSONDecoder() } }
      class Users {
        func make() -> JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
      }
      class Orders: \(base) { func order(_ data: Data) throws -> Order { try make().decode(Order.self, from: data) } }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("Client()", true), ("Client(given: JSONDecoder())", false)])
  func aDecoderAfterANilCoalescingProvesAPatchIfTheAppHasNoOther(client: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      struct Client {
        let json: JSONDecoder
        init(given: JSONDecoder? = nil) { json = given ?? Self.make() }
        static func make() -> JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }
      func client() -> Client { \(client) }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("json", false), ("spare", true)])
  func aConstrainedExtensionsDecoderNeedNotBeTheOneThatRuns(other: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      struct Request<Reply: Decodable> {
        static var \(other): \(isProved ? "Int { 1 }" : "JSONDecoder { JSONDecoder() }")
        func parse(_ data: Data) throws -> Reply\(isProved ? " where Reply == Order" : "") {
          try Self.json.decode(Reply.self, from: data)
        }
      }
      extension Request where Reply == Order {
        static var json: JSONDecoder { let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }
      }
      func load(_ data: Data) throws -> Order { try Request<Order>().parse(data) }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("guard !isOld else { return JSONDecoder() }\nlet own = JSONDecoder()", false),
    ("let own = JSONDecoder()\nif isOld { return own }", false),
    ("if let kept { return kept }\nlet own = JSONDecoder()", false), ("let own = JSONDecoder()", true),
  ])
  func aFunctionThatMayReturnAnotherDecoderProvesNothing(start: String, isProved: Bool) throws {
    let client = """
      import Foundation
      struct Order: Decodable { let total: Int; let note: String }
      final class Client {
        var isOld = true
        private var kept: JSONDecoder?
        private func make() -> JSONDecoder {
          \(start)
          own.keyDecodingStrategy = .convertFromSnakeCase
          own.dateDecodingStrategy = .custom { _ in return Date() }
          kept = own
          return own
        }
        func order(_ data: Data) throws -> Order { try make().decode(Order.self, from: data) }
      }

      """
    let run = try FixRun(["Client.swift": client, "new.json": #"{"total": 1, "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    "protocol Service { var json: JSONDecoder { get } }\nextension Service { OWN\nREAD }\nstruct Orders: Service { OWN }",
    "class Service { OWN\nREAD }\nclass Orders: Service { override OWN }",
  ])
  func aStrategyIsNotPutInADecoderThatItsTwinReplaces(services: String) throws {
    let own = """
      var json: JSONDecoder {
        let own = JSONDecoder()
        own.keyDecodingStrategy = .convertFromSnakeCase
        return own
      }
      """
    let read = "func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }"
    let code = services.replacing("OWN", with: own).replacing("READ", with: read)
    let models = "import Foundation\nstruct Order: Decodable { let createdAt: Date }\n\(code)\n"
    let run = try FixRun(["Order.swift": models, "new.json": SnakeCaseApp.textDate], "fix Order")
    #expect(!run.reply.patch.contains("dateDecodingStrategy"))
    let check = #"print((try? Orders().order(Data(contentsOf: URL(fileURLWithPath: "new.json")))) != nil)"#
    #expect(try run.output(of: check) == ["true"])
  }

  @Test(arguments: [
    ("init() { json = JSONDecoder() }", false), ("convenience init() { self.init(retries: 1) }", true),
    ("init?(coder: NSCoder) { fatalError() }", true), ("init?(coder: NSCoder) { nil }", true),
  ])
  func anotherInitializerMayLeaveTheDecoderPlain(other: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      final class Client {
        let json: JSONDecoder
        init(retries: Int) {
          json = JSONDecoder()
          json.keyDecodingStrategy = .convertFromSnakeCase
        }
        \(other)
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
      }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("class", "init(id: Int) {}\nconvenience init() { self.init(id: 1); SET }", false),
    ("class", "init(id: Int) {}\ninit() { prepare() }\nfunc prepare() { SET }", false),
    ("class", "init(id: Int) { prepare() }\ninit() { prepare() }\nfunc prepare() { SET }", true),
    ("class", "init(id: Int) {}\ninit() { start() }\nfunc start() { prepare() }\nfunc prepare() { SET }", false),
    (
      "class", "init(id: Int) { prepare() }\ninit() { start() }\nfunc start() { prepare() }\nfunc prepare() { SET }",
      true
    ),
    (
      "class", "init(id: Int) { start(id: id) }\ninit() { start() }\nfunc start(id: Int) {}\nfunc start() { SET }",
      false
    ),
    ("struct", "}\nextension Client { init(id: Int) { SET }", false), ("struct", "init(id: Int) { SET }", true),
  ])
  func everyWayToMakeAClientMustRunItsSetUp(keyword: String, members: String, isProved: Bool) throws {
    let run = try OrderClient.fixing(
      """
      \(keyword) Client {
        let json = JSONDecoder()
        func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }
        \(members.replacing("SET", with: "json.keyDecodingStrategy = .convertFromSnakeCase"))
      }
      """)
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
