import Foundation

struct Sighting: Decodable {
  let count: Int
  let details: [String: Any]
}
