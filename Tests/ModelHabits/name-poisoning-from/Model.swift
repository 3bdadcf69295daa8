import Foundation
import SemVerKit  // any package that is not installed

// Unrelated to Customer, and not Decodable.
struct Gate {
  static func from(_ text: String) -> Int { SemVer(text).major }
}
struct Customer: Decodable {
  let id: Int
  enum CodingKeys: String, CodingKey { case id }
  init(from decoder: Decoder) throws {
    id = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .id)
  }
}
extension Gate {
  static func from(_ number: Int, label: String) -> Int { SemVer(label).major }
}
