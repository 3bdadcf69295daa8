import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DiagnosisTests {
  private func diagnose<T: Decodable>(_ type: T.Type, _ json: String) -> Diagnosis<T> {
    JSONDecoder().diagnose(type, from: Data(json.utf8))
  }

  @Test(arguments: 0..<60) func exactlyThePlantedFaultsAreReported(seed: Int) {
    var random = SeededRandom(seed)
    var planted: [String] = []
    let rate = random.pick([3, 15, 50])
    func object(_ pointer: String, _ members: [(key: String, good: (String) -> String, bad: [String?])]) -> String {
      let parts = members.compactMap { key, good, bad -> String? in
        guard !bad.isEmpty, random.chance(rate) else { return "\"\(key)\":" + good("\(pointer)/\(key)") }
        planted.append("\(pointer)/\(key)")
        return random.pick(bad).map { "\"\(key)\":\($0)" }
      }
      return "{" + parts.joined(separator: ",") + "}"
    }
    let (notInt, notString, notObject): ([String?], [String?], [String?]) = (
      [nil, "null", "\"7\"", "1.5", "[]"], [nil, "null", "7", "\"\\ud800\""], [nil, "null", "[]", "7"]
    )
    func person(_ pointer: String) -> String {
      object(
        pointer,
        [
          ("type", { _ in "\"user\"" }, []), ("id", { _ in "7" }, notInt), ("name", { _ in "\"n\"" }, notString),
          ("email", { _ in "\"e\"" }, notString), ("isVerified", { _ in "true" }, ["1"]),
        ])
    }
    func song(_ pointer: String) -> String {
      object(
        pointer,
        [
          ("type", { _ in "\"song\"" }, []), ("id", { _ in "7" }, notInt), ("name", { _ in "\"n\"" }, notString),
          ("genre", { _ in "\"pop\"" }, ["\"jazz\""]),
        ])
    }
    func comment(_ pointer: String) -> String {
      object(
        pointer,
        [
          ("id", { _ in "1" }, notInt), ("comment", { _ in "\"c\"" }, notString),
          ("target_object", random.chance(50) ? song : person, notObject), ("commenter", person, notObject),
        ])
    }
    let rows = { (pointer: String) in
      "[" + (0..<random.below(12)).map { comment("\(pointer)/\($0)") }.joined(separator: ",") + "]"
    }
    let json = object(
      "",
      [
        ("count", { _ in "1" }, notInt), ("offset", { _ in "0" }, notInt), ("limit", { _ in "1" }, notInt),
        ("results", rows, []),
      ])
    #expect(Shell(json: json)("decode Page<Comment>").faultPointers == planted, "\(json)")
    #expect(diagnose(Page<ExplorerModels.Comment>.self, json).faults.map(\.pointer) == planted, "\(json)")
  }

  struct Branching: Decodable {
    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: AnyKey.self)
      _ = try container.decode(
        Int.self, forKey: AnyKey(container.decode(Bool.self, forKey: AnyKey("more")) ? "next" : "total"))
      _ = try container.decode(String.self, forKey: AnyKey("name"))
    }
  }

  @Test func aBranchThatAStandInChoseIsNotFollowedButWhatComesAfterItIs() {
    let diagnosis = diagnose(Branching.self, #"{"total": 3, "name": 1}"#)
    #expect(diagnosis.faults.map(\.pointer) == ["/more", "/name"])
    #expect(diagnosis.description.contains("not checked: total"))
  }

  @Test func aBranchThatTheValuePlainlyMeansIsFollowed() {
    #expect(diagnose(Branching.self, #"{"more": 1, "name": "a"}"#).faults.map(\.pointer) == ["/more", "/next"])
  }

  @Test func aMissingTagInventsNothing() {
    let report = Shell(json: #"[{"type":"user","id":1,"name":"a","email":"e"}, {"id":2,"name":"b"}]"#)(
      "decode [Target]")
    #expect(report.faultPointers == ["/1/type"])
    #expect(report.outcome.unchecked.count == 1)
  }

  @Test func aMissingObjectIsOneFault() {
    #expect(Shell(json: #"{"id": "1"}"#)("decode Place").faultPointers == ["/id", "/location"])
  }

  @Test func anInitializersComplaintAboutAStandInIsDropped() {
    struct Sum: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: AnyKey.self)
        let (part, total) = (
          try container.decode(Int.self, forKey: AnyKey("part")),
          try container.decode(Int.self, forKey: AnyKey("total"))
        )
        guard part == total else {
          throw DecodingError.dataCorruptedError(forKey: AnyKey("total"), in: container, debugDescription: "")
        }
      }
    }
    #expect(diagnose(Sum.self, #"{"total": 77}"#).faults.map(\.pointer) == ["/part"])
  }

  @Test func onlyTheWrappedCallHasTheWrappersKind() {
    struct Wrapping: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: AnyKey.self)
        do { _ = try container.decode(Int.self, forKey: AnyKey("a")) } catch { throw CancellationError() }
        _ = try container.decode(Int.self, forKey: AnyKey("b"))
      }
    }
    #expect(diagnose(Wrapping.self, #"{"a": [], "b": []}"#).faults.map(\.kind) == ["thrown", "typeMismatch"])
  }

  @Test func aHandWrittenLoopIsReplayedOnlyAFewTimes() {
    struct Loop: Decodable {
      nonisolated(unsafe) static var runs = 0
      init(from decoder: any Decoder) throws {
        Self.runs += 1
        var container = try decoder.unkeyedContainer()
        while !container.isAtEnd { _ = try container.decode(Int.self) }
      }
    }
    #expect(
      diagnose(Loop.self, "[" + Array(repeating: "1, null", count: 500).joined(separator: ",") + "]").faults.count
        == 500)
    #expect(Loop.runs < 30)
  }

  @Test func lossyDropsTheInnermostElementOrEntryAndNeverPartOfAPair() {
    #expect(
      Shell(json: #"{"a": [1, "x"], "b": 2, "c": [3]}"#)("decode --lossy [String: [Int]]").json == #"{"a":[1],"c":[3]}"#
    )
    #expect(Shell(json: #"[1.5, "x", 2.5, 7]"#)("decode --lossy [Double: Int]").json == #"{"2.5":7}"#)
    #expect(Shell(json: #"[1, "a"]"#)("decode --lossy [Int | String]").outcome.dropped.isEmpty)
    #expect(Shell(json: #"{"id": "1", "name": "a"}"#)("decode --lossy Song").status == .dataFault)
  }

  @Test func theLastAttemptOfSeveralDoesNotGetTheBlame() {
    struct OneOrMany: Decodable {
      init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if (try? container.decode(Song.self)) == nil { _ = try container.decode([Song].self) }
      }
    }
    let diagnosis = diagnose(OneOrMany.self, #"{"id": "1", "name": "a"}"#)
    #expect(diagnosis.faults.map(\.code) == ["no-alternative-fits"])
    #expect(diagnosis.description.contains(#"found the string "1", at $.id"#))
  }

  @Test func theLibraryWarnsWithoutSource() {
    struct Order: Decodable {
      var currency = "USD"
      var imageURL: URL?
      enum CodingKeys: CodingKey { case imageURL }
    }
    #expect(
      diagnose(Order.self, #"{"currency": "JPY", "imageUrl": "https://a.example"}"#).warnings.map(\.code) == [
        "property-not-decoded", "near-miss-key",
      ])
  }

  @Test func aSwallowedErrorNamesItsPropertysLineAndTheLineThatSwallows() throws {
    let source = """
      struct Shelf: Decodable {
        let book: Book?
        enum CodingKeys: CodingKey { case book }
        init(from decoder: Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          book = try? container.decode(Book.self, forKey: .book)
        }
      }
      struct Book: Decodable { let pages: Int }
      """
    let scratch = try Scratch(["Shelf.swift": source])
    let report = Shell(json: #"{"book": {"pages": null}}"#, in: scratch)("models Shelf.swift", "decode Shelf")
    let warning = try #require(report.outcome.warnings.first)
    #expect(warning.property == "Book.pages" && warning.model?.line == 9)
    #expect(warning.explanation.notes.contains { $0.hasPrefix("swallowed at") && $0.hasSuffix("Shelf.swift:6") })
  }

  @Test func traceShowsCursorMovesAndSwallowedErrors() {
    let text = Shell(json: "[null, 1]")("trace LossyArray<Int>").text
    #expect(
      text.contains(
        "  decode(Int.self) ✗ swallowed valueNotFound: Expected value of type Int but found null instead.  [cursor stays at 0]"
      ))
    #expect(text.contains("  decode(Int.self) → 1  [cursor 1 → 2]"))
  }
}
