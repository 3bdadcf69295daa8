/// Decoding gives nil for an absent key and for null alike. Encoding must choose, and this type writes null.
struct Company: Codable, Hashable {
  let name: String?
  let address: String?
  let employees: [Employee]?

  private enum CodingKeys: String, CodingKey {
    case name, address, employees
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
    try container.encode(address, forKey: .address)
    try container.encode(employees, forKey: .employees)
  }
}
