import ExplorerSyntax

/// Finds the uses that take any type, and so compile whatever a property becomes, although what they give changes.
struct TextUses {
  private static let describingLabels: Set<String> = ["describing", "reflecting", "format"]
  private static let addingMethods: Set<String> = ["append", "insert", "updateValue"]
  private static let erasingTypes: [String] = [
    "AnyHashable", "CustomStringConvertible", "LosslessStringConvertible", "CVarArg",
  ]

  let property: InterfaceChanges.Property
  let reach: TypeReach

  func mayChange(_ use: PossibleUse) throws -> Bool {
    if property.gainsFraction, try Self.makesTextOrDivides(use.scope) || handsOn(use) { return true }
    let code = [use.scope] + use.scope.literals.flatMap(\.interpolations)
    if code.contains(where: { $0.tokens(named: property.name).contains(where: \.isCastToAny) }) { return true }
    // The compiler itself warns of an optional in a string.
    guard use.token.literal == nil else { return false }
    guard let call = use.token.enclosingCall else { return false }
    if let label = call.arguments.first?.label, Self.describingLabels.contains(label) { return true }
    let isPassedWhole = call.arguments.contains { $0.value.contains(use.token) && $0.value.last?.name == property.name }
    return try isPassedWhole && takesAnyType(call.name)
  }

  /// Whatever takes an integer and a `Double` alike may make text of it somewhere else.
  private func handsOn(_ use: PossibleUse) throws -> Bool {
    let code = use.scope
    if code.has(.existential, .opaque) || Self.erasingTypes.contains(where: code.mentions) { return true }
    let stores = code.assignments.filter { $0.declarator == nil && ![property.name, "_"].contains($0.name?.name) }
    if stores.contains(where: { $0.value.contains(use.token) }) { return true }
    return try code.calls.filter { $0.argumentList?.contains(use.token) == true }.map(\.name).contains(where: mayKeep)
  }

  /// Whether a call is of the app's own code or adds to a collection, and is not how the type is made or encoded.
  private func mayKeep(_ name: String) throws -> Bool {
    guard !reach.ownNames.contains(name), !["init", "encode"].contains(name) else { return false }
    if Self.addingMethods.contains(name) || !reach.directory.candidates(for: name).isEmpty { return true }
    return try reach.members(ofFilesWith: name).contains { place, _, declaration in
      declaration.keyword == .func && declaration.name == name && !place.module.hasTests(in: place.file)
    }
  }

  /// The number may get there by way of a variable, so all the code around the use counts.
  private static func makesTextOrDivides(_ code: Snippet) -> Bool {
    code.literals.contains { !$0.interpolations.isEmpty } || code.calls.contains { $0.name == "String" }
      || ["description", "formatted", "/", "Any"].contains(where: code.mentions)
  }

  /// Whether a function of the project's is generic, and makes text.
  private func takesAnyType(_ name: String) throws -> Bool {
    try reach.members(ofFilesWith: name).map(\.declaration).contains { function in
      function.keyword == .func && function.name == name
        && (!function.genericParameters.isEmpty || function.header.has(.opaque))
        && Self.makesTextOrDivides(function.tokens)
    }
  }
}
