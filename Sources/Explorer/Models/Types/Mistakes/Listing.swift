/// A mistake to learn from: `try?` turns a price that the server quotes into zero, and says nothing.
struct Listing: Decodable {
  let price: Double

  private enum CodingKeys: String, CodingKey {
    case price
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    price = (try? container.decode(Double.self, forKey: .price)) ?? 0
  }
}
