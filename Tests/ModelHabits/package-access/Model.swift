import Foundation

struct Basket: Decodable {
  let count: Int
  enum CodingKeys: String, CodingKey { case count }
  init(from decoder: Decoder) throws {
    count = try decoder.container(keyedBy: CodingKeys.self).quotedInt(.count)
  }
}
