import ExplorerCore

/// An initializer may hand a decoded value an object from an absent package, such as a client for its server, in a
/// property that its keys leave out. Then using the property is the hole, and the making of the object is assumed to
/// go well.
struct AttachmentRepair {
  let changes: SliceChanges

  func leaveOut(around problem: Problem, _ cause: MissingCause) -> Bool {
    guard let node = problem.node, node.declaration.keyword == "init", let block = problem.codeBlock else {
      return false
    }
    let tokens = node.tokens
    // The whole of a block goes, so that its condition still says whether it would have run.
    let candidates = tokens.statements(around: problem.token, in: block).reversed().flatMap { statement in
      let inner = statement.tokens.first { tokens.text($0) == "{" && tokens.inside($0).contains(problem.token) }
      let body = inner.flatMap { tokens.isControlBlock($0, of: statement.tokens) ? tokens.inside($0) : nil }
      return [body, tokens.namesDeclared(by: statement.tokens).isEmpty ? statement.tokens : nil].compactMap { $0 }
    }
    for code in candidates {
      guard let properties = properties(onlySetUpBy: code, in: node) else { continue }
      let names = properties.map(\.qualifiedName).listed()
      let assumption = Assumption(
        kind: .leftOut, message: "making what goes into \(names), whose type is not here, does not trap",
        location: node.file.swift.location(of: code.lowerBound))
      changes.replace(
        code, in: node.file, with: HoleCode.note(changes.holes.number(of: .assumed(assumption))))
      changes.notePart(of: node, cause)
      for property in properties { VariableRepairs(changes: changes).trapUses(of: property, cause) }
      return true
    }
    return false
  }

  /// Nil if a statement does anything but make absent types, and put them into its own locals and such properties.
  private func properties(onlySetUpBy statement: Range<Int>, in node: SliceNode) -> [SliceNode]? {
    let tokens = node.tokens
    // The brace after the condition of an `if` is no closure.
    let calls = tokens.nameUses(in: statement).filter {
      $0.call != nil && $0.call != Mention.Call(labels: [], hasTrailingClosure: true)
    }
    guard calls.allSatisfy({ $0.parts.count == 1 && isAbsentType($0.parts[0], in: node) }),
      !tokens.allWords(in: statement).contains(
        where: ["try", "throw", "return", "guard", "break", "continue"].contains)
    else { return nil }
    let made = Set(calls.map { $0.parts[0] })
    let locals = statement.filter { ["let", "var"].contains(tokens.text($0)) }.map { tokens.text($0 + 1) }
    var properties: [SliceNode] = []
    for equals in statement where tokens.isAssignmentOperator(equals) {
      let name = tokens.text(equals - 1)
      if tokens.text(equals - 2) != ".", locals.contains(name) { continue }
      let candidates = changes.slicer.scope.nodesByName[name, default: []].filter {
        $0.isKept && isAttachment($0, of: made)
      }
      guard tokens.text(equals - 2) == ".", candidates.count == 1 else { return nil }
      properties += candidates
    }
    return properties.isEmpty ? nil : properties
  }

  private func isAbsentType(_ name: String, in node: SliceNode) -> Bool {
    name.first?.isUppercase == true && !StandardNames.isAlwaysPresent(name)
      && changes.slicer.project.lookUp(name, within: node.parent?.qualifiedName, at: node.file.place).isEmpty
  }

  private func isAttachment(_ property: SliceNode, of types: Set<String>) -> Bool {
    guard property.isStoredProperty, property.owner?.isDecodedBySynthesis == true, !property.isDecodedBySynthesis,
      let binding = property.declaration.bindings.first, binding.block == nil, let type = binding.type
    else { return false }
    return types.contains(property.tokens.text(type.lowerBound))
  }
}
