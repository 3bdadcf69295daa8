import Foundation
import MarkupKit  // any package that is not installed

protocol Row { var id: String { get } }
struct Banner: Row { var id: String { Markup.slug() } }  // not Decodable

// Needs nothing but Foundation.
struct Badge: Decodable {
  let id: String
  enum CodingKeys: String, CodingKey { case id }
  init(from decoder: Decoder) throws {
    id = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .id)
  }
}
