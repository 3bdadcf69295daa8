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
