import Testing

@Suite struct FormatterFactsTests {
  private static func models(preparing statement: String) -> String {
    """
    import Foundation
    struct Order: Decodable { let day: Date; let note: String }
    func prepare(_ formatter: DateFormatter) { formatter.locale = Locale(identifier: "en_US_POSIX") }
    let days = {
      let formatter = DateFormatter()
      \(statement)
      formatter.dateFormat = "dd.MM.yyyy"
      return formatter
    }()
    func order(_ data: Data) throws -> Order {
      let json = JSONDecoder()
      json.dateDecodingStrategy = .formatted(days)
      return try json.decode(Order.self, from: data)
    }

    """
  }

  private static let sample = #"{"day": "02.01.2024", "note": null}"#

  @Test(arguments: [("prepare(formatter)", []), ("", ["date-pattern"])])
  func aFormatterThatIsHandedOnMayGetItsLocaleThere(statement: String, codes: [String]) throws {
    let run = try FixRun(["Order.swift": Self.models(preparing: statement), "new.json": Self.sample], "fix Order")
    #expect((run.reply.warnings ?? []).map(\.code) == codes)
  }

  /// A change to a formatter bears on every type, but this one gains no value.
  @Test func aFixtureThatOnlyARefusedEditReachesIsNoDoubt() throws {
    let pin = """
      import Versions
      struct Pin: Decodable { let package: String; let revision: String; let version: Version }

      """
    let test = """
      import Foundation
      import Testing
      @Test func reads() throws {
        let text = #"{"package": "a", "revision": "b", "version": "1.0.0"}"#
        _ = try JSONDecoder().decode(Pin.self, from: Data(text.utf8))
      }

      """
    let files = [
      "Order.swift": Self.models(preparing: ""), "Pin.swift": pin, "PinTests.swift": test, "new.json": Self.sample,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
  }
}
