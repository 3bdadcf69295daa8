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
