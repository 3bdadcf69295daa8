import Foundation

struct Ev: Decodable {
  let n: Int
  enum CodingKeys: CodingKey { case n }
  init(from d: any Decoder) throws {
    n = try d.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .n).normalised()
  }
}
