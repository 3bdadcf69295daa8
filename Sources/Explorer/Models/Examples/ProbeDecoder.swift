import ExplorerCore

/// The face that a probe shows to an initializer.
struct ProbeDecoder: Decoder, SingleValueDecodingContainer {
  let probe: Probe
  let place: Probe.Place

  var codingPath: [any CodingKey] { place.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { probe.tracer.runner.options.userInfo }

  func container<Key: CodingKey>(keyedBy _: Key.Type) throws -> KeyedDecodingContainer<Key> {
    try probe.open(place, as: .object)
    return KeyedDecodingContainer(ProbedObject(probe: probe, place: place))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try probe.open(place, as: .array)
    return ProbedArray(probe: probe, place: place)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func decodeNil() -> Bool { probe.isNull(place) }
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try probe.decode(type, at: place) }
}

private struct ProbedObject<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let probe: Probe
  let place: Probe.Place

  var codingPath: [any CodingKey] { place.codingPath }

  var allKeys: [Key] {
    probe.note("allKeys", at: place)
    if !place.isClosed { chooseKeys() }
    return place.children.filter { !$0.isAbsent }.compactMap {
      $0.codingPath.last.flatMap { Key(stringValue: $0.stringValue) }
    }
  }

  /// A synthesized enum wants one key, a struct any of its own, and a dictionary any at all.
  private func chooseKeys() {
    let cases = EnumCases.every(of: Key.self)
    let singles = (cases.isEmpty ? probe.hints.dictionaryKeys.compactMap(Key.init(stringValue:)) : cases).map { [$0] }
    let whole = cases.isEmpty && !probe.hints.hasClosedKeys ? [] : [singles.flatMap { $0 }]
    let lists = (probe.hints.isEnum ? singles + whole : whole + singles) + [[]]
    let kind = Probe.Point.Kind.contents(count: lists.count, areCases: !cases.isEmpty && probe.hints.isEnum)
    let chosen = probe.choose(kind, called: "keys", at: place)
    for key in lists[chosen] where known(key) == nil {
      let member = add(key, isFixed: !cases.isEmpty)
      member.omission = (place.id + " keys", lists.count - 1)
    }
    place.isClosed = !cases.isEmpty
  }

  private func known(_ key: Key) -> Probe.Place? {
    place.children.first { $0.codingPath.last?.stringValue == key.stringValue }
  }

  private func add(_ key: Key, isFixed: Bool) -> Probe.Place {
    let name = key.stringValue
    let isNamed = isFixed && !name.dropFirst().allSatisfy(\.isNumber) || place.name.isEmpty
    let member = Probe.Place(
      id: place.id + JSONPath.Step.key(name).description, name: isNamed ? name : place.name,
      codingPath: codingPath + [key])
    let written = probe.hints.hasPlainKeys ? name : probe.tracer.runner.spelling(of: name, at: codingPath)
    member.key = (written ?? name, isFixed ? name : nil)
    member.isAbsent = written == nil
    place.children.append(member)
    return member
  }

  private func member(_ key: Key) -> Probe.Place {
    if let known = known(key) { return known }
    let member = add(key, isFixed: true)
    guard !place.isClosed, !member.isAbsent else {
      member.isAbsent = true
      return member
    }
    member.omission = (member.id + " absent", 1)
    member.isAbsent = probe.choose(.presence, called: "absent", at: member) == 1
    return member
  }

  private func decoder(for key: Key) throws -> ProbeDecoder {
    let member = member(key)
    guard !member.isAbsent else {
      let isUnspellable = member.omission == nil && !place.isClosed
      let reason =
        isUnspellable ? "The decoder's key strategy never gives \(key.stringValue)." : "No \(key.stringValue)."
      throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: reason))
    }
    return ProbeDecoder(probe: probe, place: member)
  }

  func contains(_ key: Key) -> Bool { !member(key).isAbsent }
  func decodeNil(forKey key: Key) throws -> Bool { try decoder(for: key).decodeNil() }
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder(for: key).decode(type)
  }

  func nestedContainer<Inner: CodingKey>(keyedBy type: Inner.Type, forKey key: Key) throws -> KeyedDecodingContainer<
    Inner
  > {
    try decoder(for: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try decoder(for: key).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder {
    ProbedObject<AnyKey>(probe: probe, place: place).superDecoder(forKey: AnyKey("super"))
  }

  /// As Foundation's, it gives null for a key that is absent.
  func superDecoder(forKey key: Key) -> any Decoder {
    let member = member(key)
    if member.isAbsent { member.content = .null }
    return ProbeDecoder(probe: probe, place: member)
  }
}

private struct ProbedArray: UnkeyedDecodingContainer {
  /// For an initializer that asks before it reads. A dictionary that is written as an array needs an even one.
  private static let lengths: [Int] = [2, 1, 3, 4, 6, 0]

  let probe: Probe
  let place: Probe.Place
  var currentIndex: Int = 0

  var codingPath: [any CodingKey] { place.codingPath }

  var count: Int? {
    guard !place.isClosed else { return place.children.count }
    let chosen = probe.choose(.contents(count: Self.lengths.count, areCases: false), called: "count", at: place)
    while place.children.count < Self.lengths[chosen] { add().omission = (place.id + " count", Self.lengths.count - 1) }
    place.isClosed = true
    return place.children.count
  }

  /// A loop gets one element, and a test for a last, optional element finds none at first.
  var isAtEnd: Bool {
    probe.note("isAtEnd", at: place)
    if currentIndex == place.children.count, place.isList { place.isClosed = true }
    if currentIndex == place.children.count, !place.isClosed {
      let name = "end \(currentIndex)"
      let chosen = probe.choose(.contents(count: 2, areCases: false), called: name, at: place)
      place.isList = currentIndex == 0
      place.isClosed = (chosen == 0) != (currentIndex == 0)
      if !place.isClosed { add().omission = ("\(place.id) \(name)", currentIndex == 0 ? 1 : 0) }
    }
    return currentIndex >= place.children.count || probe.isStuck
  }

  @discardableResult private func add() -> Probe.Place {
    let index = place.children.count
    let element = Probe.Place(
      id: "\(place.id)[\(index)]", name: place.name, codingPath: codingPath + [AnyKey(intValue: index)])
    place.children.append(element)
    return element
  }

  /// The cursor moves only if the call succeeds.
  private mutating func next<Value>(_ read: (ProbeDecoder) throws -> Value) throws -> Value {
    if currentIndex == place.children.count, !place.isClosed, !probe.isStuck { add() }
    guard currentIndex < place.children.count else {
      throw DecodingError.valueNotFound(Value.self, .init(codingPath: codingPath, debugDescription: "At the end."))
    }
    let value = try read(ProbeDecoder(probe: probe, place: place.children[currentIndex]))
    currentIndex += 1
    return value
  }

  mutating func decodeNil() throws -> Bool {
    let isNull = try next { $0.decodeNil() }
    if !isNull { currentIndex -= 1 }
    return isNull
  }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try next { try $0.decode(type) } }

  mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    try next { try $0.container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next { try $0.unkeyedContainer() }
  }
  mutating func superDecoder() throws -> any Decoder { try next { $0 } }
}
