import Testing

@testable import ExplorerCore
@testable import ExplorerEngine
@testable import ExplorerModels
@testable import ExplorerShell

/// Code that a build runs, or does not run, with nothing in the model to show it.
@Suite struct ImplicitCodeTests {
  private func decode(_ statements: String, beside other: String = "") throws -> Report {
    let model = "struct M: Decodable { let value: Double; init(from decoder: Decoder) throws { \(statements) } }"
    let scratch = try Scratch([
      "P/M.swift": "import Foundation\n" + model, "P/Other.swift": "import Foundation\n" + other,
    ])
    return Shell(in: scratch)("models P", "{}", "decode M")
  }

  @Test(arguments: [
    (
      "do { _ = Guard() }; value = Guard.count",
      "final class Guard { static var count = 0.0; deinit { Self.count += 2 } }"
    ),
    ("value = Double(5 / 2) - 0.5", "typealias IntegerLiteralType = Double"),
    ("value = Double(Mirror(reflecting: Box()).children.count)", "struct Box { var a = 1; lazy var b = 2 }"),
    (
      "_ = Ticket.make(); value = Counter.last",
      "enum Counter { static var last = 0.0; static func next() -> Double { last += 2; return last } }\nfinal class Ticket { let id = Counter.next(); static func make() -> Ticket { fresh() }; static func fresh() -> Ticket { Ticket() } }"
    ),
  ])
  func itRunsAsInTheApp(statements: String, other: String) throws {
    let report = try decode(statements, beside: other)
    #expect(report.json == #"{"value":2.0}"#, "\(report.text)")
  }

  @Test(arguments: [
    "var all = [2.0, 3]; assert(all.removeFirst() > 0); value = all[0]", "assert([Int]()[0] > 0); value = 2",
    "let none: Int? = nil; assert(none! > 0); value = 2", "value = _isDebugAssertConfiguration() ? 1 : 2",
  ])
  func whatOnlyADebugBuildDoesIsNotDone(statements: String) throws {
    let report = try decode(statements)
    #expect(report.json == #"{"value":2.0}"#, "\(report.text)")
    #expect(report.asides.assumed.map(\.kind) == [.debugOnly])
  }

