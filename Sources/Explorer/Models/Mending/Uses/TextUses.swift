import ExplorerSyntax

/// Finds the uses that take any type, and so compile whatever a property becomes, although what they give changes.
struct TextUses {
  private static let describingLabels: Set<String> = ["describing", "reflecting", "format"]

  let property: InterfaceChanges.Property
  let reach: TypeReach

  func mayChange(_ use: PossibleUse) throws -> Bool {
    if property.gainsFraction, Self.makesTextOrDivides(use.scope) { return true }
    let code = [use.scope] + use.scope.literals.flatMap(\.interpolations)
    if code.contains(where: { $0.tokens(named: property.name).contains(where: \.isCastToAny) }) { return true }
    // The compiler itself warns of an optional in a string.
    guard use.token.literal == nil else { return false }
    guard let call = use.token.enclosingCall else { return false }
    if let label = call.arguments.first?.label, Self.describingLabels.contains(label) { return true }
    let isPassedWhole = call.arguments.contains { $0.value.contains(use.token) && $0.value.last?.name == property.name }
    return try isPassedWhole && takesAnyType(call.name)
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
