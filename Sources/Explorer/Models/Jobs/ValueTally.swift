import ExplorerCore
import Foundation

/// How often a decoded value has each type, case, Boolean and nil. Its strings and numbers count only by their types.
package struct ValueTally: Codable, Equatable, Sendable {
  private var counts: [String: Int] = [:]

  init(_ value: Any) {
    var walk = Walk()
    walk.visit(value)
    for (entry, count) in walk.counts {
      counts[(walk.names[entry.first] ?? "") + " " + entry.second, default: 0] += count
    }
  }

  private struct Walk {
    /// What these hold is no concern of a model's.
    private static let leaves: Set<ObjectIdentifier> = Set(
      ([String.self, Double.self, Float.self, Decimal.self, Date.self, URL.self, UUID.self, Data.self]
        + TypeRecord.integerTypes).map { ObjectIdentifier($0) })

    /// By the type, and what sort of value of it.
    var counts: [Pair<ObjectIdentifier, String>: Int] = [:]
    var names: [ObjectIdentifier: String] = [:]
    private var open: Set<ObjectIdentifier> = []

    mutating func visit(_ value: Any) {
      let own = type(of: value)
      if Self.leaves.contains(ObjectIdentifier(own)) { return count(own) }
      if own == Bool.self { return count(own, as: value as? Bool == true ? "true" : "false") }
      let object = own is AnyClass ? ObjectIdentifier(value as AnyObject) : nil
      guard object.map({ open.insert($0).inserted }) ?? true else { return }
      defer { if let object { open.remove(object) } }
      let mirror = Mirror(reflecting: value)
      switch mirror.displayStyle {
      case .optional: count(own, as: mirror.children.isEmpty ? "nil" : "")
      case .enum: count(own, as: EnumCases.name(ofAny: value) ?? "")
      default: count(own)
      }
      for part in sequence(first: mirror, next: \.superclassMirror) {
        for child in part.children { visit(child.value) }
      }
    }

    private mutating func count(_ type: Any.Type, as sort: String = "") {
      if names[ObjectIdentifier(type)] == nil { names[ObjectIdentifier(type)] = TypeName.display(type) }
      counts[Pair(ObjectIdentifier(type), sort), default: 0] += 1
    }
  }
}
