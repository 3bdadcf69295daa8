import Testing

@testable import ExplorerCore

/// Code that counts on a failure, with a document that `fix` cannot try.
@Suite struct FailureUseTests {
  private static func test(_ statements: String) -> String {
    "import Foundation\nimport Testing\n@Test func works() throws {\n\(statements)\n}\n"
  }

  private static func throwing(_ type: String, _ text: String) -> String {
    "#expect(throws: DecodingError.self) { try JSONDecoder().decode(\(type).self, from: Data(\(text).utf8)) }"
  }

  private static let kinds = "enum Kind: String, Codable { case book }\nenum Size: String, Codable { case small }\n"

  @Test(arguments: [
    (throwing("Kind", ##"#""odd""#"##), false), (throwing("[Kind]", ##"#"["odd"]"#"##), false),
    (throwing("Size", ##"#""odd""#"##), true), (#"#expect(Kind(rawValue: "film") == nil)"#, false),
    (#"#expect(Kind(rawValue: "odd") == nil)"#, true),
    (#"for raw in ["", "film"] { #expect(Kind(rawValue: raw) == nil) }"#, false),
    (#"#expect(["film"].compactMap(Kind.init).isEmpty)"#, false), (#"#expect(Size(rawValue: "film") == nil)"#, true),
  ])
  func aTestMayExpectAnEnumToRefuseAValue(statement: String, isProved: Bool) throws {
    let files = ["Kind.swift": Self.kinds, "KindTests.swift": Self.test(statement), "new.json": #"["film"]"#]
    let run = try FixRun(files, "fix [Kind] --lossy")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("try?", "--lossy", false), ("try", "--lossy", true), ("try?", "", true)])
  func theAppMayHaveAFallbackOfItsOwn(mark: String, option: String, isProved: Bool) throws {
    let use =
      "import Foundation\nfunc kind(_ data: Data) throws -> Kind? { \(mark) JSONDecoder().decode(Kind.self, from: data) }"
    let run = try FixRun(
      ["Kind.swift": Self.kinds, "Use.swift": use, "new.json": #"["film"]"#], "fix [Kind] \(option)")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    (
      throwing("Order", ##"#"{"id": 1, "title": "a", "qty": 2}"#.replacing("2", with: "null")"##), #"1, "qty": null"#,
      false
    ),
    (throwing("Order", #""no JSON""#), #"1, "qty": null"#, true),
    (throwing("Order", ##"#"{"id": 1, "title": "a"}"#"##), #""a-1", "qty": 2"#, false),
    (throwing("Order", ##"#"{"title": "a", "qty": 2}"#"##), #""a-1", "qty": 2"#, true),
    ("_ = try PropertyListDecoder().decode(Order.self, from: Data())", #""a-1", "qty": 2"#, false),
  ])
  func aTestMayCountOnWhatNoFixtureShows(statement: String, members: String, isProved: Bool) throws {
    let files = [
      "Order.swift": FixRun.order, "OrderTests.swift": Self.test(statement),
      "new.json": #"{"title": "a", "id": \#(members)}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("film", false), ("shop://kinds/film", false), ("odd", true), ("films", true)])
  func aTestMayHandTheNewValueToTheAppsOwnLookUp(value: String, isProved: Bool) throws {
    let files = [
      "Kind.swift": Self.kinds + "func isKnown(_ text: String) -> Bool { Kind(rawValue: text) != nil }\n",
      "KindTests.swift": Self.test(#"#expect(!isKnown("\#(value)"))"#), "new.json": #"["film"]"#,
    ]
    let run = try FixRun(files, "fix [Kind]")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("func find(_ text: String) -> Kind? { [text].compactMap(Kind.init).first }", false),
    ("func find(_ text: String) -> Kind? { [text].compactMap(Kind.init(rawValue:)).first }", false),
    ("func find(_ text: String) -> Kind? { .init(rawValue: text) }", false),
    (
      "extension Kind { static func named(_ text: String) -> Self? { Self(rawValue: text.lowercased()) } }\nlet find = Kind.named",
      false
    ),
    ("func find(_ text: String) -> Size? { .init(rawValue: text) }", true),
    ("func find(_ text: String) -> Kind? { Size.init(rawValue: text).map { _ in .book } }", true),
  ])
  func aLookUpIsFoundHoweverItIsSpelled(lookUp: String, isProved: Bool) throws {
    let files = [
      "Kind.swift": Self.kinds + lookUp + "\n", "KindTests.swift": Self.test(#"#expect(find("FILM") == nil)"#),
      "new.json": #"["film"]"#,
    ]
    let run = try FixRun(files, "fix [Kind]")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }
}
