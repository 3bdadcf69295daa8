import Foundation

struct Page<Item: Decodable>: Decodable {
  let total: Int
  let items: [Item]
}

struct Dock: Decodable, Identifiable {
  let id: Int
  let name: String
  let freeBikes: Int
  let latitude: Double
  let postcode: String?
}
