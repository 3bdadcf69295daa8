import ExplorerCore

/// Repairs of variables: their initial values, their wrappers and their types.
extension Repairer {
  func repairValue(_ binding: Declaration.Binding, of node: SliceNode, _ problem: Problem) {
    guard let value = binding.value else { return }
    let file = node.file
    let tokens = node.tokens
    let isStored = node.parent != nil && !node.declaration.storedProperties.isEmpty
    if let block = value.first(where: { tokens.text($0) == "{" && tokens.inside($0).contains(problem.token) }) {
      let statements = tokens.statements(around: problem.token, in: block, isClosure: true)
      if leaveOutLogCall(among: statements, problem, of: node) { return }
      // A closure that is kept, as a strategy's is, may never get to this statement.
      for statement in statements.reversed().dropLast() where binding.type != nil {
        guard let attempt = attempt(at: statement.tokens.lowerBound, in: file) else { return }
        guard attempt == 0 else { continue }
        let cause = cause(of: problem, within: statement.tokens)
        note(.member, node.qualifiedName, in: node, at: cause.location, because: cause.reason)
        return stop(at: statement, of: node, cause)
      }
    }
    guard let attempt = attempt(at: value.lowerBound, in: file, for: "value") else { return }
    let cause = cause(of: problem, within: value)
    let isOverwritten =
      isStored && node.declaration.keyword == "var" && (isDecodedBySynthesis(node) || isAlwaysAssigned(node))
    if attempt > 0 || (isStored && !isOverwritten) || binding.type == nil {
      return isOverwritten ? retype(node, cause) : makeTrapping(node, cause)
    }
    note(.member, node.qualifiedName, in: node, because: cause.reason)
    let isUnread = isOverwritten && !isRead(binding.name)
    replace(value, in: file, with: isUnread ? HoleCode.unreadValue : HoleCode.trappingValue(hole(cause)))
  }

  /// Whether the `init(from:)` that the compiler writes gives this property its value.
  func isDecodedBySynthesis(_ property: SliceNode) -> Bool {
    guard let owner = property.owner, owner.ancestors.includesDecodable, !owner.hasOwnDecodingInitializer,
      let binding = property.declaration.storedProperties.first,
      property.declaration.keyword == "var" || binding.value == nil
    else { return false }
    let keys = owner.members.first { $0.declaration.name == "CodingKeys" && $0.declaration.keyword == "enum" }
    return keys?.declaration.members.contains { $0.names.contains(binding.name) } ?? true
  }

  private func isAlwaysAssigned(_ property: SliceNode) -> Bool {
    guard let initializer = property.owner?.members.first(where: \.declaration.isDecodingInitializer),
      let body = initializer.declaration.body
    else { return false }
    return initializer.tokens.statements(in: body).joined().contains {
      assignment($0, in: initializer.tokens)?.name == property.declaration.name
    }
  }

  /// Whether any compiled code may read a property of this name.
  private func isRead(_ name: String) -> Bool {
    slicer.keptFiles.flatMap(\.keptNodes).filter(\.isOpen).contains { node in
      let tokens = node.tokens
      return node.deferrableCode.joined().contains { index in
        tokens.text(index) == name && tokens.text(index - 3) != "forKey"
          && !(tokens.text(index + 1) == "=" && tokens.text(index + 2) != "=")
      }
    }
  }

  /// Makes a variable a computed one whose every use is a hole.
  func makeTrapping(_ node: SliceNode, _ cause: MissingCause) {
    guard let attempt = attempt(at: node.declaration.keywordToken, in: node.file, for: "trapping") else { return }
    guard attempt < 2 else { return withdraw(node, cause) }
    let accessors = HoleCode.trappingAccessors(hole(cause))
    redeclare(node, cause) { binding in
      // Its type is kept if it can be, so that code which only might use it still compiles.
      let written = attempt == 0 && isPresent(binding.type, in: node.file) ? binding.type.map(node.tokens.source) : nil
      return
        "var `\(binding.name)`: \(written?.lines.joined(separator: " ") ?? placeholder(for: node, cause)) \(accessors)"
    }
  }

