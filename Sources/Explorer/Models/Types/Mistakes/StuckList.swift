/// A mistake to learn from: when `decode` fails the cursor stays, so this loop asks for the same element for ever.
struct StuckList: Decodable {
  var songs: [Song] = []

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      if let song = try? container.decode(Song.self) { songs.append(song) }
    }
  }
}
