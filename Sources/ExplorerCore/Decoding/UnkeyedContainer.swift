/// The cursor moves only when a call succeeds, as Foundation's does.
package struct UnkeyedContainer: UnkeyedDecodingContainer {
  private let decoder: DocumentDecoder
  package let site: Site
  private let length: Int
  /// The elements that a lossy decode leaves out.
  private let hidden: Set<Node>?
  private var index: Int = 0
  private var cursor: Node

  init(decoder: DocumentDecoder, site: Site) {
    let session = decoder.session
    self.decoder = decoder
    self.site = site
    hidden = session.hidden.isEmpty ? nil : session.hidden[site.node]
    length = min(session.document.count(of: site.node) - (hidden?.count ?? 0), session.childLimit)
    cursor = session.document.firstChild(of: site.node)
    skipHiddenElements()
  }

  private var session: DecodingSession { decoder.session }

  package var codingPath: [any CodingKey] { site.codingPath }

  package var count: Int? {
    site.isCounted = true
    return try? decoder.supervised(Call(operation: .count, site: site)) { length }
  }

  package var isAtEnd: Bool {
    let isAtEnd = isStuck() || index >= length
    return (try? decoder.supervised(Call(operation: .isAtEnd, site: site)) { isAtEnd }) ?? isAtEnd
  }

  package var currentIndex: Int { isStuck() ? max(index, length) : index }

  /// The element under the cursor, or `Node.absent` at the end.
  package var node: Node { index < length ? cursor : .absent }
  private var element: Site { Site(site, .index(index), node: node) }

  /// Puts the cursor where an earlier command left it.
  package mutating func seek(to position: Int) {
    guard hidden == nil else {
      for _ in 0..<position { advance() }
      return
    }
    index = position
    cursor = session.document.child(at: position, of: site.node) ?? cursor
  }

  @inline(__always) private mutating func advance() {
    if index < length { cursor = decoder.reader.tape.successor(of: cursor) }
    index &+= 1
    if hidden != nil { skipHiddenElements() }
  }

  private mutating func skipHiddenElements() {
    while index < length, hidden?.contains(cursor) == true { cursor = session.document.successor(of: cursor) }
  }

  /// Recognises a loop that keeps asking where the cursor is and never moves it, and from then on reports the end, so
  /// that the loop finishes. A loop that goes round once per element whatever happens stays below the limit.
  @inline(__always) private func isStuck() -> Bool {
    site.polls = (site.polls.index == index ? site.polls.count &+ 1 : 1, index)
    if _slowPath(site.polls.count >= 64) { checkForStuckLoop() }
    return session.stuckLoop != nil || session.vitals.pointee.isInterrupted && index < length && site.polls.count > 1
  }

  @inline(never) private func checkForStuckLoop() {
    let stackDepth = withUnsafeTemporaryAllocation(byteCount: 1, alignment: 1) { -Int(bitPattern: $0.baseAddress) }
    if site.polls.count == 64 { session.stackDepthAtFirstPoll = stackDepth }
    let isRecursive = site.polls.count > 200 && stackDepth - session.stackDepthAtFirstPoll > 16 * 1024
    let limit = 1000 + (site.isCounted ? 4 * length : 0)
    guard session.stuckLoop == nil, index < length, isRecursive || site.polls.count > limit else { return }
    let swallowed = session.failures[session.frameStart...].filter { $0.call.site.node == cursor }
    session.stuckLoop = DecodingSession.StuckLoop(
      element: element, swallowed: swallowed.max { $0.readCount < $1.readCount }, isRecursive: isRecursive)
  }

  package mutating func decodeNil() throws -> Bool {
    let isNil = try decoder.decodeNil(at: element)
    if isNil { advance() }
    return isNil
  }

  package mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let value = try decoder.decode(type, node: node) { element }
    advance()
    return value
  }

  // `JSONDecoder` advances even past the end, except for 128-bit integers, which it leaves to the standard library.
  package mutating func decodeIfPresent(_ type: Bool.Type) throws -> Bool? { try optional() }
  package mutating func decodeIfPresent(_ type: String.Type) throws -> String? { try optional() }
  package mutating func decodeIfPresent(_ type: Double.Type) throws -> Double? { try optional() }
  package mutating func decodeIfPresent(_ type: Float.Type) throws -> Float? { try optional() }
  package mutating func decodeIfPresent(_ type: Int.Type) throws -> Int? { try optional() }
  package mutating func decodeIfPresent(_ type: Int8.Type) throws -> Int8? { try optional() }
  package mutating func decodeIfPresent(_ type: Int16.Type) throws -> Int16? { try optional() }
  package mutating func decodeIfPresent(_ type: Int32.Type) throws -> Int32? { try optional() }
  package mutating func decodeIfPresent(_ type: Int64.Type) throws -> Int64? { try optional() }
  package mutating func decodeIfPresent(_ type: UInt.Type) throws -> UInt? { try optional() }
  package mutating func decodeIfPresent(_ type: UInt8.Type) throws -> UInt8? { try optional() }
  package mutating func decodeIfPresent(_ type: UInt16.Type) throws -> UInt16? { try optional() }
  package mutating func decodeIfPresent(_ type: UInt32.Type) throws -> UInt32? { try optional() }
  package mutating func decodeIfPresent(_ type: UInt64.Type) throws -> UInt64? { try optional() }
  package mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? { try optional() }

  @available(macOS 15, iOS 18, *)
  package mutating func decodeIfPresent(_ type: Int128.Type) throws -> Int128? { index < length ? try optional() : nil }

  @available(macOS 15, iOS 18, *)
  package mutating func decodeIfPresent(_ type: UInt128.Type) throws -> UInt128? {
    index < length ? try optional() : nil
  }

  private mutating func optional<Value: Decodable>() throws -> Value? {
    let value = try decoder.decodeIfPresent(Value.self, at: element)
    if index < length || session.propertyList == nil { advance() }
    return value
  }

  package mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let container: KeyedDecodingContainer<Key> = try decoder.keyedContainer(at: element, as: .nested)
    advance()
    return container
  }

  package mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    let container = try decoder.unkeyedContainer(at: element, as: .nestedUnkeyed)
    advance()
    return container
  }

  package mutating func superDecoder() throws -> any Decoder {
    let inner = try decoder.superDecoder(at: element)
    advance()
    return inner
  }
}
