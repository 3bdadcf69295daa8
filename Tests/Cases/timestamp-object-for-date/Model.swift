import Foundation

struct Visit: Codable {
  let room: String
  let arrivedAt: Date
}
