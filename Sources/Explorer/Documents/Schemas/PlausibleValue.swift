import ExplorerCore
import Foundation

/// Values that suit the name of a key. They name no real person, place or host, and are the same on every run.
package struct PlausibleValue {
  package static let date: Date = Date(timeIntervalSince1970: 1_705_311_000)
  package static let dateText: String = "2024-01-15T09:30:00Z"
  package static let uuid: String = "6F9619FF-8B86-4D01-B42D-00C04FC964FF"
  package static let url: String = "https://example.com/item"
  package static let email: String = "user@example.com"
  package static let data: Data = Data("hello".utf8)

  package static let dateTexts: [String] = [
    dateText, "2024-01-15T09:30:00.000Z", "2024-01-15", "2024-01-15T09:30:00+0000", "2024-01-15T09:30:00",
    "2024-01-15 09:30:00", "2024-01-15 09:30:00 UTC", "2024-01-15T09:30:00.000000", "Mon, 15 Jan 2024 09:30:00 GMT",
    "1705311000", "09:30", "09:30:00", "01/15/2024", "15.01.2024",
  ]

  /// The forms that initializers commonly check a string for.
  package static let formats: [String] =
    ["1", "1.5", url, uuid, email, "1.2.3"] + dateTexts + [
      "#336699", "336699", "en", "US", "en_US", "USD", "Europe/London", "true", data.base64EncodedString(), "{}", "[]",
      "a", "1,2", "a:b", "a/b", "a-b", "640x480", "192.0.2.1", "PT5M", "",
    ]

  /// By a word of the name. Its last word is looked up first.
  private static let texts: [(words: Set<String>, text: String)] = [
    (["url", "uri", "link", "href", "website", "homepage", "relative", "endpoint"], url),
    (["avatar", "image", "photo", "thumbnail", "icon", "logo"], "https://example.com/image.png"),
    (["email", "mail"], email), (["uuid", "guid"], uuid), (["at", "date", "timestamp", "time", "created"], dateText),
    (["phone", "mobile"], "+1 202 555 0100"), (["color", "colour"], "#336699"), (["version"], "1.2.3"),
    (["locale"], "en_US"), (["language", "lang"], "en"), (["country", "region"], "US"), (["currency"], "USD"),
    (["zone", "timezone"], "Europe/London"), (["host", "domain"], "example.com"), (["ip"], "192.0.2.1"),
    (["path"], "/example"), (["zip", "postcode"], "12345"), (["price", "amount"], "9.99"),
  ]
  private static let numbers: [(words: Set<String>, whole: Int, fraction: String)] = [
    (["at", "date", "timestamp", "time", "created"], 1_705_311_000, "1705311000.5"), (["year"], 2024, "2024.5"),
    (["id", "page", "version", "index", "number"], 1, "1.5"), (["latitude", "lat"], 51, "51.5"),
    (["longitude", "lon", "lng"], 7, "-0.125"), (["price", "amount", "cost", "balance"], 999, "9.75"),
    (["width", "height"], 640, "640.5"), (["age"], 30, "30.5"), (["port"], 8080, "8080.5"),
    (["size", "duration", "length", "limit"], 20, "20.5"), (["rating", "score"], 4, "4.5"),
    (["red", "green", "blue", "alpha", "opacity", "progress", "ratio", "volume"], 1, "0.5"),
    (["max", "maximum", "end", "upper"], 10, "10.5"),
  ]

  private let words: [String]

  package init(for name: String) {
    words = SwiftName.words(in: name).map { $0.lowercased() }
  }

  /// `name_of_image` and `image_name` are both about a name or an image, and no word in between counts.
  private var telling: [String] {
    let last = words.last.map { [$0, String($0.dropLast($0.hasSuffix("s") ? 1 : 0))] } ?? []
    return last + (["code", "string", "value", "utc", "ms"].contains(words.last) ? words.dropLast().suffix(1) : [])
  }

  package var text: String {
    if telling.contains("id") || telling.contains("identifier") { return "1001" }
    let known = telling.lazy.compactMap { word in Self.texts.first { $0.words.contains(word) } }.first
    return known?.text ?? "Example " + (words.isEmpty ? "text" : words.joined(separator: " "))
  }

  private var number: (words: Set<String>, whole: Int, fraction: String)? {
    (telling + words.prefix(1)).lazy.compactMap { word in Self.numbers.first { $0.words.contains(word) } }.first
  }

  package var integer: Int { number?.whole ?? 3 }
  /// It has a fraction, which an integer would refuse, and one that a `Float` holds exactly where it can.
  package var fraction: String { number?.fraction ?? "2.5" }
}
