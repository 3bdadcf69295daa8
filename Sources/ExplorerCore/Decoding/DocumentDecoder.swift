import Foundation

/// A `Decoder` over a document's index that behaves as `JSONDecoder`'s does, or `PropertyListDecoder`'s.
///
/// Like Foundation's, it is one object that moves: while a value's initializer runs it points at that value, and
/// afterwards it points back. A model that stores it sees the same thing here as in its app.
package final class DocumentDecoder: Decoder {
  package let session: DecodingSession
  package let reader: QuickReader
  private let makers: ContainerMakers
  @exclusivity(unchecked) package private(set) var site: Site

  init(session: DecodingSession, site: Site) {
    self.session = session
    self.site = site
    reader = session.reader
    makers = session.makers
  }

  package var codingPath: [any CodingKey] { site.codingPath }
  package var userInfo: [CodingUserInfoKey: Any] {
    site.owner.readsUserInfo = true
    return session.userInfo
  }

  package func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    if let object = openPlainObject() { return makers.container(for: object) }
    if reader.hasOwnFailures { forgiveForeignAttempts() }
    return try keyedContainer(at: site, as: .keyed)
  }

  package func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try unkeyedContainer(at: site, as: .unkeyed)
  }

  package func singleValueContainer() throws -> any SingleValueDecodingContainer {
    SingleValueContainer(decoder: self)
  }

  /// Lets the supervisor, if there is one, see a call.
  @inline(__always) func supervised<Value>(_ call: @autoclosure () -> Call, _ real: () throws -> Value) throws -> Value
  {
    guard _slowPath(reader.state.pointee.isSupervised), let supervisor = session.supervisor else { return try real() }
    return try supervisor.answer(call(), otherwise: real)
  }

  @inline(never) func keyedContainer<Key: CodingKey>(at site: Site, as operation: Call.Operation) throws
    -> KeyedDecodingContainer<Key>
  {
    let (site, names) = try openObject(at: site, as: operation)
    return makers.container(for: OpenObject(decoder: self, site: site, names: names))
  }

  /// Returns the site for the container, which is an imagined one if the supervisor says so.
  @inline(never) func openObject(at site: Site, as operation: Call.Operation) throws -> (Site, KeyNames?) {
    if operation == .nested { site.isLeftOutOfPaths = session.isOpenStep }
    var names: KeyNames?
    let isReal = try supervised(Call(operation: operation, site: site)) {
      try open(site, as: operation, expecting: .object)
      do throws(Refusal) {
        names = try KeyNames.ifNeeded(for: site, session: session)
      } catch {
        throw session.refuse(Call(operation: operation, site: site), error, current: self.site)
      }
      return true
    }
    return (isReal ? site : Site(imagining: site), names)
  }

  /// The common case in one step: a small object with plain keys.
  @inline(never) private func openPlainObject() -> OpenObject? {
    let tape = reader.tape
    let state = reader.state
    let site = site
    guard state.pointee.showsKeysAsWritten, !state.pointee.isSupervised, !reader.hasOwnFailures,
      tape.kind(of: site.node) == .object, !tape.hasOddKeys(site.node),
      tape.count(of: site.node) <= KeyNames.searchLimit
    else { return nil }
    reader.marks.noteOpened(site.node, by: site.owner)
    return OpenObject(decoder: self, site: site, names: nil)
  }

  package func unkeyedContainer(at site: Site, as operation: Call.Operation) throws -> UnkeyedContainer {
    if operation == .nestedUnkeyed { site.isLeftOutOfPaths = session.isOpenStep }
    let isReal = try supervised(Call(operation: operation, site: site)) {
      try open(site, as: operation, expecting: .array)
      return true
    }
    return UnkeyedContainer(decoder: self, site: isReal ? site : Site(imagining: site))
  }

  @inline(__always) private func open(_ site: Site, as operation: Call.Operation, expecting kind: JSONKind) throws {
    guard reader.tape.kind(of: site.node) == kind else { throw refusal(toOpen: site, as: operation) }
    reader.marks.noteOpened(site.node, by: site.owner)
    if _slowPath(reader.hasOwnFailures) { session.forgiveFailures(at: site.node) }
  }

  @inline(never) private func refusal(toOpen site: Site, as operation: Call.Operation) -> any Error {
    let isKeyed = operation == .keyed || operation == .nested
    let type: Any.Type = isKeyed ? [String: Any].self : [Any].self
    var refusal = session.document.isNull(site.node) ? Refusal.null(type) : .wrongKind(type)
    if site.node == .absent, operation == .nested || operation == .nestedUnkeyed {
      refusal = absence(
        at: site, of: isKeyed ? KeyedDecodingContainer<AnyKey>.self : (any UnkeyedDecodingContainer).self)
    }
    return session.refuse(Call(operation: operation, site: site), refusal, current: self.site)
  }

  func absence(at site: Site, of type: Any.Type) -> Refusal {
    site.key == nil ? .pastEnd(type) : .missingKey
  }

  /// `try? A(from: decoder)` followed by `B(from: decoder)` is a deliberate fallback. It shows as a new container
  /// after failures under keys that belong to another type.
  @inline(never) private func forgiveForeignAttempts() {
    let owner = TypeName(site.owner.type).base
    while session.failures.count > session.frameStart, let keyType = session.failures.last?.keyType,
      case let name = TypeName(keyType).base, name.contains("."), !name.hasPrefix(owner + "."),
      !(site.owner.type is AnyClass)
    {
      site.abandonedAttempts = (site.abandonedAttempts ?? []).suffix(7) + [session.failures.removeLast()]
    }
  }

  /// The general form of every `decode` call.
  @inline(__always) package func decode<Value: Decodable>(_: Value.Type, at site: Site, as operation: Call.Operation)
    throws
    -> Value
  {
    try decode(Value.self, session.types.record(for: Value.self), at: site, as: operation)
  }

  @inline(__always)
  package func decode<Value: Decodable>(
    _: Value.Type, _ record: TypeRecord, at site: Site, as operation: Call.Operation
  ) throws
    -> Value
  {
    let call = Call(operation: operation, site: site, record: record)
    return try supervised(call) { try perform(call, record) }
  }

  /// A generic `decode` call. The site is only made if the value is more than a common scalar.
  @inline(__always) package func decode<Value: Decodable>(_ type: Value.Type, node: Node, site: () -> Site) throws
    -> Value
  {
    let record = session.types.record(for: type)
    if record.reading == .initializer { return try decode(type, record, at: site(), as: .decode) }
    return try reader.scalar(record.reading, at: node) { try decode(type, record, at: site(), as: .decode) }
  }

  /// The general form of every `decodeIfPresent` call.
  @inline(never) package func decodeIfPresent<Value: Decodable>(_: Value.Type, at site: Site) throws -> Value? {
    let record = session.types.record(for: Value.self)
    let call = Call(operation: .decodeIfPresent, site: site, record: record)
    return try supervised(call) { () throws -> Value? in
      guard session.document.isNull(site.node) else { return .some(try perform(call, record) as Value) }
      session.marks.noteRead(site.node)
      return nil
    }
  }

  /// Decodes a value without asking the supervisor, and records a failure.
  package func perform<Value: Decodable>(_ call: Call, _ record: TypeRecord) throws -> Value {
    let site = call.site
    site.owner = record
    site.operation = call.operation
    if _slowPath(site.node == .absent), !site.isSameValue, !site.isImagined {
      throw session.refuse(call, absence(at: site, of: Value.self), current: self.site)
    }
    if _slowPath(reader.tape.count(of: site.node) > 1000), record.type is any ArrayType.Type {
      return try decodeLongArray(call, record)
    }
    if record.reading == .initializer { return try initialize(call, record) { try Value(from: self) } }
    return try decodeBuiltIn(call, record)
  }

  /// Runs an initializer, or a strategy's closure, with the decoder pointing at the call's value.
  @inline(__always) package func initialize<Value>(_ call: Call, _ record: TypeRecord, _ body: () throws -> Value)
    throws
    -> Value
  {
    let reader = reader
    let node = call.site.node
    if _slowPath(reader.vitals.pointee.isInterrupted) { throw Interrupted() }
    let frame = Frame(reader)
    var outer = call.site
    swap(&outer, &site)
    let outerNode = reader.vitals.pointee.initializerNode
    reader.vitals.pointee.initializerNode = node.index
    defer {
      // The attempts refer back to the site.
      if _slowPath(site.abandonedAttempts != nil) { site.abandonedAttempts = nil }
      site = outer
      reader.vitals.pointee.initializerNode = outerNode
    }
    do {
      if _slowPath(session.hasTraps), let trap = session.trap(at: node) { throw trap }
      let value = try body()
      let hasRead = frame.succeed(at: node, reader, in: session)
      if _slowPath(!hasRead), record.isChoice { session.noteEmptyChoice(value, at: call.site) }
      if _slowPath(!record.hasExample), !reader.state.pointee.isSupervised {
        record.example = (value, node)
        record.hasExample = true
      }
      return value
    } catch {
      frame.fail(call, with: error, in: session)
      guard session.holes?.answersWithStandIn(at: node) == true else { throw error }
      session.failures.removeLast()
      return HoleLog.standIn()
    }
  }
}
