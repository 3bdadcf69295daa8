/// A Boolean from a loosely typed server: true and false, 1 and 0, or any of these in quotes.
struct Flag: Codable, Hashable {
  let value: Bool

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let bool = try? container.decode(Bool.self) {
      value = bool
      return
    }
    let text = try (try? container.decode(Int.self)).map(String.init) ?? container.decode(String.self)
    switch text {
    case "true", "1": value = true
    case "false", "0": value = false
    default: throw DecodingError.dataCorruptedError(in: container, debugDescription: "\(text) is not a Boolean")
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(value)
  }
}
