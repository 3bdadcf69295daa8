import ExplorerCore
import ExplorerSyntax

extension SwiftType {
  package init(_ written: TypeSyntax) {
    if let wrapped = written.wrapped {
      self = .optional(SwiftType(wrapped))
    } else {
      self = SwiftType(standard: written.name, arguments: written.arguments.map(SwiftType.init)) ?? .named(written.text)
    }
  }

  /// That of a literal, or of a call of an initializer. Nil where only the compiler could tell.
  init?(of value: Snippet) {
    if value.literal != nil {
      self = .named("String")
    } else if value.count == 1, [.true, .false].contains(value.keyword) {
      self = .named("Bool")
    } else if let number = NumberLiteral(value.text) {
      self = .named(number.form == .integer ? "Int" : "Double")
    } else if let callee = value.call?.callee, callee.start.isCapitalized, !value.mentions(".") {
      self.init(callee.asType)
    } else {
      return nil
    }
  }
}
