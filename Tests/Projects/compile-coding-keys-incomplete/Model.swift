import Foundation

struct Kayak: Codable {
  var hullColour: String
  var seats: Int

  enum CodingKeys: String, CodingKey {
    case hullColour = "hull_colour"
  }
}
