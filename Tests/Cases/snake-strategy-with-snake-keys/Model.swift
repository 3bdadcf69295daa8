import Foundation

struct Telescope: Decodable {
  let name: String
  let focalLength: Int
  let mountType: String
  let lastServiced: String?

  enum CodingKeys: String, CodingKey {
    case name
    case focalLength = "focal_length"
    case mountType = "mount_type"
    case lastServiced = "last_serviced"
  }
}
