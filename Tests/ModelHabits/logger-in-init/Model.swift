import Foundation
import OSLog

struct Member: Decodable {
  static let log = Logger(subsystem: "app", category: "decoding")
  let level: String
  enum CodingKeys: String, CodingKey { case level }
  init(from decoder: Decoder) throws {
    level = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .level)
    if level.isEmpty { Self.log.error("empty level") }
  }
}
