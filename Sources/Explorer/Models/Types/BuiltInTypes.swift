import ExplorerCore
import ExplorerResources
import ExplorerSyntax
import Foundation

/// The standard types and the templates, which need no compiler.
package enum BuiltInTypes {
  package static var standard: [(name: String, type: any Decodable.Type)] {
    let others: [any Decodable.Type] = [
      String.self, Bool.self, Double.self, Float.self, Decimal.self, CGFloat.self, Date.self, Data.self, URL.self,
      UUID.self,
    ]
    let types = others + TypeRecord.integerTypes.compactMap { $0 as? any Decodable.Type }
    return types.map { (TypeName.display($0), $0) } + [("TimeInterval", TimeInterval.self)]
  }

  private static var plainTemplates: [any Decodable.Type] {
    [
      User.self, Song.self, Genre.self, Comment.self, Target.self, ContentBlock.self, IntOrString.self, Product.self,
      Event.self, Place.self, Article.self, UserID.self, Settings.self, Company.self, Employee.self, Flag.self,
      Profile.self, Meal.self, MealList.self,
    ]
  }

  /// Types with the classic mistakes, which the lessons let learners meet without a compiler. They are not listed.
  private static var mistakes: [any Decodable.Type] {
    [StuckList.self, PeekingList.self, Poster.self, Preferences.self, Listing.self]
  }

  package static let module: String = TypeName(User.self).module
  package static let standardNames: [String] = standard.map(\.name)
  static let genericTemplates: [String] = ["Page", "APIResponse", "LossyArray"]
  static let templateNames: [String] = (plainTemplates.map { TypeName.display($0) } + genericTemplates).sorted()

  /// The facts of every type in the templates' source.
  package static let facts: [String: TypeFacts] = {
    let files = EmbeddedTemplates.sources.sorted { $0.key < $1.key }.map {
      SwiftFile(name: $0.key + ".swift", text: $0.value)
    }
    return TypeFacts.gathered(from: files).mapValues { facts in
      var facts = facts
      facts.isTemplate = true
      return facts
    }
  }()

  package static func has(_ name: String) -> Bool {
    name == "Set" || type(named: name) != nil || type(named: name, of: Int.self) != nil
  }

  package static func type(named name: String) -> (any Decodable.Type)? {
    plainTypes[name] as? any Decodable.Type
  }

  private static let plainTypes: [String: Any.Type] = Dictionary(
    standard.map { ($0.name, $0.type as Any.Type) }
      + (plainTemplates + mistakes + [Meal.Ingredient.self]).map { (TypeName.display($0), $0 as Any.Type) }
  ) { first, _ in first }

  package static func type<Argument: Decodable>(named name: String, of _: Argument.Type) -> (any Decodable.Type)? {
    switch name {
    case "Page": Page<Argument>.self
    case "APIResponse": APIResponse<Argument>.self
    case "APIResponse.Meta": APIResponse<Argument>.Meta.self
    case "LossyArray": LossyArray<Argument>.self
    default: nil
    }
  }
}
