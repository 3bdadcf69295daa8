import Foundation

struct Lamp: Codable {
  let room: String
  let isOn: Bool
  let dimmable: Bool
  var reachable: Bool?
}
