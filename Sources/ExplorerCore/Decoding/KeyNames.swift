/// The keys of an object as strings, after the key strategy.
///
/// Most objects need none of this: their few keys are compared as bytes, in place.
final class KeyNames {
  private(set) var entries: [(name: String, value: Node)] = []
  /// Only for wide objects.
  private var table: [String: Node] = [:]

  static var searchLimit: Int { 24 }

  /// Nil when the object's keys can be compared as bytes.
  @inline(__always) static func ifNeeded(for site: Site, session: DecodingSession) throws(Refusal) -> KeyNames? {
    let tape = session.reader.tape
    let node = site.node
    let isPlain = session.usesDefaultKeys && !tape.hasOddKeys(node) && tape.count(of: node) <= searchLimit
    let isWhole = (session.hidden.isEmpty || session.hidden[node] == nil) && session.soleMember?.object != node
    return isPlain && isWhole ? nil : try KeyNames(site, session: session)
  }

  @inline(never) private init(_ site: Site, session: DecodingSession) throws(Refusal) {
    let document = session.document
    let members = session.visibleMembers(of: site.node)
    let isConverted = !session.usesDefaultKeys && site.owner.reading != .stringDictionary
    let usesCache = isConverted && session.options.convertsSnakeCase && !document.hasOddKeys(site.node)
    entries.reserveCapacity(members.count)
    for member in members {
      if usesCache, let bytes = document.unescapedBytes(at: member.key) {
        entries.append((session.snakeCaseKeys.converted(bytes), member.value))
        continue
      }
      do {
        let name = try document.string(at: member.key, allowsJSON5: session.allowsJSON5)
        entries.append((isConverted ? session.convertedKey(name, in: site) : name, member.value))
      } catch {
        throw .damaged(error, key: member.key)
      }
    }
    if entries.count > Self.searchLimit {
      table = Dictionary(entries.lazy.map { ($0.name, $0.value) }) { first, _ in first }
    }
  }

  func value(for name: String) -> Node {
    (table.isEmpty ? entries.first { $0.name == name }?.value : table[name]) ?? .absent
  }

  /// Each name once, in document order.
  var unique: [String] { table.count == entries.count ? entries.map(\.name) : entries.map(\.name).uniqued() }
}

/// Remembers converted keys by their bytes, since a document repeats the same few many times.
struct SnakeCaseCache {
  private var slots: [(bytes: UnsafeBufferPointer<UInt8>, name: String)?] = Array(repeating: nil, count: 1024)

  mutating func converted(_ key: UnsafeBufferPointer<UInt8>) -> String {
    let hash = key.reduce(UInt(0)) { $0 &* 31 &+ UInt($1) }
    let slot = Int(truncatingIfNeeded: hash ^ hash >> 10) & 1023
    if let known = slots[slot], known.bytes.elementsEqual(key) { return known.name }
    let name = SnakeCase.camelCased(String(decoding: key, as: UTF8.self))
    slots[slot] = (key, name)
    return name
  }
}

extension DecodingSession {
  func visibleMembers(of object: Node) -> [Member] {
    if let soleMember, soleMember.object == object { return [soleMember.member] }
    let left = hidden[object] ?? []
    var members: [Member] = []
    let limit = childLimit == .max ? .max : childLimit * 5
    members.reserveCapacity(min(document.count(of: object), limit))
    for member in document.members(of: object).prefix(limit) where left.isEmpty || !left.contains(member.value) {
      members.append(member)
    }
    return members
  }
}
