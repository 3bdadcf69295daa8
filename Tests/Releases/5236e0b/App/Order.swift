import Foundation

struct Order: Codable {
  let orderId: Int
  let placedAt: Date
  let lines: [Line]
}

struct Envelope<Item: Decodable>: Decodable {
  let data: Item
}
