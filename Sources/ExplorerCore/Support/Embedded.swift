// swift-format-ignore-file
// Written by `make embed`. Edit the originals instead.

enum Embedded {
  static let templates: [String: String] = [
    "APIResponse": ###"""
/// With `convertFromSnakeCase` (`set keys snake`), `total_pages` finds `totalPages` without any `CodingKeys`.
struct APIResponse<Payload: Decodable>: Decodable {
  struct Meta: Codable, Hashable {
    let page: Int
    let totalPages: Int
  }

  let data: Payload
  let meta: Meta?
}

extension APIResponse: Encodable where Payload: Encodable {}

"""###,
    "Article": ###"""
/// Takes one value out of a nested object. When the response is a bare array, decode `[Article]`.
struct Article: Codable, Hashable {
  let title: String
  let userId: String

  private enum CodingKeys: String, CodingKey {
    case title, user
  }

  private enum UserKeys: String, CodingKey {
    case userId = "id"
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    title = try container.decode(String.self, forKey: .title)
    let user = try container.nestedContainer(keyedBy: UserKeys.self, forKey: .user)
    userId = try user.decode(String.self, forKey: .userId)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(title, forKey: .title)
    var user = container.nestedContainer(keyedBy: UserKeys.self, forKey: .user)
    try user.encode(userId, forKey: .userId)
  }
}

"""###,
    "Comment": ###"""
/// Codable types compose: each property is decoded by its own type.
struct Comment: Codable, Hashable {
  let id: Int
  let comment: String
  let targetObject: Target
  let commenter: User

  enum CodingKeys: String, CodingKey {
    case id, comment
    case targetObject = "target_object"
    case commenter
  }
}

"""###,
    "Company": ###"""
/// Decoding gives nil for an absent key and for null alike. Encoding must choose, and this type writes null.
struct Company: Codable, Hashable {
  let name: String?
  let address: String?
  let employees: [Employee]?

  private enum CodingKeys: String, CodingKey {
    case name, address, employees
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(address, forKey: .address)
    try container.encode(employees, forKey: .employees)
  }
}

"""###,
    "ContentBlock": ###"""
import Foundation

/// An element of a mixed array: the tag says which key holds the content.
enum ContentBlock: Codable, Hashable {
  case text(String)
  case image(URL)

  private enum CodingKeys: String, CodingKey {
    case type, content, url
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "text":
      self = .text(try container.decode(String.self, forKey: .content))
    case "image":
      self = .image(try container.decode(URL.self, forKey: .url))
    case let other:
      throw DecodingError.dataCorruptedError(forKey: .type, in: container, debugDescription: "Unknown type \(other)")
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    switch self {
    case .text(let content):
      try container.encode("text", forKey: .type)
      try container.encode(content, forKey: .content)
    case .image(let url):
      try container.encode("image", forKey: .type)
      try container.encode(url, forKey: .url)
    }
  }
}

"""###,
    "Employee": ###"""
/// `encode` writes nil as null. `encodeIfPresent`, which the compiler would have used, leaves the key out.
struct Employee: Codable, Hashable {
  let name: String?
  let age: Int?
  let isRetired: Bool?

  private enum CodingKeys: String, CodingKey {
    case name, age
    case isRetired = "is_retired"
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(age, forKey: .age)
    try container.encode(isRetired, forKey: .isRetired)
  }
}

"""###,
    "Event": ###"""
import Foundation

/// Writing both methods by hand: a date that ignores the decoder's strategy, and a list that may be absent.
struct Event: Codable, Hashable {
  let name: String
  let timestamp: Date
  let tags: [String]

  private enum CodingKeys: String, CodingKey {
    case name, timestamp, tags
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    timestamp = Date(timeIntervalSince1970: try container.decode(Double.self, forKey: .timestamp))
    tags = try container.decodeIfPresent([String].self, forKey: .tags) ?? []
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(timestamp.timeIntervalSince1970, forKey: .timestamp)
    try container.encode(tags, forKey: .tags)
  }
}

"""###,
    "Flag": ###"""
/// A Boolean from a loosely typed server: true and false, 1 and 0, or any of these in quotes.
struct Flag: Codable, Hashable {
  let value: Bool

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let bool = try? container.decode(Bool.self) {
      value = bool
      return
    }
    let text = try (try? container.decode(Int.self)).map(String.init) ?? container.decode(String.self)
    switch text {
    case "true", "1": value = true
    case "false", "0": value = false
    default: throw DecodingError.dataCorruptedError(in: container, debugDescription: "\(text) is not a Boolean")
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(value)
  }
}

"""###,
    "Genre": ###"""
/// An enum with raw values decodes from one of them, and throws on any other, even as an optional.
enum Genre: String, Codable, Hashable {
  case rock, pop, country
}

"""###,
    "IntOrString": ###"""
/// With no tag to go by, try each type in turn. A failed read leaves the value there for the next.
enum IntOrString: Codable, Hashable {
  case int(Int)
  case string(String)

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let number = try? container.decode(Int.self) {
      self = .int(number)
    } else if let text = try? container.decode(String.self) {
      self = .string(text)
    } else {
      let context = DecodingError.Context(codingPath: decoder.codingPath, debugDescription: "Not an Int or a String")
      throw DecodingError.typeMismatch(IntOrString.self, context)
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .int(let number): try container.encode(number)
    case .string(let text): try container.encode(text)
    }
  }
}

"""###,
    "LossyArray": ###"""
/// An array that keeps the elements that decode and steps over the rest.
///
/// A failed `decode` leaves the cursor where it was, so without `Skip` this loop would never end.
struct LossyArray<Element: Decodable>: Decodable {
  let elements: [Element]

