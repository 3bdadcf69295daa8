/// A word that Swift reserves, or that has a meaning of its own in some places.
package enum Keyword: String, CaseIterable, Sendable {
  case `struct`, `class`, `enum`, actor, `extension`, `protocol`, `typealias`, `associatedtype`, `import`, `func`
  case initializer = "init"
  case `deinit`, `subscript`, `var`, `let`, `case`, `operator`, `precedencegroup`, macro

  case `public`, `private`, `fileprivate`, `internal`, package, open, final, `static`, lazy, weak, unowned, mutating
  case nonmutating, override, required, convenience, indirect, dynamic, nonisolated, optional, prefix, postfix, infix
  case distributed, consuming, borrowing, isolated
  case olderConsuming = "__consuming"

  case `if`, `else`, `guard`, `for`, `in`, `while`, `repeat`, `switch`, `default`, `do`, `catch`, `defer`, `where`
  case `return`, `throw`, `break`, `continue`, `fallthrough`, `try`, `await`, async, `throws`, `rethrows`, `as`, `is`
  case `inout`, `nil`, `true`, `false`, `super`, get, set, willSet, didSet
  case selfValue = "self"
  case selfType = "Self"
  case opaque = "some"
  case existential = "any"
  case readAccessor = "_read"
  case modifyAccessor = "_modify"

  /// `init(rawValue:)` compares with each case in turn, which is too slow for every word of a project.
  package static let bySpelling: [String: Keyword] = Dictionary(
    uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })

  package var declaresType: Bool { self == .struct || self == .class || self == .enum || self == .actor }

  package var startsDeclaration: Bool {
    switch self {
    case .extension, .protocol, .typealias, .associatedtype, .import, .func, .initializer, .deinit, .subscript, .var,
      .let, .case, .operator, .precedencegroup, .macro:
      true
    default: declaresType
    }
  }

  package var isModifier: Bool {
    switch self {
    case .public, .private, .fileprivate, .internal, .package, .open, .final, .static, .class, .lazy, .weak, .unowned,
      .mutating, .nonmutating, .override, .required, .convenience, .indirect, .dynamic, .nonisolated, .optional,
      .prefix, .postfix, .infix, .distributed, .consuming, .borrowing, .isolated, .olderConsuming:
      true
    default: false
    }
  }

  var leadsDeclaration: Bool { startsDeclaration || isModifier }

  /// Whether it can be neither a name nor a value.
  var isPunctuation: Bool {
    switch self {
    case .initializer, .actor, .macro: false
    case .public, .private, .fileprivate, .internal, .static, .if, .else, .guard, .for, .in, .while, .repeat, .switch,
      .default, .do, .catch, .defer, .where, .return, .throw, .break, .continue, .fallthrough, .try, .await, .throws,
      .rethrows, .as, .is, .inout:
      true
    default: startsDeclaration
    }
  }
}
