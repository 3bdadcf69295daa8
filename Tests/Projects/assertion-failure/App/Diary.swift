enum Mood: String, Decodable {
  case glad, other
  init(from decoder: Decoder) throws {
    let text = try decoder.singleValueContainer().decode(String.self)
    if let known = Mood(rawValue: text) {
      self = known
    } else {
      assertionFailure("new mood")
      self = .other
    }
  }
}
struct Diary: Decodable { let mood: Mood }