  func isPresent(_ type: Range<Int>?, in file: SliceFile) -> Bool {
    type.map { range in !file.repairs.contains { $0.range.overlaps(file.tokens.span(range)) } } ?? false
  }

  /// Gives a stored property a placeholder's type, so that decoding it is a hole and the others are still checked.
  func retype(_ node: SliceNode, _ cause: MissingCause, keepsOptional: Bool = false) {
    guard node.parent != nil, !node.declaration.storedProperties.isEmpty else { return makeTrapping(node, cause) }
    guard let attempt = attempt(at: node.declaration.keywordToken, in: node.file, for: "retype") else { return }
    guard attempt == 0 else {
      for declaration in node.owner?.declarations ?? [] { replaceType(declaration, cause) }
      return
    }
    let keyword = node.declaration.keyword
    redeclare(node, cause) { binding in
      let isOptional = keepsOptional && binding.type.map { node.tokens.text($0.upperBound - 1) } == "?"
      let hasValue = keyword == "var" || binding.value != nil
      return "\(keyword) `\(binding.name)`: \(placeholder(for: node, cause))\(isOptional ? "?" : "")"
        + (hasValue && !isOptional ? " = \(HoleCode.unreadValue)" : "")
    }
  }

  private func placeholder(for node: SliceNode, _ cause: MissingCause) -> String {
    placeholders.type(for: node.identifier, cause: cause, in: node.file.place.module, holes: holes)
  }

  private func redeclare(_ node: SliceNode, _ cause: MissingCause, as text: (Declaration.Binding) -> String) {
    let declaration = node.declaration
    let kept = ["public", "package", "private", "fileprivate", "static", "class"]
    let modifiers = declaration.modifiers.map { $0.text == "open" ? "public" : $0.text }.filter(kept.contains)
    let declarations = declaration.bindings.map { (modifiers + [text($0)]).joined(separator: " ") }
    replace(declaration.tokens, in: node.file, with: declarations.joined(separator: "; "))
    for name in declaration.names { causesByName[name] = cause }
    note(node.parent == nil ? .declaration : .member, node.qualifiedName, in: node, because: cause.reason)
  }

  /// An attribute that is unknown here is a property wrapper or a macro from a module that is absent.
  func repairAttribute(_ attribute: Declaration.Piece, of node: SliceNode, _ problem: Problem) {
    guard let attempt = attempt(at: attribute.tokens.lowerBound, in: node.file, for: "attribute") else { return }
    let declaration = node.declaration
    let type = declaration.isType || node.isExtension ? node.type : node.owner
    let isMacro = problem.text.contains("macro") || !declaration.isVariable
    var cause = cause(of: problem, within: attribute.tokens, as: isMacro ? .macro : .wrapper)
    if attribute.text == "NSManaged" {
      cause = MissingCause(
        kind: .wrapper, symbol: "NSManaged", module: "CoreData", location: cause.location, reason: cause.reason)
    }
    let isSynthesized = type?.ancestors.includesDecodable == true && type?.hasOwnDecodingInitializer == false
    let takesNoPart = declaration.isVariable ? !isDecodedBySynthesis(node) : !isSynthesized
    let isInert =
      SystemFrameworks.inertAttributes.contains(attribute.text)
      || (SystemFrameworks.storingAttributes.contains(attribute.text) && takesNoPart)
    if declaration.isVariable, !isInert || attempt > 0 { return retype(node, cause) }
    guard attempt == 0 else { return declaration.isType ? replaceType(node, cause) : withdraw(node, cause) }
    replace(attribute.tokens, in: node.file, with: "")
    note(.attribute, "@\(attribute.text) of \(node.qualifiedName)", in: node, because: cause.reason)
    guard !isInert, let type else { return }
    if declaration.isType || node.isExtension || declaration.keyword == "case" {
      causesByType[type.name] = cause
      // A macro may write the initializer or the keys.
      if !type.hasOwnDecodingInitializer, isSynthesized || isRequested(type) { makeOpaque(type, cause) }
    }
  }
}
