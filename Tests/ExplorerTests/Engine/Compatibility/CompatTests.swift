import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments

@Suite struct CompatTests {
  static let old = "import Foundation\nstruct Settings: Codable {\n  var name: String?\n}\n"
  static let new = "import Foundation\nstruct Settings: Codable {\n  var name: String?\n  var size = 17\n}\n"
  static let git = "git -c user.name=Test -c user.email=test@example.com"

  /// The older source is tagged v1, and the newer one is in the work tree.
  private func repository(_ old: String = old, _ new: String = new) throws -> Scratch {
    let scratch = try Scratch(["app/Sources/Settings.swift": old])
    try #require(scratch.sh("cd app && git init -q && git add . && \(Self.git) commit -qm One && git tag v1").code == 0)
    try scratch.write("app/Sources/Settings.swift", text: new)
    return scratch
  }

  @Test func aRevisionIsReadWithoutTouchingTheRepository() throws {
    let scratch = try repository()
    let state = "find app -type f -exec cksum {} + | sort"
    let before = try scratch.sh(state).out
    let (reply, code) = try scratch.reply("-m app", "compat --base v1")
    #expect(code == 1)
    #expect(
      reply.rows("value", "type", "base", "path", "effect", "direction", "property", "model.line") == [
        "Settings v1 $.size breaks old-to-new Settings.size 4"
      ])
    #expect(try scratch.sh(state).out == before)
    let annotated = try scratch.sh("cd app && json-explorer -m . --format github -c 'compat --base v1'")
    #expect(annotated.out.contains("::error file=Sources/Settings.swift,line=4"), "\(annotated)")
    #expect(try scratch.reply("-m app", "allow breaks at Settings.size", "compat --base v1").code == 0)
    #expect(try scratch.reply("-m app", "allow silent at Settings.size", "compat --base v1").code == 1)
  }

  @Test func whatCannotBeReadGetsAClearAnswer() throws {
    let scratch = try repository(Self.old, Self.old + "struct Extra: Codable { let id: Int }\n")
    let (replies, _) = try scratch.replies("-m app", ["compat --base v9", "compat Extra --base v1"])
    #expect(replies[0]["error"]?.plain.contains("neither a revision") == true)
    #expect(replies[1].rows("types", "standing") == ["new"])
    _ = try scratch.sh(
      "(cd app && \(Self.git) commit -qam Two) && git clone -q --depth 1 file://$PWD/app shallow && cp -R app/Sources plain"
    )
    #expect(
      try scratch.reply("-m shallow", "compat --base v1").reply["hint"]?.plain.contains("git fetch --unshallow") == true
    )
    #expect(
      try scratch.reply("-m plain", "compat --base v1").reply["error"]?.plain.contains("not in a git repository")
        == true)
  }

  @Test func nothingIsCompiledWhenNoModelHasChanged() throws {
    let scratch = try repository(Self.old, Self.old + "extension Settings { var title: String { name ?? \"\" } }\n")
    let run = try scratch.sh(
      "json-explorer -m app -c 'compat --base v1' && find cache -name '*.so'",
      ["XDG_CACHE_HOME": scratch.path + "/cache"])
    #expect(
      run.code == 0 && (run.out + run.err).contains("No Codable type has changed") && !run.out.contains(".so"), "\(run)"
    )
  }

  private func changes(_ old: String, _ new: String, _ options: String = "") throws -> [String] {
    try Scratch.revisions(old, new).reply("-m new", "compat --base old " + options).reply.rows(
      "value", "effect", "property")
  }

  @Test func aPropertyThatIsGoneIsOnlyARemark() throws {
    let old = "struct A: Codable { var id: Int; var note: String? }"
    #expect(try changes(old, "struct A: Codable { var id: Int; var count: Int? }") == [])
    #expect(try changes(old, "struct A: Codable { var id: Int; var text: String? }") == ["silent A.text"])
    #expect(
      try changes("struct A: Codable { var id: Int; var n: Int }", "struct A: Codable { var id: Int }", "--both") == [
        "breaks A.n"
      ])
  }

  @Test func aValueThatThrowsIsNotAlsoCalledChanged() throws {
    let source = { (cases: String) in
      "enum Key: String, Codable { case \(cases) }\nstruct A: Codable { var all: [Key: Int] }"
    }
    #expect(try changes(source("a, b"), source("a"), "A").map { $0.prefix(6) } == ["breaks"])
  }

  @Test(arguments: [(2, []), (1, ["breaks A.title"])])
  func theVersionThatIsSavedIsTheDeclaredOne(migrated: Int, expected: [String]) throws {
    let new = """
      struct A: Codable {
        var version = 3
        var title: String
        enum Key: CodingKey { case version, name, title }
        init(from decoder: any Decoder) throws {
          let values = try decoder.container(keyedBy: Key.self)
          version = try values.decode(Int.self, forKey: .version)
          title = try values.decode(String.self, forKey: version == \(migrated) ? .name : .title)
        }
      }
      """
    let found = try changes("struct A: Codable { var version = 2; var name: String }", new)
    #expect(found.count { $0.hasPrefix("breaks") } == expected.count && found.isEmpty == expected.isEmpty, "\(found)")
  }

  @Test func aTypeThatIsOnlyDecodableGetsNarrower() throws {
    let (reply, code) = try Scratch.revisions(
      "struct A: Decodable { var id: Int? }", "struct A: Decodable { var id: Int }"
    )
    .reply("-m new", "compat --base old")
    #expect(code == 0 && reply.rows("value", "effect", "property") == ["narrower A.id"])
  }

  @Test func aTypeThatCannotBeComparedIsNotFine() throws {
    let source = { (extra: String) in "import Maps\nstruct A: Codable { var id: Int; var pin: Pin?; \(extra) }" }
    let (reply, code) = try Scratch.revisions(source(""), source("var note: String?")).reply(
      "-m new", "compat --base old")
    #expect(code == 2 && reply["missing"] != nil && reply.rows("types", "standing") == ["incomplete"])
  }

  @Test func theMigrationReadsWhatWasSaved() throws {
    let scratch = try Scratch.revisions(
      "struct A: Codable {\n  var nickname: String?\n}\n",
      "struct A: Codable {\n  var displayName: String?\n  var size: Int = 17\n  var isOn: Bool\n}\n")
    let (reply, code) = try scratch.reply("-m new", "fix A --base old --write")
    #expect(code == 0 && reply["proved"] == .bool(true), "\(reply)")
    let printed = try scratch.output(
      building: "new/M.swift",
      ##"for text in [#"{"nickname":"n"}"#, #"{"displayName":"d","size":3,"isOn":true}"#] { print(try JSONDecoder().decode(A.self, from: Data(text.utf8))) }"##
    )
    #expect(
      printed == [
        #"A(displayName: Optional("n"), size: 17, isOn: nil)"#,
        #"A(displayName: Optional("d"), size: 3, isOn: Optional(true))"#,
      ])
    #expect(try scratch.reply("-m new", "compat --base old").code == 0)
  }

  @Test func aChangedPayloadIsNamedOnceAndARecursionIsComparedInFull() throws {
    let source = { (label: String) in
      "indirect enum Term: Codable { case sum(left: Term, right: Term), text(\(label): String?), number(Int) }\n"
        + "struct Sheet: Codable { var term: Term }"
    }
    let (reply, _) = try Scratch.revisions(source("note"), source("memo")).reply("-m new", "compat --base old")
    #expect(reply.rows("value", "effect") == ["silent"])
    #expect(reply.rows("value", "message").allSatisfy { $0.contains(#""note" of Term.text"#) })
    #expect(reply.rows("types", "standing") == ["compared", "compared"])
  }

  @Test func aChangeAtTheLastOfManyRepeatsIsFound() throws {
    let source = { (last: String) in
      """
      enum Size: String, Codable { case small, large }
      enum Only: String, Codable { case small }
      struct Item<Kind: Codable>: Codable { var size: Kind }
      struct Shelf: Codable { var a, b, c, d, e, f: Item<Size>; var last: Item<\(last)> }
      """
    }
    let (reply, _) = try Scratch.revisions(source("Size"), source("Only")).reply("-m new", "compat Shelf --base old")
    #expect(reply.rows("value", "effect", "path") == ["breaks $.last.size"])
  }

  @Test(arguments: [
    ("let key = \"a\"", "let key = \"b\"", ["Outer"]), ("struct View { var a = 1 }", "struct View { var a = 2 }", []),
    (
      "", "extension KeyedDecodingContainer { func decode(_: Int.Type, forKey: Key) -> Int { 0 } }", ["Other", "Outer"]
    ),
  ])
  func aChangeInAnotherFileReachesOnlyTheTypesThatUseIt(old: String, new: String, expected: [String]) throws {
    let files = [
      "Outer.swift": """
      struct Outer: Codable {
        var name: String
        init(from decoder: any Decoder) throws { name = try String(from: decoder) + Names.usual }
        func encode(to encoder: any Encoder) throws { try "".encode(to: encoder) }
      }
      """,
      "Names.swift": "enum Names { static var usual: String { key } }",
      "Other.swift": "struct Other: Codable { var id: Int }",
    ]
    let scratch = try Scratch([:])
    for (folder, changed) in [("old", old), ("new", new)] {
      for (name, text) in files { try scratch.write("\(folder)/\(name)", text: text) }
      try scratch.write("\(folder)/Changed.swift", text: changed + (changed.hasPrefix("let") ? "" : "\nlet key = \"\""))
    }
    #expect(try scratch.reply("-m new", "compat --base old").reply.rows("types", "type").sorted() == expected)
  }

  @Test(arguments: [("9007199254740993", 1), ("9007199254740992", 0)])
  func aSavedNumberIsComparedByItsDigits(id: String, code: Int32) throws {
    let scratch = try Scratch.revisions("struct A: Codable { var id: Int64 }", "struct A: Codable { var id: Double }")
    try scratch.write("saved.json", text: #"{"id": \#(id)}"#)
    #expect(try scratch.reply("-m new", "compat A --base old --also saved.json").code == code)
  }

  @Test(arguments: [("= Format.present", 3, 0), ("= Format.present", 2, 1), ("= Int.random(in: 1...2)", 3, 2)])
  func aFormatsVersionIsThatOfItsConstant(value: String, firstWithTags: Int, code: Int32) throws {
    let old = "enum Format { static let present = 2 }\nstruct A: Codable { var version \(value) }"
    let new = """
      struct A: Codable {
        var version = 3
        var tags: [String] = []
        init(from decoder: any Decoder) throws {
          let values = try decoder.container(keyedBy: CodingKeys.self)
          let saved = try values.decode(Int.self, forKey: .version)
          if saved >= \(firstWithTags) { tags = try values.decode([String].self, forKey: .tags) }
        }
      }
      """
    #expect(try Scratch.revisions(old, new).reply("-m new", "compat --base old").code == code)
  }

  @Test func whyFollowsARecursionToAnyDepth() throws {
    let scratch = try Scratch(["M.swift": "indirect enum Rule: Codable { case not(Rule), leaf(field: String) }"])
    let path = String(repeating: "not._0.", count: 6) + "leaf"
    let error =
      "DecodingError.keyNotFound: Key 'field' not found in keyed decoding container. Path: \(path). Debug description: x"
    #expect(try scratch.reply("-m M.swift", "why " + error).reply.rows("faults", "path") == ["$.\(path).field"])
  }

  @Test(arguments: [("", 1), (", 0: .low", 1), (", 1: .high", 0)])
  func onlyCodeThatDecodesIsTakenForAMigration(entry: String, code: Int32) throws {
    let weight = "var weight: Double { self == .low ? 0.5 : 1 }"
    let new = """
      enum Rank: Int, Codable {
        case low = 0, high = 2
        \(weight)
        static let former: [Int: Rank] = [7: .low\(entry)]
        init(from decoder: any Decoder) throws {
          let raw = try decoder.singleValueContainer().decode(Int.self)
          self = Rank(rawValue: raw) ?? Self.former[raw] ?? .low
        }
      }
      """
    let scratch = try Scratch.revisions("enum Rank: Int, Codable { case low, medium, high; \(weight) }", new)
    #expect(try scratch.reply("-m new", "compat Rank --base old").code == code)
  }

  @Test(arguments: [("users", 1), ("mastodon", 0)])
  func typesWithNothingInCommonAreNoRename(key: String, code: Int32) throws {
    let old = "struct Stats: Codable { var users: Int }\nstruct Site: Codable { var title: String; var stats: Stats }"
    let new =
      "struct Counts: Codable { var \(key): Int? }\nstruct Site: Codable { var title: String; var counts: Counts? }"
    #expect(try Scratch.revisions(old, new).reply("-m new", "compat Site --base old").code == code)
  }

  @Test func eachRemovedCaseIsAChangeOfItsOwn() throws {
    let model = { (cases: String) in
      "enum State: String, Codable { case done\(cases) }\nstruct Job: Codable { var state: State }"
    }
    let scratch = try Scratch.revisions(model(#", busy = "in progress", held = "on hold""#), model(""))
    #expect(try scratch.reply("-m new", "compat Job --base old").reply["value"]?.elements.count == 2)
  }
}
