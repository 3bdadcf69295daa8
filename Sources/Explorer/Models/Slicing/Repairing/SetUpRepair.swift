import ExplorerCore
import ExplorerSyntax

/// An initializer may set up a property that has nothing to do with the input, such as a formatter for display. Then
/// using the property is the hole, and setting it up is not.
struct SetUpRepair {
  let changes: SliceChanges

  func leaveOut(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    guard let statement = place.statement, node.declaration.keyword == .initializer, !statement.isInClosure,
      let owner = node.owner, let (name, own) = setUp(startingAt: statement),
      own.allSatisfy({ !$0.has(.try) }),
      let property = owner.members.first(where: { $0.declaration.storedProperties.map(\.name) == [name] }),
      !property.isDecodedBySynthesis
    else { return false }
    // A model's property of a type that is here is part of the decoded value.
    guard
      !owner.ancestors.includesDecodable
        || !property.file.isUnrepaired(property.declaration.bindings.first?.type?.tokens)
    else { return false }
    let initializers = owner.members.filter { $0.isKept && $0.declaration.keyword == .initializer }
    for (initializer, range) in initializers.flatMap({ setUps(of: name, in: $0) }) + own.map({ (node, $0) }) {
      changes.replace(range, in: initializer.file, with: CodeRepairs.nothing)
      CodeRepairs(changes: changes).settle(range, of: initializer)
    }
    VariableRepairs(changes: changes).trapUses(of: property, cause)
    return true
  }

  /// The statements of an initializer that give a property a constant, or change it with constants.
  private func setUps(of property: String, in initializer: SliceNode) -> [(SliceNode, Snippet)] {
    (initializer.declaration.body?.statements ?? []).filter { statement in
      let code = statement.withoutSelf
      let given =
        statement.assignment.flatMap { $0.variable == nil ? nil : $0.value }
        ?? code.after(code.start.path(parts: 2).end)
      return code.start.text == property && !statement.has(.try) && !given.mayMutate
    }.map { (initializer, $0) }
  }

  /// The property that a constant is assigned to, at once or by way of a local, and the statements that do it.
  private func setUp(startingAt statement: Statement) -> (property: String, statements: [Snippet])? {
    guard let assignment = statement.tokens.assignment, isConstant(assignment.value) else { return nil }
    guard let local = statement.tokens.declaredNames.first else {
      return assignment.variable.map { ($0, [statement.tokens]) }
    }
    let uses = statement.following.filter { $0.allWords.contains(local) }
    guard let last = uses.filter({ $0.start.text != local }).only?.assignment, last.value.text == local else {
      return nil
    }
    return last.variable.map { ($0, [statement.tokens] + uses) }
  }

  /// Whether an expression names only types and their members, and so cannot depend on what is being decoded.
  private func isConstant(_ expression: Snippet) -> Bool {
    !expression.has(.try) && !expression.mayMutate
      && expression.nameUses.allSatisfy { $0.followsDot || $0.parts[0].first?.isUppercase == true }
  }
}
