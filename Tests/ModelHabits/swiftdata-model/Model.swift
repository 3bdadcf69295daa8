import Foundation
import SwiftData

@Model
final class Hike: Decodable {
  @Attribute(.unique) var name: String
  var miles: Int

  enum CodingKeys: CodingKey { case name, miles }

  init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    miles = try container.decode(Int.self, forKey: .miles)
  }
}
