import ExplorerCore

/// Compares two documents value by value, and groups the differences by path pattern.
package struct Comparison {
  /// The values of one pattern that differ in one way.
  package struct Difference {
    package let kind: RoundTripChange.Kind
    package let path: JSONPath
    /// The first of them, which is `Node.absent` on a side that lacks it, and the objects or arrays that hold those.
    package let old: Node
    package let new: Node
    package let oldHolder: Node
    package let newHolder: Node
    /// For a key that is dropped or added: its value under another spelling on the other side.
    package var respelled: Node = .absent
    /// Whether it is inside such a value, and so no change beyond that of the key.
    let isUnderRespelledKey: Bool
    /// The others on the old side, or their holders where that lacks them.
    package var repeats: [Node] = []
  }

  private struct Group: Hashable {
    let kind: RoundTripChange.Kind
    let kinds: Pair<JSONKind, JSONKind>
    let pattern: [JSONPath.Step?]
  }

  /// So many elements of different forms are tried on each side, when they are not in order.
  private static let formLimit: Int = 20

  package let before: Document
  package let after: Document
  /// Set to compare each element of an array, or entry of a dictionary, with the one that it is most like. It tells
  /// the objects of the second document that are dictionaries.
  package var isDictionary: ((Node) -> Bool)?
  package private(set) var differences: [Difference] = []
  /// The containers that are compared by likeness, and that are empty on one side.
  package private(set) var uncompared: [JSONPath] = []
  private var positions: [Group: Int] = [:]
  private var pattern: [JSONPath.Step?] = []
  private var holders: (old: Node, new: Node) = (.absent, .absent)
  private var isUnderRespelledKey: Bool = false

  package init(before: Document, after: Document) {
    self.before = before
    self.after = after
  }

  package var changes: [RoundTripChange] {
    var changes: [RoundTripChange] = []
    var positions: [Pair<RoundTripChange.Kind, PathPattern>: Int] = [:]
    for difference in differences where !difference.isUnderRespelledKey {
      let position = positions[Pair(difference.kind, difference.path.pattern), default: changes.count]
      positions[Pair(difference.kind, difference.path.pattern)] = position
      if position == changes.count { changes.append(change(for: difference)) }
      changes[position].count += difference.repeats.count + 1
    }
    return changes
  }

  private func change(for difference: Difference) -> RoundTripChange {
    let isResized = before.kind(of: difference.old) == .array && after.kind(of: difference.new) == .array
    let words = { (node: Node, document: Document) in
      node == .absent ? nil : isResized ? document.describe(node) : document.preview(node)
    }
    return RoundTripChange(
      kind: difference.kind, path: difference.path, count: 0, before: words(difference.old, before),
      after: words(difference.new, after))
  }

  package mutating func compare(_ old: Node, _ new: Node) {
    switch (before.kind(of: old), after.kind(of: new)) {
    case (.object, .object) where isDictionary?(new) != true: compareMembers(old, new)
    case (.object, .object): compareByLikeness(old, new)
    case (.array, .array) where isDictionary != nil: compareByLikeness(old, new)
    case (.array, .array) where before.count(of: old) == after.count(of: new):
      for (one, other) in zip(before.children(of: old), after.children(of: new)) {
        descend(by: nil, from: (old, new)) { $0.compare(one, other) }
      }
    default: if !isSameScalar(old, new) { note(.changed, old, new) }
    }
  }

  /// Strings are compared as a model's `==` does, under which two spellings of one accent are equal.
  package func isSameScalar(_ old: Node, _ new: Node) -> Bool {
    before.isEqual(old, to: new, in: after) || before.string(at: old).map { $0 == after.string(at: new) } == true
  }

  private mutating func descend(
    by step: JSONPath.Step?, from inner: (old: Node, new: Node), _ work: (inout Self) -> Void
  ) {
    let outer = holders
    holders = inner
    pattern.append(step)
    work(&self)
    pattern.removeLast()
    holders = outer
  }

  private mutating func compareMembers(_ old: Node, _ new: Node) {
    var added: [(key: String, value: Node)]?
    var matchedCount = 0
    var respellings: [Node: Node] = [:]
    for member in before.members(of: old) {
      let key = before.text(at: member.key)
      descend(by: .key(key), from: (old, new)) { inner in
        let isFirst = inner.before.value(forKey: key, in: old) == member.value
        if isFirst, let other = inner.after.value(forKey: key, in: new) {
          matchedCount += 1
          return inner.compare(member.value, other)
        }
        added = added ?? inner.members(of: new, lackingIn: old)
        let other = isFirst ? Self.respelling(of: key, among: added ?? []) : nil
        inner.note(inner.before.isNull(member.value) ? .nullOmitted : .dropped, member.value, .absent, respelled: other)
        guard let other else { return }
        respellings[other] = member.value
        let wasUnder = inner.isUnderRespelledKey
        inner.isUnderRespelledKey = true
        inner.compare(member.value, other)
        inner.isUnderRespelledKey = wasUnder
      }
    }
    guard matchedCount < after.count(of: new) else { return }
    for (key, value) in added ?? members(of: new, lackingIn: old) {
      descend(by: .key(key), from: (old, new)) {
        $0.note($0.after.isNull(value) ? .nullAdded : .added, .absent, value, respelled: respellings[value])
      }
    }
  }

  /// Among more new keys than this, as in a dictionary, none is looked for.
  private static let respellingLimit: Int = 200

  private static func respelling(of key: String, among added: [(key: String, value: Node)]) -> Node? {
    let letters = { (key: String) in key.utf8.lazy.filter { $0 != UInt8(ascii: "_") && $0 != .minus }.map { $0 | 0x20 }
    }
    // `KeyName` would take most of the time for a large document in which every key is spelled otherwise.
    return added.prefix(respellingLimit).first { letters($0.key).elementsEqual(letters(key)) }?.value
  }

  private func members(of new: Node, lackingIn old: Node) -> [(key: String, value: Node)] {
    let all = after.members(of: new).map { (key: after.text(at: $0.key), value: $0.value) }
    return all.filter { before.value(forKey: $0.key, in: old) == nil }.sorted { $0.key < $1.key }
  }

  private mutating func compareByLikeness(_ old: Node, _ new: Node) {
    let forms = { (container: Node, document: Document) in
      document.children(of: container).uniqued { document.outline(of: $0) }.prefix(Self.formLimit)
    }
    let candidates = forms(old, before)
    if candidates.isEmpty != (after.count(of: new) == 0) { uncompared.append(before.path(to: old)) }
    for element in forms(new, after) {
      let distances = candidates.map { candidates.count == 1 ? 0 : distance(from: $0, to: element) }
      guard let closest = zip(candidates, distances).min(by: { $0.1 < $1.1 })?.0 else { return }
      descend(by: nil, from: (old, new)) { $0.compare(closest, element) }
    }
  }

  /// Keys and kinds count for more than values.
  private func distance(from old: Node, to new: Node) -> Int {
    var trial = Comparison(before: before, after: after)
    trial.isDictionary = isDictionary
    trial.compare(old, new)
    return trial.differences.reduce(0) { sum, difference in
      sum + (difference.kind == .changed && before.kind(of: difference.old) == after.kind(of: difference.new) ? 1 : 100)
    }
  }

  private mutating func note(_ kind: RoundTripChange.Kind, _ old: Node, _ new: Node, respelled: Node? = nil) {
    let kinds = kind == .changed ? Pair(before.kind(of: old), after.kind(of: new)) : Pair(.null, .null)
    let group = Group(kind: kind, kinds: kinds, pattern: pattern)
    if let position = positions[group] {
      return differences[position].repeats.append(old == .absent ? holders.old : old)
    }
    positions[group] = differences.count
    let path = old == .absent ? before.path(to: holders.old).appending(.key(after.key(of: new))) : before.path(to: old)
    differences.append(
      Difference(
        kind: kind, path: path, old: old, new: new, oldHolder: holders.old, newHolder: holders.new,
        respelled: respelled ?? .absent, isUnderRespelledKey: isUnderRespelledKey))
  }
}

/// A value that did not survive decoding and encoding again.
package struct RoundTripChange: Codable, Equatable, Sendable {
  package enum Kind: String, Codable {
    case dropped
    case nullOmitted = "null-omitted"
    case nullAdded = "null-added"
    case added, changed
  }

  package var kind: Kind
  /// The first place with this change, and how many places of its pattern have it.
  package var path: JSONPath
  package var count: Int
  package var before: String?
  package var after: String?

  package var pattern: PathPattern { path.pattern }
}
