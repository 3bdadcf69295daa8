import Testing

@Suite struct GuessedDayOrderTests {
  @Test(arguments: [
    (["02/03/2024"], false), (["02-03-2024", "04-05-2024"], false), (["02/03/2024", "02/23/2024"], true),
    (["23/02/2024"], true), (["02.03.2024"], true), (["2024/02/03"], true),
  ])
  func aPatternIsNotProvedWhileDayAndMonthCouldBeExchanged(dates: [String], isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      func orders(_ data: Data) throws -> [Order] { try JSONDecoder().decode([Order].self, from: data) }

      """
    let document = "[\(dates.map { #"{"at": "\#($0)"}"# }.joined(separator: ", "))]"
    let run = try FixRun(["Order.swift": models, "new.json": document], "fix [Order]")
    #expect(run.reply.patch.contains("dateFormat"))
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("day and month") != isProved)
  }

  @Test(arguments: [("MM/dd/yyyy", false), ("M-d-yy", false), ("yyyy/MM/dd", true)])
  func aPatternIsNotProvedBesideOneWithTheOtherOrder(old: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      func order(_ data: Data) throws -> Order {
        let days = DateFormatter()
        days.timeZone = TimeZone(secondsFromGMT: 0)
        days.dateFormat = "\(old)"
        let json = JSONDecoder()
        json.dateDecodingStrategy = .formatted(days)
        return try json.decode(Order.self, from: data)
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"at": "25/03/2024"}"#], "fix Order")
    #expect(run.reply.patch.contains("dd/MM/yyyy"))
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("06/05/2024", true), ("04/25/2024", false)])
  func aDayPastTheTwelfthSettlesAPropertysOtherDates(other: String, isProved: Bool) throws {
    let models = """
      import Foundation
      struct Order: Decodable { let at: Date }
      let json: JSONDecoder = {
        let own = JSONDecoder()
        own.dateDecodingStrategy = .custom { try Date(from: $0) }
        return own
      }()
      func orders(_ data: Data) throws -> [Order] { try json.decode([Order].self, from: data) }

      """
    let document = #"[{"at": "05/06/2024"}, {"at": "25/04/2024"}, {"at": "\#(other)"}]"#
    let run = try FixRun(["Order.swift": models, "new.json": document], "fix [Order]")
    #expect(run.reply.patch.contains("MM/dd/yyyy") != isProved, "\(run.reply.patch)")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
