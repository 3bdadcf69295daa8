import ExplorerCore
import ExplorerSyntax

/// An initializer may hand a decoded value an object from an absent package, such as a client for its server, in a
/// property that its keys leave out. Then using the property is the hole, and the making of the object is assumed to
/// go well.
struct AttachmentRepair {
  let changes: SliceChanges

  func leaveOut(around error: CompileError, _ cause: MissingCause) -> Bool {
    guard let node = error.node, node.declaration.keyword == .initializer, let block = error.codeBlock else {
      return false
    }
    // The whole of a block goes, so that its condition still says whether it would have run.
    let candidates = block.statements(around: error.token).reversed().flatMap { statement in
      let body = statement.tokens.block(around: error.token).flatMap {
        statement.tokens.controls($0) ? $0.content : nil
      }
      return [body, statement.tokens.declaredNames.isEmpty ? statement.tokens : nil].compactMap { $0 }
    }
    for code in candidates {
      guard let properties = properties(onlySetUpBy: code, in: node) else { continue }
      let names = properties.map(\.qualifiedName).listed()
      let assumption = Assumption(
        kind: .leftOut, message: "making what goes into \(names), whose type is not here, does not trap",
        location: node.file.swift.location(of: code.start))
      changes.replace(
        code, in: node.file, with: HoleCode.note(changes.holes.number(of: .assumed(assumption))))
      changes.notePart(of: node, cause)
      for property in properties { VariableRepairs(changes: changes).trapUses(of: property, cause) }
      return true
    }
    return false
  }

  /// Nil if a statement does anything but make absent types, and put them into its own locals and such properties.
  private func properties(onlySetUpBy statement: Snippet, in node: SliceNode) -> [SliceNode]? {
    // The brace after the condition of an `if` is no closure.
    let calls = statement.nameUses.filter { $0.call?.isOnlyBrace == false }
    guard calls.allSatisfy({ $0.parts.count == 1 && isAbsentType($0.parts[0], in: node) }),
      !statement.has(.try, .throw, .return, .guard, .break, .continue)
    else { return nil }
    let made = Set(calls.map { $0.parts[0] })
    let locals = statement.filter(\.isDeclared).map(\.text)
    var properties: [SliceNode] = []
    for assignment in statement.assignments where assignment.declarator == nil || assignment.annotation != nil {
      guard let name = assignment.name, assignment.declarator == nil else { return nil }
      if !name.isMember, locals.contains(name.text) { continue }
      let candidates = changes.slicer.scope.nodesByName[name.text, default: []].filter {
        $0.isKept && isAttachment($0, of: made)
      }
      guard name.isMember, candidates.count == 1 else { return nil }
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
    return types.contains(type.tokens.start.text)
  }
}
