import ExplorerSyntax

/// Which initializers of a type set up the coder in one of its properties.
struct InitialSetUp {
  private let initializers: [Declaration]
  /// The functions and the initializers that have a statement of the set-up, or that call a function among these.
  private var setters: [Declaration]
  private let hasImplicitInitializer: Bool

  init?(of property: MemberIndex.Member) {
    guard property.declaration?.keyword != .func, !property.coders.isEmpty, let parts = TypeParts(around: property)
    else { return nil }
    let functions = parts.functions.map(\.declaration)
    initializers = functions.filter { $0.keyword == .initializer }
    hasImplicitInitializer = parts.hasImplicitInitializer
    setters = parts.functions.filter { property.coders.map(\.location).contains(where: $0.has) }.map(\.declaration)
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