  /// Reads nothing, so it decodes from any value, null and scalars included.
  private struct Skip: Decodable {
    init(from decoder: any Decoder) {}
  }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    var elements: [Element] = []
    while !container.isAtEnd {
      do {
        elements.append(try container.decode(Element.self))
      } catch {
        _ = try container.decode(Skip.self)
      }
    }
    self.elements = elements
  }
}

extension LossyArray: Encodable where Element: Encodable {
  func encode(to encoder: any Encoder) throws {
    try elements.encode(to: encoder)
  }
}

"""###,
    "Meal": ###"""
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

"""###,
    "MealList": ###"""
/// The envelope around a list of meals.
struct MealList: Codable, Hashable {
  let meals: [Meal]
}

"""###,
    "Page": ###"""
/// One generic envelope serves every paged endpoint.
struct Page<Element: Decodable>: Decodable {
  let count: Int
  let offset: Int
  let limit: Int
  let results: [Element]
}

extension Page: Encodable where Element: Encodable {}

"""###,
    "Place": ###"""
/// Flattening: a nested container reads an inner object without a type for it.
struct Place: Codable, Hashable {
  let id: Int
  let latitude: Double
  let longitude: Double

  private enum CodingKeys: String, CodingKey {
    case id, location
  }

  private enum LocationKeys: String, CodingKey {
    case latitude = "lat"
    case longitude = "lng"
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    id = try container.decode(Int.self, forKey: .id)
    let location = try container.nestedContainer(keyedBy: LocationKeys.self, forKey: .location)
    latitude = try location.decode(Double.self, forKey: .latitude)
    longitude = try location.decode(Double.self, forKey: .longitude)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(id, forKey: .id)
    var location = container.nestedContainer(keyedBy: LocationKeys.self, forKey: .location)
    try location.encode(latitude, forKey: .latitude)
    try location.encode(longitude, forKey: .longitude)
  }
}

"""###,
    "Product": ###"""
import Foundation

/// `convertFromSnakeCase` would turn `image_url` into `imageUrl`, so a name with an acronym needs `CodingKeys`.
///
/// `Data` is read from base64.
struct Product: Codable, Hashable {
  let id: Int
  let displayName: String
  let imageURL: URL
  let priceInCents: Int
  let thumbnail: Data?

  enum CodingKeys: String, CodingKey {
    case id
    case displayName = "display_name"
    case imageURL = "image_url"
    case priceInCents = "price_in_cents"
    case thumbnail
  }
}

"""###,
    "Profile": ###"""
/// Property wrappers change how single properties decode, and the compiler still writes `init(from:)`.
struct Profile: Codable, Hashable {
  let name: String
  @EmptyAsNil var bio: String?
  @DefaultZero var followers: Int
}

@propertyWrapper
struct EmptyAsNil: Codable, Hashable {
  var wrappedValue: String?

  init(wrappedValue: String?) {
    self.wrappedValue = wrappedValue
  }

