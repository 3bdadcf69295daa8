import ExplorerCore

/// Hands out names that are valid in one Swift scope, each once.
struct Namespace {
  private var taken: Set<String>

  /// Types that the generated code, or the app around it, needs to keep seeing.
  static let reservedTypes: Set<String> = Set(
    """
    Any AnyObject Array Bool Codable CodingKey CodingKeys Data Date DateFormatter Decimal Decodable Decoder DecodingError Dictionary \
    Double Encodable Encoder EncodingError Equatable Error Float Foundation Hashable Hasher Int Int64 JSONDecoder JSONEncoder JSONValue \
    KeyedDecodingContainer KeyedEncodingContainer Locale Lossy Never NumberedKey Optional Protocol RawRepresentable RawValue Result Self \
    Sendable Set Skip String Swift TagKey Task TimeZone Type UInt64 URL UUID Void
    """.split(separator: " ").map(String.init))

  /// Members that a `Codable` type, or a `CodingKey` enum, has already.
  static let reservedMembers: Set<String> = SwiftName.unusableMembers.union([
    "rawValue", "stringValue", "intValue", "hashValue", "encode", "hash",
  ])

  init(reserving reserved: Set<String>) {
    taken = reserved
  }

  /// The first suggestion that is free, or else the last with a number.
  mutating func claim(_ suggestions: [String]) -> String {
    let base = suggestions.last ?? "value"
    let numbered = sequence(first: 2) { $0 + 1 }.lazy.map {
      base + (base.last?.isNumber == true ? "_" : "") + String($0)
    }
    let name = suggestions.first { !taken.contains($0) } ?? numbered.first { !taken.contains($0) } ?? base
    taken.insert(name)
    return name
  }

  /// A name for the property or case that stands for a key.
  mutating func claimMember(for key: String, fallback: String = "value") -> String {
    let name = ["+1": "plusOne", "-1": "minusOne"][key] ?? SwiftName.property(for: key, fallback: fallback)
    return claim(Self.reservedMembers.contains(name) ? [name + "Field"] : [name])
  }
}
