import Foundation

class Boat: Codable {
  var name: String?
  var berth: Int?
}

final class Yacht: Boat {
  var masts: Int

  private enum CodingKeys: String, CodingKey { case masts }

  required init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    masts = try container.decode(Int.self, forKey: .masts)
    try super.init(from: decoder)
  }

  override func encode(to encoder: Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(masts, forKey: .masts)
    try super.encode(to: container.superEncoder())
  }
}
