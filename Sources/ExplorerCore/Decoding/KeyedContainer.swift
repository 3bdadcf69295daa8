struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: DocumentDecoder
  let site: Site
  /// Nil when the keys can be compared as bytes.
  let names: KeyNames?

  private var session: DecodingSession { decoder.session }

  var codingPath: [any CodingKey] { site.codingPath }

  var allKeys: [Key] {
    let list = { names?.unique ?? session.document.keys(of: site.node) }
    return ((try? decoder.supervised(Call(operation: .allKeys, site: site), list)) ?? []).compactMap(
      Key.init(stringValue:))
  }

  @inline(__always) private func node(for key: Key) -> Node {
    session.value(for: key.stringValue, in: site, names: names)
  }

  @inline(__always) private func child(_ key: Key, _ node: Node) -> Site { Site(site, .key(key), node: node) }
  private func child(_ key: Key) -> Site { child(key, node(for: key)) }

  func contains(_ key: Key) -> Bool {
    let node = node(for: key)
    if node == .absent { site.owner.noteMissed(key.stringValue) }
    return (try? decoder.supervised(Call(operation: .contains, site: child(key, node))) { node != .absent }) ?? false
  }

  func decodeNil(forKey key: Key) throws -> Bool { try decoder.decodeNil(at: child(key)) }

  func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try scalar(key) }
  func decode(_ type: String.Type, forKey key: Key) throws -> String { try scalar(key) }
  func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try scalar(key) }
  func decode(_ type: Double.Type, forKey key: Key) throws -> Double { try scalar(key) }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    let (node, record) = (node(for: key), session.types.record(for: type))
    if record.reading != .initializer, let value = session.quickly(type, record, at: node) { return value }
    return try decoder.decode(type, record, at: child(key, node), as: .decode)
  }

  @inline(__always) private func scalar<Scalar: QuickScalar>(_ key: Key) throws -> Scalar {
    let node = node(for: key)
    return try session.quickly(Scalar.self, at: node) ?? decoder.decode(Scalar.self, at: child(key, node), as: .decode)
  }

  // The standard library's versions of these make three calls, and would hide that the value is optional.
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) }
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optional(key) }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optional(key) }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optional(key) }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optional(key) }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optional(key) }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optional(key) }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optional(key) }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optional(key) }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optional(key) }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optional(key) }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optional(key) }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optional(key) }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optional(key) }
  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? { try optional(key) }

  @inline(__always) private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    let name = key.stringValue
    let node = session.value(for: name, in: site, names: names)
    if node == .absent {
      site.owner.noteMissed(name)
      if session.supervisor == nil { return nil }
    }
    let record = session.types.record(for: Value.self)
    if let value = session.quickly(Value.self, record, at: node) { return value }
    return try decoder.decodeIfPresent(Value.self, record, at: child(key, node))
  }

  func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<NestedKey>
  {
    try decoder.keyedContainer(at: child(key), as: .nested)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try decoder.unkeyedContainer(at: child(key), as: .nestedUnkeyed)
  }

  func superDecoder() throws -> any Decoder {
    let node = session.value(for: "super", in: site, names: names)
    return try decoder.superDecoder(at: Site(site, .key(AnyKey("super")), node: node))
  }

  func superDecoder(forKey key: Key) throws -> any Decoder { try decoder.superDecoder(at: child(key)) }
}

extension DecodingSession {
  /// The first member with a key, or `Node.absent`.
  @inline(never) func value(for name: consuming String, in object: Site, names: KeyNames?) -> Node {
    if let names { return names.value(for: name) }
    guard object.node != .absent else { return .absent }
    let document = document
    let found = name.withUTF8 { name -> Node? in
      var key = document.firstChild(of: object.node)
      let end = document.successor(of: object.node)
      while key < end {
        if document.plainKey(key, equals: name) { return key.advanced(by: 1) }
        key = document.successor(of: key.advanced(by: 1))
      }
      // Swift's equality lets some other spellings, such as the Kelvin sign, match a plain key.
      return name.allSatisfy { $0 < 0x80 } ? .absent : nil
    }
    return found ?? document.value(forKey: name, in: object.node) ?? .absent
  }
}

extension DocumentDecoder {
  func decodeNil(at site: Site) throws -> Bool {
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
  func superDecoder(at site: Site) throws -> any Decoder {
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
