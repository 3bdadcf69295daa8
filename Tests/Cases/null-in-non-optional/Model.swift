import Foundation

struct Logbook: Decodable {
  struct Dive: Decodable {
    let site: String
    let depth: Double
    let buddy: String
    let gear: Gear
    let sightings: [String]
  }
  struct Gear: Decodable {
    let tankLitres: Int
  }
  let dives: [Dive]
}
