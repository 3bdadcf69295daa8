/// Lets code that has only a metatype see that it is an array or a set, and of what.
protocol ListType {
  static var elementType: any Decodable.Type { get }
  static func holding(_ elements: [Any]) -> Self
}

extension Array: ListType where Element: Decodable {
  static var elementType: any Decodable.Type { Element.self }
  static func holding(_ elements: [Any]) -> Self { elements.compactMap { $0 as? Element } }
}

protocol ArrayType {
  /// Makes the calls that `Array.init(from:)` does, but allocates once, where that would copy a long array many times.
  static func decode(with decoder: DocumentDecoder) throws -> Any
}

extension Array: ArrayType where Element: Decodable {
  package static func decode(with decoder: DocumentDecoder) throws -> Any {
    var container = try decoder.unkeyedContainer(at: decoder.site, as: .unkeyed)
    var elements = Self()
    while !container.isAtEnd {
      // Reserving only after some successes keeps a failing `try?` from paying for the whole array.
      if elements.count == 64 { elements.reserveCapacity(container.count ?? 0) }
      elements.append(try container.decode(Element.self))
    }
    return elements
  }
}

extension ContiguousArray: ListType where Element: Decodable {
  static var elementType: any Decodable.Type { Element.self }
  static func holding(_ elements: [Any]) -> Self { Self([Element].holding(elements)) }
}

extension Set: ListType where Element: Decodable {
  static var elementType: any Decodable.Type { Element.self }
  static func holding(_ elements: [Any]) -> Self { Self([Element].holding(elements)) }
}

package protocol DictionaryType {
  static var keyType: any Decodable.Type { get }
  static var valueType: any Decodable.Type { get }
  static var empty: Self { get }

  /// Decodes a dictionary with `String` keys from these entries, of which the first with a key wins.
  static func decode(_ entries: [Site], with decoder: DocumentDecoder) throws -> Any
}

extension Dictionary: DictionaryType where Key: Decodable, Value: Decodable {
  package static var keyType: any Decodable.Type { Key.self }
  package static var valueType: any Decodable.Type { Value.self }
  package static var empty: Self { [:] }

  package static func decode(_ entries: [Site], with decoder: DocumentDecoder) throws -> Any {
    var result = Self(minimumCapacity: entries.count)
    for entry in entries {
      let value = try decoder.decode(Value.self, at: entry, as: .decode)
      if let key = entry.key?.stringValue as? Key, result.index(forKey: key) == nil { result[key] = value }
    }
    return result
  }
}

protocol OptionalType {
  static var wrappedType: any Decodable.Type { get }
  static var empty: Self { get }
}

extension Optional: OptionalType where Wrapped: Decodable {
  static var wrappedType: any Decodable.Type { Wrapped.self }
  package static var empty: Self { nil }
}
