import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct InferenceTests {
  private static func rows(_ texts: String...) -> String {
    "[" + Array(repeating: texts.joined(separator: ","), count: 3).joined(separator: ",") + "]"
  }

  static let signals = rows(
    #"{"id": 1, "kind": "HornEvent", "body": {"blasts": 2}}"#,
    #"{"id": 2, "kind": "FlagEvent", "body": {"colour": "x"}}"#)

  static let cards =
    #"[{"type": "card", "card": {"last": 4}}, {"type": "bank", "bank": {"iban": "x"}}, {"type": "cash"}]"#

  static let cases: [(json: String, has: String, lacks: String)] = [
    (signals, "case horn(HornBody)", "TagKey"), (cards, "case card(Card)", "DetailsCard"),
    (#"[{"type": "a", "body": {"x": 1}}, {"type": "b", "org": 1, "body": {"y": 1}}]"#, "let org: Int?", "Details"),
    (#"{"line1": "a", "line2": null, "created_utc": 1500000000.0}"#, "let line2: String?", "Double"),
    (
      #"{"made_by": {"object": "user", "id": 1}, "seen_by": {"object": "user", "id": 2}}"#, "let seenBy: User",
      "struct By"
    ),
    (rows(#"{"id": 1, "type": "a", "x": 1}"#, #"{"id": 2, "type": "b", "y": 1}"#), "let details: Details", "TagKey"),
    (
      rows(#"{"a": 1, "b": 1, "grade": "x", "c": 1}"#, #"{"a": 1, "b": 1, "grade": "y", "d": 1}"#), "let c: Int?",
      "enum "
    ),
    (rows(#"{"a": 1, "b": 1, "type": "x", "c": 1}"#, #"{"a": 1, "b": 1, "type": "y"}"#), "let c: Int?", "enum Details"),
    (#"{"kind": "L", "data": {"rows": [{"kind": "r", "data": {"a": 1}}]}}"#, "struct Root: Decodable", "case "),
    (rows(#"{"grade": "A", "look": "Dark"}"#, #"{"grade": "B", "look": "Light"}"#), "let look: String", "rawValue"),
    (#"{"logos": {"big": {"a": 1, "b": 2}, "small": {"a": 1, "b": 2}}}"#, "let small: Logo", "struct Big"),
    (#"{"from": {"a": 1, "b": 2}, "to": {"a": 1, "b": 2}}"#, "let to: FromOrTo", "struct From:"),
    (#"{"made_at": "2020-01-01T00:00:00Z", "sunk_at": null}"#, "Date?  // null in 1 of 1, a guess", "JSONValue"),
    (#"{"user": {"login": "a"}, "reviewers": []}"#, "let reviewers: [User]", "JSONValue"),
    (#"{"low_price": 0.5, "top_price": 2, "price_count": 2}"#, "let topPrice: Decimal", "priceCount: D"),
    (#"{"a": 1, "b": 2, "c_d": 3}"#, "case a, b\n", "case b"), (#"["01 Aug 2017"]"#, #""dd MMM yyyy""#, #""d MMM"#),
    (#"{"fixed_by": null, "stats": {"watched_by": 3}}"#, "let fixedBy: JSONValue?", "a guess"),
    (#"{"fixed_by": null, "watched_by": 3}"#, "let fixedBy: JSONValue?", "a guess"),
    (#"{"fixed_by": null, "owner": {"id": 7}, "watched_by": 3}"#, "let fixedBy: Owner?", "JSONValue"),
    (#"{"tax_rate": null, "frame_rate": "high"}"#, "let taxRate: JSONValue?", "a guess"),
    (#"{"look_at": null, "stop_at": 3}"#, "let lookAt: JSONValue?", "a guess"),
    (rows(#"{"feedback": "ok"}"#, #"{"feedback": "thanks"}"#), "let feedback: String", "rawValue"),
    (rows(#"{"priority": "low"}"#, #"{"priority": "high"}"#), "case high, low", "priority: String"),
    (rows(#"{"step": "in_review"}"#, #"{"step": "done"}"#), "case done, inReview", "step: String"),
    (#"["8/23/2017"]"#, #""M/dd/yyyy""#, "MM/"),
  ]

  @Test(arguments: cases) func theModelIsOneToMerge(json: String, has: String, lacks: String) {
    let text = Shell(json: json, hasCompiler: false)("infer Root").text.replacing("enum RootTypes", with: "")
    #expect(text.contains(has) && !text.contains(lacks), "\(text)")
  }

  @Test func optionsChooseAndName() {
    let shell = Shell(json: #"{"ship": {"id": 1, "tons": 2, "port": {"code": "a"}}, "page": 1}"#, hasCompiler: false)
    let text = shell("infer Root --only ship.id --only ..port --rename Port=Harbour --rename Ship.id=number").text
    #expect(text.contains("let port: Harbour") && text.contains(#"case number = "id""#) && text.contains("let code"))
    #expect(!text.contains("tons") && !text.contains("page"))
    for bad in ["Prot=X", "Port=Ship", "Port=String", "id=tons", "Port=a;b", "Port"] {
      #expect(shell("infer Root --rename \(bad)").status == .badRequest, "\(bad)")
    }
  }

  @Test func keysAreLeftToTheDecoderUnlessTheyCollide() {
    let infer = { Shell(json: $0, hasCompiler: false)("set keys snake", "infer Root").text }
    #expect(infer(#"{"home_url": 1}"#).contains("let homeUrl") && !infer(#"{"home_url": 1}"#).contains("CodingKeys"))
    #expect(!infer(#"{"a_b": 1, "aB": 2}"#).contains("convertFromSnakeCase"))
  }

  @Test func publicModelsServeAnotherModule() throws {
    let scratch = try Scratch([
      "main.swift": """
      import Foundation
      import Models
      func send(_: some Sendable) {}
      let json = #"[{"id": 9, "kind": "New"}, {"id": 1, "kind": "HornEvent", "body": {"blasts": 2}}]"#
      var signals = try JSONDecoder.signals.decode(Signals.self, from: Data(json.utf8))
      signals[0].id += 1
      send(signals)
      if case .horn(let horn) = signals[1].body { print(signals.map(\\.id), signals[0].kind, horn.blasts) }
      """
    ])
    Shell(json: Self.signals, in: scratch, hasCompiler: false).play(
      "infer Signals --public --sendable --var --output M.swift")
    let result = try scratch.sh(
      "swiftc -swift-version 6 -module-name Models -parse-as-library -emit-module -c M.swift -o M.o"
        + " && swiftc -swift-version 6 -I . main.swift M.o -o app && ./app")
    #expect(result.out == "[10, 1] New 2\n", "\(result.err)")
  }
}