  init(from decoder: any Decoder) throws {
    let text = try decoder.singleValueContainer().decode(String?.self)
    wrappedValue = text?.isEmpty == true ? nil : text
  }

  func encode(to encoder: any Encoder) throws {
    try wrappedValue.encode(to: encoder)
  }
}

@propertyWrapper
struct DefaultZero: Codable, Hashable {
  var wrappedValue: Int

  init(wrappedValue: Int) {
    self.wrappedValue = wrappedValue
  }

  init(from decoder: any Decoder) throws {
    wrappedValue = try decoder.singleValueContainer().decode(Int?.self) ?? 0
  }

  func encode(to encoder: any Encoder) throws {
    try wrappedValue.encode(to: encoder)
  }
}

// A wrapper is never called for an absent key, which throws first. The synthesized code picks these overloads instead.
extension KeyedDecodingContainer {
  func decode(_ type: EmptyAsNil.Type, forKey key: Key) throws -> EmptyAsNil {
    try decodeIfPresent(type, forKey: key) ?? EmptyAsNil(wrappedValue: nil)
  }

  func decode(_ type: DefaultZero.Type, forKey key: Key) throws -> DefaultZero {
    try decodeIfPresent(type, forKey: key) ?? DefaultZero(wrappedValue: 0)
  }
}

"""###,
    "Settings": ###"""
/// A synthesized `init(from:)` ignores default values, so this one is written out to fall back on them.
struct Settings: Codable, Hashable {
  var theme: String = "system"
  var fontSize: Int = 16
  var notificationsEnabled: Bool = true

  enum CodingKeys: String, CodingKey {
    case theme
    case fontSize = "font_size"
    case notificationsEnabled = "notifications_enabled"
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    theme = try container.decodeIfPresent(String.self, forKey: .theme) ?? theme
    fontSize = try container.decodeIfPresent(Int.self, forKey: .fontSize) ?? fontSize
    notificationsEnabled =
      try container.decodeIfPresent(Bool.self, forKey: .notificationsEnabled) ?? notificationsEnabled
  }
}

"""###,
    "Song": ###"""
import Foundation

/// `CodingKeys` maps properties to keys. Once it exists, it must list every property that is decoded.
struct Song: Codable, Hashable {
  let id: Int
  let name: String
  let genre: Genre?
  let createDate: Date?

  enum CodingKeys: String, CodingKey {
    case id, name, genre
    case createDate = "create_date"
  }
}

"""###,
    "Target": ###"""
/// A polymorphic value: read the tag, then decode the same object as the type that it names.
enum Target: Codable, Hashable {
  case song(Song)
  case user(User)

  private enum CodingKeys: String, CodingKey {
    case type
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    switch try container.decode(String.self, forKey: .type) {
    case "song":
      self = .song(try Song(from: decoder))
    case "user":
      self = .user(try User(from: decoder))
    case let other:
      throw DecodingError.dataCorruptedError(forKey: .type, in: container, debugDescription: "Unknown type \(other)")
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    switch self {
    case .song(let song):
      try container.encode("song", forKey: .type)
      try song.encode(to: encoder)
    case .user(let user):
      try container.encode("user", forKey: .type)
      try user.encode(to: encoder)
    }
  }
}

"""###,
    "User": ###"""
import Foundation

/// The compiler writes `init(from:)` when every property is `Codable`.
///
/// An optional is nil when its key is absent or null. A value of the wrong type still throws.
struct User: Codable, Hashable {
  let id: Int
  let name: String
  let email: String
  let birthday: Date?
  let isVerified: Bool?
}

"""###,
    "UserID": ###"""
/// A single-value container lets a struct stand for a bare string, so that IDs of different things cannot be mixed up.
struct UserID: Codable, Hashable {
  let rawValue: String

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    rawValue = try container.decode(String.self)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(rawValue)
  }
}

"""###,
  ]
  static let samples: [String: String] = [
    "articles": ###"""
[
  {"title": "Codable を使いこなす", "user": {"id": "u-1042", "followers": 310}},
  {"title": "Reading a DecodingError", "user": {"id": "u-2210", "followers": 48}}
]

"""###,
    "blocks": ###"""
