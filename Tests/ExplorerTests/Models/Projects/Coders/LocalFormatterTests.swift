import Testing

/// The copy of a decoder's set-up has all that is done to its formatter before the decode.
@Suite struct LocalFormatterTests {
  private static func fixing(_ statements: String, day: String = "02.01.2024") throws -> FixRun {
    let models = """
      import Foundation
      struct Order: Codable { let day: Date; let note: String }
      func prepare(_ formatter: DateFormatter) { formatter.dateFormat = "dd.MM.yyyy" }
      extension DateFormatter { func takeDays() { dateFormat = "dd.MM.yyyy" } }
      func order(_ data: Data) throws -> Order {
        let days = DateFormatter()
        days.timeZone = TimeZone(secondsFromGMT: 0)
        days.dateFormat = "MM/dd/yyyy HH:mm"
        let json = JSONDecoder()
        \(statements.replacing("GIVE", with: "json.dateDecodingStrategy = .formatted(days)"))
        let order = try json.decode(Order.self, from: data)
        days.dateFormat = "HH"
        return order
      }

      """
    return try FixRun(["Order.swift": models, "new.json": #"{"day": "\#(day)", "note": null}"#], "fix Order")
  }

  @Test(arguments: ["prepare(days)\nGIVE", "days.takeDays()\nGIVE", "GIVE\ndays.dateFormat = \"dd.MM.yyyy\""])
  func whatChangesItIsRun(statements: String) throws {
    let run = try Self.fixing(statements)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
    let read = #"print(try order(Data(contentsOf: URL(fileURLWithPath: "new.json"))).day.timeIntervalSince1970)"#
    #expect(try run.output(of: read) == ["1704153600.0"])
  }

  @Test func aMistakeInTheCopyIsLeftWithItsReason() throws {
    let run = try Self.fixing("GIVE", day: "01/02/2024 03:04")
    #expect(run.reply.warnings?.first?.reason.contains("only a copy is run") == true, "\(run.reply)")
  }
}
