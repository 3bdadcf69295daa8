import Testing

@testable import ExplorerCore

/// A plain decoder gets a strategy only if it is the app's one decoder for the type, and nothing else needs it as it is.
@Suite struct PlainDecoderEditTests {
  private static func fixingPlain(_ client: String) throws -> FixRun {
    let models = "import Foundation\nstruct User: Codable { let userName: String; let madeAt: Date }\n\(client)\n"
    let files = ["User.swift": models, "new.json": #"{"user_name": "a", "made_at": "1970-01-02T00:00:00Z"}"#]
    return try FixRun(files, "fix User")
  }

  @Test(arguments: [
    "func user(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }",
    "func user(_ data: Data) throws -> User {\n  let json = JSONDecoder()\n  return try json.decode(User.self, from: data)\n}",
    "func user(_ data: Data) throws -> User {\n  let json: JSONDecoder = .init()\n  return try json.decode(User.self, from: data)\n}",
    "let json: JSONDecoder = .init()\nfunc user(_ data: Data) throws -> User { try json.decode(User.self, from: data) }",
    """
    struct Client {
      private let decoder = JSONDecoder()
      func get<Reply: Decodable>(_ data: Data) throws -> Reply { try decoder.decode(Reply.self, from: data) }
    }
    struct Name: Decodable { init(from decoder: any Decoder) throws { _ = try String(from: decoder) } }
    func user(_ data: Data) throws -> User { try Client().get(data) }
    """,
    """
    struct Client {
      let decoder = JSONDecoder()
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    final class Store {
      var decoder: JSONDecoder
      init(given: JSONDecoder) { self.decoder = given }
      func count(_ data: Data) throws -> Int { try decoder.decode(Int.self, from: data) }
    }
    func user(_ data: Data) throws -> User { try Client().user(data) }
    """,
    """
    final class Client: NSObject {
      private let decoder: JSONDecoder
      private let retries: Int
      init(retries: Int) {
        self.decoder = JSONDecoder()
        self.retries = retries
        super.init()
      }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    func user(_ data: Data) throws -> User { try Client(retries: 1).user(data) }
    """,
    """
    struct Client {
      let decoder = JSONDecoder()
      func users(_ all: [Data]) throws -> [User] { try all.map { [decoder] in try decoder.decode(User.self, from: $0) } }
    }
    func user(_ data: Data) throws -> User { try Client().users([data])[0] }
    """,
  ])
  func theAppsOnePlainDecoderIsGivenItsStrategies(client: String) throws {
    let run = try Self.fixingPlain(client)
    #expect(run.reply.proved, "\(run.notes)")
    let check = #"print(try user(Data(contentsOf: URL(fileURLWithPath: "new.json"))).madeAt.timeIntervalSince1970)"#
    #expect(try run.output(of: check) == ["86400.0"])
  }

  @Test(arguments: [
    """
    func one(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }
    func all(_ data: Data) throws -> [User] { try JSONDecoder().decode([User].self, from: data) }
    """,
    "func both(_ data: Data) throws { _ = try (JSONDecoder().decode(Int.self, from: data), JSONDecoder().decode(User.self, from: data)) }",
    """
    final class Client {
      let decoder = JSONDecoder()
      init(configure: (JSONDecoder) -> Void) { configure(decoder) }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    """,
    """
    final class Client {
      var decoder = JSONDecoder()
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    func use(_ other: JSONDecoder, in client: Client) { client.decoder = other }
    """,
    """
    func preview(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }
    func get<Reply: Decodable>(_ data: Data) throws -> Reply { try JSONDecoder().decode(Reply.self, from: data) }
    """,
    """
    func preview(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }
    func user(_ data: Data, by given: JSONDecoder) throws -> User { try given.decode(User.self, from: data) }
    """,
    """
    func preview(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }
    func user() { session.request().serializingDecodable(User.self) }
    """,
    """
    struct Client {
      var decoder = JSONDecoder()
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    func client(_ other: JSONDecoder) -> Client { Client(decoder: other) }
    """,
    """
    struct Client {
      let decoder = JSONDecoder()
      func prepare(by all: [(JSONDecoder) -> Void]) { all.forEach { [decoder] in $0(decoder) } }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    """,
    """
    struct Client {
      let decoder: JSONDecoder
      init(configure: (JSONDecoder) -> Void) {
        decoder = JSONDecoder()
        configure(decoder)
      }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    """,
    """
    struct Client {
      let decoder: JSONDecoder
      init() { decoder = JSONDecoder() }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    func prepare(_ client: Client, by configure: (JSONDecoder) -> Void) { configure(client.decoder) }
    """,
    """
    struct Client {
      let decoder: JSONDecoder
      init() { decoder = JSONDecoder() }
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    extension Client {
      init(retries: Int) { decoder = JSONDecoder() }
    }
    """,
    """
    class Client {
      var decoder = JSONDecoder()
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    final class Admin: Client {
      private var own = JSONDecoder()
      override var decoder: JSONDecoder { get { own } set { own = newValue } }
    }
    """,
    """
    final class Client {
      @Injected private var decoder = JSONDecoder()
      func user(_ data: Data) throws -> User { try decoder.decode(User.self, from: data) }
    }
    """,
    "func get<Reply: Decodable>(_ data: Data, by given: JSONDecoder) throws -> Reply { try given.decode(Reply.self, from: data) }",
    """
    func both(_ data: Data) throws -> (User, Date) {
      let decoder = JSONDecoder()
      let user = try decoder.decode(User.self, from: data)
      decoder.dateDecodingStrategy = .secondsSince1970
      return (user, try decoder.decode(Date.self, from: data))
    }
    """,
  ])
  func aPlainDecoderThatMayNotBeTheOnlyOneIsLeftAlone(client: String) throws {
    let run = try Self.fixingPlain(client)
    #expect(run.reply.patch.isEmpty)
    #expect(run.reply.settings == ["set keys snake", "set dates iso8601"])
    #expect(!run.reply.proved)
  }

  private static let read: String =
    "func user(_ data: Data) throws -> User { try JSONDecoder().decode(User.self, from: data) }\n"

  @Test(arguments: [("Dictionary<String, Array<Int>>", false), ("Array<User>", true)])
  func aSpelledOutCollectionIsNoCallForAnyType(type: String, isChanged: Bool) throws {
    let run = try Self.fixingPlain(
      "func all(_ data: Data) throws -> Any { try JSONDecoder().decode(\(type).self, from: data) }")
    #expect(run.reply.patch.contains("convertFromSnakeCase") == isChanged, "\(run.notes)")
  }

  @Test func anInitializerOnOneLineIsSpreadOut() throws {
    let run = try Self.fixingPlain(
      """
      struct Client {
        let json: JSONDecoder
        init() { json = JSONDecoder() }
        func user(_ data: Data) throws -> User { try json.decode(User.self, from: data) }
      }
      """)
    let added = run.reply.patch.lines.filter { $0.hasPrefix("+ ") }
    #expect(
      added == [
        "+  init() {", "+    json = JSONDecoder()", "+    json.keyDecodingStrategy = .convertFromSnakeCase",
        "+    json.dateDecodingStrategy = .iso8601", "+  }",
      ])
  }

