import Foundation

struct Ferry: Decodable {
  let pier: String
  let departs: Date
}
