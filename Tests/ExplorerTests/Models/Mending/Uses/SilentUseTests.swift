import Testing

@testable import ExplorerCore

/// Uses that name no property, or that still compile.
@Suite struct SilentUseTests {
  /// Makes a project too large to be checked whole.
  private static let padding = (0..<2100).map { "let pad\($0) = \($0)\n" }.joined()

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
        "Order.swift": FixRun.order, "Conformance.swift": conformance, "Generic.swift": generic, "Use.swift": use,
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
    (#".unsafeFlags(["-warnings-as-errors"])"#, true), (".treatAllWarnings(as: .error)", true), ("", false),
  ])
  func aNewWarningBreaksAProjectThatAllowsNone(setting: String, isBroken: Bool) throws {
    let manifest = """
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "App", targets: [.target(name: "App", swiftSettings: [\(setting)])])
      """
    let run = try FixRun(
      [
        "Package.swift": manifest,
        "Sources/App/Order.swift": FixRun.order + "func log(_ order: Order) { print(order.qty) }",
        "new.json": #"{"id": 1, "title": "a", "qty": null}"#,
      ], "fix Order")
    #expect(run.uses.isEmpty != isBroken, "\(run.notes)")
    #expect((run.reply.unchecked ?? []).isEmpty == isBroken)
    #expect(!run.reply.proved)
  }

  @Test func aLineThatStillCompilesWithAnOptionalIsPointedAt() throws {
    let use = "extension Order: Identifiable {}\nfunc ids(_ all: [Order]) -> Any { all.map(\\.id) }"
    let run = try FixRun(
      ["Order.swift": FixRun.order, "Use.swift": use, "new.json": #"{"id": null, "title": "a", "qty": 1}"#], "fix Order"
    )
    #expect(run.notes.contains("Use.swift:2 still means") && run.notes.contains("Order.ID"), "\(run.notes)")
  }

  @Test(arguments: [
    (#"String(format: "%d items", order.total)"#, "1.5", false), (#""\(order.total) items""#, "1.5", false),
    ("String(order.total)", "1.5", false), (#"let count = order.total; return "\(count)""#, "1.5", false),
    (#"order.total / 2 == 0 ? "few" : "many""#, "1.5", false), (#"order.total > 2 ? "many" : "few""#, "1.5", true),
    (#""\([order.total as Any])""#, "null", false), ("field(order.total)", "null", false),
    ("String(describing: order.total)", "null", false), (#""\(order.id) items""#, "1.5", true),
  ])
  func textThatWouldReadOtherwiseIsNotProved(text: String, total: String, isProved: Bool) throws {
    let models =
      "import Foundation\nstruct Order: Decodable { let id: Int; let total: Int }\nfunc field<Value>(_ value: Value) -> String { \"\\(value)\" }\nfunc label(_ order: Order) -> String { \(text) }\n"
    let run = try FixRun(["Order.swift": models, "new.json": #"{"id": 1, "total": \#(total)}"#], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("show(order.total)", false), ("rows.append(order.total)", false), (#"fields["total"] = order.total"#, false),
    ("_ = Row(value: order.total)", false), ("let _: any Sendable = order.total", false),
    ("_ = Order(id: 1, total: order.total)", true), ("_ = Double(order.total) * 2", true), ("show(order.id)", true),
  ])
  func aNumberThatGainsAFractionMayBecomeTextElsewhere(statement: String, isProved: Bool) throws {
    let models = """
      struct Order: Decodable { let id: Int; let total: Int }
      struct Row { let value: Any }
      func show(_ value: Any) { print(value) }
      final class Sheet {
        var rows: [Any] = []
        var fields: [String: Any] = [:]
        func fill(with order: Order) { \(statement) }
      }

      """
    let run = try FixRun(["Order.swift": models, "new.json": #"{"id": 1, "total": 1.5}"#], "fix Order")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [("Kind", false), ("Size", true)])
  func aTestMayCountTheCasesOfAnEnumThatGrows(counted: String, isProved: Bool) throws {
    let files = [
      "Kind.swift": """
      enum Kind: String, Codable, CaseIterable { case book }
      enum Size: CaseIterable { case small }
      let offered = \(counted).allCases

      """,
      "KindTests.swift": "import Testing\n@Test func counts() { #expect(\(counted).allCases.count == 1) }\n",
      "new.json": #"["film"]"#,
    ]
    let run = try FixRun(files, "fix [Kind]")
    #expect(run.reply.proved == isProved, "\(run.notes)")
    #expect(run.notes.contains("`allCases` has the new cases too, at Kind.swift:3") != isProved)
  }

  @Test(arguments: [("flatMap", false), ("map", true)])
  func anOptionalMayChooseAnotherOverload(method: String, isProved: Bool) throws {
    let use = "func letters(_ order: Order) -> Int { [order.title].\(method) { $0 }.count }"
    let files = ["Order.swift": FixRun.order, "Use.swift": use, "new.json": #"{"id": 1, "title": null, "qty": 1}"#]
    #expect(try FixRun(files, "fix Order").reply.proved == isProved)
  }

  @Test(arguments: [("titles", false), ("title", true)])
  func aTestMayCountTheCasesThroughTheApp(member: String, isProved: Bool) throws {
    let files = [
      "Kind.swift": """
      enum Kind: String, Codable, CaseIterable { case book }
      enum Menu {
        static let title = "a"
        static var titles: [String] { Kind.allCases.map(\\.rawValue) }
      }

      """,
      "KindTests.swift": "import Testing\n@Test func counts() { #expect(Menu.\(member).count == 1) }\n",
      "new.json": #"["film"]"#,
    ]
    let run = try FixRun(files, "fix [Kind]")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test(arguments: [
    ("Screen().rows", false), ("Picker<Kind>().options", false), ("Kind.names", false), ("sizes", true),
    ("Picker<Size>().options", true), ("Screen().title", true),
  ])
  func aTestMayCountTheCasesFromAfar(list: String, isProved: Bool) throws {
    let files = [
      "Kind.swift": """
      enum Kind: String, Codable, CaseIterable { case book }
      enum Size: CaseIterable { case small }
      func kinds() -> [Kind] { Kind.allCases }
      struct Picker<Option: CaseIterable> { var options: [Option] { Array(Option.allCases) } }
      extension CaseIterable { static var names: [String] { allCases.map { "\\($0)" } } }
      let sizes = Picker<Size>().options

      """,
      "Screen.swift": """
      func titles() -> [String] { kinds().map(\\.rawValue) }
      struct Screen { let title = "a"; var rows: [String] { titles() } }

      """,
      "KindTests.swift": "import Testing\n@Test func counts() { #expect(\(list).count == 1) }\n",
      "new.json": #"["film"]"#,
    ]
    let run = try FixRun(files, "fix [Kind]")
    #expect(run.reply.proved == isProved, "\(run.notes)")
  }

  @Test func theUncheckedUsesInFilesThatNameTheTypeComeFirst() throws {
    let files = [
      "Order.swift": FixRun.order, "A.swift": "func first() { absent(other.qty) }\n",
      "B.swift": "func second(_ order: Order) { absent(order.qty) }\n",
      "new.json": #"{"id": 1, "title": "a", "qty": null}"#,
    ]
    #expect(try FixRun(files, "fix Order").reply.unchecked?.map { $0.prefix(7) } == ["B.swift", "A.swift"])
  }
}
