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
