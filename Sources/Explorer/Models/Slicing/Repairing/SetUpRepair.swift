import ExplorerCore

/// An initializer may set up a property that has nothing to do with the input, such as a formatter for display. Then
/// using the property is the hole, and setting it up is not.
struct SetUpRepair {
  let changes: SliceChanges

  func leaveOut(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    let tokens = node.tokens
    guard let statement = place.statement, node.declaration.keyword == "init", !statement.isInClosure,
      let owner = node.owner, let (name, own) = setUp(startingAt: statement, in: tokens),
      own.allSatisfy({ !tokens.words(in: $0).contains("try") }),
      let property = owner.members.first(where: { $0.declaration.storedProperties.map(\.name) == [name] }),
      !property.isDecodedBySynthesis
    else { return false }
    // A model's property of a type that is here is part of the decoded value.
    guard !owner.ancestors.includesDecodable || !property.file.isUnrepaired(property.declaration.bindings.first?.type)
    else { return false }
    let initializers = owner.members.filter { $0.isKept && $0.declaration.keyword == "init" }
    for (initializer, range) in initializers.flatMap({ setUps(of: name, in: $0) }) + own.map({ (node, $0) }) {
      changes.replace(range, in: initializer.file, with: CodeRepairs.nothing)
      CodeRepairs(changes: changes).settle(range, of: initializer)
    }
    VariableRepairs(changes: changes).trapUses(of: property, cause)
    return true
  }

  /// The statements of an initializer that give a property a constant, or change it with constants.
  private func setUps(of property: String, in initializer: SliceNode) -> [(SliceNode, Range<Int>)] {
    let tokens = initializer.tokens
    let statements = initializer.declaration.body.map { Array(tokens.statements(in: $0).joined()) } ?? []
    return statements.filter { range in
      let first = range.lowerBound + (tokens.text(range.lowerBound) == "self" ? 2 : 0)
      return tokens.text(first) == property && !tokens.words(in: range).contains("try")
        && !tokens.mayMutate(range.dropFirst(first + 3 - range.lowerBound))
    }.map { (initializer, $0) }
  }

  /// The property that a constant is assigned to, at once or by way of a local, and the statements that do it.
  private func setUp(startingAt statement: Statement, in tokens: TokenList) -> (
    property: String, statements: [Range<Int>]
  )? {
    if let (name, value) = tokens.assignment(statement.tokens) {
      return isConstant(value, in: tokens) ? (name, [statement.tokens]) : nil
    }
    let equals = tokens.first(of: "=", in: statement.tokens)
    guard let local = tokens.namesDeclared(by: statement.tokens).first, equals + 1 < statement.tokens.upperBound,
      isConstant(equals + 1..<statement.tokens.upperBound, in: tokens)
    else { return nil }
    let uses = statement.following.filter { tokens.allWords(in: $0).contains(local) }
    let others = uses.filter { tokens.text($0.lowerBound) != local }
    guard others.count == 1, let (name, value) = tokens.assignment(others[0]), tokens.source(value) == local else {
      return nil
    }
    return (name, [statement.tokens] + uses)
  }

  /// Whether an expression names only types and their members, and so cannot depend on what is being decoded.
  private func isConstant(_ expression: Range<Int>, in tokens: TokenList) -> Bool {
    !tokens.words(in: expression).contains("try") && !tokens.mayMutate(expression)
      && tokens.nameUses(in: expression).allSatisfy { $0.followsDot || $0.parts[0].first?.isUppercase == true }
  }
}
