/// Finds every value that a slot reads in a document: at the same path in other rows, and wherever else its type is.
final class SlotValues {
  private let session: DecodingSession
  private let starts: [Node]
  private var document: Document { session.document }
  private var objectsByOwner: [Int: [Node]] = [:]

  /// Past this many values, one of each outline stands for the others.
  private static let sampleLimit: Int = 300

  init(of slots: [Slot], in session: DecodingSession, from starts: [Node]) {
    self.session = session
    self.starts = starts
    let records = session.types.records
    let isWanted = records.map { record in slots.contains { $0.owner === record && $0.key != nil } }
    guard isWanted.contains(true) else { return }
    for start in starts { gatherObjects(in: start, isWanted) }
  }

  private func gatherObjects(in node: Node, _ isWanted: [Bool]) {
    guard let owner = session.marks[node].owner else { return }
    if isWanted[owner] { objectsByOwner[owner, default: []].append(node) }
    for child in document.children(of: node) where document.isContainer(child) { gatherObjects(in: child, isWanted) }
  }

  /// The values that lie inside so many collections of the slot's. One may come twice.
  func values(of slot: Slot, at depth: Int) -> [Node] {
    var values = session.rows(like: slot.site)
    if case .index(let position) = slot.site.step, slot.read != nil, let array = slot.site.parent {
      values = session.rows(like: array).compactMap { document.child(at: position, of: $0) }
    }
    if let key = slot.key, let owner = session.types.records.firstIndex(where: { $0 === slot.owner }) {
      let known = Set(values)
      for object in objectsByOwner[owner] ?? [] {
        let value = session.value(for: key, in: object, slot.owner)
        if value != .absent, session.marks[value].isTouched, !known.contains(value) { values.append(value) }
      }
    }
    for _ in 0..<depth { values = values.flatMap(document.children(of:)) }
    return values
  }

  /// Whether every object of a slot's type has a value under a key.
  func isAlwaysSent(_ key: String, to slot: Slot) -> Bool {
    let objects = session.types.records.firstIndex { $0 === slot.owner }.flatMap { objectsByOwner[$0] } ?? []
    return !objects.isEmpty && objects.allSatisfy { !document.isNull(session.value(for: key, in: $0, slot.owner)) }
  }

  func sample(of nodes: [Node]) -> [Node] {
    guard nodes.count > Self.sampleLimit else { return nodes }
    var outlines: Set<UInt64> = []
    return nodes.filter { outlines.count < Self.sampleLimit && outlines.insert(document.outline(of: $0)).inserted }
  }
}

extension DecodingSession {
  fileprivate func value(for key: String, in object: Node, _ owner: TypeRecord) -> Node {
    if usesDefaultKeys { return document.value(forKey: key, in: object) ?? .absent }
    return value(for: key, in: Site(root: object, owner: owner))
  }

  /// The values at a site's path, with any element or entry in place of its own.
  func rows(like site: Site) -> [Node] {
    guard let parent = site.parent else { return [site.node] }
    let outer = rows(like: parent)
    if site.isSameValue { return outer }
    guard let key = site.key?.stringValue, !(parent.owner.type is any DictionaryType.Type) else {
      return outer.flatMap(document.children(of:))
    }
    return outer.map { value(for: key, in: $0, parent.owner) }.filter { $0 != .absent }
  }
}
