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

  @Test(arguments: [
    "prepare(days)\nGIVE", "days.takeDays()\nGIVE", "GIVE\ndays.dateFormat = \"dd.MM.yyyy\"",
    "days.takeDays()\nJSONEncoder().dateEncodingStrategy = .formatted(days)\nGIVE",
    "let all = [days]\nall.forEach { $0.takeDays() }\njson.dateDecodingStrategy = .formatted(all[0])",
    "if #available(macOS 11, *) { days.takeDays() }\nGIVE",
  ])
  func whatChangesItIsRun(statements: String) throws {
    let run = try Self.fixing(statements)
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
    let read = #"print(try order(Data(contentsOf: URL(fileURLWithPath: "new.json"))).day.timeIntervalSince1970)"#
    #expect(try run.output(of: read) == ["1704153600.0"])
  }

  @Test(arguments: [
    "days.takeDays()\n#if DEBUG\ndays.dateFormat = \"HH\"\n#endif\nGIVE",
    "#if DEBUG\ndays.takeDays()\n#endif\nGIVE",
    "days.takeDays()\nGIVE\n_ = try? json.decode(Int.self, from: data)\ndays.dateFormat = \"HH\"",
    "days.takeDays()\nGIVE\nlet shown = days\nshown.dateFormat = \"HH\"",
    "var format = \"dd.MM.yyyy\"\nif data.count > 1 { format = \"HH\" }\ndays.dateFormat = format\nGIVE",
    "days.takeDays()\nfor each in [days] { each.dateFormat = \"HH\" }\nGIVE",
    "days.takeDays()\n[days].forEach { $0.dateFormat = \"HH\" }\nGIVE",
    "days.takeDays()\nlet all = [days]\nfor each in all { each.dateFormat = \"HH\" }\njson.dateDecodingStrategy = .formatted(all[0])",
    "days.takeDays()\nfor format in [\"HH\"] { days.dateFormat = format }\nGIVE",
  ])
  func aChangeThatCannotBeCopiedLeavesAGap(statements: String) throws {
    let run = try Self.fixing(statements)
    #expect(!run.reply.proved, "\(run.notes)")
    #expect(try run.scratch.sh("json-explorer -m . -c decoders").out.contains("<#the rest of its set-up#>"))
  }

  @Test func aDirectiveAroundOtherCodeLeavesNone() throws {
    #expect(try Self.fixing("days.takeDays()\n#if DEBUG\nprint(data)\n#endif\nGIVE").reply.proved)
  }

  @Test func itMayBeMadeInTheBlockAround() throws {
    let models = """
      import Foundation
      struct Order: Codable { let day: Date; let note: String }
      func order(_ data: Data) throws -> Order {
        let days = DateFormatter()
        days.dateFormat = "dd.MM.yyyy"
        do {
          let json = JSONDecoder()
          json.dateDecodingStrategy = .formatted(days)
          return try json.decode(Order.self, from: data)
        }
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"day": "02.01.2024", "note": null}"#], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    #expect(run.reply.proved, "\(run.notes)")
  }

  @Test func aMistakeInTheCopyIsLeftWithItsReason() throws {
    let run = try Self.fixing("GIVE", day: "01/02/2024 03:04")
    #expect(run.reply.warnings?.first?.reason.contains("only a copy is run") == true, "\(run.reply)")
  }
}
