import Testing

@testable import ExplorerCore

@Suite struct DecoderEditorTests {
  private static let saving = SnakeCaseApp.models(
    encoder: "func save(_ order: Order) throws -> Data { try JSONEncoder().encode(order) }")

  @Test func theAppStillReadsWhatItWrites() throws {
    let run = try FixRun(["Order.swift": Self.saving, "new.json": SnakeCaseApp.textDate], "fix Order")
    let check =
      "let order = Order(createdAt: Date(timeIntervalSince1970: 1_600_000_000)); print(try load(save(order)) == order)"
    #expect(run.reply.proved)
    #expect(try run.output(of: check) == ["true"])
  }

  @Test func numbersThatTheAppWritesAreNotReadFromAnotherEpoch() throws {
    let run = try FixRun(["Order.swift": Self.saving, "new.json": #"{"created_at": 1700000000000}"#], "fix Order")
    #expect(run.reply.patch.isEmpty)
    #expect(run.reply.warnings?.first?.reason.contains("what the app encodes itself") == true)
  }

  @Test(arguments: [
    #"_ = try session(JSONSerialization.data(withJSONObject: ["expires_at": 5]))"#,
    "_ = try load(JSONEncoder().encode(Order(createdAt: .now)))",
    #"_ = try session(Data("{\"expires_at\": \(5)}".utf8))"#,
  ])
  func whatOnlyARunningTestMakesIsStillRead(statement: String) throws {
    let test = "import Foundation\n#if canImport(Quick)\nimport Quick\n#endif\nfunc check() throws { \(statement) }\n"
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "ReadTests.swift": test, "new.json": SnakeCaseApp.textDate,
    ]
    #expect(try FixRun(files, "fix Order").output(of: "try check(); print(1)") == ["1"])
  }

  @Test func keysAreNotConvertedUnderAPropertyWithAnUnderscore() throws {
    let models = SnakeCaseApp.models(encoder: "struct Login: Codable { let access_token: String }")
      .replacing("keyDecodingStrategy = .convertFromSnakeCase", with: "dateDecodingStrategy = .iso8601")
    #expect(
      try FixRun(["Order.swift": models, "new.json": SnakeCaseApp.textDate], "fix Order").remedies == [
        "Order.createdAt map-key"
      ])
  }

  @Test func withNoEncoderThePlainStrategyIsSet() throws {
    let run = try FixRun(
      ["Order.swift": SnakeCaseApp.models(encoder: ""), "new.json": SnakeCaseApp.textDate], "fix Order")
    #expect(run.addedLines == ["  decoder.dateDecodingStrategy = .iso8601"])
  }

