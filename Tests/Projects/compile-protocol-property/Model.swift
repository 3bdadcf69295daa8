import Foundation

protocol Heater: Codable {
  var watts: Int { get }
}

struct Radiator: Heater {
  var watts: Int
  var fins: Int
}
struct Stove: Heater {
  var watts: Int
  var fuel: String
}

struct Cabin: Codable {
  var main: Heater
  var spare: Heater
}
