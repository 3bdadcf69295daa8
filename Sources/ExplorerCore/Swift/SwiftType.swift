/// A type as Swift spells it, taken apart as far as the optionals and collections that a remedy looks through.
package indirect enum SwiftType: Codable, Hashable, Sendable, CustomStringConvertible {
  case named(String)
  case optional(SwiftType)
  case array(SwiftType)
  case set(SwiftType)
  case dictionary(key: String, SwiftType)

  package init(_ written: some StringProtocol) {
    let text = written.trimmed
    let argument = { (name: String) -> SwiftType? in
      text.hasPrefix(name + "<") && text.hasSuffix(">") ? SwiftType(text.dropFirst(name.count + 1).dropLast()) : nil
    }
    if text.hasSuffix("?") || text.hasSuffix("!") {
      self = .optional(SwiftType(text.dropLast()))
    } else if text.hasPrefix("["), text.hasSuffix("]") {
      let inside = text.dropFirst().dropLast()
      let key = inside.prefix { !":[<(".contains($0) }
      let rest = inside.dropFirst(key.count)
      self = rest.first == ":" ? .dictionary(key: key.trimmed, SwiftType(rest.dropFirst())) : .array(SwiftType(inside))
    } else if let wrapped = argument("Optional") {
      self = .optional(wrapped)
    } else if let element = argument("Array") {
      self = .array(element)
    } else {
      self = argument("Set").map(Self.set) ?? .named(text)
    }
  }

  package var description: String {
    switch self {
    case .named(let name): name
    case .optional(let wrapped): wrapped.description + "?"
    case .array(let element): "[\(element)]"
    case .set(let element): "Set<\(element)>"
    case .dictionary(let key, let value): "[\(key): \(value)]"
    }
  }

  package var isOptional: Bool { unwrapped != self }

  package var unwrapped: SwiftType {
    if case .optional(let wrapped) = self { wrapped.unwrapped } else { self }
  }

  package var asOptional: SwiftType { isOptional ? self : .optional(self) }

  package var element: SwiftType? {
    switch unwrapped {
    case .array(let element), .set(let element), .dictionary(_, let element): element
    default: nil
    }
  }

  /// An empty collection of this type.
  var emptyLiteral: String {
    switch self {
    case .array, .set: "[]"
    case .dictionary: "[:]"
    case .named, .optional: "\(self)()"
    }
  }

  /// The type of the values that lie inside so many collections.
  package func inner(at depth: Int) -> SwiftType? { depth == 0 ? self : element?.inner(at: depth - 1) }

  func replacing(at depth: Int, with change: (SwiftType) -> SwiftType) -> SwiftType {
    guard depth > 0 else { return change(self) }
    switch self {
    case .named: return self
    case .optional(let wrapped): return .optional(wrapped.replacing(at: depth, with: change))
    case .array(let element): return .array(element.replacing(at: depth - 1, with: change))
    case .set(let element): return .set(element.replacing(at: depth - 1, with: change))
    case .dictionary(let key, let value): return .dictionary(key: key, value.replacing(at: depth - 1, with: change))
    }
  }

  package func applying(_ changes: [ValueChange]) -> SwiftType {
    changes.sorted { $0.depth > $1.depth }.reduce(self) { whole, change in
      whole.replacing(at: change.depth) { old in
        let new = change.newType ?? old.unwrapped
        return change.makesOptional || old.isOptional ? new.asOptional : new
      }
    }
  }
}
