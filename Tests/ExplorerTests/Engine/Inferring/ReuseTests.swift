import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ReuseTests {
  private static let user = #"{"id": 7, "login": "ann", "joined_at": "2026-01-02T03:04:05Z"}"#
  private static let endpoints = [
    "issues.json": #"[{"number": 1, "user": \#(user), "labels": [{"id": 3, "name": "bug", "hue": 4}], "extra": {}}]"#,
    "repo.json": #"{"name": "kit", "owner": \#(user), "pushed_at": "2026-02-02T03:04:05Z", "more": {}}"#,
    "pull.json":
      #"{"reviewers": [\#(user)], "day": "25.12.2026", "milestone": {"id": 2, "title": "v1", "open": true}}"#,
  ]

  @Test func threeEndpointsGiveOneUserAndOneDecoder() throws {
    let scratch = try Scratch(Self.endpoints)
    var files: [String] = []
    for (name, file) in [("Issues", "issues"), ("Repo", "repo"), ("Pull", "pull")] {
      let run = try scratch.sh(
        "json-explorer \(file).json \(files.map { "-m \($0) " }.joined())-c 'infer \(name) --reuse --hashable --identifiable --output \(name).swift'"
      )
      #expect(run.code == 0, "\(run.err)")
      #expect(run.err.contains("reused User") == !files.isEmpty, "\(run.err)")
      #expect(run.err.contains("day is no Date") == (name == "Pull"), "\(run.err)")
      files.append("\(name).swift")
    }
    let all = try files.map { try contents(of: "\(scratch.path)/\($0)") }.joined()
    for once in [
      "\nstruct User: Decodable, Hashable, Identifiable", "extension JSONDecoder", "enum JSONValue", "let login",
    ] {
      #expect(all.ranges(of: once).count == 1, "\(once)")
    }
    try scratch.write(
      "main.swift",
      text: """
        import Foundation
        func read<T: Decodable>(_ name: String) throws -> T {
          try JSONDecoder.issues.decode(T.self, from: Data(contentsOf: URL(fileURLWithPath: name + ".json")))
        }
        let (issues, repo, pull): (Issues, Repo, Pull) = try (read("issues"), read("repo"), read("pull"))
        print(Set([issues[0].user, repo.owner] + pull.reviewers).count, repo.pushedAt > repo.owner.joinedAt, pull.milestone.title)
        """)
    let run = try scratch.sh("swiftc *.swift -o app && ./app")
    #expect(run.out == "1 true v1\n", "\(run.err)")
  }

  @Test func handWrittenTypesAreUsedOnlyWhereTheyFit() throws {
    let scratch = try Scratch([
      "App/Models.swift": """
      import Foundation
      struct Page<Item: Decodable>: Decodable { let items: [Item]; let nextPage: Int? }
      struct Guest: Decodable { let fullName: String; let email: String; let nights: Int }
      struct Tag: Decodable { let id: Int; let name: String }
      enum Board: String, Decodable { case half, full, none }
      extension JSONDecoder {
        static var api: JSONDecoder { let d = JSONDecoder(); d.keyDecodingStrategy = .convertFromSnakeCase; return d }
      }
      """
    ])
    let stay = #"""
      {"booked_by": {"full_name": "A", "email": "a@b.c", "nights": 2, "vip": true}, "board": "half", "mood": "full",
       "guest": {"full_name": "B", "email": null, "nights": 1}, "room": {"id": 1, "name": "a", "beds": 2, "floor": 3},
       "made_at": 1700000000}
      """#
    let shell = Shell(json: #"{"items": [\#(stay)], "next_page": 2}"#, in: scratch)
    let text = shell("models App", "infer Stays --reuse").text
    for expected in [
      "typealias Stays = Page<StaysItem>", "let bookedBy: Guest\n", "let board: Board", "let mood: String",
      "let room: Room",
      "let madeAt: Int", "Guest does not read vip", "Guest does not fit guest (email: ", "JSONDecoder.api",
    ] {
      #expect(text.contains(expected), "\(expected) in \(text)")
    }
    #expect(!text.contains("CodingKeys") && !text.contains("extension"))
    #expect(shell("decode Stays").status == .ok)
    #expect(shell("infer Stays --reuse").text.contains("Page<StaysItem>"))
    #expect(shell("infer Guest --reuse").error?.message == "there is a type called Guest already")
    #expect(shell("infer Stays --reuse --hashable").error?.message.hasPrefix("Page is not Hashable") == true)
  }

  @Test func anyStringsCanBeAnEnumAndAClassCanBeHashed() {
    let shell = Shell(json: #"{"id": 1, "say": "Good day", "next": {"id": 2, "say": "Bye"}}"#)
    let report = shell("infer Turn --enum ..say --hashable --identifiable")
    #expect(report.status == .ok)
    #expect(report.text.contains("final class Turn: Decodable, Hashable, Identifiable"))
    #expect(report.text.contains("case bye, goodDay"))
    #expect(shell("infer Turn --enum id").status == .badRequest)
  }

  private static let loaded = """
    private extension Failure { struct Tag: Decodable { let slug: String; let rank: Int; let hue: String } }
    struct Failure: Decodable { let id: Int?; let name: String?; let code: Int? }
    final class Team: Decodable { var wins: Int; var draws: Int; var losses: Int }
    """

  @Test func aTypeIsNotReusedIfItIsPrivateOrAlikeByChanceAndItsFileCanBeWrittenAgain() throws {
    let json = #"{"tag": {"slug": "s", "rank": 1, "hue": "h"}, "country": {"id": 3, "name": "France"}}"#
    let scratch = try Scratch(["Models/Old.swift": Self.loaded, "new.json": json])
    for _ in 1...2 {
      let (reply, code) = try scratch.reply(
        "new.json -m Models", "infer Thing --reuse --force --output Models/Thing.swift")
      #expect(code == 0 && reply.sentences("reused").isEmpty, "\(reply)")
    }
  }

  @Test func aSendableTypeCannotHoldAClassThatIsNot() throws {
    let scratch = try Scratch([
      "Old.swift": Self.loaded, "new.json": #"{"team": {"wins": 1, "draws": 2, "losses": 3}}"#,
    ])
    let (replies, _) = try scratch.replies(
      "new.json -m Old.swift", ["infer Thing --reuse --sendable", "infer Thing --reuse"])
    #expect(replies[0]["error"]?.plain.contains("Team is not Sendable") == true)
    #expect(replies[1].sentences("reused") == "Team")
  }

  @Test(arguments: [(#"{"a": 1}"#, "lack User,"), (#"{"user": {"id": 1}}"#, "lack User: Codable")])
  func aFileIsNotReplacedWithoutATypeThatAnotherUses(json: String, loss: String) throws {
    let old = "struct Thing: Decodable { let user: User }\nstruct User: Codable { let id: Int }"
    let scratch = try Scratch([
      "Models/Thing.swift": old, "Models/Post.swift": "struct Post { let user: User }", "new.json": json,
    ])
    let (reply, _) = try scratch.reply("new.json -m Models", "infer Thing --reuse --force --output Models/Thing.swift")
    #expect(reply["error"]?.plain.contains(loss) == true)
    #expect(try contents(of: scratch.path + "/Models/Thing.swift") == old)
  }
}
