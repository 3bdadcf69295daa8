/// A thin, generic face on an `OpenObject`. The standard library copies it for every call, so it holds one reference.
struct KeyedContainer<Key: CodingKey>: ObjectContainer {
  let object: OpenObject

  var codingPath: [any CodingKey] { object.site.codingPath }

  var allKeys: [Key] {
    let list = { object.names?.unique ?? object.decoder.session.document.keys(of: object.site.node) }
    return ((try? object.decoder.supervised(Call(operation: .allKeys, site: object.site), list)) ?? []).compactMap(
      Key.init(stringValue:))
  }

  @inline(__always) private func child(_ key: Key, _ node: Node) -> Site { Site(object.site, .key(key), node: node) }
  private func child(_ key: Key) -> Site { child(key, object.value(for: key.stringValue)) }

  func contains(_ key: Key) -> Bool {
    let node = object.optionalValue(for: key.stringValue)
    return (try? object.decoder.supervised(Call(operation: .contains, site: child(key, node))) { node != .absent })
      ?? false
  }

  func decodeNil(forKey key: Key) throws -> Bool { try object.decoder.decodeNil(at: child(key)) }

  func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try scalar(key) { $0.bool(at: $1) } }
  func decode(_ type: String.Type, forKey key: Key) throws -> String { try scalar(key) { $0.string(at: $1) } }
  func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try scalar(key) { $0.int(at: $1) } }
  func decode(_ type: Double.Type, forKey key: Key) throws -> Double { try scalar(key) { $0.double(at: $1) } }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    let node = object.value(for: key.stringValue)
    return try object.decoder.decode(type, node: node) { child(key, node) }
  }

  @inline(__always) private func scalar<Scalar: Decodable>(_ key: Key, _ read: (QuickReader, Node) -> Scalar?) throws
    -> Scalar
  {
    let node = object.value(for: key.stringValue)
    if let value = read(object.reader, node) { return value }
    return try object.decoder.decode(Scalar.self, at: child(key, node), as: .decode)
  }

  // The standard library's versions of these make three calls, and would hide that the value is optional.
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) { $0.bool(at: $1) } }
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? {
    try optional(key) { $0.string(at: $1) }
  }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? {
    try optional(key) { $0.double(at: $1) }
  }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optional(key) }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optional(key) { $0.int(at: $1) } }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optional(key) }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optional(key) }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optional(key) }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optional(key) }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optional(key) }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optional(key) }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optional(key) }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optional(key) }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optional(key) }
  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    let node = object.optionalValue(for: key.stringValue)
    if node == .absent, !object.reader.state.pointee.isSupervised { return nil }
    return try object.decoder.decodeIfPresent(type, at: child(key, node))
  }

  @inline(__always) private func optional<Value: Decodable>(
    _ key: Key, _ read: (QuickReader, Node) -> Value? = { _, _ in nil }
  ) throws -> Value? {
    let node = object.optionalValue(for: key.stringValue)
    if node == .absent, !object.reader.state.pointee.isSupervised { return nil }
    if let value = read(object.reader, node) { return value }
    return try object.decoder.decodeIfPresent(Value.self, at: child(key, node))
  }

  func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<NestedKey>
  {
    try object.decoder.keyedContainer(at: child(key), as: .nested)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try object.decoder.unkeyedContainer(at: child(key), as: .nestedUnkeyed)
  }

  func superDecoder() throws -> any Decoder {
    try object.decoder.superDecoder(at: Site(object.site, .key(AnyKey("super")), node: object.value(for: "super")))
  }

  func superDecoder(forKey key: Key) throws -> any Decoder { try object.decoder.superDecoder(at: child(key)) }
}

extension DocumentDecoder {
  package func decodeNil(at site: Site) throws -> Bool {
    try supervised(Call(operation: .decodeNil, site: site)) {
      guard site.node != .absent || site.isSameValue else {
        throw session.refuse(
          Call(operation: .decodeNil, site: site), absence(at: site, of: Never.self), current: self.site)
      }
      guard session.document.isNull(site.node) else { return false }
      session.noteRead(site.node)
      return true
    }
  }

  /// Never fails for a key: an absent one gives a decoder over null.
  package func superDecoder(at site: Site) throws -> any Decoder {
    let call = Call(operation: .superDecoder, site: site)
    let isReal = try supervised(call) {
      guard site.node != .absent || site.key != nil else {
        throw session.refuse(call, .pastEnd((any Decoder).self), current: self.site)
      }
      session.marks.noteTouched(site.node)
      return true
    }
    return DocumentDecoder(session: session, site: isReal ? site : Site(imagining: site))
  }
}
