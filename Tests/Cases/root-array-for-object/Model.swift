import Foundation

struct TrailList: Codable {
  let trails: [Trail]
}

struct Trail: Codable {
  let name: String
  let kilometres: Double
}
