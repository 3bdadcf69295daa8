// Each property needs another conversion for new.json. Scripts/check-availability compiles the patch for old systems.
import Foundation

struct Order: Codable {
  enum State: String, Codable { case open, paid }
  struct Owner: Codable { let name: String }

  let placedAt: Date
  let paidAt: Date
  let sentAt: Date
  let id: UUID
  let photo: Data
  let icon: Data
  let seal: Data
  let count: Int
  let weight: Int
  let price: Decimal
  let isGift: Bool
  let note: String
  let page: URL?
  let state: State
  let tags: [String]
  let sizes: [Int]
  let owner: Owner
}

func order(from data: Data) throws -> Order {
  let decoder = JSONDecoder()
  decoder.dateDecodingStrategy = .custom { try Date(timeIntervalSince1970: Double(from: $0)) }
  return try decoder.decode(Order.self, from: data)
}
