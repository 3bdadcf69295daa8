import Testing

/// The app has `.api`, which reads dates as text, and `.legacy`, which reads them as numbers.
@Suite struct RivalDecodersTests {
  private static func fixing(_ client: String, hasDate: Bool = true, others: [String: String] = [:]) throws -> FixRun {
    let models = """
      import Foundation
      struct Order: Decodable { let id: Int; let made: Date?; let count: Int }
      extension JSONDecoder {
        static var api: JSONDecoder { let own = JSONDecoder(); own.dateDecodingStrategy = .iso8601; return own }
        static var legacy: JSONDecoder { let own = JSONDecoder(); own.dateDecodingStrategy = .secondsSince1970; return own }
      }
      \(client)

      """
      .replacing("ORDER", with: "func order(_ data: Data) throws -> Order")
      .replacing("DECODE", with: "decode(Order.self, from: data)")
    let date = hasDate ? #""2024-01-02T03:04:05Z""# : "null"
    let files = ["Order.swift": models, "new.json": #"{"id": 1, "made": \#(date), "count": null}"#]
    return try FixRun(files.merging(others) { $1 }, "fix Order")
  }

  private static let unsettled = [
    """
    class Base {
      var json: JSONDecoder { .api }
      ORDER { try json.DECODE }
    }
    final class Client: Base { override var json: JSONDecoder { .legacy } }
    """,
    """
    protocol Request { var json: JSONDecoder { get } }
    extension Request {
      var json: JSONDecoder { .api }
      ORDER { try json.DECODE }
    }
    struct Orders: Request { let json: JSONDecoder = .legacy }
    """,
    """
    final class Client {
      var json = JSONDecoder.api
      ORDER { try json.DECODE }
    }
    func launch(_ client: Client) { client.json = .legacy }
    """,
    """
    func send<Reply: Decodable>(_ data: Data, by json: JSONDecoder = .api) throws -> Reply {
      try json.decode(Reply.self, from: data)
    }
    ORDER { try send(data, by: .legacy) }
    """,
  ]

  @Test(arguments: unsettled) func aDecoderIsNotTheAppsBecauseItFits(client: String) throws {
    let run = try Self.fixing(client)
    #expect(run.remedies == ["Order.count make-optional"])
    #expect(!run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: unsettled) func decodersThatReadASampleAlikeProveIt(client: String) throws {
    let run = try Self.fixing(client, hasDate: false)
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [
    "ORDER { try JSONDecoder.api.DECODE }",
    "struct Client {\nlet json = JSONDecoder.api\nORDER { try json.DECODE }\n}",
    """
    ORDER { try JSONDecoder.api.DECODE }
    struct Reader {
      let json: JSONDecoder
      func read<Part: Decodable>(_ data: Data) throws -> Part { try json.decode(Part.self, from: data) }
    }
    func reader() -> Reader { Reader(json: JSONDecoder()) }
    """,
  ])
  func aCallThatNamesTheTypeSettlesIt(client: String) throws {
    let run = try Self.fixing(client)
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test(arguments: [("JSONDecoder.api", true), ("JSONDecoder()", true), ("JSONDecoder.legacy", false)])
  func testsThatNameTheTypeWithOneConfiguredDecoderSettleIt(second: String, isProved: Bool) throws {
    let test = """
      import Foundation
      import Testing
      func read(_ data: Data) throws -> Order { try JSONDecoder.api.decode(Order.self, from: data) }
      func readAgain(_ data: Data) throws -> Order { try \(second).decode(Order.self, from: data) }

      """
    let client = Self.unsettled[3].replacing(".legacy", with: ".api")
    #expect(try !Self.fixing(client).reply.proved)
    #expect(try Self.fixing(client, others: ["OrderTests.swift": test]).reply.proved == isProved)
  }
}
