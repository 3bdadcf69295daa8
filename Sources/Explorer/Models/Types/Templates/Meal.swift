import Foundation

/// A `CodingKey` can be a struct, which makes keys at run time: here, forty numbered ones become one array.
struct Meal: Codable, Hashable {
  struct Ingredient: Codable, Hashable {
    let id: Int
    let name: String
    let measure: String
  }

  let name: String
  let instructions: String
  let thumb: URL?
  let ingredients: [Ingredient]

  private enum CodingKeys: String, CodingKey {
    case name = "strMeal"
    case instructions = "strInstructions"
    case thumb = "strMealThumb"
  }

  private struct NumberedKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }

    static func ingredient(_ number: Int) -> Self { Self(stringValue: "strIngredient\(number)") }
    static func measure(_ number: Int) -> Self { Self(stringValue: "strMeasure\(number)") }
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    instructions = try container.decode(String.self, forKey: .instructions)
    thumb = try? container.decode(URL.self, forKey: .thumb)

    let numbered = try decoder.container(keyedBy: NumberedKey.self)
    ingredients = try (1...20).compactMap { number in
      let name = try numbered.decodeIfPresent(String.self, forKey: .ingredient(number)) ?? ""
      let measure = try numbered.decodeIfPresent(String.self, forKey: .measure(number)) ?? ""
      return name.allSatisfy(\.isWhitespace) ? nil : Ingredient(id: number, name: name, measure: measure)
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(instructions, forKey: .instructions)
    try container.encodeIfPresent(thumb, forKey: .thumb)

    var numbered = encoder.container(keyedBy: NumberedKey.self)
    for ingredient in ingredients {
      try numbered.encode(ingredient.name, forKey: .ingredient(ingredient.id))
      try numbered.encode(ingredient.measure, forKey: .measure(ingredient.id))
    }
  }
}
