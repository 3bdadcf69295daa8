import Foundation

struct Plot: Codable {
  let owner: String
  let beds: [Bed]
}

struct Bed: Codable {
  let id: String
  let crop: String
  let rows: Int
}
