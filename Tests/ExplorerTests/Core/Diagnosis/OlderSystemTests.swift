import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct OlderSystemTests {
  /// Refuses what macOS 13 does.
  static let older = SystemParsers(
    iso8601Date: {
      $0.wholeMatch(of: #/[\d-]+T[\d:]+(Z|[+-]\d\d:?\d\d)/#) == nil ? nil : ISO8601DateFormatter().date(from: $0)
    },
    url: { $0.allSatisfy { $0.isASCII && $0 != " " } ? URL(string: $0) : nil })
  static let newerDates = [
    "2024-06-01T12:00:00.250Z", "2024-06-01T21:00:00+09", "2024-06-01T03:00:00.250-09", "2024-06-01T21:00:00+9",
  ]

  private func outcomeOnOlderSystem(_ type: any Decodable.Type, _ text: String, dates: [DateFormat] = [.iso8601]) throws
    -> DecodeOutcome
  {
    var options = DecodingOptions()
    options.system = Self.older
    options.apply(DecodingSettings(dates: dates))
    let subject = DecodeSubject(type, in: try #require(Document(json: text.quoted)))
    let run = DecodeRun(PassRunner(subject, options: OptionSource(options), activity: Activity()))
    return try run.run().outcome
  }

  @Test(arguments: newerDates) func aNewerDateIsStillRecognised(text: String) throws {
    #expect(DateRecogniser(on: Self.older).format(of: text) == .iso8601)
    let seconds = try #require(Date(iso8601: text, on: Self.older)).timeIntervalSince1970
    #expect(seconds == 1_717_243_200 + (text.contains(".") ? 0.25 : 0))
  }

  @Test(arguments: newerDates) func aNewerDateFailsThereAndTheHintSaysWhy(text: String) throws {
    let fault = try #require(outcomeOnOlderSystem(Date.self, text).faults.first)
    #expect(fault.code == .olderOS && fault.explanation.hint.contains("only because this system is older"))
    let unset = try #require(outcomeOnOlderSystem(Date.self, text, dates: [.deferred]).faults.first)
    #expect(unset.code == .dateMismatch && unset.explanation.swift == fault.explanation.swift)
  }

  @Test func whatNoSystemReadsIsNotBlamedOnThisOne() throws {
    #expect(try outcomeOnOlderSystem(Date.self, "2024-06-01T12:00:00.250").faults.map(\.code) == [.dateMismatch])
    #expect(try outcomeOnOlderSystem(URL.self, "https://a b.example/").faults.map(\.code) == [.badURL])
    #expect(try outcomeOnOlderSystem(URL.self, "https://a.example/b c").faults.map(\.code) == [.olderOS])
  }

  @Test(arguments: newerDates) func onAnySystemTheCauseIsNamedAndTheHintWorks(text: String) throws {
    let shell = Shell(json: "[\(text.quoted), \"2024-06-01T12:00:00Z\"]")
    let outcome = shell("set dates iso8601", "decode [Date]").outcome
    let finding = try #require((outcome.faults + outcome.warnings).first)
    #expect(finding.code == .olderOS)
    let hinted = "let decoder = JSONDecoder()\n\(try #require(finding.explanation.swift))\nreturn decoder"
    shell("func hinted() -> JSONDecoder {\n\(hinted)\n}", "set decoder hinted()")
    #expect(shell("decode [Date]").json.hasPrefix(#"["2024-06-01T12:00:00"#))
  }

  @Test(arguments: newerDates + ["2024-06-01T12:00:00+09:00", "2024-06-01", "2024-06-01T12:00:00Zx", "\"", ""])
  func theVerdictOnADateIsThisSystems(text: String) {
    #expect(SystemParsers.current.iso8601Date(text) == SystemParsers.dateFromJSONDecoder(text))
  }
}
