import ExplorerSyntax

/// Which initializers of a type set up the coder in one of its properties, as far as the property's file shows.
struct InitialSetUp {
  private let initializers: [Declaration]
  /// The functions and the initializers that have a statement of the set-up, or that call a function among these.
  private var setters: [Declaration]
  /// A struct gets a memberwise initializer if its own are all in extensions.
  private let hasImplicitInitializer: Bool

  init?(of property: MemberIndex.Member) {
    guard let owner = property.owner, property.declaration?.keyword != .func,
      let file = try? property.place.file.parsed()
    else { return nil }
    let parts = file.declarations(named: owner)
    let functions = parts.flatMap(\.members).filter(\.isFunction)
    let lines = property.coders.filter { $0.location.file == file.name }.map(\.location.line)
    initializers = functions.filter { $0.keyword == .initializer }
    hasImplicitInitializer = parts.contains { part in
      part.keyword == .struct && !part.members.contains { $0.keyword == .initializer }
    }
    setters = functions.filter { lines.contains(where: $0.tokens.lines.contains) }
    var next = 0
    while next < setters.count {
      let setter = setters[next]
      let isCall = { (call: FunctionCall) in
        setter.keyword == .func && call.name == setter.name && setter.mayBeCalled(by: call)
      }
      let callers = functions.filter { $0.tokens.calls.contains(where: isCall) && !runsIt($0) }
      setters += callers
      next += 1
    }
  }

  /// Whether one initializer runs it, while the type can also be made by another that does not.
  var mayBeSkipped: Bool {
    guard initializers.contains(where: runsIt) else { return false }
    return hasImplicitInitializer || initializers.contains { !runsIt($0) && !$0.makesNothingItself }
  }

  private func runsIt(_ function: Declaration) -> Bool { setters.contains { $0.tokens == function.tokens } }
}

extension Declaration {
  /// Whether an initializer leaves the work to another, or only fails, as `init?(coder:)` often does.
  fileprivate var makesNothingItself: Bool {
    let only = body?.statements.only
    let fails = only?.call?.name == "fatalError" || (only?.returnedValue ?? only)?.keyword == .nil
    return fails || tokens.calls.contains { $0.callee.compactText == "self.init" }
  }
}
