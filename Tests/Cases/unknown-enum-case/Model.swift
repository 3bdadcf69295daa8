import Foundation

struct Parcel: Codable {
  enum Stage: String, Codable {
    case packed
    case inTransit = "in_transit"
    case delivered
  }
  enum Priority: Int, Codable {
    case economy = 1
    case standard, express
  }
  let code: String
  let stage: Stage
  let priority: Priority?
  let history: [Stage]
}
