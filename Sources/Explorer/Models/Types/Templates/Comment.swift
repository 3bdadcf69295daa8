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
