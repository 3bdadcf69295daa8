/// Flattening: a nested container reads an inner object without a type for it.
struct Place: Codable, Hashable {
  let id: Int
  let latitude: Double
  let longitude: Double

  private enum CodingKeys: String, CodingKey {
    case id, location
  }

  private enum LocationKeys: String, CodingKey {
    case latitude = "lat"
    case longitude = "lng"
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    id = try container.decode(Int.self, forKey: .id)
    let location = try container.nestedContainer(keyedBy: LocationKeys.self, forKey: .location)
    latitude = try location.decode(Double.self, forKey: .latitude)
    longitude = try location.decode(Double.self, forKey: .longitude)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(id, forKey: .id)
    var location = container.nestedContainer(keyedBy: LocationKeys.self, forKey: .location)
    try location.encode(latitude, forKey: .latitude)
    try location.encode(longitude, forKey: .longitude)
  }
}
