import ExplorerCore

/// An encoder that only notes what it is given, and does not look inside that.
struct Recorder: Encoder {
  let target: EncodedValue

  var codingPath: [any CodingKey] { target.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { target.encoder.userInfo }

  func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(target: target))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer { Unkeyed(target: target) }
  func singleValueContainer() -> any SingleValueEncodingContainer { Single(target: target) }

  private struct Single: SingleValueEncodingContainer {
    let target: EncodedValue

    var codingPath: [any CodingKey] { target.codingPath }

    func encodeNil() {}
    func encode(_ value: some Encodable) { target.calls.single = EncodedValue(value, for: nil, in: target) }
  }

  private struct Unkeyed: UnkeyedEncodingContainer {
    let target: EncodedValue

    var codingPath: [any CodingKey] { target.codingPath }
    var count: Int { target.calls.elements.count }

    @discardableResult private func add(_ value: (any Encodable)?) -> Recorder {
      let element = EncodedValue(value, for: AnyKey(intValue: count), in: target)
      target.calls.elements.append(element)
      return Recorder(target: element)
    }

    func encodeNil() { add(nil) }
    func encode(_ value: some Encodable) { add(value) }
    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
      add(nil).container(keyedBy: type)
    }
    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { add(nil).unkeyedContainer() }
    func superEncoder() -> any Encoder { add(nil) }
  }

  private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let target: EncodedValue

    var codingPath: [any CodingKey] { target.codingPath }

    @discardableResult private func add(_ value: (any Encodable)?, _ key: any CodingKey) -> Recorder {
      // Foundation gives the same nested container when it is asked twice.
      let known =
        value == nil ? target.calls.members.first { $0.value == nil && $0.key?.stringValue == key.stringValue } : nil
      let member = known ?? EncodedValue(value, for: key, in: target)
      if known == nil { target.calls.members.append(member) }
      return Recorder(target: member)
    }

    private func addIfPresent(_ value: (any Encodable)?, _ key: Key) {
      if let value { add(value, key) } else { target.calls.omitted.append(key) }
    }

    func encodeNil(forKey key: Key) { add(nil, key) }
    func encode(_ value: some Encodable, forKey key: Key) { add(value, key) }

    // The standard library's versions of these would hide that a key has been left out.
    func encodeIfPresent(_ value: Bool?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: String?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Double?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Float?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Int?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Int8?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Int16?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Int32?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: Int64?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: UInt?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: UInt8?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: UInt16?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: UInt32?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent(_ value: UInt64?, forKey key: Key) { addIfPresent(value, key) }
    func encodeIfPresent<Value: Encodable>(_ value: Value?, forKey key: Key) {
      if let value { add(value, key) } else { target.calls.omitted.append(key) }
    }

    func nestedContainer<Inner: CodingKey>(keyedBy type: Inner.Type, forKey key: Key) -> KeyedEncodingContainer<Inner> {
      add(nil, key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { add(nil, key).unkeyedContainer() }
    func superEncoder() -> any Encoder { add(nil, AnyKey("super")) }
    func superEncoder(forKey key: Key) -> any Encoder { add(nil, key) }
  }
}
