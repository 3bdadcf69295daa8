import Testing

@Suite struct ShadowedNameTests {
  @Test(arguments: [("let json = JSONDecoder()", ""), ("", "let json = JSONDecoder()")])
  func aDecoderInABlockThatHasEndedIsAnother(property: String, local: String) throws {
    let models = """
      import Foundation
      struct Order: Codable { let item_count: Int; let note: String }
      struct Failure: Decodable, Error { let errorCode: Int }
      struct Client {
        \(property)
        func order(_ data: Data, status: Int) throws -> Order {
          \(local)
          guard status == 200 else {
            let json = JSONDecoder()
            json.keyDecodingStrategy = .convertFromSnakeCase
            throw try json.decode(Failure.self, from: data)
          }
          return try json.decode(Order.self, from: data)
        }
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"item_count": 2, "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.settings.isEmpty)
    let read = #"print(try Client().order(Data(contentsOf: URL(fileURLWithPath: "new.json")), status: 200).item_count)"#
    #expect(try run.output(of: read) == ["2"])
  }

  @Test(arguments: [("guard let format = settings[\"format\"] else { return nil }", false), ("", true)])
  func aNameOfAGuardHidesAStaticOne(statement: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Codable { let day: Date; let note: String }
      enum Client {
        static let format = "dd.MM.yyyy"
        static func order(_ data: Data, settings: [String: String]) throws -> Order? {
          \(statement)
          let days = DateFormatter()
          days.dateFormat = format
          let json = JSONDecoder()
          json.dateDecodingStrategy = .formatted(days)
          return try json.decode(Order.self, from: data)
        }
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"day": "02.01.2024", "note": null}"#], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
