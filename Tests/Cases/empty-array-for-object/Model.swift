import Foundation

struct Locker: Decodable {
  let number: Int
  let labels: [String: String]
  let rental: Rental?
  let sizes: [String]
}

struct Rental: Decodable {
  let code: String
  let days: Int
}
