/// A type as Swift spells it, taken apart as far as its optionals and collections. What is inside those is a `Name`:
/// text in a model's source, a run-time type, a union typed at the prompt, or a declaration that `infer` is making.
package indirect enum TypeTree<Name> {
  case named(Name)
  case optional(TypeTree)
  case array(TypeTree)
  case set(TypeTree)
  case dictionary(key: TypeTree, TypeTree)

  package var isOptional: Bool {
    if case .optional = self { true } else { false }
  }

  package var isDoubleOptional: Bool {
    if case .optional(.optional) = self { true } else { false }
  }

  package var isArray: Bool {
    if case .array = self { true } else { false }
  }

  package var unwrapped: TypeTree {
    if case .optional(let wrapped) = self { wrapped.unwrapped } else { self }
  }

  package var asOptional: TypeTree { isOptional ? self : .optional(self) }

  package var element: TypeTree? {
    switch unwrapped {
    case .array(let element), .set(let element), .dictionary(_, let element): element
    case .named, .optional: nil
    }
  }

  /// The type inside every collection and optional.
  package var core: TypeTree { element?.core ?? unwrapped }

  /// The type of the values that lie inside so many collections.
  package func inner(at depth: Int) -> TypeTree? { depth == 0 ? self : element?.inner(at: depth - 1) }

  /// In the order written.
  package var leaves: [Name] {
    switch self {
    case .named(let name): [name]
    case .optional(let inner), .array(let inner), .set(let inner): inner.leaves
    case .dictionary(let key, let value): key.leaves + value.leaves
    }
  }

  func map<Other>(_ transform: (Name) -> Other) -> TypeTree<Other> {
    switch self {
    case .named(let name): .named(transform(name))
    case .optional(let wrapped): .optional(wrapped.map(transform))
    case .array(let element): .array(element.map(transform))
    case .set(let element): .set(element.map(transform))
    case .dictionary(let key, let value): .dictionary(key: key.map(transform), value.map(transform))
    }
  }

  /// `isCompound` says which names need parentheses before a `?`.
  package func spelled(isCompound: (Name) -> Bool = { _ in false }, by spelling: (Name) -> String) -> String {
    func text(_ inner: TypeTree) -> String { inner.spelled(isCompound: isCompound, by: spelling) }
    return switch self {
    case .named(let name): spelling(name)
    case .optional(.named(let name)) where isCompound(name): "(\(spelling(name)))?"
    case .optional(let wrapped): text(wrapped) + "?"
    case .array(let element): "[\(text(element))]"
    case .set(let element): "Set<\(text(element))>"
    case .dictionary(let key, let value): "[\(text(key)): \(text(value))]"
    }
  }

  /// The tree for a standard generic type that is written out, as in `Array<Int>`.
  package init?(standard name: String, arguments: [TypeTree]) {
    switch (name, arguments.count) {
    case ("Optional", 1): self = .optional(arguments[0])
    case ("Array", 1): self = .array(arguments[0])
    case ("Set", 1): self = .set(arguments[0])
    case ("Dictionary", 2): self = .dictionary(key: arguments[0], arguments[1])
    default: return nil
    }
  }
}

extension TypeTree: Equatable where Name: Equatable {}
extension TypeTree: Hashable where Name: Hashable {}
extension TypeTree: Codable where Name: Codable {}
extension TypeTree: Sendable where Name: Sendable {}

/// A name that can say how it is written.
package protocol SpelledName: CustomStringConvertible {
  /// Whether it needs parentheses before a `?` or a `.self`, as a union does.
  var isCompound: Bool { get }
}

extension TypeTree: CustomStringConvertible, SpelledName where Name: SpelledName {
  package var isCompound: Bool {
    if case .named(let name) = self { name.isCompound } else { false }
  }

  package var description: String { spelled(isCompound: { $0.isCompound }, by: { $0.description }) }
}
