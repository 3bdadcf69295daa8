import ExplorerCore

/// Holes in the statements of functions and accessors.
extension Repairer {
  func repairCode(_ problem: Problem, in block: Int, of node: SliceNode) {
    let file = problem.file
    let statements = file.tokens.statements(around: problem.token, in: block)
    if leaveOutLogCall(among: statements, problem, of: node) { return }
    for statement in statements.reversed() {
      guard let attempt = attempt(at: statement.tokens.lowerBound, in: file) else { return }
      let cause = cause(of: problem, within: statement.tokens)
      if attempt == 0, leaveOutSetUp(statement, of: node, cause) { return }
      let goesOn = canGoOn(past: statement.tokens, statement, in: node)
      guard attempt < (goesOn ? 2 : 1) else { continue }
      note(.member, node.qualifiedName, in: node, at: cause.location, because: cause.reason)
      return goesOn && attempt == 0 ? pass(statement, of: node, cause) : stop(at: statement, of: node, cause)
    }
    guard let attempt = attempt(at: block, in: file, for: "block") else { return }
    let cause = cause(of: problem)
    guard attempt == 0 else { return withdraw(node, cause) }
    note(.member, node.qualifiedName, in: node, at: cause.location, because: cause.reason)
    apply(file.edit(insideBlock: block, to: stoppingCode(cause, canThrow: node.declaration.isThrowing)), to: file)
  }

  func leaveOutLogCall(among statements: [Statement], _ problem: Problem, of node: SliceNode) -> Bool {
    guard let call = statements.map(\.tokens).first(where: node.logCalls.contains) else { return false }
    guard let attempt = attempt(at: call.lowerBound, in: problem.file, for: "log") else { return true }
    guard attempt == 0 else { return false }
    let reason = cause(of: problem, within: call).reason
    replace(call, in: problem.file, with: Self.nothing)
    let callee = problem.file.tokens.dottedName(at: call.lowerBound).joined(separator: ".")
    note(.logCall, callee, in: node, at: problem.file.swift.location(of: call.lowerBound), because: reason)
    return true
  }

  /// A statement that does nothing, for places that need one.
  private static let nothing: String = "_ = ()"

  private func stoppingCode(_ cause: MissingCause, canThrow: Bool) -> String {
    canThrow ? HoleCode.throwing(hole(cause)) : HoleCode.trap(hole(cause))
  }

  /// Makes a statement a hole that nothing gets past.
  func stop(at statement: Statement, of node: SliceNode, _ cause: MissingCause) {
    let code = stoppingCode(cause, canThrow: node.declaration.isThrowing && !statement.isInClosure)
    replace(statement.tokens, in: node.file, with: code)
    // What follows cannot run, and would miss the names that this declared.
    guard !node.tokens.namesDeclared(by: statement.tokens).isEmpty else { return }
    for later in statement.following {
      _ = attempt(at: later.lowerBound, in: node.file)
      replace(later, in: node.file, with: Self.nothing)
    }
  }

  /// Only an assignment or a declaration of `init(from:)` itself is passed over, so that its other keys are checked.
  private func canGoOn(past range: Range<Int>, _ statement: Statement, in node: SliceNode) -> Bool {
    guard node.declaration.isDecodingInitializer, node.declaration.isThrowing, !statement.isInClosure else {
      return false
    }
    return ["let", "var"].contains(node.tokens.text(range.lowerBound)) || assignment(range, in: node.tokens) != nil
  }

  /// Makes a statement a hole that the decode goes on from, and so too each later one that needs what it declares.
  private func pass(_ statement: Statement, of node: SliceNode, _ cause: MissingCause) {
    let file = node.file
    let tokens = node.tokens
    var lost: Set<String> = []
    for (position, range) in ([statement.tokens] + statement.following).enumerated() {
      guard position == 0 || tokens.allWords(in: range).contains(where: lost.contains) else { continue }
      if position > 0 { _ = attempt(at: range.lowerBound, in: file) }
      guard canGoOn(past: range, statement, in: node) else {
        let rest = Array(statement.following.dropFirst(position))
        stop(at: Statement(tokens: range, following: rest, isInClosure: false), of: node, cause)
        if tokens.namesDeclared(by: range).isEmpty { continue } else { return }
      }
      let blank = HoleCode.blankValue(hole(cause))
      if let (name, value) = assignment(range, in: tokens),
        !lost.contains(name) || tokens.text(range.lowerBound) == "self"
      {
        // The whole statement is replaced, since an earlier repair may lie inside it.
        replace(range, in: file, with: tokens.source(range.lowerBound..<value.lowerBound) + " " + blank)
      } else {
        replace(range, in: file, with: "\(blank) as Swift.Void")
        lost.formUnion(tokens.namesDeclared(by: range))
      }
    }
  }

