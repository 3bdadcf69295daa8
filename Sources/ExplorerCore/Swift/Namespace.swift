/// Hands out names that are valid in one Swift scope, each once.
package struct Namespace {
  private var taken: Set<String>
  /// The number to try next after each name, so that many of one name are not quadratic.
  private var nextNumbers: [String: Int] = [:]

  /// Types that the generated code, or the app around it, needs to keep seeing.
  package static let reservedTypes: Set<String> = Set(
    """
    Any AnyObject Array Bool Codable CodingKey CodingKeys Data Date DateFormatter Decimal Decodable Decoder DecodingError Dictionary \
    Double Encodable Encoder EncodingError Equatable Error Float Foundation Hashable Hasher Int Int64 JSONDecoder JSONEncoder JSONValue \
    KeyedDecodingContainer KeyedEncodingContainer Locale Lossy Never NumberedKey Optional Protocol RawRepresentable RawValue Result Self \
    Sendable Set Skip String Swift TagKey Task TimeZone Type UInt64 URL UUID Void
    """.split(separator: " ").map(String.init))

  /// Members that a `Codable` type, or a `CodingKey` enum, has already.
  package static let reservedMembers: Set<String> = SwiftName.unusableMembers.union([
    "rawValue", "stringValue", "intValue", "hashValue", "encode", "hash",
  ])

  package init(reserving reserved: Set<String>) {
    taken = reserved
  }

  /// The first suggestion that is free, or else the last with a number.
  package mutating func claim(_ suggestions: [String]) -> String {
    let base = suggestions.last ?? "value"
    var name = suggestions.first { !taken.contains($0) } ?? base
    while !taken.insert(name).inserted {
      let number = nextNumbers[base, default: 2]
      nextNumbers[base] = number + 1
      name = base + (base.last?.isNumber == true ? "_" : "") + String(number)
    }
    return name
  }

  /// The name, or else the same with `Value` after it.
  mutating func claimValue(_ name: String) -> String { claim([name, name + "Value"]) }

  /// The name that suits the property or case for a key.
  package static func memberName(for key: String, fallback: String = "value") -> String {
    ["+1": "plusOne", "-1": "minusOne"][key] ?? SwiftName.property(for: key, fallback: fallback)
  }

  package mutating func claimMember(_ name: String) -> String {
    claim(Self.reservedMembers.contains(name) ? [name + "Field"] : [name])
  }

  package mutating func claimMember(for key: String, fallback: String = "value") -> String {
    claimMember(Self.memberName(for: key, fallback: fallback))
  }
}
