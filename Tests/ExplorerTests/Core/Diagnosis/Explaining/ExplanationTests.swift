import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ExplanationTests {
  @Test func aUnionGivesTheClosestReasonFirst() throws {
    let notes = try #require(
      Shell(json: #"{"id": 1, "name": "a"}"#)("decode Int | User").outcome.faults.first?.explanation.notes)
    #expect(notes.map { $0.prefix(7) } == ["as User", "as Int:"])
  }

  @Test(arguments: [
    ("yyyy-MM-dd'T'hh:mm:ssZ", "yyyy-MM-dd'T'HH:mm:ssZ"), ("YYYY-mm-DD", "yyyy-MM-dd"),
    ("HH:MM:ss.sss'Z'", "HH:mm:ss.SSSXXXXX"),
    ("h:mm a 'hh' YYYY-'W'ww", "h:mm a 'hh' YYYY-'W'ww"), ("yyyy-DDD", "yyyy-DDD"),
  ])
  func aDatePatternIsCorrectedOnlyWhereItIsMistaken(pattern: String, corrected: String) {
    #expect(DatePattern(pattern, hasZone: false).corrected == corrected)
  }

  @Test func aHelperThatRecoversAValueIsQuietAndALostElementIsNot() {
    let shell = Shell(
      json:
        #"{"n": "", "l": [{"id": 1, "name": "a"}, {"id": null}, {"id": []}], "m": [{"id": 1, "name": "a", "extra": "no"}]}"#
    )
    shell(
      """
      struct Lenient: Decodable {
        struct Maybe<Value: Decodable>: Decodable {
          init(from decoder: Decoder) throws { _ = try? decoder.singleValueContainer().decode(Value.self) }
        }
        struct Probe: Decodable { let extra: [Int] }
        enum Key: CodingKey { case n, l, m }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: Key.self)
          _ = try? c.decode(Int.self, forKey: .n)
          _ = try c.decode([Maybe<Song>].self, forKey: .l)
          _ = try c.decode([Maybe<Probe>].self, forKey: .m)
          _ = try c.decode([Maybe<Song>].self, forKey: .m)
        }
      }
      """)
    let report = shell("decode Lenient")
    #expect(report.outcome.warnings.map(\.path.pointer) == ["/l/1/id", "/l/2/id"])
    #expect(report.text.components(separatedBy: "warning:").count == 2)
  }

  @Test(arguments: [("0e1", ["foundation-refuses"], false), ("0", [], true)])
  func inferDoesNotCallCheckedWhatFoundationRefuses(zero: String, codes: [String], isChecked: Bool) {
    let report = Shell(json: #"{"a": [1.5, \#(zero)]}"#)("infer Zero")
    #expect(report.codes == codes)
    #expect(report.text.contains("checked against your samples") == isChecked)
  }

  @Test(arguments: ["please update the app", "Date is bad"], [("2024-03-09", true), ("nightly", false)])
  func anOwnErrorIsOfADateByItsValueAndNotByItsWords(text: String, value: (text: String, isOfDate: Bool)) {
    let isOfDate = value.isOfDate
    struct Stamp: Decodable {
      init(from decoder: any Decoder) throws { throw try ExplanationTests.ownError(from: decoder) }
    }
    enum Channel: Decodable {
      case stable, beta
      init(from decoder: any Decoder) throws { throw try ExplanationTests.ownError(from: decoder) }
    }
    let decoder = JSONDecoder()
    decoder.userInfo[Self.errorText] = text
    let data = Data(value.text.quoted.utf8)
    #expect(
      decoder.diagnose(Stamp.self, from: data).faults.map(\.code) == [isOfDate ? "date-mismatch" : "rejected-by-model"])
    #expect(
      decoder.diagnose(Channel.self, from: data).faults.map(\.code)
        == [isOfDate ? "date-mismatch" : "unknown-enum-value"])
  }

  private static let errorText = CodingUserInfoKey(rawValue: "errorText")!

  private static func ownError(from decoder: any Decoder) throws -> DecodingError {
    let container = try decoder.singleValueContainer()
    _ = try container.decode(String.self)
    return .dataCorruptedError(in: container, debugDescription: decoder.userInfo[errorText] as? String ?? "")
  }

  @Test func aDateHintTakesTheFormatThatFitsEveryRow() {
    let hint = Shell(json: #"["01/02/2020", "25/02/2020"]"#)("decode [Date]").outcome.faults.first?.explanation.hint
    #expect(hint == #"`set dates "dd/MM/yyyy"` (tried: it removes 2 of 2 faults)"#)
  }

  @Test(arguments: [
    (#"{"id": 1, "message": "hi", "status": "sent"}"#, "Song", ["missing-key"]),
    (#"{"data": {"name": "a", "age": 1}}"#, "Employee", ["envelope"]),
    (#"{"name": "a", "timestamp": 1717243200000}"#, "Event", ["implausible-date"]),
    (#"{"id": 1, "name": "a", "line2": 1}"#, "Song", []),
    ("[0.1, 19.99, 3.14159265358979, 6.02e23]", "[Float]", []),
    ("[0.30000000000000004, 0.10000000000000000555]", "[Double]", []),
    ("[9007199254740993]", "[Double]", ["lost-precision"]),
    (#"{"a": {"id": 1, "name": "a"}}"#, "[Song]", ["keyed-list"]),
    (#"{"id": 1, "error": "", "error_code": 0}"#, "Song", ["missing-key"]),
    (#"{"id": 1, "author": {"name": "a"}}"#, "Song", ["missing-key"]),
    (#"[[1, "2"], [3, 4]]"#, "[[Int]]", ["quoted-number"]),
    ("[0e1, 0e10, 0.0]", "[Double]", ["foundation-refuses"]),
    ("1" + String(repeating: "0", count: 166) + "e-148", "Int", ["foundation-refuses"]),
    ("1" + String(repeating: "0", count: 165) + "e-147", "Int", []),
  ])
  func causesAreNamedAndHarmlessThingsAreNot(json: String, type: String, codes: [String]) {
    #expect(Shell(json: json)("decode \(type)").codes == codes)
  }
}
