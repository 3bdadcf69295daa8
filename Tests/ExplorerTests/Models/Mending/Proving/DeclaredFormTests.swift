import Testing

@testable import ExplorerCore

/// What a type reads now, and no sample shows, must be read as it is.
@Suite struct DeclaredFormTests {
  private static func model(_ statements: String) -> String {
    """
    struct Page: Codable {
      let id: Int
      let tags: [String]
      enum CodingKeys: String, CodingKey { case id, tags }
      enum OldKeys: String, CodingKey { case tag }
      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        id = try container.decode(Int.self, forKey: .id)
        \(statements)
      }
    }

    """
  }

  private static let read = "container.decode([String].self, forKey: .tags)"
  private static let old = "[decoder.container(keyedBy: OldKeys.self).decode(String.self, forKey: .tag)]"

  // Swift 6.0 crashes on these interpolations inside the macro.
  private static let fallbacks = [
    "do { tags = try \(read) } catch { tags = try \(old) }", "tags = try (try? \(read)) ?? \(old)",
  ]

  @Test(arguments: fallbacks, ["1", #""a""#])
  func aFallbackIsStillReached(statements: String, id: String) throws {
    let files = [
      "Page.swift": Self.model(statements), "new.json": #"{"id": \#(id), "tags": null}"#,
      ".old.json": #"{"id": \#(id), "tag": "t"}"#,
    ]
    let run = try FixRun(files, "fix Page")
    #expect(!run.reply.proved)
    #expect(!run.remedies.contains("Page.tags use-default"))
  }

  @Test func aReadThatIsOnlyComputedWithIsMended() throws {
    let files = ["Page.swift": Self.model("tags = try \(Self.read).sorted()"), "new.json": #"{"id": 1, "tags": null}"#]
    let run = try FixRun(files, "fix Page")
    #expect(run.reply.proved, "\(run.notes)")
    #expect(try run.output(of: #"print(try decoded(Page.self, "new.json"))"#) == [#"{"id":1,"tags":[]}"#])
  }

  @Test(arguments: [("Loose", false), ("Labelled", true)])
  func anInitializerOfAProtocolsIsNotHidden(conformance: String, isMended: Bool) throws {
    let models = """
      protocol Labelled: Decodable {}
      protocol Loose: Decodable, RawRepresentable where RawValue == String {}
      extension Loose {
        init(from decoder: any Decoder) throws {
          let container = try decoder.singleValueContainer()
          guard let value = Self(rawValue: try container.decode(String.self).lowercased()) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "no such case")
          }
          self = value
        }
      }
      enum State: String, \(conformance) { case inProgress, done }

      """
    let run = try FixRun(["State.swift": models, "new.json": #"["in_progress", "inProgress"]"#], "fix [State]")
    #expect(run.reply.patch.isEmpty != isMended, "\(run.notes)")
  }

  @Test(arguments: [
    ("func query(by key: User.CodingKeys) -> String { key.stringValue }", false),
    ("extension User.CodingKeys { static let count = 2 }", true),
    ("extension User { static let sort = CodingKeys.username.rawValue }", false),
    ("let sort = User.CodingKeys.username.stringValue", false), ("let sort = User.CodingKeys.id.stringValue", true),
  ])
  func aKeyIsNotMappedUnderOtherCodeThatUsesIt(use: String, isMapped: Bool) throws {
    let models = """
      struct User: Decodable {
        let id: Int
        let username: String
        enum CodingKeys: String, CodingKey { case id, username }
      }
      \(use)

      """
    let run = try FixRun(["User.swift": models, "new.json": #"{"id": 1, "user_name": "a"}"#], "fix User")
    #expect(try run.output(of: "print(User.CodingKeys.username.rawValue)") == [isMapped ? "user_name" : "username"])
  }

  @Test func aKeyIsNotMappedThatAnotherContainerIsReadWith() throws {
    let models = """
      struct User: Decodable {
        let username: String
        enum CodingKeys: String, CodingKey { case username, profile }
        init(from decoder: any Decoder) throws {
          let container = try decoder.container(keyedBy: CodingKeys.self)
          if let profile = try? container.nestedContainer(keyedBy: CodingKeys.self, forKey: .profile) {
            username = try profile.decode(String.self, forKey: .username)
          } else {
            username = try container.decode(String.self, forKey: .username)
          }
        }
      }

      """
    let run = try FixRun(["User.swift": models, "new.json": #"{"user_name": "a"}"#], "fix User")
    #expect(!run.remedies.contains("User.username map-key"), "\(run.notes)")
  }
}
