import Foundation

enum Status: String, Decodable {
  case open, unknown
  init(from decoder: any Decoder) throws {
    let raw = try decoder.singleValueContainer().decode(String.self)
    if let known = Status(rawValue: raw) {
      self = known
      return
    }
    #if DEBUG
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "unknown status"))
    #else
      self = .unknown
    #endif
  }
}
struct Order: Decodable { let status: Status }
