import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct QueryTests {
  static let ferries = """
    {"limit": 200, "ships": [
      {"id": 9007199254740993, "name": "Ærø", "seats": 120, "decks": ["car", "sun"], "log": {"id": 1}},
      {"id": 9007199254740992, "name": "Brisk 2", "seats": 2e2, "decks": [], "laid-up": true},
      {"id": 3, "name": null, "seats": "many", "decks": ["sun"], "log": {"id": 1.0}}]}
    """

  @Test(arguments: [
    ("ships[?@.seats < 150].name", #"["Ærø"]"#), ("ships[?@.seats == $.limit].name", #"["Brisk 2"]"#),
    ("ships[?@.id == 9007199254740993].seats", "[120]"), ("ships[?@.id < 9007199254740993].seats", #"[2e2,"many"]"#),
    ("ships[?(@.laid-up || @.name == null)].seats", #"[2e2,"many"]"#), ("ships[?!@.log].seats", "[2e2]"),
    ("ships[?@.decks[?@ == 'sun'] && length(@.decks) == 1].id", "[3]"), ("ships[?length(@.name) == 3].seats", "[120]"),
    ("ships[?@.log == $.ships[0].log].seats", #"[120,"many"]"#), (#"ships[?search(@.name, '\d$')].seats"#, "[2e2]"),
    ("ships[?count(@..id) == 2].seats", #"[120,"many"]"#), ("ships[?value(@.decks.*) == 'sun'].id", "[3]"),
    ("ships[::-2].seats", #"["many",120]"#), ("ships[-2:9].seats", #"[2e2,"many"]"#), ("ships[::0]", "[]"),
    ("ships[2, 0]['seats', 'name']", #"["many",null,120,"Ærø"]"#), ("$..log.id", "[1,1.0]"),
    ("..decks[0]", #"["car","sun"]"#), ("'$.ships[?@.seats > 150].seats'", "[2e2]"),
  ])
  func aQueryReachesItsValues(query: String, values: String) {
    #expect(Shell(json: Self.ferries)("show \(query)").json == values)
  }

  @Test(arguments: [
    "ships", "$.ships.0", "$[01]", "$[-0]", "$. a", " $", "$.a ", "$[?@.* == 1]", "$[?1]", "$[?length(@)]",
    "$[?@ == 01]",
    "$[?match(@, 'a') == true]", "$[?count(1) == 1]", #"$['\"']"#, #"$["\ud800"]"#, "$[9007199254740992]", "$..", "$[]",
  ])
  func strictlyTheGrammarIsTheRFCs(query: String) {
    #expect(Shell(json: "{}")("select --strict \(query.quoted)").status == .badRequest)
  }

  @Test func strictlyAKeyIsItsScalarsAndABadPatternMatchesNothing() {
    let shell = Shell(json: "{\"e\u{301}\": \"(\"}")
    #expect(shell("select --strict \"$['\u{E9}']\"").json == "[]" && shell("select \u{E9}").json.contains("("))
    #expect(shell(#"select --strict "$[?search(@, '(')]""#).json == "[]")
    #expect(shell("select [?search(@, '(')]").text.contains("never closed"))
  }

  @Test(arguments: [
    ("ships[?@.saets > 1]", "did you mean `seats`"), ("ships[?@.id == '3']", "compares it with a string"),
    ("shisp[*]", "did you mean `ships`"), ("..mast", "nothing in $ has the key"),
  ])
  func anEmptyAnswerSaysWhy(query: String, reason: String) {
    let report = Shell(json: Self.ferries)("select \(query)")
    #expect(report.status == .ok && report.json == "[]" && report.text.contains(reason), "\(report.text)")
  }

  @Test func twoDotsStillGoUp() {
    let shell = Shell(json: Self.ferries)
    #expect(shell("cd ships[0].log", "show ../seats").json == "120" && shell("cd ..", "show ..[2].id").json == "3")
    #expect(shell("show ..limit").text.contains("`../limit`"))
  }

  @Test func filtersWorkWhereverAStarDoes() {
    Shell(json: Self.ferries).play(
      """
      decode Int ships[?@.seats > 0].seats  # a comment
      expect value [120, 200]
      try? decode Int ships[*].seats
      expect typeMismatch at $.ships[?@.id == 3].seats
      expect typeMismatch at $..seats
      cd ships[?@.id == 3]
      """)
    let shell = Shell(json: Self.ferries)
    #expect(shell("decode Int ships[*].seats", "expect typeMismatch at ships[:2].seats").status == .dataFault)
  }

  @Test func aRunawayQueryIsRefusedOrInterrupted() {
    let shell = Shell(json: String(repeating: "[", count: 40) + String(repeating: "]", count: 40))
    #expect(shell("select $" + String(repeating: "[?@", count: 500)).text.contains("nested more than"))
    #expect(Shell(json: #"["a"]"#)("select [?match(@, '((){999}){999}')]").text.contains("more than 20,000 parts"))
    shell.activity.isInterrupted = true
    #expect(shell("select ..*").status == .interrupted)
  }

  @Test(arguments: [
    ("select ships[?@.se", [".seats"]), ("ls ships[?@.seats > 1 && @.log.", [".id"]), ("ls ships[?len", ["length("]),
    ("show ships[?@.name == 'B", ["'Brisk 2'"]), ("show ships[?@.decks[?@ == 'c", ["'car'"]),
    ("show ships[?@.id == 3].dec", [".decks"]), ("ls ships[?@.id == 3].l", [".log"]), ("table ships log.", ["log.id"]),
    ("tally ..sea", [".seats"]), ("ls ships[?@.seats < $.li", [".limit"]),
  ])
  func tabCompletesInsideFilters(line: String, candidates: [String]) {
    #expect(Shell(json: Self.ferries).completion(for: line).candidates == candidates)
  }

  @Test func patternsAgreeWithFoundations() throws {
    var random = SeededRandom(9485)
    func pattern(_ depth: Int) -> String {
      (0..<1 + random.below(3)).map { _ in
        let atom = depth > 0 && random.chance(30) ? "(\(pattern(depth - 1))|\(pattern(depth - 1)))" : random.pick(atoms)
        return atom + random.pick(["", "", "*", "+", "?", "{2}", "{1,2}", "{0,}"])
      }.joined()
    }
    let atoms = ["a", "b", "é", ".", "[ab]", "[^a]", #"\p{Lu}"#, "[a-é]"]
    for _ in 0..<150 {
      let source = pattern(2)
      for isWhole in [true, false] {
        let theirs = try NSRegularExpression(pattern: isWhole ? "^(?:\(source))$" : source)
        let ours = try PatternMatcher(PatternParser.parse(source, isStrict: true), isWhole: isWhole)
        for _ in 0..<8 {
          var text = (0..<random.below(6)).map { _ in random.pick(["a", "b", "é", "Z", "😀"]) }.joined()
          let expected = theirs.firstMatch(in: text, range: NSRange(text.startIndex..., in: text)) != nil
          let found = try text.withUTF8 { try ours.matches($0, activity: Activity()) }
          #expect(found == expected, "\(source) on \(text)")
        }
      }
    }
  }
}
