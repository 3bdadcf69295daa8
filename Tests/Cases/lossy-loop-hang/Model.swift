import Foundation

struct Playlist: Decodable {
  let name: String
  private(set) var tracks: [Track] = []

  enum CodingKeys: String, CodingKey {
    case name, tracks
  }

  init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    var list = try container.nestedUnkeyedContainer(forKey: .tracks)
    while !list.isAtEnd {
      if let track = try? list.decode(Track.self) {
        tracks.append(track)
      }
    }
  }
}

struct Track: Decodable {
  let title: String
  let seconds: Int
}
