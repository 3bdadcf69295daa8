import Foundation

struct MapLayer: Decodable {
  let name: String
  let extras: [Any]

  enum CodingKeys: String, CodingKey {
    case name, extras
  }

  init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    var list = try container.nestedUnkeyedContainer(forKey: .extras)
    extras = try list.looseValues()
  }
}

extension UnkeyedDecodingContainer {
  mutating func looseValues() throws -> [Any] {
    var values: [Any] = []
    while !isAtEnd {
      if let number = try? decode(Double.self) {
        values.append(number)
      } else if let text = try? decode(String.self) {
        values.append(text)
      } else {
        values.append(try looseValues())
      }
    }
    return values
  }
}
