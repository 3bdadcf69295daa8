import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ManyFaultsTests {
  struct Row: Decodable {
    enum Kind: String, Decodable { case a }
    struct Owner: Decodable { let name: String, tags: [Int]? }
    let id: Int, on: Bool, kind: Kind, owner: Owner, scores: [String: Int]
  }

  private func decode(_ document: Document, limits: FaultLimits, lossy: Bool = false) throws -> DecodeOutcome {
    let passes = PassRunner(
      DecodeSubject([Row].self, in: document), options: OptionSource(DecodingOptions()), limits: limits,
      activity: Activity())
    let outcome = try DecodeRun(passes).run(lossy: lossy ? LossyDecode() : nil).outcome
    // It must survive the journey from the worker.
    return try JSONDecoder().decode(DecodeOutcome.self, from: JSONEncoder().encode(outcome))
  }

  private func document(seed: Int) throws -> Document {
    var random = SeededRandom(seed)
    let rows = (0..<150).map { number in
      let tags = random.pick(["[1]", #"[1, "\#(number)", null]"#, "null"])
      let owner = random.pick([
        #"{"name": "n", "tags": \#(tags)}"#, #"{"name": \#(number)}"#, #"{"tags": \#(tags)}"#, "null",
      ])
      let members = [
        "id": random.pick(["1", "\"\(number)\"", "null", "\(number).5"]), "on": random.pick(["true", "1"]),
        "kind": random.pick([#""a""#, #""b\#(number % 3)""#]), "owner": owner,
        "scores": random.pick([#"{"x": 1}"#, #"{"k\#(number)": "1"}"#]),
      ]
      return "{" + members.sorted { $0.key < $1.key }.map { "\"\($0)\": \($1)" }.joined(separator: ", ") + "}"
    }
    return try #require(Document(json: "[" + rows.joined(separator: ",\n") + "]"))
  }

  private func essence(_ finding: Finding) -> String {
    "\(finding.path) \(finding.position) \(String(describing: finding.kind)) \(finding.code) \(finding.explanation.message) \(finding.explanation.remedy?.name ?? "")"
  }

  @Test(arguments: 0..<3) func foldedRepeatsAreTheFaultsThatAReplayOfEachRowFinds(seed: Int) throws {
    let document = try document(seed: seed)
    let oneByOne = try decode(document, limits: FaultLimits(unfolded: .max))
    let folded = try decode(document, limits: FaultLimits(unfolded: 5))
    #expect(folded.faults.count * 3 < oneByOne.faults.count)
    let differences = zip(FindingList(folded.faults, in: document).map(essence), oneByOne.faults.map(essence)).filter {
      $0 != $1
    }
    #expect(folded.faults.total == oneByOne.faults.count && differences.isEmpty, "\(differences.prefix(2))")
    #expect(folded.lossyForecast == oneByOne.lossyForecast)
  }

  @Test func aLossyDecodeDropsTheSameElements() throws {
    let document = try document(seed: 7)
    let dropped = { (limit: Int) in
      try self.decode(document, limits: FaultLimits(unfolded: limit), lossy: true).dropped.list(in: document).map {
        "\($0.path) \($0.faults.map(self.essence))"
      }
    }
    #expect(try Array(dropped(5)) == Array(dropped(.max)) && dropped(5).count > 100)
  }

  @Test func atTheLimitTheSearchStopsAndSaysSo() throws {
    let outcome = try decode(document(seed: 1), limits: FaultLimits(unfolded: 5, total: 100))
    #expect(outcome.faults.total < 120 && outcome.unchecked.contains { $0.contains("stops at 100 faults") })
  }

  @Test func scriptsCountAndFindEveryRepeat() {
    let rows = (0..<900).map { #"{"id": "\#($0)", "name": null}"# }
    let shell = Shell(json: "[" + rows.joined(separator: ",") + "]")
    shell.play("try? decode [Song]\nexpect faults 1800\nexpect quoted-number at $[899].id")
    #expect(shell("goto 1799").outcome.faults.first?.explanation.message == #"expected Int, found the string "899""#)
  }
}
