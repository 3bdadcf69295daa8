/// A type in a model's source, or in a remedy for one.
package typealias SwiftType = TypeTree<String>

extension String: SpelledName {
  package var isCompound: Bool { false }
}

extension SwiftType {
  /// As its author writes it.
  init(running type: Any.Type) { self = TypeName(type).tree.map(\.description) }

  package var isInteger: Bool { TypeRecord.integerTypes.contains { self == .named(String(describing: $0)) } }

  var isFloating: Bool { [.named("Double"), .named("Float"), .named("Decimal")].contains(self) }

  /// Whether an enum that names it first has raw values of it.
  package var isRawType: Bool { isInteger || isFloating || self == .named("String") || self == .named("Character") }

  /// An empty collection of this type.
  var emptyLiteral: String {
    switch self {
    case .array, .set: "[]"
    case .dictionary: "[:]"
    case .named, .optional: "\(self)()"
    }
  }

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
        guard !old.isDoubleOptional else { return .optional(new.asOptional) }
        return change.makesOptional || old.isOptional ? new.asOptional : new
      }
    }
  }
}

extension String {
  /// `Page<User>` for `Page`, or only the name if there are none.
  package func withArguments(_ arguments: [String]) -> String {
    arguments.isEmpty ? self : "\(self)<\(arguments.joined(separator: ", "))>"
  }
}
