import ExplorerCore

/// Makes the real call that a container command stands for.
struct ContainerCaller {
  struct Answer {
    var value: Any?
    var cursor: Int
    /// The value that was read or opened.
    var target: JSONPath
  }

  /// Reads nothing, so it steps over any element.
  struct Skip: Decodable {
    init(from decoder: any Decoder) {}
  }

  let call: ContainerCall
  let type: any Decodable.Type
  let level: Level

  func make(on decoder: DocumentDecoder) throws -> Any {
    let valueType = self.type
    return try answer(reading: valueType, on: decoder)
  }

  private func answer<Value: Decodable>(reading type: Value.Type, on decoder: DocumentDecoder) throws -> Answer {
    var answer = Answer(cursor: level.cursor, target: level.path)
    switch (call.operation, level.container) {
    case (.keyed, _): _ = try decoder.container(keyedBy: AnyKey.self)
    case (.unkeyed, _): _ = try decoder.unkeyedContainer()
    case (.single, _): _ = try decoder.singleValueContainer()
    case (.codingPath, _): answer.value = decoder.codingPath.map(\.stringValue)
    case (_, .keyed) where call.key != nil || call.operation != .decode: answer = try makeOnKeyed(decoder, type)
    case (_, .unkeyed): answer = try makeOnUnkeyed(decoder, type)
    case (.decodeNil, _): answer.value = try decoder.singleValueContainer().decodeNil()
    default: answer.value = .some(try decoder.singleValueContainer().decode(type))
    }
    return answer
  }

  private func makeOnKeyed<Value: Decodable>(_ decoder: DocumentDecoder, _ type: Value.Type) throws -> Answer {
    let container = try decoder.container(keyedBy: AnyKey.self)
    let key = AnyKey(call.key ?? "super")
    let session = decoder.session
    let node = session.value(
      for: key.stringValue, in: decoder.site)
    var answer = Answer(cursor: 0, target: session.path(of: Site(decoder.site, .key(key), node: node)))
    switch call.operation {
    case .nested: _ = try container.nestedContainer(keyedBy: AnyKey.self, forKey: key)
    case .nestedUnkeyed: _ = try container.nestedUnkeyedContainer(forKey: key)
    case .superDecoder: _ = try container.superDecoder(forKey: key)
    case .decode: answer.value = .some(try container.decode(type, forKey: key))
    case .decodeIfPresent: answer.value = .some(try container.decodeIfPresent(type, forKey: key) as Any)
    case .decodeNil: answer.value = try container.decodeNil(forKey: key)
    case .contains: answer.value = container.contains(key)
    default: answer.value = container.allKeys.map(\.stringValue)
    }
    return answer
  }

  private func makeOnUnkeyed<Value: Decodable>(_ decoder: DocumentDecoder, _ type: Value.Type) throws -> Answer {
    var container = try decoder.unkeyedContainer(at: decoder.site, as: .unkeyed)
    container.seek(to: level.cursor)
    var value: Any?
    switch call.operation {
    case .nested: _ = try container.nestedContainer(keyedBy: AnyKey.self)
    case .nestedUnkeyed: _ = try container.nestedUnkeyedContainer()
    case .superDecoder: _ = try container.superDecoder()
    case .decode: value = .some(try container.decode(type))
    case .decodeIfPresent: value = .some(try container.decodeIfPresent(type) as Any)
    case .skip: _ = try container.decode(Skip.self)
    case .decodeNil: value = try container.decodeNil()
    case .count: value = container.count
    case .currentIndex: value = container.currentIndex
    default: value = container.isAtEnd
    }
    return Answer(value: value, cursor: container.currentIndex, target: level.path.appending(.index(level.cursor)))
  }
}
