import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerSyntax

@Suite struct WrittenTypeTests {
  static let types: [(String, SwiftType)] = [
    ("[ID<Order>: Int]", .dictionary(key: .named("ID<Order>"), .named("Int"))),
    ("[Pair<Int, [Int: Int]>]", .array(.named("Pair<Int, [Int: Int]>"))),
    ("Dictionary<String, Array<Int>>", .dictionary(key: .named("String"), .array(.named("Int")))),
    ("Optional<String?>", .optional(.optional(.named("String")))), ("Swift.Set<Tag>!", .optional(.set(.named("Tag")))),
    ("Array<Int>.Index", .named("Array<Int>.Index")), ("[(a: Int, b: Int)]", .array(.named("(a: Int, b: Int)"))),
  ]

  @Test(arguments: types) func aTypeIsTakenApartAsFarAsItsCollections(written: String, expected: SwiftType) {
    #expect(SwiftType(Snippet(written).asType) == expected)
  }

  @Test(arguments: [
    (#""a""#, "String"), ("true", "Bool"), ("-1", "Int"), ("1.5", "Double"), ("UUID()", "UUID"),
    ("Set<Int>()", "Set<Int>"),
    (#""a".count"#, nil), ("Clock.now()", nil), ("make()", nil),
  ])
  func anInitialValueShowsItsTypeOnlyIfItIsPlain(value: String, expected: String?) {
    #expect(SwiftType(of: Snippet(value))?.description == expected)
  }
}
