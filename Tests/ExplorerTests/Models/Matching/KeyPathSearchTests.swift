import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct KeyPathSearchTests {
  private static let models = """
    struct Line: Decodable { let price: Int }
    struct Tag: Decodable { let label: String }
    struct Order: Decodable { let items: [Line] }
    struct Shelf: Decodable { let items: [String: Tag] }
    struct Page<Row: Decodable>: Decodable { let rows: [Row] }

    """

  @Test(arguments: [
    (["items"], ["Order", "Shelf"]), (["items", "price"], ["Order"]), (["items", "top", "label"], ["Shelf"]),
    (["rows", "price"], ["Page<Line>"]), (["price", "items"], []),
  ])
  func aPathStartsAtTheTypesThatLeadThroughAllItsKeys(keys: [String], types: [String]) throws {
    let scratch = try Scratch(["Models.swift": Self.models])
    let shell = Shell(in: scratch)
    shell("models \(scratch.path)")
    let found = try KeyPathSearch(in: shell.models).types(leadingThrough: keys)
    #expect(found.map(\.description).sorted() == types)
  }
}
