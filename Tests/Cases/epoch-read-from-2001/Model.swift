import Foundation

struct OvenTimer: Codable, Hashable {
  var dish: String
  var readyAt: Date
}
