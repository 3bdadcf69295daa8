import Foundation

struct Photo: Decodable {
  let title: String
  let authorName: String

  enum CodingKeys: String, CodingKey {
    case title
    case authorName = "author.name"
  }
}
