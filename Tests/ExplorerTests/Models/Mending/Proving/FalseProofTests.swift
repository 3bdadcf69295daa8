import Testing

@testable import ExplorerCore
@testable import ExplorerShell

/// Patches that decode their sample, and must not be called proved for that alone.
@Suite struct FalseProofTests {
  private static let order =
    "import Foundation\nstruct Order: Codable { let id: Int; let title: String; let qty: Int }\n"
  /// Makes a project too large to be checked whole.
  private static let padding = (0..<2100).map { "let pad\($0) = \($0)\n" }.joined()

  private static func tests(_ body: String) -> String {
    """
    import XCTest
    final class OrderTests: XCTestCase {
      func parse(_ text: String) throws -> Order { try JSONDecoder().decode(Order.self, from: Data(text.utf8)) }
      func testOne() throws {
        \(body)
      }
    }
    """
  }

  @Test func aWayThatIsNotTakenLeavesTheElementOfAnArray() throws {
    let model = """
      struct Point: Codable {
        let x: Double
        let y: Double
        let z: Double?
        init(from decoder: any Decoder) throws {
          var container = try decoder.unkeyedContainer()
          x = try container.decode(Double.self)
          y = try container.decode(Double.self)
          z = try container.decodeIfPresent(Double.self)
        }
      }
      """
    let run = try FixRun(
      [
        "Point.swift": model, "new.json": #"[["1.5", "2.5", "3"], [1, 2], [1, 2, 4]]"#,
        ".bad.json": #"["n/a", 2.5, 300]"#,
      ], "fix [Point]")
    let output = try run.output(
      of: #"print(try decoded([Point].self, "new.json")); print((try? decoded(Point.self, ".bad.json")) ?? "fails")"#)
    #expect(output == [#"[{"x":1.5,"y":2.5,"z":3},{"x":1,"y":2},{"x":1,"y":2,"z":4}]"#, "fails"])
  }

  @Test(arguments: [
    (
      "extension Order: Identifiable {}\ntypealias Shop = Store<Order>",
      "struct Store<T: Identifiable> { var selected: T.ID }",
      "func next(_ shop: Shop) -> Int { shop.selected + 1 }"
    ),
    (
      "extension Order: Numbered {}\nfunc current() -> Order { fatalError() }",
      "protocol Numbered { associatedtype Number; var id: Number { get } }\nextension Numbered { func number() -> Number { id } }",
      "func next() -> Int { current().number() + 1 }"
    ),
  ])
  func aUseThroughAnAssociatedTypeIsFoundInALargeProject(conformance: String, generic: String, use: String) throws {
    let run = try FixRun(
      [
        "Order.swift": Self.order, "Conformance.swift": conformance, "Generic.swift": generic, "Use.swift": use,
        "Padding.swift": Self.padding, "new.json": #"{"id": "a-1", "title": "x", "qty": 1}"#,
      ], "fix Order")
    #expect(run.uses == ["Use.swift:1"])
  }

  @Test(arguments: [("LocalizedError", false), ("Error", true)])
  func aDefaultOfFoundationsCouldTakeThePropertysPlace(conformance: String, isProved: Bool) throws {
    let model = "import Foundation\nstruct Refusal: Codable, \(conformance) { let errorDescription: String? }"
    let run = try FixRun(
      ["Refusal.swift": model, "new.json": #"{"errorDescription": {"text": "bad"}}"#], "fix Refusal")
    #expect(run.reply.proved == isProved)
  }

  @Test(arguments: [
    (##"XCTAssertThrowsError(try parse(#"{"id": 1, "qty": 2}"#))"##, false),
    (##"let id = 1; XCTAssertThrowsError(try parse(#"{"id": \#(id), "qty": 2}"#))"##, false),
    (##"XCTAssertThrowsError(try parse(#"{"title": "a", "qty": 2}"#))"##, true),
  ])
  func aTestThatExpectsAFailureMayGoThroughAHelper(body: String, isProved: Bool) throws {
    let run = try FixRun(
      [
        "Order.swift": Self.order, "OrderTests.swift": Self.tests(body),
        "new.json": #"{"id": 1, "title": null, "qty": 2}"#,
      ],
      "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func aTestThatPutsItsDocumentTogetherKeepsTheDeclaredForm() throws {
    let body = ##"let fields = #""id": 1, "title": "a", "qty": 2"#; _ = try parse("{\(fields)}")"##
    let run = try FixRun(
      [
        "Order.swift": Self.order, "OrderTests.swift": Self.tests(body),
        "new.json": #"{"id": "a", "title": "x", "qty": 2}"#,
      ],
      "fix Order")
    #expect(run.notes.contains("accept a number too"))
  }

  @Test func aFixtureThatIsPairedOnlyInPartIsHeldWhole() throws {
    let models = """
      struct Meta: Codable { let page: Int; let total: Int }
      struct Cursor: Codable { let next: String }
      struct Reply<Payload: Decodable, Paging: Decodable>: Decodable { let data: Payload; let meta: Paging }
      typealias Paged<Item: Decodable> = Reply<[Item], Meta>
      let other = Reply<[String], Cursor>.self
      """
    let page = { (number: String) in
      #"{"data": [{"id": 1, "title": "a", "qty": 1}], "meta": {"page": \#(number), "total": 2}}"#
    }
    let run = try FixRun(
      ["Order.swift": Self.order + models, "Fixtures/one.json": page("1"), "new.json": page(#""first""#)],
      "fix Paged<Order>")
    #expect(run.notes.contains("accept a number too"))
  }

  private static let dated =
    "import Foundation\nstruct Order: Codable { let id: Int; let at: Date }\nstruct Prefs: Codable { let on: Date }\n"

  @Test(arguments: [
    """
    func load<T: Decodable>(_ data: Data) throws -> T { try JSONDecoder().decode(T.self, from: data) }
    func prefs(_ data: Data) throws -> Prefs {
      let decoder = JSONDecoder()
      decoder.dateDecodingStrategy = .iso8601
      return try decoder.decode(Prefs.self, from: data)
    }
    """, "func order(_ data: Data) throws -> Order { try JSONDecoder().decode(Order.self, from: data) }",
  ])
  func aProofWithADecoderThatTheAppDoesNotUseIsNone(code: String) throws {
    let run = try FixRun(
      ["Order.swift": Self.dated + code, "new.json": #"{"id": null, "at": "2024-01-02T03:04:05Z"}"#], "fix Order")
    #expect(!run.reply.proved && !run.reply.edits.isEmpty, "\(run.notes)")
  }

  @Test(arguments: [(".millisecondsSince1970", true), ("Self.dates", false), ("dates", false)])
  func aCallWithConstantsFillsInADecodersArguments(argument: String, isFilled: Bool) throws {
    let code = """
      func make(dates: JSONDecoder.DateDecodingStrategy) -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = dates
        return decoder
      }
      struct Reader {
        static let dates = JSONDecoder.DateDecodingStrategy.secondsSince1970
        let dates = Self.dates
        func order(_ data: Data) throws -> Order { try make(dates: \(argument)).decode(Order.self, from: data) }
        func prefs(_ data: Data) throws -> Prefs { try make(dates: .iso8601).decode(Prefs.self, from: data) }
      }
      """
    let scratch = try Scratch(["Order.swift": Self.dated + code])
    let shell = Shell(json: #"{"id": 1, "at": 1700000000000}"#, in: scratch)
    let report = shell("models .", "set decoder auto", "decode Order")
    #expect(report.json.contains("2023-11-14") == isFilled)
    #expect(report.assumed.isEmpty == isFilled)
  }

  @Test func aKeyThatIsAnIdentifierAndAnAppsOwnSchemeAreRedacted() {
    let shell = Shell(
      json: #"{"line2": "acme://a", "note": "{\"sk_live_123456\": \"m\"}", "home": "https://a.example"}"#)
    let text = shell("export - --redact-all").text
    #expect(!text.contains("sk_live_123456") && !text.contains("acme"))
    #expect(text.contains("line2") && text.contains("https://"))
  }

  @Test(arguments: [
    "func load(_ data: Data) throws -> User { try make(keys: .convertFromSnakeCase).decode(User.self, from: data) }",
    """
    func load(_ data: Data) throws -> User {
      let decoder = make(keys: .convertFromSnakeCase)
      let user = try decoder.decode(User.self, from: data)
      decoder.keyDecodingStrategy = .useDefaultKeys
      return user
    }
    """,
  ])
  func theDecoderIsAsItIsAtTheCall(load: String) throws {
    let models = """
      import Foundation
      struct User: Codable { var id: Int; var userName: String }
      func make(keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys) -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = keys
        return decoder
      }
      \(load)
      """
    let run = try FixRun(["M.swift": models, "new.json": #"{"id": null, "user_name": "a"}"#], "fix User")
    #expect(run.remedies == ["User.id make-optional"], "\(run.notes)")
  }

  @Test func aTestMayExpectNilFromAHelper() throws {
    let test = #"""
      import XCTest
      final class UserTests: XCTestCase {
        func parse(_ text: String) -> User? { try? JSONDecoder().decode(User.self, from: Data(text.utf8)) }
        func testRefusal() { for text in ["{\"id\":2}"] { XCTAssertNil(parse(text)) } }
      }
      """#
    let files = [
      "M.swift": "struct User: Codable { var id: Int; var name: String }", "UserTests.swift": test,
      "new.json": #"{"id": 1}"#,
    ]
    #expect(try FixRun(files, "fix User").notes.contains("a test may expect"))
  }

  @Test(arguments: ["XCTAssertNil", "_ = try XCTUnwrap"]) func aHelpersCallersSayWhetherNilIsExpected(check: String)
    throws
  {
    let test = #"""
      import XCTest
      final class UserTests: XCTestCase {
        func testIt() throws { \#(check)(parsed()) }
        func parsed() -> Group? {
          guard let data = #"{"id": 2, "kind": 3}"#.data(using: .utf8) else { return nil }
          return try? GroupMapper().map(data)
        }
      }
      """#
    let files = [
      "User.swift": "struct User: Codable { var id: Int; var name: String }", "UserTests.swift": test,
      "new.json": #"{"id": 1}"#,
    ]
    #expect(try FixRun(files, "fix User").notes.contains("a test may expect") == (check == "XCTAssertNil"))
  }

  @Test func anAlternativeThatWouldTakeAnothersDocumentIsNotLoosened() throws {
    let models = """
      struct Card: Decodable { let id: Int; let brand: String; let digits: String }
      struct Bank: Decodable { let id: Int; let iban: String; let digits: String }
      enum Method: Decodable {
        case card(Card), bank(Bank)
        init(from decoder: any Decoder) throws { self = try (try? Card(from: decoder)).map(Self.card) ?? .bank(Bank(from: decoder)) }
      }
      """
    let run = try FixRun(
      [
        "Method.swift": models, "Fixtures/one.json": #"{"id": 2, "iban": "DE1", "digits": "1"}"#,
        "new.json": #"{"id": 1, "brand": null, "digits": "4"}"#,
      ], "fix Card")
    #expect(!run.reply.proved && run.reasons.joined().contains("one.json"))
  }

  @Test func aSettingIsNoProofForADecoderThatTheAppMakes() throws {
    let source = """
      import Foundation
      struct Event: Decodable { let startTime: String }
      func get<Value: Decodable>(_ data: Data) throws -> Value { try JSONDecoder().decode(Value.self, from: data) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"start_time": "x"}"#], "fix Event")
    #expect(run.reply.settings == ["set keys snake"] && !run.reply.proved)
  }

  @Test func theOnlyDecoderForAnyTypeIsTheOneThatIsMended() throws {
    let source = """
      import Foundation
      struct Event: Codable { let start: Date }
      let api: JSONDecoder = {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        return decoder
      }()
      func get<Value: Decodable>(_ data: Data) throws -> Value { try api.decode(Value.self, from: data) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"start": "2001-01-01T00:00:09Z"}"#], "fix Event")
    #expect(
      try run.output(of: #"print(try decoded(Event.self, "new.json", with: api))"#) == [
        #"{"start":"2001-01-01T00:00:09Z"}"#
      ])
  }

  @Test func anAddedInitializerReadsADoubleOptionalAsTheCompilersDid() throws {
    let model = "struct Person: Codable { var age: Int; var nick: String?? }"
    let run = try FixRun(["Person.swift": model, "new.json": #"{"age": "3"}"#], "fix Person --keep-types")
    #expect(try run.output(of: #"print(try decoded(Person.self, "new.json"))"#) == [#"{"age":3}"#])
  }

  @Test(arguments: [
    (#".unsafeFlags(["-warnings-as-errors"])"#, false), (".treatAllWarnings(as: .error)", false), ("", true),
  ])
  func aNewWarningBreaksAProjectThatAllowsNone(setting: String, isProved: Bool) throws {
    let manifest = """
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "App", targets: [.target(name: "App", swiftSettings: [\(setting)])])
      """
    let run = try FixRun(
      [
        "Package.swift": manifest,
        "Sources/App/Order.swift": Self.order + "func log(_ order: Order) { print(order.qty) }",
        "new.json": #"{"id": 1, "title": "a", "qty": null}"#,
      ], "fix Order")
    #expect(run.reply.proved == isProved && run.uses.isEmpty == isProved, "\(run.notes)")
  }

  @Test func aLineThatStillCompilesWithAnOptionalIsPointedAt() throws {
    let use = "extension Order: Identifiable {}\nfunc ids(_ all: [Order]) -> Any { all.map(\\.id) }"
    let run = try FixRun(
      ["Order.swift": Self.order, "Use.swift": use, "new.json": #"{"id": null, "title": "a", "qty": 1}"#], "fix Order")
    #expect(run.notes.contains("Use.swift:2 still means") && run.notes.contains("Order.ID"), "\(run.notes)")
  }

  @Test(arguments: [("PropertyListEncoder", true), ("JSONEncoder", false)])
  func aTypeThatTheAppStoresKeepsReadingItsDeclaredForm(encoder: String, isKept: Bool) throws {
    let use = "import Foundation\nfunc write(_ order: Order) throws -> Data { try \(encoder)().encode(order) }"
    let run = try FixRun(
      ["Order.swift": Self.order, "Use.swift": use, "new.json": #"{"id": "a", "title": "x", "qty": 2}"#], "fix Order")
    #expect(run.notes.contains("accept a number too") == isKept, "\(run.notes)")
  }

  @Test(arguments: [
    ("func make(_ due: String?) -> Edit { Edit(title: \"a\", due: due) }", false),
    ("", true),
  ])
  func aDoubleOptionalIsNotProvedWhereTheAppPassesAnOptionalOn(use: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Edit: Encodable { var title: String; var due: String? }
      func send(_ edit: Edit) throws -> Data { try JSONEncoder().encode(edit) }
      \(use)
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"title": "a", "due": null}"#, "other.json": #"{"title": "b"}"#],
      "fix Edit --encoding --also other.json")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("Encodable", false), ("Hashable", true)])
  func aSharedTypeMayBeSentByACallForAnyType(conformance: String, isProved: Bool) throws {
    let source = """
      import Foundation
      struct Address: Codable, Hashable { var flat: String? }
      struct Shipment: Codable { var address: Address }
      struct Bill: \(conformance) { var address: Address }
      func ship(_ shipment: Shipment) throws -> Data { try JSONEncoder().encode(shipment) }
      func send<Body: Encodable>(_ body: Body) throws -> Data { try JSONEncoder().encode(body) }
      """
    let run = try FixRun(["App.swift": source, "new.json": #"{"address": {"flat": null}}"#], "fix Shipment --encoding")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    (#"try JSONDecoder().decode(type, from: Data(contentsOf: url))"#, true),
    ("try JSONDecoder().decode(type, from: Data())", false),
  ])
  func aTypeMayBeStoredByAHelperForAnyType(body: String, isKept: Bool) throws {
    let use = """
      import Foundation
      func read<Value: Decodable>(_ type: Value.Type, at url: URL) throws -> Value { \(body) }
      func last(_ url: URL) throws -> Order { try read(Order.self, at: url) }
      """
    let run = try FixRun(
      ["Order.swift": Self.order, "Use.swift": use, "new.json": #"{"id": "a", "title": "x", "qty": 2}"#], "fix Order")
    #expect(run.notes.contains("accept a number too") == isKept, "\(run.notes)")
  }

  @Test func aConvertedDoubleOptionalStaysOne() throws {
    let model = "struct Edit: Codable { var age: Int?? }"
    let run = try FixRun(["Edit.swift": model, "new.json": #"[{"age": "3"}, {"age": 4}, {}]"#], "fix [Edit]")
    let output = try run.output(of: #"print(try decoded([Edit].self, "new.json"), Edit(age: .some(nil)).age != nil)"#)
    #expect(output == [#"[{"age":3},{"age":4},{}] true"#])
  }

  @Test func aTypeDoesNotChangeUnderAnInitialValueThatWouldNotFit() throws {
    let model = "struct Ship: Codable { var size = Int(1) }"
    let run = try FixRun(["Ship.swift": model, "new.json": #"{"size": "3"}"#], "fix Ship")
    #expect(try run.output(of: #"print(try decoded(Ship.self, "new.json"))"#) == [#"{"size":3}"#])
  }

  @Test func theOverloadForADoubleOptionalIsNotProvedBesideAnother() throws {
    let source = """
      import Foundation
      struct Edit: Codable { var title: String; var due: String? }
      struct Memo: Codable { var text: String?? }
      """
    let run = try FixRun(
      ["App.swift": source, "new.json": #"{"title": "a", "due": null}"#, "other.json": #"{"title": "b"}"#],
      "fix Edit --encoding --also other.json")
    #expect(!run.reply.proved && run.notes.contains("Memo.text"))
  }
}
