/// An enum with raw values decodes from one of them, and throws on any other, even as an optional.
enum Genre: String, Codable, Hashable {
  case rock, pop, country
}
