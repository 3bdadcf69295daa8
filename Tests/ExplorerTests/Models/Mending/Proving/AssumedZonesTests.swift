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
    #expect(run.notes.contains("the formatter at Order.swift:\(zone.isEmpty ? 7 : 6)") != isProved)
    #expect(run.notes.contains("taken for UTC by Order.at"))
  }

  @Test func aFormatterWhoseDatesNameTheirZoneNeedsNone() throws {
    #expect(try Self.fixing(zone: "", pattern: "yyyy-MM-dd HH:mmZ", new: "2024-03-01T10:00:00").reply.proved)
  }

  @Test func aDateThatNamesItsZoneAssumesNothing() throws {
    let run = try Self.fixing(zone: ".current", new: "2024-03-01T10:00:00Z")
    #expect(run.reply.proved && !run.notes.contains("UTC"), "\(run.notes)")
  }

  @Test(arguments: [
    ("DateFormatter(format: \"yyyy-MM-dd HH:mm\")", "dateFormat = format", false),
    ("DateFormatter(format: \"yyyy-MM-dd HH:mm\")", "dateFormat = format; timeZone = .gmt", true),
    (
      "DateFormatter(format: \"yyyy-MM-dd HH:mm\")", "dateFormat = format; if format.isEmpty { timeZone = .gmt }", false
    ),
    (
      "DateFormatter(format: \"yyyy-MM-dd HH:mm\")",
      "dateFormat = format; let other = DateFormatter(); other.timeZone = .gmt", false
    ),
    (
      "DateFormatter(format: \"yyyy-MM-dd HH:mm\")", "dateFormat = format; _ = date(from: format); timeZone = .gmt",
      false
    ),
    ("DateFormatter(format: \"HH\")", "defaultDate = Calendar.current.date(from: DateComponents(year: 2000))", false),
    (
      #"{ let own = ISO8601DateFormatter(); own.timeZone = TimeZone(identifier: "Asia/Tokyo"); return own }()"#, "",
      false
    ),
  ])
  func aFormatterNeedNotShowItsPattern(formatter: String, setUp: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      extension DateFormatter { convenience init(format: String) { self.init(); \(setUp) } }
      func makeDecoder() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { inner in
          let formatter = \(formatter)
          if let date = try formatter.date(from: String(from: inner)) { return date }
          throw DecodingError.dataCorrupted(.init(codingPath: inner.codingPath, debugDescription: "Not a date"))
        }
        return decoder
      }
      func order(_ data: Data) throws -> Order { try makeDecoder().decode(Order.self, from: data) }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"at": "2024-03-01T10:00:00"}"#], "fix Order")
    #expect(run.remedies == ["Order.at accept-also"])
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("dd/MM/yy", "02/01/24", "2024-03-01", "2024-01-01T15:00:00Z"),
    ("yyyyMMddHHmmss", "20240102030405", "1709287200000", "2024-01-01T18:04:05Z"),
    ("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", "2024-01-02T03:04:05.000Z", "2024-03-01T10:00:00Z", "2024-01-01T18:04:05Z"),
  ])
  func aDateInTheOldFormIsStillReadByTheAppsFormatter(pattern: String, old: String, new: String, value: String) throws {
    let run = try Self.fixing(zone: #"TimeZone(identifier: "Asia/Tokyo")"#, pattern: pattern, new: new)
    #expect(run.remedies == ["Order.at accept-also"])
    #expect(try run.output(of: ##"print(try order(Data(#"{"at": "\##(old)"}"#.utf8)).at.ISO8601Format())"##) == [value])
  }

  @Test func aNumberThatACustomStrategyReadsKeepsItsValue() throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      func order(_ data: Data) throws -> Order {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { try Date(timeIntervalSince1970: Double(Int(from: $0))) }
        return try decoder.decode(Order.self, from: data)
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"at": 1709287200500.5}"#], "fix Order")
    let check = ##"""
      for number in ["1709287200", "1709287200500.5"] {
        print(Int(try order(Data(#"{"at": \#(number)}"#.utf8)).at.timeIntervalSince1970))
      }
      """##
    #expect(try run.output(of: check) == ["1709287200", "1709287200"])
  }
}
