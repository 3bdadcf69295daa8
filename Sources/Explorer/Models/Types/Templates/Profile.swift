/// Property wrappers change how single properties decode, and the compiler still writes `init(from:)`.
struct Profile: Codable, Hashable {
  let name: String
  @EmptyAsNil var bio: String?
  @DefaultZero var followers: Int
}

@propertyWrapper
struct EmptyAsNil: Codable, Hashable {
  var wrappedValue: String?

  init(wrappedValue: String?) {
    self.wrappedValue = wrappedValue
  }

  init(from decoder: any Decoder) throws {
    let text = try decoder.singleValueContainer().decode(String?.self)
    wrappedValue = text?.isEmpty == true ? nil : text
  }

  func encode(to encoder: any Encoder) throws {
    try wrappedValue.encode(to: encoder)
  }
}

@propertyWrapper
struct DefaultZero: Codable, Hashable {
  var wrappedValue: Int

  init(wrappedValue: Int) {
    self.wrappedValue = wrappedValue
  }

  init(from decoder: any Decoder) throws {
    wrappedValue = try decoder.singleValueContainer().decode(Int?.self) ?? 0
  }

  func encode(to encoder: any Encoder) throws {
    try wrappedValue.encode(to: encoder)
  }
}

// A wrapper is never called for an absent key, which throws first. The synthesized code picks these overloads instead.
extension KeyedDecodingContainer {
  func decode(_ type: EmptyAsNil.Type, forKey key: Key) throws -> EmptyAsNil {
    try decodeIfPresent(type, forKey: key) ?? EmptyAsNil(wrappedValue: nil)
  }

  func decode(_ type: DefaultZero.Type, forKey key: Key) throws -> DefaultZero {
    try decodeIfPresent(type, forKey: key) ?? DefaultZero(wrappedValue: 0)
  }
}
