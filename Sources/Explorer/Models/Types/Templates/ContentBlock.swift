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
