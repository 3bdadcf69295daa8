import ExplorerCore
import ExplorerSyntax

/// A name that kept code uses, with as much as the source shows about what it may mean.
struct Mention: Hashable {
  enum Receiver: Hashable {
    /// After a dot, on a type or a value whose type does not show.
    case unknown
    /// The same, on what is surely a value, so that nothing static is meant.
    case value
    /// After the name of a type.
    case type(ObjectIdentifier)
    /// A bare name: a global, or a member of the type that the code is in.
    case enclosing(ObjectIdentifier?)
  }

  var name: String
  var receiver: Receiver
  /// Nil when any overload may be meant.
  var call: NameUse.Call?
  /// The module whose internal declarations it can mean; nil for those of any.
  var module: ObjectIdentifier?
  /// Set when Swift uses the member without the source naming it.
  var isImplied: Bool = false

  var isOperator: Bool { name.first?.isLetter == false && name.first != "_" }
}

extension NameUse.Call {
  /// Whether the call is likely to suit this function.
  func mayMean(_ function: Declaration) -> Bool { fits(function, takesClosure: \.mayBeClosure) }

  /// False only if the call cannot be one of this function. Leaving out such an overload changes nothing.
  func fitsLabels(of function: Declaration) -> Bool { fits(function, takesClosure: \.mayBeAliasOfClosure) }

  private func fits(_ function: Declaration, takesClosure: (Declaration.Parameter) -> Bool) -> Bool {
    let declared = function.parameters.map { parameter in
      // A subscript's parameter has a label only if it has two names.
      parameter.label == "_" || (function.keyword == .subscript && parameter.label == parameter.name)
        ? nil : parameter.label
    }
    guard labels.allSatisfy({ declared.contains($0) || function.keyword == .subscript && declared.contains(nil) })
    else { return false }
    guard function.keyword != .subscript else { return true }
    return zip(function.parameters, declared).allSatisfy { parameter, label in
      parameter.defaultValue != nil || parameter.isVariadic || labels.contains(label)
        || (hasTrailingClosure && takesClosure(parameter))
    }
  }
}

extension Declaration.Parameter {
  /// False if its type is plainly no function's.
  fileprivate var mayBeClosure: Bool {
    type.hasFunction
      || type.tokens.words.contains { word in
        word == "escaping" || ["Handler", "Block", "Closure", "Callback", "Completion"].contains(where: word.hasSuffix)
      }
  }

  /// False only if its type is a standard one, or a collection.
  fileprivate var mayBeAliasOfClosure: Bool {
    mayBeClosure || !(type.isCollection || StandardNames.commonTypes.contains(type.tokens.start.text))
  }
}
