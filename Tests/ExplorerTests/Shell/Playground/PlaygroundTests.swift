import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct PlaygroundTests {
  /// The same lines are run by the prompt and by swiftc.
  @Test func aTutorialPrintsWhatSwiftPrints() throws {
    let program = ##"""
      import Foundation
      struct Crew: Decodable {
        enum Rank: String, Decodable { case mate }
        let fullName: String
        let rank: Rank
        let joined: Date
        let nick: String?
        let trips: [Int]
        let ports: [String: Int]
      }
      let json = """
        {"full_name": "Oar \u{E9} # 1", "rank": "mate", "joined": "02/01/1970", "nick": "o",
         "trips": [4, 5], "ports": {"a": 1}}
        """
      let bytes = json.data(using: .utf8)!
      let formatter = DateFormatter()
      formatter.timeZone = TimeZone(secondsFromGMT: 0)
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      decoder.dateDecodingStrategy = .formatted(formatter)
      formatter.dateFormat = "dd/MM/yyyy"
      let crew = try decoder.decode(Crew.self, from: bytes)
      print(crew.fullName, crew.rank, crew.rank.rawValue, crew.joined)
      print(crew.nick, crew.nick?.count, crew.nick!, crew.ports["a"], crew.ports["b"])
      let none = try? decoder.decode(Int.self, from: bytes)
      print(crew.nick ?? "x", crew.ports["b"] ?? 0, none)
      print("\(crew.fullName) made \(crew.trips.count): \(crew.trips), last \(crew.trips[1])")
      let rows = try JSONDecoder().decode([String].self, from: Data(#"["a\"", "b"]"#.utf8)); print(rows.map(\.count))
      """##
    let scratch = try Scratch(["main.swift": program])
    let swift = try scratch.sh("swiftc main.swift -o main && ./main")
    let prompt = try scratch.sh("json-explorer -f main.swift")
    #expect(swift.out.lines.count == 6 && prompt.code == 0, "\(swift.err) \(prompt.err)")
    // The prompt also shows each value that it decodes.
    let printed = prompt.out.lines.filter(swift.out.lines.contains)
    #expect(printed == swift.out.lines, "\(prompt.out)")
  }

  @Test func eachDecoderHasItsOwnSettingsAndNoneNeedsACompiler() {
    let shell = Shell(hasCompiler: false)
    let type = "APIResponse<[User]>"
    shell.play(
      """
      sample response
      let snake = JSONDecoder()
      snake.keyDecodingStrategy = .convertFromSnakeCase
      decode \(type)
      let plain = JSONDecoder()
      try? plain.decode(\(type).self, from: data)
      expect keyNotFound
      let page = try snake.decode(\(type).self, from: data)
      set keyDecodingStrategy convertFromSnakeCase
      try? JSONDecoder().decode(\(type).self, from: data)
      expect keyNotFound
      print(page.data[1].name)
      expect value "朝の散歩"
      set dates .secondsSince1970 "yyyy"
      """)
    #expect(shell.workspace.settings.dates == [.seconds, .pattern("yyyy")])
    #expect(shell("let f = DateFormatter()").text.contains("no swiftc"))
  }

  @Test(arguments: [
    ("let x = 5", "no swiftc"), ("for song in songs { print(song) }", "help swift"), ("print(song.nmae)", "`name`"),
    ("print(song.genre.rawValue)", "optional"), ("decoder.keyDecodingStrategy = .snake", "unknown strategy"),
    ("let name: String?", "inside a type"), ("try decoder.decode(Song.self, from: body)", "`data`"),
    ("print(song.createDate!)", "would crash"), ("do { } catch { }", "lines inside"),
    ("if let s = try? decoder.decode(Song.self, from: data) { print(s) }", "plain `let`"),
    ("let all = [song]", "help swift"),
    ("edit Song", "no swiftc"), ("try decoder.decode(a:, from:)", "lacks an argument"),
  ])
  func otherSwiftGetsAPlainAnswer(line: String, answer: String) {
    let shell = Shell(json: #"{"id": 1, "name": "a", "genre": "pop"}"#, hasCompiler: false)
    let report = shell("let song = try decoder.decode(Song.self, from: data)", line)
    #expect(report.status == .badRequest && report.text.contains(answer), "\(report.text)")
  }

  @Test func aConstantCursorStillMovesWithARemark() {
    let shell = Shell(json: "[1, 2]")
    let report = shell("let c = try decoder.unkeyedContainer()", "let n = try c.decode(Int.self)")
    #expect(report.json == "1" && report.text.contains("`var`") && shell("print(n)").json == "1")
    #expect(!shell("var c = try decoder.unkeyedContainer()", "try c.decode(Int.self)").text.contains("`var`"))
  }

  @Test func aCallGoesToTheContainerThatItNames() {
    Shell(json: #"{"a": 1, "b": [2, 3]}"#).play(
      """
      let outer = try decoder.container(keyedBy: Keys.self)
      var list = try outer.nestedUnkeyedContainer(forKey: .b)
      try list.decode(Int.self)
      try outer.decode(Int.self, forKey: .a)
      expect value 1
      try list.decode(Int.self)
      expect value 3
      """)
  }

  @Test(arguments: [
    ("own_key", "default", "3", true), ("ownKey", "snake", "3", true), ("bothKey", "snake", "1", false),
  ])
  func aCallGoesToTheOpenContainerIfOnlyThatHasTheKey(key: String, keys: String, value: String, isRemarked: Bool) {
    let shell = Shell(json: #"{"both_key": 1, "inner": {"both_key": 2, "own_key": 3}}"#)
    let report = shell("set keys \(keys)", "keyed", "nested inner", "try container.decode(Int.self, forKey: .\(key))")
    #expect(report.json == value)
    #expect(report.text.contains("so the call went to the open container, `inner`") == isRemarked)
  }

  @Test func anUnkeyedContainerPassesACallWithAKeyToTheOpenOne() {
    let shell = Shell(json: #"[{"id": 7}]"#)
    #expect(shell("unkeyed", "nested", "try container.decode(Int.self, forKey: .id)").json == "7")
  }

  @Test func aTypedTypeCanBeExtendedAndTypedAgain() {
    let shell = Shell(json: #"{"n": 1, "m": 2}"#)
    let keys = { (key: String) in "extension Q { enum CodingKeys: String, CodingKey { case x = \(key.quoted) } }" }
    #expect(shell("struct Q { let x: Int }", "extension Q: Decodable {}", keys("n"), "decode Q").json == #"{"x":1}"#)
    #expect(shell(keys("m"), "decode Q").json == #"{"x":2}"#)
    shell(
      "struct A: Decodable { let n: Int }; struct B: Decodable { let m: Int }", "struct A: Decodable { let m: Int }")
    #expect(shell("decode A | B").json == #"{"m":2}"#)
  }

  @Test func aFormattersHintCanBePastedBack() throws {
    let shell = Shell(json: #"["2024-01-02"]"#)
    shell("let f = DateFormatter()", #"f.dateFormat = "yyyy-MM-dd""#, "decoder.dateDecodingStrategy = .formatted(f)")
    shell.play(try #require(shell("decode [Date]").outcome.warnings.first?.explanation.swift))
    #expect(shell("decode [Date]").codes == [])
  }

  @Test(arguments: [
    ("", "[Date]", #"["2024-06-01T12:00:00Z", "2024/06/02"]"#), ("", "[Double]", #"["NaN"]"#),
    ("", "Song", #"{"id": 1, "name": null}"#), ("", "[Song]", #"[{"id": 1, "name": "a"}, {"id": "2", "name": "b"}]"#),
    ("struct M: Decodable { let k: K; enum K: String, Decodable { case a } }", "M", #"{"k": "b"}"#),
    ("struct M: Decodable {\n  let topURL: Int\n}", "M", #"{"top-url": 1}"#),
    ("", "[Song]", #"{"data": [{"id": 1, "name": "a"}]}"#),
  ])
  func aHintCanBePastedBack(model: String, type: String, json: String) throws {
    let shell = Shell(json: json)
    shell.play(model)
    let hint = try #require(shell("decode \(type)").outcome.faults.first?.explanation.swift)
    shell.play(hint + (hint.contains("from: data") ? "" : "\ndecode \(type)"))
    #expect(shell.lastReport?.occasion.isDecodeCommand == true && shell.lastReport?.status == .ok)
  }

  @Test func aHintForAFileLeavesTheFileAlone() throws {
    let source = "struct M: Decodable {\n  let a: Int\n}\n"
    let scratch = try Scratch(["M.swift": source])
    let shell = Shell(json: #"{"a": null}"#, in: scratch)
    #expect(shell("models M.swift", "decode M", "let a: Int?", "decode M").status == .ok)
    #expect(shell(#"{"a": "x"}"#, "fix M --write").status == .badRequest)
    #expect(try contents(of: scratch.path + "/M.swift") == source && shell("reload", "types M").text.contains("Int\n"))
  }

  @Test func editMendsWhatDidNotCompileAndAFile() throws {
    let scratch = try Scratch([
      "my ed": #"sed 's/Itn/Int/; s/Bool/String/' "$1" > "$1.new" && mv "$1.new" "$1""#,
      "a $(b).swift": "struct F: Decodable { let a: Bool }",
    ])
    let shell = Shell(json: #"{"a": 1}"#, in: scratch)
    shell.host.environment["EDITOR"] = "sh '\(scratch.path)/my ed'"
    #expect(shell("struct M: Decodable {\n  let a: Itn\n}").text.contains("`edit`"))
    #expect(shell("edit M", "decode M").json == #"{"a":1}"#)
    #expect(shell("models 'a $(b).swift'", "edit F", "types F").text.contains("String"))
    shell.host.environment["EDITOR"] = "false"
    #expect(shell("edit M").status == .badRequest && shell("decode M").status == .ok)
    #expect(shell.transcript.script(in: scratch.path, environment: [:]).contains("let a: Int\n"))
  }

  @Test func aMisspeltKeyEnumIsPointedOut() {
    let shell = Shell(json: #"{"n_o": 1}"#)
    let model = #"struct M: Decodable { let no: Int; enum codingKeys: String, CodingKey { case no = "n_o" } }"#
    #expect(shell(model).text.contains("ignores `codingKeys`") && shell("decode M").text.contains("`CodingKeys`"))
    #expect(!shell(model.replacing("codingKeys", with: "CodingKeys")).text.contains("ignores"))
  }

  @Test func theHistoryKeepsADeclarationWhole() throws {
    let scratch = try Scratch()
    try TerminalSession(in: scratch).type("struct M: Decodable {\n  let a: Int\n}\n", awaiting: "defined M")
    let history = try contents(of: scratch.path + "/.local/state/json-explorer/history")
    #expect(history == #""struct M: Decodable {\n  let a: Int\n}""# + "\n")
    try TerminalSession(in: scratch).type("\u{10}\n", awaiting: "defined M")
  }

  @Test(arguments: [
    ("Strategies.iso8601", true), ("JSONDecoder.DateDecodingStrategy.iso8601", false), (".iso8601", false),
  ])
  func aStrategyOfTheUsersIsNotTakenForFoundationsOfThatName(strategy: String, decodes: Bool) {
    let shell = Shell(json: #"{"at": 5}"#)
    shell("enum Strategies { static var iso8601: JSONDecoder.DateDecodingStrategy { .secondsSince1970 } }")
    let report = shell(
      "let decoder = JSONDecoder()", "decoder.dateDecodingStrategy = \(strategy)",
      "try decoder.decode([String: Date].self, from: data)")
    #expect(report.faultPointers == (decodes ? [] : ["/at"]), "\(report.text)")
    #expect((report.status == .ok) == decodes)
  }

  @Test(arguments: [
    ["let iso8601: JSONDecoder.DateDecodingStrategy = .secondsSince1970", "iso8601"],
    ["let iso8601 = JSONDecoder.DateDecodingStrategy.secondsSince1970", "iso8601"],
    ["extension JSONDecoder.DateDecodingStrategy { static var api: Self { .secondsSince1970 } }", ".api"],
  ])
  func aStrategyMayBeAConstantOfTheUsers(lines: [String]) {
    let report = Shell(json: #"{"at": 5}"#)(
      lines[0], "let decoder = JSONDecoder()", "decoder.dateDecodingStrategy = \(lines[1])",
      "try decoder.decode([String: Date].self, from: data)")
    #expect(report.text.contains("1970-01-01"), "\(report.text)")
  }

  @Test func aValueIsNoDecoderForTheNameOfItsType() {
    let report = Shell(json: "{}")(
      "struct JSONDecoderOptions: Codable { var depth = 3 }", "let options = JSONDecoderOptions()",
      "print(options.depth)")
    #expect(report.text.trimmed == "3")
  }
}
