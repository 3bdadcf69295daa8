import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// They share one project's compiled code, so they take turns.
@Suite(.serialized) struct SurveyTests {
  private struct Item: Decodable {
    let source: String
    let type: String?, at: String?, decoder: String?, ok: Bool?, message: String?

    var summary: String { type.map { "\($0) \(at ?? "") \(decoder ?? "") \(ok ?? false)" } ?? message ?? "" }
  }

  private let scratch: Scratch
  private let shell: Shell

  init() throws {
    scratch = try Scratch(ShopProject.files)
    shell = Shell(in: scratch)
    #expect(shell("models .").status == .ok)
  }

  private func items(of report: Report) throws -> [String: String] {
    let items = try JSONDecoder().decode([Item].self, from: Data(report.json.utf8))
    return Dictionary(uniqueKeysWithValues: items.map { (Files.name(of: $0.source), $0.summary) })
  }

  private func field(_ name: String, of report: Report) -> String? {
    report.asides.fields.first { $0.name == name }.map { JSONRenderer.text(of: $0.value) }
  }

  @Test func eachDocumentGetsItsTypeOrAReasonAndTheScriptAgrees() throws {
    Files.makePrivateFolder(scratch.path + "/ci")
    let report = shell("survey --output ci/all.explore")
    let expected = [
      "one.json": "Order $ JSONDecoder.api true", "list.json": "[Order] $ JSONDecoder.api true",
      "paged.json": "Page<Order> $ JSONDecoder.api true", "nested.json": "Reply<Page<Order>> $ JSONDecoder.api true",
      "wrapped.json": "Order $.data.order JSONDecoder.api true", "by id.json": "[String: Order] $ JSONDecoder.api true",
      "stale.json": "Order $ JSONDecoder.api false", "saved.json": "Draft $ Drafts.load true",
      "pet.json": "Cat and Dog fit equally well", "rex.json": "Dog $ JSONDecoder.api true",
      "other.json": "no type fits; the nearest is Loose", "package.json": "Buyer $ JSONDecoder.api true",
      "ShopTests.swift:6": "Cat $ default true",
      "ShopTests.swift:10":
        "it fails as Buyer, but the test at ./Tests/ShopTests/ShopTests.swift:9 may expect it to fail",
      "ShopTests.swift:13": "it fails as Buyer, but no test is seen to decode it as that",
      "ShopTests.swift:16": "its test decodes it as Buyer, which only that test can name",
    ]
    var found = try items(of: report)
    #expect(found.removeValue(forKey: "cut.json")?.hasPrefix("not JSON") == true)
    for (name, summary) in expected { #expect(found[name] == summary, "\(name)") }
    #expect(found.count == expected.count)
    #expect(report.status == .dataFault)
    #expect(report.faultPointers == ["/total_cents"])
    #expect(field("untested", of: report) == #"["Loose","Unused"]"#)

    let script = try contents(of: scratch.path + "/ci/all.explore")
    #expect(!script.contains(scratch.path))
    #expect(script.contains("# ./Fixtures/pet.json: Cat and Dog"))
    let run = try scratch.sh("cd Sources && json-explorer --keep-going -f ../ci/all.explore")
    #expect(run.code == 1)
    #expect(run.err.ranges(of: "1 document decoded").count == 10, "\(run.err)")
    #expect(shell("survey --output ci/all.explore").status == .badRequest)
  }

  @Test func namedSourcesAreAllThatIsSurveyed() throws {
    let report = shell("survey Fixtures/one.json package.json")
    let found = try items(of: report).mapValues { $0.prefix { $0 != ";" } }
    #expect(found == ["one.json": "Order $ JSONDecoder.api true", "package.json": "no type fits"])
    #expect(report.status == .ok)
    #expect(Shell()("survey").status == .badRequest)
  }

  @Test func decodeSaysWhatItHasChosen() throws {
    let report = shell("load Fixtures/paged.json", "decode")
    #expect(report.status == .ok)
    #expect(report.asides.remarks.last == "Page<Order>, with JSONDecoder.api (./Sources/Shop/Coders.swift:3)")
    #expect(field("type", of: report) == #""Page<Order>""#)
    #expect(field("decoder", of: report) == #""JSONDecoder.api""#)
    #expect(report.assumed == [])
    #expect(shell("cd results[0].buyer", "decode").json == #"{"userName":"a","age":3}"#)
    #expect(shell("load Fixtures/stale.json", "decode").faultPointers == ["/total_cents"])
    #expect(field("type", of: shell("load Fixtures/rex.json", "decode")) == #""Dog""#)
    let closeCall = shell("load Fixtures/pet.json", "decode")
    #expect(closeCall.status == .badRequest)
    #expect(field("candidates", of: closeCall) == #"["Cat","Dog"]"#)
    #expect(shell("load Fixtures/other.json", "decode").status == .badRequest)
    #expect(shell("keyed", "decode").status == .badRequest)
  }

  @Test func eachTypeGetsItsOwnDecoderOnlyWhenAsked() throws {
    #expect(field("decoder", of: shell("load Fixtures/one.json", "decode Order")) == nil)
    #expect(shell("set decoder auto", "check Order Fixtures/one.json").status == .ok)
    #expect(shell("trace Order").status == .ok)
    #expect(shell("set decoder").json == #"{"decoder":"auto"}"#)
    let draft = shell("load Fixtures/saved.json", "decode Draft")
    #expect(field("decoder", of: draft) == #""Drafts.load""#)
    #expect(draft.json.contains("2023-11-14"))
    // The app's decoder for it fails here, and another that would not is no excuse.
    #expect(shell(#"put saved "2026-01-02T03:04:05Z""#, "decode Draft").status == .dataFault)
    #expect(shell("decode").status == .dataFault)
    #expect(shell("set decoder default", "load Fixtures/one.json", "decode Order").status == .dataFault)
  }

  @Test func aShortNameIsListedCompletedAndTaken() {
    #expect(shell("decoders").text.contains("  Drafts.load"))
    #expect(shell.completion(for: "set decoder Dr").replacement == "Drafts.load ")
    #expect(shell("set decoder Drafts.load", "load Fixtures/saved.json", "decode Draft").json.contains("2023-11-14"))
  }

  @Test func theProjectsDecoderIsAdvisedOnce() {
    let report = shell("load Fixtures/list.json", "decode [Order]")
    #expect(report.outcome.faults.count == 3)
    #expect(report.text.ranges(of: "error:").count == 1)
    #expect(report.text.ranges(of: "set decoder JSONDecoder.api").count == 1)
    let checked = shell("check Order Fixtures/one.json Fixtures/stale.json")
    #expect(checked.text.ranges(of: "set decoder JSONDecoder.api").count == 1, "\(checked.text)")
    #expect(checked.annotations.count { $0.message.contains("set decoder") } == 1)
  }

  @Test func matchUsesOwnDecodersAndLeavesTemplatesOut() {
    let report = shell("load Fixtures/one.json", "match")
    #expect(report.json.hasPrefix(#"[{"type":"Order","fits":true"#))
    #expect(!report.json.contains("Song"))
    #expect(shell(#"{"id": 1, "name": "a", "genre": "rock", "legs": "x", "url": 1}"#, "match").json.contains("Song"))
  }

  private func pairs(_ files: [String: String]) throws -> [String] {
    try Scratch(files).reply("-m .", "survey").reply.rows("value", "source", "type", "ok").map {
      String($0.trimmingPrefix("./"))
    }
  }

  @Test(arguments: [
    (#"JSONDecoder().decode(User.self, from: load("users"))"#, "User false"),
    (#"fetch(User.self, "users")"#, "[User] true"),
  ])
  func onlyATestsOwnDecodeOutweighsTheKeys(call: String, expected: String) throws {
    let files = [
      "User.swift": "struct User: Decodable { let id: Int; let login: String; let email: String }",
      "Tests/UserTests.swift": "import XCTest\nfunc testUser() throws { _ = try \(call) }",
      "users.json": #"[{"id": 1, "login": "a", "email": "b"}]"#,
    ]
    #expect(try pairs(files) == ["users.json " + expected])
  }

  @Test func anArgumentWithNoKeysIsTakenFromTheSourceAndDocumentationIsPassedOver() throws {
    let models = """
      struct Page<Item: Decodable>: Decodable { let items: [Item]; let total: Int }
      struct Track: Decodable { let title: String; let length: Int }
      struct Episode: Decodable { let show: String; let number: Int }
      enum Entry: Decodable {
        case track(Track), episode(Episode)
        init(from decoder: any Decoder) throws { self = try (try? Track(from: decoder)).map(Self.track) ?? .episode(Episode(from: decoder)) }
      }
      var queue: Page<Entry>?
      """
    let files = [
      "Models.swift": models, "docs/index.json": #"{"schemaVersion": {}, "interfaceLanguages": {}}"#,
      "next.json": #"{"items": [{"title": "a", "length": 1}, {"show": "b", "number": 2}], "total": 2}"#,
    ]
    #expect(try pairs(files) == ["next.json Page<Entry> true"])
  }

  @Test(arguments: [("Data()", "User false"), ("try JSONSerialization.data(withJSONObject: name)", "User true")])
  func anEnvelopeIsAFaultUnlessTheTestsLoaderMayTakeItOff(loaded: String, expected: String) throws {
    let tests = """
      import XCTest
      func load(_ name: String) throws -> Data { \(loaded) }
      func testUser() throws { _ = try JSONDecoder().decode(User.self, from: load("user")) }
      """
    let files = [
      "User.swift": "struct User: Decodable { let id: Int; let login: String; let email: String }",
      "Tests/UserTests.swift": tests, "user.json": #"{"result": {"id": 1, "login": "a", "email": "b"}}"#,
    ]
    #expect(try pairs(files) == ["user.json " + expected])
  }
}

/// Each has a small project of its own.
@Suite struct PairingTests {
  private func survey(_ files: [String: String]) throws -> [String] {
    let scratch = try Scratch(files)
    let run = try scratch.sh("json-explorer -m . -c survey")
    return run.out.lines.filter { $0.hasPrefix("  ./") }.map { $0.split(separator: " ").joined(separator: " ") }
  }

  @Test func aDecoderThatCannotBeRunLeavesNoVerdict() throws {
    let helper = """
      import XCTest
      import DateKit
      func decode<T: Decodable>(_ data: Data) throws -> T {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom(parseDate)
        return try decoder.decode(T.self, from: data)
      }
      """
    let lines = try survey([
      "M.swift": "import Foundation\nstruct Post: Decodable { let id: Int; let title: String; let at: Date }",
      "Tests/Helper.swift": helper, "post.json": #"{"id": 1, "title": "a", "at": "2020-01-01T00:00:00Z"}"#,
    ])
    #expect(lines.count == 1 && lines[0].contains("no verdict as Post"), "\(lines)")
  }

  @Test func theWholeDocumentItsNameAndItsTestAllCount() throws {
    let optionals = (1...9).map { "let o\($0): Int?" }.joined(separator: "; ")
    let models = """
      struct Film: Decodable { let title: String; let year: Int; let slug: String }
      struct Show: Decodable { let title: String; let year: Int; let slug: String; let network: String?; let status: String? }
      struct Watch: Decodable { let id: Int; let film: Film; \(optionals) }
      struct Actor: Decodable { let role: String }
      struct Grip: Decodable { let job: String }
      struct Team<Cast: Decodable, Crew: Decodable>: Decodable {
        struct Parts: Decodable { let camera: [Crew] }
        let cast: [Cast]; let crew: Parts
      }
      struct Text: Decodable { let text: String }
      var team: Team<Actor, Grip>?
      """
    let film = #"{"title": "a", "year": 1, "slug": "x"}"#
    let test = """
      import Testing
      @Test func both() throws {
        let a = #"\(film)"#
        let b = #"\(film) "#
        _ = try load(Show.self, a)
        _ = try load(Film.self, b)
      }
      @Test func built() {
        let show = Show(title: "a")
        check(show, #"\(film)"#)
      }
      @Test func other() { call(arguments: #"{"text": "hello"}"#) }
      """
    let lines = try survey([
      "M.swift": models, "T.swift": test, "show.json": film, "w.json": #"{"id": 1, "film": \#(film)}"#,
      "t.json": #"{"cast": [{"role": "a"}], "crew": {"camera": [{"job": "b"}]}}"#,
    ])
    let expected = [
      "./T.swift:10 Show ok", "./T.swift:12 no type fits; the nearest is Text", "./T.swift:3 Show ok",
      "./T.swift:4 Film ok",
      "./show.json Show ok", "./t.json Team<Actor, Grip> ok", "./w.json Watch ok",
    ]
    #expect(lines.sorted() == expected)
  }
}