  /// The parts of `name = value` or `self.name = value`.
  func assignment(_ statement: Range<Int>, in tokens: TokenList) -> (name: String, value: Range<Int>)? {
    let name = statement.lowerBound + (tokens.text(statement.lowerBound) == "self" ? 2 : 0)
    guard name + 2 < statement.upperBound, tokens.isWord(name), tokens.text(name + 1) == "=",
      tokens.text(name + 2) != "=", tokens.text(name) != "_"
    else { return nil }
    return (tokens.text(name).withoutBackticks, name + 2..<statement.upperBound)
  }

  /// An initializer may set up a property that has nothing to do with the input, such as a formatter for display.
  /// Then using the property is the hole, and setting it up is not.
  private func leaveOutSetUp(_ statement: Statement, of node: SliceNode, _ cause: MissingCause) -> Bool {
    let tokens = node.tokens
    guard node.declaration.keyword == "init", !statement.isInClosure, let owner = node.owner,
      let (name, own) = setUp(startingAt: statement, in: tokens),
      let property = owner.members.first(where: { $0.declaration.storedProperties.map(\.name) == [name] }),
      !isDecodedBySynthesis(property)
    else { return false }
    // A model's property of a type that is here is part of the decoded value.
    let type = property.declaration.bindings.first?.type
    guard !owner.ancestors.includesDecodable || !isPresent(type, in: property.file) else { return false }
    let initializers = owner.members.filter { $0.isKept && $0.declaration.keyword == "init" }
    let setUps = initializers.flatMap { initializer in
      let statements =
        initializer.declaration.body.map { initializer.tokens.statements(in: $0).joined() } ?? [].joined()
      return statements.filter { range in
        let first = range.lowerBound + (initializer.tokens.text(range.lowerBound) == "self" ? 2 : 0)
        return initializer.tokens.text(first) == name && !initializer.tokens.words(in: range).contains("try")
      }.map { (initializer.file, $0) }
    }
    guard own.allSatisfy({ !tokens.words(in: $0).contains("try") }) else { return false }
    for (file, range) in setUps + own.map({ (node.file, $0) }) {
      _ = attempt(at: range.lowerBound, in: file)
      replace(range, in: file, with: Self.nothing)
    }
    makeTrapping(property, cause)
    return true
  }

  /// The property that a constant is assigned to, at once or by way of a local, and the statements that do it.
  private func setUp(startingAt statement: Statement, in tokens: TokenList) -> (
    property: String, statements: [Range<Int>]
  )? {
    if let (name, value) = assignment(statement.tokens, in: tokens) {
      return isConstant(value, in: tokens) ? (name, [statement.tokens]) : nil
    }
    let equals = tokens.first(of: "=", in: statement.tokens)
    guard let local = tokens.namesDeclared(by: statement.tokens).first, equals + 1 < statement.tokens.upperBound,
      isConstant(equals + 1..<statement.tokens.upperBound, in: tokens)
    else { return nil }
    let uses = statement.following.filter { tokens.allWords(in: $0).contains(local) }
    let others = uses.filter { tokens.text($0.lowerBound) != local }
    guard others.count == 1, let (name, value) = assignment(others[0], in: tokens), tokens.source(value) == local else {
      return nil
    }
    return (name, [statement.tokens] + uses)
  }

  /// Whether an expression names only types and their members, and so cannot depend on what is being decoded.
  private func isConstant(_ expression: Range<Int>, in tokens: TokenList) -> Bool {
    !tokens.words(in: expression).contains("try")
      && tokens.nameUses(in: expression).allSatisfy { $0.followsDot || $0.parts[0].first?.isUppercase == true }
  }
}
