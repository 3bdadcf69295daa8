import SwiftUI

final class Basket: ObservableObject, Decodable {
  @Published var shop = ""
  @Published var count = 0

  enum CodingKeys: CodingKey { case shop, count }

  init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    shop = try container.decode(String.self, forKey: .shop)
    count = try container.decode(Int.self, forKey: .count)
  }
}
