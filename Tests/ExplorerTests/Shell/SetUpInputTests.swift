import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// What got in the way of people who had set nothing up.
@Suite struct SetUpInputTests {
  @Test(arguments: [
    ("cd #/defs/b", "$.defs.b"), ("cd #/defs/a%20b~1c  # why", #"$.defs["a b/c"]"#), ("cd #defs", "$"),
    ("cd /defs # /b", "$.defs"),
  ])
  func aPastedReferenceIsAPath(command: String, expected: String) {
    let shell = Shell(json: #"{"a": {"x": 1}, "defs": {"b": {"x": 1}, "a b/c": {}}}"#)
    #expect(shell("cd a", command).status == .ok)
    #expect(shell("pwd").text == expected)
  }

  @Test func anInferredInnerTypeHasItsFilesDecoder() throws {
    let scratch = try Scratch(["one.json": #"{"id": 2, "opened_at": "2026-01-03T03:04:05Z"}"#])
    let shell = Shell(json: #"[{"id": 1, "opened_at": "2026-01-02T03:04:05Z"}]"#, in: scratch)
    #expect(shell("infer Tickets", "check TicketsTypes.Ticket one.json").status == .ok)
  }

  @Test func aDecoderThatNeedsTheAppIsNamedWithItsGap() throws {
    let scratch = try Scratch([
      "App/Shelf.swift": """
      import Foundation
      extension CodingUserInfoKey { static let depot = CodingUserInfoKey(rawValue: "depot")! }
      struct NoDepot: Error {}
      struct Shelf: Decodable {
        let label: String
        enum CodingKeys: CodingKey { case label }
        init(from decoder: Decoder) throws {
          guard decoder.userInfo[.depot] != nil else { throw NoDepot() }
          label = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .label)
        }
      }
      struct Reader {
        let depot: Int
        func read(_ data: Data) throws -> Shelf {
          let decoder = JSONDecoder()
          decoder.userInfo = [.depot: depot]
          return try decoder.decode(Shelf.self, from: data)
        }
      }
      """, "App/shelf.json": #"{"label": "A"}"#,
    ])
    let shell = Shell(in: scratch)
    let hint = try #require(
      shell("models App", "load App/shelf.json", "decode Shelf").outcome.faults.first?.explanation.hint)
    #expect(hint.contains("App/Shelf.swift:15"))
    let survey = shell("survey")
    #expect(survey.status == .ok)
    #expect(survey.text.contains("no verdict as Shelf: the decoder at App/Shelf.swift:15, which may be its own"))
    let command = hint.split(separator: "`")[1].replacing("<#depot#>", with: "4")
    #expect(shell(String(command), "decode Shelf").status == .ok)
  }

  @Test func matchListsATypeWithNoVerdictAndSurvivesABrokenOne() throws {
    let scratch = try Scratch([
      "App/Lamp.swift": """
      import SocketKit
      struct Lamp: Codable, SocketDecodable { let id: Int; let room: String; let name: String }
      final class Bulb: SocketModel, Decodable { var id: Int = 0; var room: String = "" }
      """, "App/Broken.swift": "struct Broken: Decodable { let id: Int; let room: }",
    ])
    let report = Shell(json: #"{"id": 3, "room": "hall", "name": "left"}"#, in: scratch)("models App", "match")
    #expect(report.status == .ok)
    #expect(report.json.hasPrefix(#"[{"type":"Lamp""#))
    #expect(report.assumed == ["left-out App/Lamp.swift:2", "left-out App/Lamp.swift:3"])
    for name in ["Bulb", "Broken"] {
      #expect(report.text.lines.contains { $0.hasPrefix(name) && $0.contains("no verdict") }, "\(report.text)")
    }
    #expect(!report.text.contains("Song"))
  }

  @Test func withNoModelsATemplateIsChosen() {
    #expect(Shell()("sample comments", "decode --quiet").asides.remarks == ["Page<Comment>, with a plain JSONDecoder"])
    #expect(Shell(json: #"{"zz": 1}"#)("decode").status == .badRequest)
  }

  @Test func eachPartOfAHintSaysWhereItGoes() throws {
    let scratch = try Scratch([
      "Album.swift": """
      public struct Album: Decodable {
        public let covers: String
        public init(covers: String) { self.covers = covers }
      }
      """
    ])
    let report = Shell(json: #"{"covers": null}"#, in: scratch)("models Album.swift", "decode Album")
    #expect(
      report.outcome.faults.first?.explanation.swift == """
        // In Album:
        public let covers: String?

        // In place of the initializer's parameter, on line 3:
        covers: String?
        """)
  }
}