  @Test func aLiteralWithOneKeyIsAFixtureToo() throws {
    let test =
      ##"import Foundation; import Testing; @Test func reads() throws { _ = try session(Data(#"{"expires_at": 5}"#.utf8)) }"##
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "ReadTests.swift": test + "\n",
      "new.json": SnakeCaseApp.textDate,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.fixtures == ["ReadTests.swift:1"])
    #expect(!run.addedLines.contains("  decoder.dateDecodingStrategy = .iso8601"))
  }

  @Test func aNewStrategyForDatesIsNotSaidToChangeWhatIsEncoded() throws {
    let models = SnakeCaseApp.models(encoder: "").replacing(
      "let createdAt: Date", with: "let createdAt: Date; let count: Int"
    )
    .replacing("return decoder", with: "decoder.dateDecodingStrategy = .secondsSince1970\n  return decoder")
    let files = [
      "Order.swift": models, "new.json": #"{"created_at": "2024-01-02T03:04:05Z", "count": 1.5}"#,
      "old.json": #"{"created_at": 1700000000, "count": 1}"#,
    ]
    let run = try FixRun(files, "fix Order --also old.json")
    #expect(run.reply.proved)
    #expect(!run.notes.contains("encodes differently"), "\(run.notes)")
  }

  @Test(arguments: ["", "decoder.allowsJSON5 = true"])
  func anotherDecoderOfTheSameFunctionIsLeftAlone(setUp: String) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let made: Date }
      struct Audit: Decodable { let at: Date }
      func load(_ data: Data) throws -> [Date] {
        let decoder = JSONDecoder()
        \(setUp)
        let order = try decoder.decode(Order.self, from: data)
        let other = JSONDecoder()
        other.dateDecodingStrategy = .secondsSince1970
        return [order.made, try other.decode(Audit.self, from: Data(#"{"at": 5}"#.utf8)).at]
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"made": "1970-01-02T00:00:00Z"}"#], "fix Order")
    let check = #"print(try load(Data(contentsOf: URL(fileURLWithPath: "new.json"))).map(\.timeIntervalSince1970))"#
    #expect(try run.output(of: check) == ["[86400.0, 5.0]"])
  }

  @Test(arguments: [("Reply", false), ("Int", true)])
  func aStrategyInOneDecoderIsNotProvedWhileAnotherMayReadTheType(other: String, isProved: Bool) throws {
    let client = """
      func get<Reply: Decodable>(_: Reply.Type, from data: Data) throws -> \(other) {
        try JSONDecoder().decode(\(other).self, from: data)
      }
      """
    let run = try FixRun(
      ["Order.swift": SnakeCaseApp.models(encoder: client), "new.json": SnakeCaseApp.textDate], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("the app may use another for the type") != isProved)
  }

  @Test func aDocumentInTheAppsOwnSourceIsStillRead() throws {
    let preview = ##"func preview() throws -> Session { try session(Data(#"{"expires_at": 5}"#.utf8)) }"##
    let run = try FixRun(
      ["Order.swift": SnakeCaseApp.models(encoder: preview), "new.json": SnakeCaseApp.textDate], "fix Order")
    #expect(try run.output(of: "print(try preview().expiresAt.timeIntervalSinceReferenceDate)") == ["5.0"])
  }

  @Test(arguments: [
    ("func save(_ order: Order) throws -> Data { try JSONEncoder().encode(order) }", true),
    (
      "struct Cache { let json = JSONEncoder(); func save(_ any: some Encodable) throws -> Data { try json.encode(any) } }",
      true
    ),
    (#"func preview() throws -> Data { try JSONSerialization.data(withJSONObject: ["created_at": 5]) }"#, true),
    (
      "struct Call { var httpBody: Data?; mutating func send(_ order: Order) throws { httpBody = try JSONEncoder().encode(order) } }",
      false
    ),
    (
      "func encoder() -> JSONEncoder { let json = JSONEncoder(); json.dateEncodingStrategy = .iso8601; return json }",
      false
    ),
    ("struct Cache { let json: JSONEncoder = .init() }", true),
    (
      "extension JSONEncoder {\nstatic let cache = JSONEncoder()\nstatic let api = { let json = JSONEncoder(); json.dateEncodingStrategy = .iso8601; return json }()\n}",
      true
    ),
    (
      "struct Call { var httpBody: Data?; mutating func send(_ order: Order, to file: URL) throws { httpBody = try JSONEncoder().encode(order); try httpBody?.write(to: file) } }",
      true
    ),
    ("struct Cache { let json = JSONEncoder(); init() { json.dateEncodingStrategy = .iso8601 } }", false),
    (
      "func encoder(_ isSent: Bool) -> JSONEncoder { let json = JSONEncoder(); if isSent { json.dateEncodingStrategy = .iso8601 }; return json }",
      true
    ),
    (
      "struct Cache { let json = JSONEncoder(); func export() { let json = JSONEncoder(); json.dateEncodingStrategy = .iso8601 } }",
      true
    ),
    (
      "func encoder(_ isSent: Bool) -> JSONEncoder { let json = JSONEncoder(); json.dateEncodingStrategy = isSent ? .iso8601 : .deferredToDate; return json }",
      true
    ),
    (
      "func encoder() -> JSONEncoder {\nlet json = JSONEncoder()\n#if DEBUG\njson.dateEncodingStrategy = .iso8601\n#endif\nreturn json\n}",
      true
    ),
    ("struct Cache { let json = JSONEncoder(); func export() { json.dateEncodingStrategy = .iso8601 } }", true),
    ("func look(_ data: Data) throws -> Any { try JSONSerialization.jsonObject(with: data) }", false),
  ])
  func whatAnotherFileWritesIsStillRead(writer: String, isKept: Bool) throws {
    let files = [
      "Order.swift": SnakeCaseApp.models(encoder: ""), "Cache.swift": "import Foundation\n\(writer)\n",
      "new.json": SnakeCaseApp.textDate,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(try run.output(of: #"print((try? load(Data("{\"created_at\": 5}".utf8))) != nil)"#) == ["\(isKept)"])
  }

  @Test(arguments: [("formatter", "2024-03-01 10:00:00"), ("formatters", "2024-03-01T10:00:00.500Z")])
  func aNewConstantHidesNothingFromTheCodeAfterIt(name: String, date: String) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      struct Screen {
        let \(name) = "its own"
        func title(_ data: Data) throws -> String {
          let decoder = JSONDecoder()
          decoder.dateDecodingStrategy = .iso8601
          _ = try decoder.decode(Order.self, from: data)
          return "\\(\(name))"
        }
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"at": "\#(date)"}"#], "fix Order")
    #expect(run.remedies == ["the decoder set-strategy"])
    let check = #"print(try Screen().title(Data(contentsOf: URL(fileURLWithPath: "new.json"))))"#
    #expect(try run.output(of: check) == ["its own"])
  }

  /// Where the other may be handed on, the property is converted, which works with both.
  @Test(arguments: [
    ("_ = try decoder.decode(Session.self, from: data)", (true, true)),
    (
      "_ = try decoder.decode(Session.self, from: data)\n  let _: Order = try parse(data, decoder: decoder)",
      (false, true)
    ),
    ("let both = (data, decoder)\n  let _: Order = try parse(both.0, decoder: both.1)", (false, true)),
    ("var made: JSONDecoder { decoder }\n  let _: Order = try parse(data, decoder: made)", (false, true)),
    (
      "let own = data.isEmpty ? decoder : JSONDecoder()\n  _ = try own.decode([Order].self, from: data)", (false, false)
    ),
    ("let all: [Order] = []\n  _ = try decoder.decode(type(of: all), from: data)", (true, false)),
  ])
  func ofTwoDecodersThatAreSetUpAlikeTheTypesIsChanged(other: String, patch: (hasStrategy: Bool, isProved: Bool)) throws
  {
    let setUp = "  let decoder = JSONDecoder()\n  decoder.dateDecodingStrategy = .secondsSince1970\n  "
    let files = [
      "Account.swift": """
      import Foundation
      struct Session: Decodable { let endsAt: Date }
      func parse<T: Decodable>(_ data: Data, decoder: JSONDecoder) throws -> T { try decoder.decode(T.self, from: data) }
      func signIn(_ data: Data) throws {
      \(setUp + other)
      }

      """,
      "Order.swift": """
      import Foundation
      struct Order: Decodable { let at: Date }
      func order(_ data: Data) throws -> Order {
      \(setUp)return try decoder.decode(Order.self, from: data)
      }

      """, "new.json": #"{"at": "1970-01-02T00:00:00Z"}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.remedies.contains("the decoder set-strategy") == patch.hasStrategy)
    #expect(run.reply.proved == patch.isProved, "\(run.notes)")
    let check = #"print(try order(Data(contentsOf: URL(fileURLWithPath: "new.json"))).at.timeIntervalSince1970)"#
    #expect(try run.output(of: check) == ["86400.0"])
  }

  @Test(arguments: [
    ("User", "json", true), ("[String: Date]", "json", true), ("User", "given", true), ("Page<Order>", "json", true),
    ("[Order]", "json", false),
    ("User", "JSONDecoder()", false),
  ])
  func aUnitOfTimeStaysIfAnotherTypeMayNeedIt(type: String, reader: String, stays: Bool) throws {
    let client = """
      import Foundation
      struct Order: Decodable { let made: Date; let user: User? }
      struct User: Decodable { let seen: Date }
      struct Page<Item: Decodable>: Decodable { let items: [Item]; let sent: Date }
      let json: JSONDecoder = {
        let own = JSONDecoder()
        own.dateDecodingStrategy = .millisecondsSince1970
        return own
      }()
      func order(_ data: Data) throws -> Order { try json.decode(Order.self, from: data) }

      """
    let users =
      "import Foundation\nfunc read(_ data: Data, given: JSONDecoder) throws { _ = try \(reader).decode(\(type).self, from: data) }\n"
    let run = try FixRun(
      ["Client.swift": client, "Users.swift": users, "new.json": #"{"made": 1700000000}"#], "fix Order")
    #expect(run.reply.patch.contains("dateDecodingStrategy = .secondsSince1970") != stays, "\(run.reply.patch)")
  }
}