[
  {"type": "text", "content": "Day one: Kyoto, 鴨川 at dusk."},
  {"type": "image", "url": "https://example.com/photos/river.jpg"},
  {"type": "text", "content": "We walked until the lanterns came on."}
]

"""###,
    "comments": ###"""
{
  "count": 5,
  "offset": 0,
  "limit": 20,
  "results": [
    {
      "id": 1,
      "comment": "这首歌我单曲循环了一整天",
      "target_object": {
        "type": "song",
        "id": 99,
        "name": "夜航",
        "genre": "pop",
        "create_date": "2024-03-09T21:30:00+0800"
      },
      "commenter": {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": "1994/07/21"}
    },
    {"error": "This comment was removed"},
    {
      "id": 3,
      "comment": "いつも素敵なプレイリストをありがとう",
      "target_object": {"type": "user", "id": 12, "name": "night_dj", "email": "dj@example.com", "isVerified": true},
      "commenter": {"id": 8, "name": "朝の散歩", "email": "eight@example.com", "birthday": "2001/12/03"}
    },
    {"error": "The author's account is private"},
    {
      "id": 5,
      "comment": "The live version is even better.",
      "target_object": {
        "type": "song",
        "id": 104,
        "name": "Gravel Road",
        "genre": "country",
        "create_date": "2023-11-18T08:05:00+0800"
      },
      "commenter": {"id": 9, "name": "porch_radio", "email": "nine@example.com", "isVerified": false}
    }
  ]
}

"""###,
    "company": ###"""
{
  "name": "青空工房",
  "address": null,
  "employees": [
    {"name": "employee-01", "age": 34, "is_retired": false},
    {"name": "employee-02", "age": null},
    {"name": "", "age": 0, "is_retired": true},
  ]
}

"""###,
    "events": ###"""
[
  {"name": "launch", "timestamp": 1717243200, "tags": ["ios", "beta"]},
  {"name": "first_sync", "timestamp": 1717243260.5}
]

"""###,
    "flags": ###"""
{"dark_mode": true, "sync": 0, "beta": "1", "sounds": "false"}

"""###,
    "ids": ###"""
{"owner": "u-1042", "references": [17, "18", "A-19", 20]}

"""###,
    "lossy": ###"""
[
  {"id": 99, "name": "夜航"},
  null,
  {"id": "104", "name": "Gravel Road"},
  "removed",
  {"id": 117, "name": "Static Bloom"}
]

"""###,
    "meals": ###"""
{
  "meals": [
    {
      "idMeal": "5201",
      "strMeal": "番茄炒蛋",
      "strInstructions": "Scramble the eggs and set them aside. Cook the tomatoes until soft, then fold the eggs back in.",
      "strMealThumb": "https://example.com/meals/5201.jpg",
      "strIngredient1": "Eggs",
      "strIngredient2": "Tomatoes",
      "strIngredient3": "Spring onion",
      "strIngredient4": "Sugar",
      "strIngredient5": "Salt",
      "strIngredient6": "",
      "strIngredient7": "",
      "strIngredient8": "",
      "strIngredient9": "",
      "strIngredient10": "",
      "strIngredient11": "",
      "strIngredient12": "",
      "strIngredient13": null,
      "strIngredient14": null,
      "strIngredient15": null,
      "strIngredient16": null,
      "strIngredient17": null,
      "strIngredient18": null,
      "strIngredient19": null,
      "strIngredient20": null,
      "strMeasure1": "4",
      "strMeasure2": "3",
      "strMeasure3": "1",
      "strMeasure4": "1 tsp",
      "strMeasure5": "a pinch",
      "strMeasure6": "",
      "strMeasure7": "",
      "strMeasure8": "",
      "strMeasure9": "",
      "strMeasure10": "",
      "strMeasure11": "",
      "strMeasure12": "",
      "strMeasure13": null,
      "strMeasure14": null,
      "strMeasure15": null,
      "strMeasure16": null,
      "strMeasure17": null,
      "strMeasure18": null,
      "strMeasure19": null,
      "strMeasure20": null
    },
    {
      "idMeal": "5202",
      "strMeal": "味噌汁",
      "strInstructions": "Warm the dashi, add the tofu and wakame, and stir in the miso off the heat.",
      "strMealThumb": "https://example.com/meals/5202.jpg",
      "strIngredient1": "Dashi",
      "strIngredient2": "Miso",
      "strIngredient3": "Tofu",
      "strIngredient4": "Wakame",
      "strIngredient5": "",
      "strIngredient6": "",
      "strIngredient7": "",
      "strIngredient8": "",
      "strIngredient9": "",
      "strIngredient10": "",
      "strIngredient11": "",
      "strIngredient12": "",
      "strIngredient13": "",
      "strIngredient14": "",
      "strIngredient15": "",
      "strIngredient16": null,
      "strIngredient17": null,
      "strIngredient18": null,
      "strIngredient19": null,
      "strIngredient20": null,
      "strMeasure1": "600 ml",
      "strMeasure2": "3 tbsp",
      "strMeasure3": "150 g",
      "strMeasure4": "1 tbsp",
      "strMeasure5": "",
      "strMeasure6": "",
      "strMeasure7": "",
      "strMeasure8": "",
      "strMeasure9": "",
      "strMeasure10": "",
      "strMeasure11": "",
      "strMeasure12": "",
      "strMeasure13": "",
      "strMeasure14": "",
      "strMeasure15": "",
      "strMeasure16": null,
      "strMeasure17": null,
      "strMeasure18": null,
      "strMeasure19": null,
      "strMeasure20": null
    }
  ]
}

"""###,
    "mixed": ###"""
[
  {"type": "song", "id": 99, "name": "夜航", "genre": "pop"},
  {"type": "user", "id": 7, "name": "listener_7", "email": "seven@example.com"},
  {"type": "song", "id": 104, "name": "Gravel Road"},
  {"type": "user", "id": 8, "name": "朝の散歩", "email": "eight@example.com", "isVerified": true},
  {"type": "song", "id": 117, "name": "Static Bloom", "genre": "rock"}
]

"""###,
    "place": ###"""
{"id": 41, "name": "東京駅", "location": {"lat": 35.6812, "lng": 139.7671}}

"""###,
    "product": ###"""
{
  "id": 310,
  "display_name": "急須 (teapot), 350 ml",
  "image_url": "https://example.com/products/310.png",
  "price_in_cents": 4200,
  "thumbnail": "iVBORw0KGgo="
}

"""###,
    "profiles": ###"""
[
  {"name": "night_dj", "bio": "深夜のプレイリスト", "followers": 1280},
  {"name": "listener_7", "bio": "", "followers": null},
  {"name": "porch_radio"}
]

"""###,
    "response": ###"""
{
  "data": [
    {"id": 7, "name": "listener_7", "email": "seven@example.com", "is_verified": true},
    {"id": 8, "name": "朝の散歩", "email": "eight@example.com"}
  ],
  "meta": {"page": 1, "total_pages": 4}
}

"""###,
    "settings": ###"""
{"font_size": 19, "theme": null}

"""###,
    "songs": ###"""
[
  {"id": 99, "name": "夜航", "genre": "pop", "create_date": "2024-03-09T21:30:00+0800"},
  {"id": 104, "name": "Gravel Road", "genre": "country"},
  {"id": 131, "name": "雨のち青", "genre": "jazz", "create_date": "2025-01-02T00:00:00Z"}
]

"""###,
    "user": ###"""
{"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null}

"""###,
  ]
  static let sampleScripts: [String: String] = [
    "articles": ###"""
# An array at the root.
sample articles
try? decode Article
expect typeMismatch at $
decode [Article]
expect value [{"title": "Codable を使いこなす", "userId": "u-1042"}, {"title": "Reading a DecodingError", "userId": "u-2210"}]

"""###,
    "blocks": ###"""
# The blocks of a post: text and images.
sample blocks
decode [ContentBlock]
expect ok
decode ContentBlock [1]
expect value {"image": "https://example.com/photos/river.jpg"}

"""###,
    "comments": ###"""
# A page of comments on songs and users, with two error rows and two date formats.
sample comments
set dates iso8601 "yyyy/MM/dd"

# One bad element fails the whole page.
try? decode Page<Comment>
expect keyNotFound at $.results[1].id

# A lossy decode keeps the rest, and says what it left out.
decode --lossy Page<Comment>
expect dropped 2

"""###,
    "company": ###"""
# Nulls, absent keys, empty values and a trailing comma, which JSONDecoder accepts.
sample company
decode Company
expect ok
decode Employee employees[1]
expect value {"name": "employee-02", "age": null, "isRetired": null}

# Null and absent both decode as nil, but decodeNil tells them apart.
cd employees[1]
keyed
decodeNil age
expect value true
try? decodeNil is_retired
expect keyNotFound

"""###,
    "events": ###"""
# Events stamped in seconds since 1970, one without tags.
sample events
decode Event [1]
expect value {"name": "first_sync", "timestamp": "2024-06-01T12:01:00.500Z", "tags": []}

# Left to itself, Date counts from 2001.
decode Date [0].timestamp
expect warnings 1

"""###,
    "flags": ###"""
# Booleans from a loosely typed server.
sample flags
try? decode [String: Bool]
expect faults 3
decode [String: Flag]
expect value {"dark_mode": {"value": true}, "sync": {"value": false}, "beta": {"value": true}, "sounds": {"value": false}}
expect warnings 0

"""###,
    "ids": ###"""
# Identifiers that are sometimes numbers and sometimes strings.
sample ids
try? decode [Int] references
expect typeMismatch at $.references[1]
decode [IntOrString] references
expect value [{"int": 17}, {"string": "18"}, {"string": "A-19"}, {"int": 20}]
expect warnings 0
decode UserID owner
expect value {"rawValue": "u-1042"}

"""###,
    "lossy": ###"""
# An array with a null, a bad object and a string among its songs.
sample lossy
unkeyed
decode Song

# A failure leaves the cursor where it was.
try? decode Song
currentIndex
expect value 1
up

# LossyArray steps over all three, and each shows as a warning.
decode LossyArray<Song>
expect warnings 3

"""###,
    "meals": ###"""
# Recipes with forty numbered keys, the unused ones "" or null.
sample meals
decode MealList
expect warnings 0
cd meals[1]
keyed
decodeIfPresent String strIngredient20
expect value null
decode Meal
expect ok

"""###,
    "mixed": ###"""
# Songs and users in one array, told apart by the key "type".
sample mixed
decode [Song | User by type]
expect ok

# The same by hand: read the tag, then decode the whole object.
unkeyed
nested
decode String type
expect value "song"
decode Song
cd $
decode Target [2]
expect value {"song": {"id": 104, "name": "Gravel Road", "genre": null, "createDate": null}}

"""###,
    "place": ###"""
# A place whose coordinates are one level down.
sample place
keyed
nested location
decode Double lat
expect value 35.6812
cd $
decode Place
expect value {"id": 41, "latitude": 35.6812, "longitude": 139.7671}

"""###,
    "product": ###"""
# A product with an acronym in a key, and base64 data.
sample product
decode Product
expect ok

# Snake-case CodingKeys and convertFromSnakeCase cancel each other out.
set keys snake
try? decode Product
expect faults 3

"""###,
    "profiles": ###"""
# Profiles with an empty string, a null and absent keys.
sample profiles
decode Profile [1]
expect value {"name": "listener_7", "bio": null, "followers": 0}
decode [Profile]
expect warnings 0

"""###,
    "response": ###"""
# An envelope with snake-case keys.
sample response
try? decode APIResponse<[User]>
expect keyNotFound at $.meta.totalPages
set keys snake
decode APIResponse<[User]>
expect warnings 0

"""###,
    "settings": ###"""
# Saved settings with one key null and one absent.
sample settings
decode Settings
expect value {"theme": "system", "fontSize": 19, "notificationsEnabled": true}

"""###,
    "songs": ###"""
# Three songs, one of a genre that the enum does not know.
sample songs
set dates iso8601
decode Genre [1].genre
expect value "country"

# An optional does not forgive an unknown value.
try? decode [Song]
expect dataCorrupted at $[2].genre
expect faults 1

"""###,
    "tour": ###"""
# The tour that `make run` plays: a decode that fails, then a lossy one.
sample comments
set dates iso8601 "yyyy/MM/dd"
try? decode Page<Comment>
decode --lossy Page<Comment>

"""###,
    "user": ###"""
# One user, with one optional null and another absent.
sample user
keyed
contains birthday
expect value true
try? decode Bool isVerified
expect keyNotFound at $.isVerified
up
decode User
expect value {"id": 7, "name": "listener_7", "email": "seven@example.com", "birthday": null, "isVerified": null}

"""###,
  ]
}