  @Test(arguments: [
    ("let day = DateFormatter()\nfunc launch() { day.dateFormat = \"y\" }", "day.dateFormat.count", true),
    (
      "enum F { static let day = DateFormatter() }\nfunc launch() { let f = F.day; f.dateFormat = \"y\" }",
      "F.day.dateFormat.count", true
    ),
    (
      "final class C { static let shared = C(); var n = 1 }\nfunc launch() { let c = C.shared\nc.n = 5 }", "C.shared.n",
      true
    ),
    (
      "struct Bag { var n = 0; mutating func put() { n += 1 } }\nenum G { static var bag = Bag() }\nfunc launch() { G.bag.put() }",
      "G.bag.n", true
    ),
    (
      "let day = DateFormatter()\nfunc other() { let day = DateFormatter(); day.dateFormat = \"y\" }",
      "day.dateFormat.count", false
    ),
    ("enum G { static var n = 0 }\nfunc fill(_ n: inout Int) {}\nfunc launch() { fill(&G.n) }", "G.n", true),
    (
      "final class C { static let shared = C(); var n = 1 }\nfunc tune(_ c: C = .shared) { c.n = 5 }", "C.shared.n",
      true
    ),
  ])
  func anObjectThatTheAppSetsUpLaterIsItsState(other: String, value: String, isState: Bool) throws {
    #expect(
      try decode("value = Double(\(value))", beside: other).asides.assumed.map(\.kind) == (isState ? [.appState] : []))
  }

  @Test(arguments: [
    (
      "extension JSONDecoder { func decode(_: M.Type, from data: Data) throws -> M { fatalError() } }",
      [Assumption.Kind.coder]
    ),
    ("extension JSONDecoder { func decode(_: Int.Type, from data: Data) throws -> Int { 1 } }", []),
    ("struct M: Decodable {}", [.leftOut]), ("#if os(Windows)\nstruct M: Decodable {}\n#endif", []),
  ])
  func whatASliceDoesNotFollowIsSaid(other: String, kinds: [Assumption.Kind]) throws {
    #expect(try decode("value = 2", beside: other).asides.assumed.map(\.kind) == kinds)
  }

  @Test func anOverriddenStrategyIsDoubted() throws {
    let (shell, _) = try shell(
      withModels: """
        final class Snake: JSONDecoder, @unchecked Sendable {
          override var keyDecodingStrategy: KeyDecodingStrategy { get { .convertFromSnakeCase } set {} }
        }
        struct M: Decodable { let aB: Int }
        """, importing: [])
    #expect(shell("set decoder Snake()", #"{"a_b": 1}"#, "decode M").assumed == ["coder M.swift:3"])
  }

  @Test(arguments: [
    ("os(Windows)", Status.dataFault, [Assumption.Kind]()), ("DEBUG", .ok, [.condition]),
    ("!os(Windows)", .ok, []),
  ])
  func anImportCountsAsItsConditionSays(condition: String, status: Status, kinds: [Assumption.Kind]) throws {
    let scratch = try Scratch([
      "P/Package.swift": manifest(#".target(name: "Base")"#, #".target(name: "App", dependencies: ["Base"])"#),
      "P/Sources/Base/Lenient.swift": """
      import Foundation
      extension KeyedDecodingContainer { public func decodeIfPresent(_: URL.Type, forKey key: Key) throws -> URL? { nil } }
      """,
      "P/Sources/App/M.swift":
        "import Foundation\n#if \(condition)\nimport Base\n#endif\nstruct M: Decodable { let link: URL? }",
    ])
    let report = Shell(in: scratch)("models P", #"{"link": ""}"#, "decode M")
    #expect(report.status == status, "\(report.text)")
    #expect(report.asides.assumed.map(\.kind) == kinds)
  }

  @Test(arguments: [
    ("struct M: Codable { let part: Part? }\nstruct Part: Decodable {}", "add `Encodable` to what Part"),
    ("struct M: Decodable, Equatable { let part: Part? }\nstruct Part: Decodable {}", "add `Equatable` to what Part"),
    (
      "struct M: Decodable { let a: Int?, b: Int?; enum CodingKeys: String, CodingKey { case a, b = \"a\" } }",
      "not unique"
    ),
    ("struct M: Decodable { let text: Substring = \"a\" }", "Use a String"),
    ("class M: Decodable { init(from decoder: Decoder) throws {} }", "'required'"),
    ("class Base: Decodable {}\nfinal class M: Base { let a: Int }", "has no initializers"),
    ("struct M: Decodable { let a: Int = \"x\"; enum CodingKeys: CodingKey {} }", "cannot convert"),
    (
      "struct M: Decodable { init(from decoder: Decoder) throws { switch decoder.codingPath.count { case 0: break } } }",
      "exhaustive"
    ),
    ("struct M: Decodable { let a: Int?; enum CodingKeys: CodingKey { case a, b } }", "remove `case b`"),
  ])
  func aModelThatSwiftcRejectsDoesNotDecode(source: String, words: String) throws {
    let report = try shell(withModels: source, importing: []).0("{}", "decode M")
    #expect(report.status == .badRequest && report.outcome.missing.isEmpty)
    #expect(report.text.contains(words), "\(report.text)")
  }

  @Test func aPrivateNamesakeOfAWordInTheDecodersExpressionStaysAsItIs() throws {
    let (shell, _) = try shell(
      withModels: """
        extension CodingUserInfoKey { static let site = CodingUserInfoKey(rawValue: "site")! }
        struct M: Decodable {
          let site: Int?
          private enum Key: CodingKey { case site }
          init(from decoder: Decoder) throws { site = Self.site(in: decoder, key: .site) }
          private static func site(in decoder: Decoder, key: Key) -> Int? { decoder.userInfo[.site] as? Int }
        }
        """, importing: [])
    let report = shell(
      "set decoder { let d = JSONDecoder(); d.userInfo[.site] = 7; return d }()", "reload", "{}", "decode M")
    #expect(report.json == #"{"site":7}"#, "\(report.text)")
  }

  @Test func aConformanceInAnotherFileMayNeedTheMemberwiseInitializer() throws {
    let scratch = try Scratch([
      "P/M.swift":
        #"struct M: Decodable { let tag: Tag; init(from decoder: Decoder) throws { tag = "a\(1)" } }; struct Tag { let text: String }"#,
      "P/Text.swift": """
      protocol Text: ExpressibleByStringInterpolation { init(text: String) }
      extension Text { init(stringLiteral value: String) { self.init(text: value) } }
      """,
      "P/Tag+Text.swift": "extension Tag: Text {}",
    ])
    let report = Shell(in: scratch)("models P", "{}", "decode M")
    #expect(report.json == #"{"tag":{"text":"a1"}}"#, "\(report.text)")
  }

  @Test(arguments: ["typealias Model = Wire & Sendable", "protocol Model: Wire {}"])
  func anAbsentProtocolBehindAnotherNameIsNamed(model: String) throws {
    let (shell, _) = try shell(withModels: model + "\nstruct Part: Model {}\nstruct M: Decodable { let part: Part }")
    #expect(shell(#"{"part": {}}"#, "decode M").missingSymbols == ["Wire"])
  }

  @Test func anInitializerWithBranchesOnlyForOtherPlatformsTakesOne() throws {
    let report = try decode("\n#if os(tvOS)\nvalue = 2\n#elseif os(watchOS)\nvalue = 3\n#endif\n")
    #expect(report.json == #"{"value":2.0}"#, "\(report.text)")
    #expect(report.asides.assumed.map(\.message) == ["`#if os(tvOS)` is true"])
  }

  @Test func aCharacterIsShownAsItsText() throws {
    let source =
      #"struct M: Decodable { let parts: [Substring], first: Character; init(from decoder: Decoder) throws { parts = "a b".split(separator: " "); first = "x" } }"#
    #expect(
      try shell(withModels: source, importing: []).0("{}", "decode M").json == #"{"parts":["a","b"],"first":"x"}"#)
  }

  @Test func aDecoderThatIsChangedAtLaunchIsNotOfferedAsANewOne() throws {
    let source =
      "extension JSONDecoder { static let api = JSONDecoder() }\nfunc launch() { JSONDecoder.api.dateDecodingStrategy = .iso8601 }"
    let (shell, _) = try shell(withModels: source, importing: [])
    #expect(!shell("decoders").text.contains("let JSONDecoder"))
    #expect(shell("set decoder JSONDecoder.api", "[1]", "decode [Date]").asides.assumed.map(\.kind) == [.appState])
  }
}
