import Foundation

struct Lineup: Decodable {
  let acts: [Act]
}

struct Act: Decodable {
  let name: String
  let photo: URL?
  let site: URL?
}
