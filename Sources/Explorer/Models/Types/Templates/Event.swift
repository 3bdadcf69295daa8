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
