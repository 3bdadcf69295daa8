import Testing

@testable import ExplorerCore

/// What a project's tests need of their documents: that some fail, and that others keep their type.
@Suite struct TestDocumentTests {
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

  @Test(arguments: [
    (##"XCTAssertThrowsError(try parse(#"{"id": 1, "qty": 2}"#))"##, false),
    (##"let id = 1; XCTAssertThrowsError(try parse(#"{"id": \#(id), "qty": 2}"#))"##, false),
    (##"XCTAssertThrowsError(try parse(#"{"title": "a", "qty": 2}"#))"##, true),
  ])
  func aTestThatExpectsAFailureMayGoThroughAHelper(body: String, isProved: Bool) throws {
    let run = try FixRun(
      [
        "Order.swift": FixRun.order, "OrderTests.swift": Self.tests(body),
        "new.json": #"{"id": 1, "title": null, "qty": 2}"#,
      ],
      "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func aTestThatPutsItsDocumentTogetherKeepsTheDeclaredForm() throws {
    let body = ##"let fields = #""id": 1, "title": "a", "qty": 2"#; _ = try parse("{\(fields)}")"##
    let run = try FixRun(
      [
        "Order.swift": FixRun.order, "OrderTests.swift": Self.tests(body),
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
      ["Order.swift": FixRun.order + models, "Fixtures/one.json": page("1"), "new.json": page(#""first""#)],
      "fix Paged<Order>")
    #expect(run.notes.contains("accept a number too"))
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

  @Test(arguments: [
    ##"if let _ = maybe(#"{"id": 2, "qty": 1}"#) { XCTFail() }"##,
    ##"XCTAssertEqual([#"{"id": 2, "qty": 1}"#].compactMap(maybe).count, 0)"##,
    ##"XCTAssertFalse(isRead(#"{"id": 2, "qty": 1}"#))"##, "XCTAssertNil(Order(json: Documents.short))",
    ##"guard case .failure = Client().read(#"{"id": 2, "qty": 1}"#) else { return XCTFail() }"##,
    ##"Client().read(#"{"id": 2, "qty": 1}"#) { switch $0 { case .success: XCTFail(); default: break } }"##,
    ##"model.receive(#"{"id": 2, "qty": 1}"#); XCTAssertEqual(model.state, .offline)"##,
    ##"let data = try XCTUnwrap(#"{"id": 2, "qty": 1}"#.data(using: .utf8)); model.receive(data)"##,
    ##"XCTAssertEqual(try Store().load(#"{"id": 2, "qty": 1}"#).count, 0)"##,
    ##"assertRefused(#"{"id": 2, "qty": 1}"#)"##,
  ]) func aTestThatSwallowsTheErrorMayNeedIt(check: String) throws {
    let test = """
      import XCTest
      final class OrderTests: XCTestCase {
        func maybe(_ text: String) -> Order? { try? JSONDecoder().decode(Order.self, from: Data(text.utf8)) }
        func isRead(_ text: String) -> Bool { maybe(text).map { _ in true } ?? false }
        func testOne() { \(check) }
      }
      """
    var files = ["Order.swift": FixRun.order, "OrderTests.swift": test, "new.json": #"{"id": 1, "qty": 3}"#]
    files["Support.swift"] =
      "import XCTest\nfunc assertRefused(_ text: String) { XCTAssertThrowsError(try load(text)) }"
    if check.contains("Documents") {
      files["Documents.swift"] = ##"import XCTest; enum Documents { static let short = #"{"id": 2, "qty": 1}"# }"##
    }
    #expect(try FixRun(files, "fix Order").notes.contains("a test may expect"))
  }

  @Test func aTestThatNeedsASuccessfulResultExpectsNoFailure() throws {
    let check = ##"switch Client().read(#"{"id": 2, "qty": 1}"#) { case .success: break; case .failure: XCTFail() }"##
    let files = [
      "Order.swift": FixRun.order, "OrderTests.swift": Self.tests(check), "new.json": #"{"id": 1, "qty": 3}"#,
    ]
    #expect(try FixRun(files, "fix Order").reply.proved)
  }

  @Test(arguments: [
    ("Value(from: decoder)", "it changes a value of OrderTests.swift"),
    ("decoder.singleValueContainer().decode(Value.self)", "a test may expect a part of OrderTests.swift"),
  ]) func aTestMayCountOnAnElementThatIsDropped(read: String, reason: String) throws {
    let models = """
      struct Lossy<Value: Decodable>: Decodable {
        let value: Value?
        init(from decoder: any Decoder) throws { value = try? \(read) }
      }
      struct Page: Decodable { let orders: [Lossy<Order>] }
      """
    let check = ##"_ = try JSONDecoder().decode(Page.self, from: Data(#"{"orders": [{"id": 2, "qty": 1}]}"#.utf8))"##
    let files = [
      "Order.swift": FixRun.order + models, "OrderTests.swift": Self.tests(check), "new.json": #"{"id": 1, "qty": 3}"#,
    ]
    let run = try FixRun(files, "fix Order")
    #expect((run.notes + run.reasons.joined()).contains(reason))
  }
}
