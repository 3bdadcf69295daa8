/// `encode` writes nil as null. `encodeIfPresent`, which the compiler would have used, leaves the key out.
struct Employee: Codable, Hashable {
  let name: String?
  let age: Int?
  let isRetired: Bool?

  private enum CodingKeys: String, CodingKey {
    case name, age
    case isRetired = "is_retired"
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(age, forKey: .age)
    try container.encode(isRetired, forKey: .isRetired)
  }
}
