// swift-format-ignore-file
// Written by `make embed`. Edit the originals instead.

package enum EmbeddedTemplates {
  package static let sources: [String: String] = [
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
    "Listing": ###"""
/// A mistake to learn from: `try?` turns a price that the server quotes into zero, and says nothing.
struct Listing: Decodable {
  let price: Double

  private enum CodingKeys: String, CodingKey {
    case price
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    price = (try? container.decode(Double.self, forKey: .price)) ?? 0
  }
}

"""###,
    "PeekingList": ###"""
/// A mistake to learn from: `nestedContainer` consumes the element that it looks at, so `decode` reads the next one.
struct PeekingList: Decodable {
  var names: [String] = []

  private enum TagKey: String, CodingKey {
    case type
  }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      let header = try container.nestedContainer(keyedBy: TagKey.self)
      if try header.decode(String.self, forKey: .type) == "song" { names.append(try container.decode(Song.self).name) }
    }
  }
}

"""###,
    "Poster": ###"""
import Foundation

/// A mistake to learn from: `convertFromSnakeCase` makes `imageUrl`, so `imageURL` is nil and nothing throws.
struct Poster: Codable {
  let displayName: String
  let imageURL: URL?
}

"""###,
    "Preferences": ###"""
/// A mistake to learn from: the synthesized `init(from:)` ignores these defaults, and needs both keys.
struct Preferences: Codable {
  var theme: String = "system"
  var fontSize: Int = 16
}

"""###,
    "StuckList": ###"""
/// A mistake to learn from: when `decode` fails the cursor stays, so this loop asks for the same element for ever.
struct StuckList: Decodable {
  var songs: [Song] = []

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      if let song = try? container.decode(Song.self) { songs.append(song) }
    }
  }
}

"""###,
  ]
}
