import Foundation

struct Rental: Decodable {
  let title: String
  let nightly: Double
  let host: Host?
  let amenities: [String]

  private enum CodingKeys: String, CodingKey {
    case title, nightly, host, amenities
  }

  init(from decoder: Decoder) throws {
    let c = try decoder.container(keyedBy: CodingKeys.self)
    if let text = try? c.decode(String.self, forKey: .title) {
      title = text
    } else {
      title = String(try c.decode(Int.self, forKey: .title))
    }
    nightly = (try? c.decode(Double.self, forKey: .nightly)) ?? 0
    host = try? c.decode(Host.self, forKey: .host)
    amenities = (try? c.decode([String].self, forKey: .amenities)) ?? []
  }

  struct Host: Decodable {
    let handle: String
    let since: Int
  }
}
