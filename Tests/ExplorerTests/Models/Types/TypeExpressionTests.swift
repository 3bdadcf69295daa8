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
    let type = try Catalogue(Job(task: .match)).resolve(TypeParser.parse(text))
    #expect(TypeName.display(type) == name)
  }

  @Test(arguments: [
    ("Page", "takes 1 generic argument"), ("Int<Int>", "is not generic"), ("Set<Page<Int>>", "is not Hashable"),
    ("Sogn", "unknown type"),
  ])
  func anImpossibleTypeIsRefusedWithItsCause(text: String, cause: String) {
    #expect { try Catalogue(Job(task: .match)).resolve(TypeParser.parse(text)) } throws: { error in
      (error as? RequestError)?.message.contains(cause) == true
    }
  }

  @Test func aTemplateIsKnownByItsModule() {
    #expect(Catalogue(Job(task: .match)).facts(of: TypeName(Song.self))?.isTemplate == true)
  }
}
