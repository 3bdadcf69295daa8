import ExplorerSyntax

/// Which initializers of a type set up the coder in one of its properties, as far as the property's file shows.
struct InitialSetUp {
  private let initializers: [Declaration]
  /// The functions and the initializers with a statement of the set-up.
  private let setters: [Declaration]
  /// A struct gets a memberwise initializer if its own are all in extensions.
  private let hasImplicitInitializer: Bool

  init?(of property: MemberIndex.Member) {
    guard let owner = property.owner, let file = try? property.place.file.parsed() else { return nil }
    let parts = file.declarations(named: owner)
    let functions = parts.flatMap(\.members).filter(\.isFunction)
    let lines = property.coders.filter { $0.location.file == file.name }.map(\.location.line)
    initializers = functions.filter { $0.keyword == .initializer }
    setters =
      property.declaration?.keyword == .func ? [] : functions.filter { lines.contains(where: $0.tokens.lines.contains) }
    hasImplicitInitializer = parts.contains { part in
      part.keyword == .struct && !part.members.contains { $0.keyword == .initializer }
    }
  }

  /// Whether one initializer runs it, while the type can also be made by another that does not.
  var mayBeSkipped: Bool {
    guard initializers.contains(where: runsIt) else { return false }
    return hasImplicitInitializer || initializers.contains { !runsIt($0) && !$0.makesNothingItself }
  }

  private func runsIt(_ initializer: Declaration) -> Bool {
    setters.contains { setter in
      setter.tokens == initializer.tokens
        || (setter.keyword == .func && initializer.tokens.calls.contains { $0.name == setter.name })
    }
  }
}

extension Declaration {
  /// Whether an initializer leaves the work to another, or never returns, as `init?(coder:)` often does.
  fileprivate var makesNothingItself: Bool {
    tokens.calls.contains { $0.callee.compactText == "self.init" } || body?.statements.only?.call?.name == "fatalError"
  }
}
