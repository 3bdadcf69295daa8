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
