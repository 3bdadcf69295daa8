import Testing

@testable import ExplorerModels

@Suite struct SourceIDTests {
  @Test(arguments: [
    ("<typed Order 2>", SourceID.typed("Order 2")), ("<inferred Page>", .inferred("Page")),
    ("<decoder>", .expressions(1)), ("<expressions 2>", .expressions(2)),
    ("<template>/Song.swift", .template("Song.swift")), ("<old>/Order.swift", .file("<old>/Order.swift")),
  ])
  func aNameSaysWhereASourceComesFrom(name: String, id: SourceID) {
    #expect(SourceID(name: name) == id)
  }
}
