import Testing

@Suite struct AssumedZonesTests {
  private static func fixing(zone: String, pattern: String = "yyyy-MM-dd HH:mm", new: String) throws -> FixRun {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      func makeDecoder() -> JSONDecoder {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        \(zone.isEmpty ? "" : "formatter.timeZone = " + zone)
        formatter.dateFormat = "\(pattern)"
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .formatted(formatter)
        return decoder
      }
      func order(_ data: Data) throws -> Order { try makeDecoder().decode(Order.self, from: data) }
      func label(_ order: Order) -> String { let own = DateFormatter(); own.dateFormat = "d MMM"; return own.string(from: order.at) }

      """
    return try FixRun(["Order.swift": models, "new.json": #"{"at": "\#(new)"}"#], "fix Order")
  }

  @Test(arguments: [
    ("", false), (".current", false), (#"TimeZone(identifier: "Asia/Tokyo")"#, false),
    ("TimeZone(secondsFromGMT: 3600)", false), ("TimeZone(secondsFromGMT: 0)", true), (".gmt", true),
    (#"TimeZone(abbreviation: "UTC")"#, true),
  ])
  func aDateWithoutAZoneIsProvedOnlyBesideAFormatterInUTC(zone: String, isProved: Bool) throws {
    let run = try Self.fixing(zone: zone, new: "2024-03-01T10:00:00")
    #expect(run.remedies == ["Order.at accept-also"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("the formatter at Order.swift:7") != isProved)
    #expect(run.notes.contains("taken for UTC by Order.at"))
  }

  @Test func aFormatterWhoseDatesNameTheirZoneNeedsNone() throws {
    #expect(try Self.fixing(zone: "", pattern: "yyyy-MM-dd HH:mmZ", new: "2024-03-01T10:00:00").reply.proved)
  }

  @Test func aDateThatNamesItsZoneAssumesNothing() throws {
    let run = try Self.fixing(zone: ".current", new: "2024-03-01T10:00:00Z")
    #expect(run.reply.proved && !run.notes.contains("UTC"), "\(run.notes)")
  }
}
