import Foundation

struct Forecast: Decodable {
  let resort: String
  let snowCm: Int
}
