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
}
