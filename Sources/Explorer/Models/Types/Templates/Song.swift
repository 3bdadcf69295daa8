import Foundation

/// `CodingKeys` maps properties to keys. Once it exists, it must list every property that is decoded.
struct Song: Codable, Hashable {
  let id: Int
  let name: String
  let genre: Genre?
  let createDate: Date?

  enum CodingKeys: String, CodingKey {
    case id, name, genre
    case createDate = "create_date"
  }
}
