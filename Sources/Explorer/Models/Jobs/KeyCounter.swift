import ExplorerCore

/// Works out the `KeyTally` of one pass.
struct KeyCounter {
  /// An unread value counts for so many of its keys at most. It may be a dictionary, whose keys say nothing.
  private static let unreadLimit: Int = 8
  private static let keyLimit: Int = 1000

  private let pass: Pass
  private let sampleSize: Int
  /// Each key's place is a number, which all the elements of a collection share. The root is zero.
  private var places: [Pair<Int, String?>: Int] = [:]
  private var found: Set<Int> = []
  private var unread: [Int: Int] = [:]
  private var foundKeys: Set<Pair<Int, KeyName>> = []

  private var document: Document { pass.session.document }
  private var records: [TypeRecord] { pass.session.types.records }

  init(_ pass: Pass, over nodes: [Node], sampleSize: Int) {
    self.pass = pass
    self.sampleSize = sampleSize
    for node in nodes { visit(node, at: 0) }
  }

  var tally: KeyTally {
    let absent = records.enumerated().map { owner, record in
      record.missedKeys.count { !foundKeys.contains(Pair(owner, KeyName($0))) }
    }
    let faults = pass.faults.uniqued { fault in
      let site = fault.failure.origin.call.site.entry
      return Pair(site.parent.map { ObjectIdentifier($0.owner) }, site.key?.stringValue)
    }
    let missing = faults.count { $0.kind == .keyNotFound }
    return KeyTally(
      found: found.count, unread: unread.filter { !found.contains($0.key) }.values.reduce(0, +),
      absent: absent.reduce(0, +), missing: missing, faulty: faults.count - missing)
  }

  private mutating func visit(_ node: Node, at place: Int) {
    guard document.isContainer(node), let owner = pass.session.marks[node].owner else { return }
    guard document.kind(of: node) == .object, !records[owner].isDictionary else {
      for child in document.children(of: node).prefix(sampleSize) { visit(child, at: self.place(nil, in: place)) }
      return
    }
    for child in document.children(of: node).prefix(Self.keyLimit) {
      let key = document.key(of: child)
      let inner = self.place(key, in: place)
      guard pass.session.marks[child].isTouched else {
        unread[inner] = unread[inner] ?? weight(of: child, limit: Self.unreadLimit)
        continue
      }
      if found.insert(inner).inserted { foundKeys.insert(Pair(owner, KeyName(key))) }
      visit(child, at: inner)
    }
  }

  private mutating func place(_ key: String?, in outer: Int) -> Int {
    if let known = places[Pair(outer, key)] { return known }
    places[Pair(outer, key)] = places.count + 1
    return places.count
  }

  /// One for its own key, and one for each key inside it.
  private func weight(of node: Node, limit: Int) -> Int {
    if document.kind(of: node) == .array {
      return document.child(at: 0, of: node).map { weight(of: $0, limit: limit) } ?? 1
    }
    return document.children(of: node).prefix(limit).reduce(1) {
      $0 < limit ? $0 + weight(of: $1, limit: limit - $0) : $0
    }
  }
}