  @Test(arguments: [
    ("func login() { struct Reply: Decodable { let access_token: String } }", false),
    (#"func login() { enum Keys: String, CodingKey { case token = "access_token" } }"#, false),
    (#"struct AnyKey { init(_: String) {} }; let key = AnyKey("access_token")"#, false),
    ("enum Login: Decodable { case bearer(access_token: String) }", false),
    ("func names<Key>(in all: KeyedDecodingContainer<Key>) -> [String] { all.allKeys.map(\\.stringValue) }", false),
    (
      "struct Name: CodingKey { var stringValue: String; var intValue: Int?; init?(intValue: Int) { nil }; init(stringValue: String) { self.stringValue = stringValue } }",
      false
    ),
    (#"enum Name: CodingKey { case next; var stringValue: String { "next" + "_page" } }"#, false),
    (#"enum Flag: String, CodingKeyRepresentable { case dark = "dark_mode" }"#, false),
    (#"enum Status: String, Decodable { case waiting = "in_queue" }"#, true),
    (#"func login() -> String { let grant_type = "refresh_token"; return grant_type }"#, true),
  ])
  func keysAreNotConvertedWhileAnotherTypeMayReadOneInSnakeCase(other: String, isConverted: Bool) throws {
    let run = try Self.fixingPlain(Self.read + other)
    #expect(run.reply.patch.contains("convertFromSnakeCase") == isConverted)
  }

  @Test(arguments: [
    (#"let data = UserDefaults.standard.data(forKey: "user") ?? Data()"#, true),
    (
      #"guard let text = UserDefaults.standard.string(forKey: "user") else { return nil }; let data = Data(text.utf8)"#,
      true
    ),
    (#"let data = try Data(contentsOf: URL(fileURLWithPath: "user.json"))"#, true),
    ("let data = try Data(contentsOf: address)", false),
    (#"var data = UserDefaults.standard.data(forKey: "user") ?? Data(); (data, _) = (try fetch(nil), 1)"#, false),
    (#"let data = try fetch(UserDefaults.standard.string(forKey: "token"))"#, false),
    (#"let token = UserDefaults.standard.string(forKey: "token"); let data = try fetch(token)"#, false),
    (#"let data = try UserDefaults.standard.data(forKey: "user") ?? fetch(nil)"#, false),
    (#"let data = given; UserDefaults.standard.set(true, forKey: "seen")"#, false),
  ])
  func anotherCallIsLeftOutOnlyIfItsDataIsStored(start: String, isStored: Bool) throws {
    let run = try Self.fixingPlain(
      Self.read + """
        func other(_ given: Data, address: URL, fetch: (String?) throws -> Data) throws -> User? {
          \(start)
          return try JSONDecoder().decode(User.self, from: data)
        }
        func save(_ user: User) throws { UserDefaults.standard.set(try JSONEncoder().encode(user), forKey: "user") }
        """)
    #expect(run.reply.proved == isStored, "\(run.notes)")
  }

  @Test(arguments: [
    (#"UserDefaults.standard.data(forKey: "user")"#, true),
    (#"try fetch(UserDefaults.standard.string(forKey: "token"))"#, false),
  ])
  func dataIsFollowedIntoAMap(source: String, isStored: Bool) throws {
    let run = try Self.fixingPlain(
      Self.read + """
        func other(fetch: (String?) throws -> Data?) throws -> User? {
          let data = \(source)
          return try data.map { try JSONDecoder().decode(User.self, from: $0) }
        }
        func save(_ user: User) throws { UserDefaults.standard.set(try JSONEncoder().encode(user), forKey: "user") }
        """)
    #expect(run.reply.proved == isStored, "\(run.notes)")
  }

  @Test func aStrategyOfSeveralLinesSpreadsOutItsClosure() throws {
    let run = try Self.fixingPlain(
      """
      let json: JSONDecoder = { let own = JSONDecoder(); own.dateDecodingStrategy = .secondsSince1970; return own }()
      func user(_ data: Data) throws -> User { try json.decode(User.self, from: data) }
      """)
    let added = run.reply.patch.lines.filter { $0.hasPrefix("+") }
    #expect(added.contains("+let json: JSONDecoder = {") && added.last == "+}()", "\(run.reply.patch)")
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test func whatTheAppNeverEncodesIsStoredAsItCame() throws {
    let run = try Self.fixingPlain(
      Self.read + """
        func cached() throws -> User {
          try JSONDecoder().decode(User.self, from: UserDefaults.standard.data(forKey: "user") ?? Data())
        }
        """)
    #expect(!run.reply.proved)
  }

  @Test func aDecoderGoesOnReadingTheDatesThatAreStored() throws {
    let run = try Self.fixingPlain(
      """
      struct Draft: Decodable { let at: Date }
      let json = JSONDecoder()
      func user(_ data: Data) throws -> User { try json.decode(User.self, from: data) }
      func draft(in storage: [String: Data]) throws -> Draft { try json.decode(Draft.self, from: storage["draft"] ?? Data()) }
      """)
    #expect(run.reply.proved, "\(run.notes)")
    let check = ##"print(try draft(in: ["draft": Data(#"{"at": 5}"#.utf8)]).at.timeIntervalSinceReferenceDate)"##
    #expect(try run.output(of: check) == ["5.0"])
  }
}
