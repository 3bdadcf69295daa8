import Testing

@testable import ExplorerCore

/// What the app has saved must go on being read.
@Suite struct StoredTypeTests {
  @Test(arguments: [("PropertyListEncoder", true), ("JSONEncoder", false)])
  func aTypeThatTheAppStoresKeepsReadingItsDeclaredForm(encoder: String, isKept: Bool) throws {
    let use = "import Foundation\nfunc write(_ order: Order) throws -> Data { try \(encoder)().encode(order) }"
    let run = try FixRun(
      ["Order.swift": FixRun.order, "Use.swift": use, "new.json": #"{"id": "a", "title": "x", "qty": 2}"#], "fix Order")
    #expect(run.notes.contains("accept a number too") == isKept, "\(run.notes)")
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
      ["Order.swift": FixRun.order, "Use.swift": use, "new.json": #"{"id": "a", "title": "x", "qty": 2}"#], "fix Order")
    #expect(run.notes.contains("accept a number too") == isKept, "\(run.notes)")
  }

  @Test(arguments: [("saved", true), ("fetched", false)])
  func aTypeMayBeStoredAsTheDataOfAWrappedProperty(source: String, isKept: Bool) throws {
    let use = """
      import Foundation
      @propertyWrapper struct AppStorage { var wrappedValue: Data }
      struct Screen {
        @AppStorage var saved = Data()
        var fetched = Data()
        var order: Order? { try? JSONDecoder().decode(Order.self, from: \(source)) }
      }
      """
    let run = try FixRun(
      ["Order.swift": FixRun.order, "Use.swift": use, "new.json": #"{"id": "a", "title": "x", "qty": 2}"#], "fix Order")
    #expect(run.notes.contains("accept a number too") == isKept, "\(run.notes)")
  }
}
