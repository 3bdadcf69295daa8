import Testing

@testable import ExplorerCore

@Suite struct TypeNameTests {
  @Test func aFunctionOrATupleIsKeptWhole() {
    #expect(TypeName.display(((Int) throws -> [Int]).self) == "(Swift.Int) throws -> Swift.Array<Swift.Int>")
    #expect(TypeName.display([String: (Int, Bool)].self) == "[String: (Swift.Int, Swift.Bool)]")
  }
}
