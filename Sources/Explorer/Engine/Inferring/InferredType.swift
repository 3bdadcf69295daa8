import ExplorerCore

/// The Swift type that `infer` has chosen for one place.
typealias InferredType = TypeTree<InferredName>

enum InferredName: Equatable, ExpressibleByStringLiteral, SpelledName {
  /// A standard type, or a supporting one such as `JSONValue`.
  case standard(String)
  case declared(InferredDeclaration)
  /// One of the user's, with its argument if it is generic.
  indirect case loaded(String, argument: InferredType? = nil)

  init(stringLiteral name: String) { self = .standard(name) }

  static func == (first: InferredName, second: InferredName) -> Bool { first.description == second.description }

  var isCompound: Bool { false }

  /// A declaration gets its name last of all, and goes by its number until then.
  var description: String {
    switch self {
    case .standard(let name): name
    case .loaded(let name, let argument): name.withArguments(argument.map { [$0.description] } ?? [])
    case .declared(let declaration): "#\(declaration.number)"
    }
  }
}

extension InferredType {
  static var anyValue: InferredType { .named("JSONValue") }

  static func declared(_ declaration: InferredDeclaration) -> InferredType { .named(.declared(declaration)) }

  var declaration: InferredDeclaration? {
    if case .named(.declared(let declaration)) = innermost { declaration } else { nil }
  }

  /// The type inside every collection, optional and generic type.
  var innermost: InferredType {
    if case .named(.loaded(_, let argument?)) = core { argument.innermost } else { core }
  }

  /// Those that it needs, in the order in which they are first used.
  var declarations: [InferredDeclaration] {
    var found: [InferredDeclaration] = []
    var pending = [self]
    var seen: Set<Int> = []
    while let type = pending.popLast() {
      guard let declaration = type.declaration, seen.insert(declaration.number).inserted else { continue }
      found.append(declaration)
      pending += declaration.types.reversed()
    }
    return found
  }
}
