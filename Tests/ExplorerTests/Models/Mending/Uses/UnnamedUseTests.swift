import Testing

@testable import ExplorerCore

/// Code that depends on a property without naming it, in a project that is too large to be checked whole.
@Suite struct UnnamedUseTests {
  private static let padding = String(repeating: "\n", count: 2100) + "enum End {}"

  private func fix(_ command: String, _ sample: String, _ sources: [String: String]) throws -> FixRun {
    try FixRun(sources.merging(["Padding.swift": Self.padding, "new.json": sample]) { $1 }, command)
  }

  @Test func anInitializerIsUsedAsAValue() throws {
    let sources = [
      "Item.swift": "struct Item: Codable { let id: Int }\ntypealias Rows = [Item]\nlet make = Item.init(id:)",
      "A.swift": "func a(_ ids: [Int]) -> Any { ids.map(Item.init) }",
      "B.swift": "func b(_ ids: [Int]) -> Any { ids.map(Rows.Element.init) }", "C.swift": "func c() -> Any { make(1) }",
      "D.swift": "import AbsentUI\nfunc d(_ ids: [Int]) -> Text { Text(ids.map(String.init)) }",
    ]
    let run = try fix("fix Item", #"{"id": "a1"}"#, sources)
    #expect(run.uses == ["A.swift:1", "B.swift:1", "C.swift:1"])
    #expect(run.reply.unchecked == nil)
  }

  @Test func anExtensionIsConstrainedOnTheTypeOfTheID() throws {
    let sources = [
      "Item.swift": "struct Item: Codable, Identifiable { let id: Int }\nstruct Store { var rows: [Item] }",
      "Next.swift": "extension Array where Element: Identifiable, Element.ID == Int { var next: Int { count } }",
      "Use.swift": "func use(_ store: Store) -> Int { store.rows.next }",
    ]
    #expect(try fix("fix Item", #"{"id": "a1"}"#, sources).uses == ["Use.swift:1"])
  }

  @Test func aWrappedValueIsUsedByThePropertysName() throws {
    let sources = [
      "Text.swift": "@propertyWrapper struct Text: Codable { var wrappedValue: String; var size = 0 }",
      "Form.swift": #"struct Form { @Text var title = "a" }"#,
      "Use.swift": "func use(_ form: Form) -> Int { form.title.count }",
    ]
    #expect(try fix("fix Text", #"{"wrappedValue": null, "size": 1}"#, sources).uses == ["Use.swift:1"])
  }

  @Test(arguments: [(5, true), (60, false)]) func aChainOfNamesIsFollowedOnlySoFar(length: Int, isProved: Bool) throws {
    let chain = (1...length).map { "let link\($0) = link\($0 - 1)" }.joined(separator: "\n")
    let model = "struct Item: Codable { let id: Int; let name: String }\nlet link0 = Item(id: 1, name: \"\").name"
    let run = try fix("fix Item", #"{"id": 1, "name": null}"#, ["Item.swift": model, "Chain.swift": chain])
    #expect(run.reply.proved == isProved)
  }

  @Test func anInitializerIsCalledWithoutItsTypeOrThePropertysName() throws {
    let sources = [
      "Item.swift": "struct Item: Codable { let id: Int; init(_ id: Int) { self.id = id } }\nfunc add(_ item: Item) {}",
      "Use.swift": "func use() { add(.init(1)) }",
    ]
    #expect(try fix("fix Item", #"{"id": "a1"}"#, sources).uses == ["Use.swift:1"])
  }

  @Test func aSubscriptTakesTheTypeOfTheID() throws {
    let sources = [
      "Item.swift":
        "struct Item: Codable, Identifiable { let id: Int }\nenum Shelf { static let stock = Cache<Item>() }",
      "Cache.swift": "struct Cache<Value: Identifiable> { subscript(key: Value.ID) -> Int { 0 } }",
      "Use.swift": "func use(_ key: Int) -> Int { Shelf.stock[key] }",
    ]
    #expect(try fix("fix Item", #"{"id": "a1"}"#, sources).uses == ["Use.swift:1"])
  }
}
