/// With no tag to go by, try each type in turn. A failed read leaves the value there for the next.
enum IntOrString: Codable, Hashable {
  case int(Int)
  case string(String)

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let number = try? container.decode(Int.self) {
      self = .int(number)
    } else if let text = try? container.decode(String.self) {
      self = .string(text)
    } else {
      let context = DecodingError.Context(codingPath: decoder.codingPath, debugDescription: "Not an Int or a String")
      throw DecodingError.typeMismatch(IntOrString.self, context)
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .int(let number): try container.encode(number)
    case .string(let text): try container.encode(text)
    }
  }
}
