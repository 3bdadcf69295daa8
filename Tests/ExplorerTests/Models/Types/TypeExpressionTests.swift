import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct TypeExpressionTests {
  @Test(arguments: [
    ("[ String : Song? ]", "[String: Song?]"), ("Page<[Int]>", "Page<[Int]>"), ("(Int | String)?", "(Int | String)?"),
    ("Array<Optional<Int>>", "[Int?]"), ("Meal.Ingredient", "Meal.Ingredient"),
  ])
  func anExpressionNamesTheSwiftType(text: String, name: String) throws {
    let (type, unions) = try Catalogue().resolve(TypeParser.parse(text))
    #expect(unions.bound { TypeName.display(type) } == name)
  }

  @Test func aUnionIsForgottenWithItsJob() throws {
    let catalogue = Catalogue()
    let first = try catalogue.resolve(TypeParser.parse("Int | String"))
    let second = try catalogue.resolve(TypeParser.parse("Bool | [Double | Song]"))
    #expect(first.unions.bound { TypeName.display(first.type) } == "Int | String")
    #expect(second.unions.bound { TypeName.display(second.type) } == "Bool | [Double | Song]")
    #expect(TypeName.display(first.type) == "Union")
  }

  @Test(arguments: [
    ("Page", "takes 1 generic argument"), ("Int<Int>", "is not generic"), ("Set<Page<Int>>", "is not Hashable"),
    ("Sogn", "unknown type"),
  ])
  func anImpossibleTypeIsRefusedWithItsCause(text: String, cause: String) {
    #expect { try Catalogue().resolve(TypeParser.parse(text)) } throws: { error in
      (error as? RequestError)?.message.contains(cause) == true
    }
  }

  @Test func aTemplateIsKnownByItsModule() {
    #expect(Catalogue().facts(of: TypeName(Song.self))?.isTemplate == true)
  }
}
