import ExplorerCore

/// Compares two documents value by value, and groups the differences by path pattern.
package struct Comparison {
  package let before: Document
  package let after: Document
  package private(set) var changes: [RoundTripChange] = []
  private var positions: [Pair<RoundTripChange.Kind, PathPattern>: Int] = [:]

  package init(before: Document, after: Document) {
    self.before = before
    self.after = after
  }

  package mutating func compare(_ old: Node, _ new: Node) {
    switch (before.kind(of: old), after.kind(of: new)) {
    case (.object, .object):
      for member in before.members(of: old) {
        let key = before.text(at: member.key)
        if let other = after.value(forKey: key, in: new), before.value(forKey: key, in: old) == member.value {
          compare(member.value, other)
        } else {
          note(
            before.isNull(member.value) ? .nullOmitted : .dropped, at: before.path(to: member.value), member.value, nil)
        }
      }
      let added = Array(after.members(of: new)).map { (after.text(at: $0.key), $0.value) }.filter {
        before.value(forKey: $0.0, in: old) == nil
      }
      for (key, value) in added.sorted(by: { $0.0 < $1.0 }) {
        note(after.isNull(value) ? .nullAdded : .added, at: before.path(to: old).appending(.key(key)), nil, value)
      }
    case (.array, .array) where before.count(of: old) == after.count(of: new):
      for (one, other) in zip(before.children(of: old), after.children(of: new)) { compare(one, other) }
    default:
      if !isSameScalar(old, new) { note(.changed, at: before.path(to: old), old, new) }
    }
  }

  /// Strings are compared as a model's `==` does, under which two spellings of one accent are equal.
  package func isSameScalar(_ old: Node, _ new: Node) -> Bool {
    before.string(at: old).map { $0 == after.string(at: new) } ?? before.isEqual(old, to: new, in: after)
  }

  private mutating func note(_ kind: RoundTripChange.Kind, at path: JSONPath, _ old: Node?, _ new: Node?) {
    let key = Pair(kind, path.pattern)
    if let position = positions[key] {
      changes[position].count += 1
      return
    }
    positions[key] = changes.count
    let isResized = old.map(before.kind(of:)) == .array && new.map(after.kind(of:)) == .array
    changes.append(
      RoundTripChange(
        kind: kind, path: path,
        before: old.map { isResized ? before.describe($0) : before.preview($0) },
        after: new.map { isResized ? after.describe($0) : after.preview($0) }))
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
  package var count: Int = 1
  package var before: String?
  package var after: String?

  package var pattern: PathPattern { path.pattern }
}
