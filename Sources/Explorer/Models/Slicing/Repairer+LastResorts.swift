import ExplorerCore

/// The widest repairs, for errors that no smaller hole cures.
extension Repairer {
  /// Makes the whole of a type's `init(from:)` a hole.
  func makeOpaque(_ type: SliceType, _ cause: MissingCause) {
    for node in type.declarations where node.isKept && node.declaration.isType {
      guard attempt(at: node.declaration.keywordToken, in: node.file, for: "opaque") == 0 else { continue }
      causesByType[type.name] = causesByType[type.name] ?? cause
      note(.model, node.qualifiedName, in: node, because: cause.reason)
      let code = HoleCode.throwing(hole(cause))
      let initializer = "init(from _: any Swift.Decoder) throws { \(code) }"
      let own = type.members.filter { $0.isKept && $0.declaration.isDecodingInitializer }
      for member in own { apply(member.file.removal(of: member.declaration), to: member.file) }
      if type.isClass, let body = node.declaration.body {
        apply(node.file.insertion(after: body, of: " public required \(initializer);"), to: node.file)
      } else {
        extend(node, " { public \(initializer) }")
      }
      if !isDeclaredDecodable(type) { extend(node, ": Swift.Decodable {}") }
    }
  }

  /// The index takes a macro's word for the conformance, and the macro is not here.
  private func isDeclaredDecodable(_ type: SliceType) -> Bool {
    (type.declarations + type.extensions).contains { node in
      let inherited = node.declaration.inherited.map(\.typeName)
      return slicer.project.ancestors(through: inherited, within: node.parent?.qualifiedName, at: node.file.place)
        .includesDecodable
    }
  }

  /// Puts a placeholder for a type of the project's.
  func replaceType(_ node: SliceNode, _ cause: MissingCause) {
    guard let attempt = attempt(at: node.declaration.keywordToken, in: node.file, for: "replace"), let type = node.type
    else { return }
    let declaration = node.declaration
    let module = node.file.place.module
    guard attempt == 0 else { return apply(node.file.removal(of: declaration), to: node.file) }
    let target =
      declaration.keyword == "protocol"
      ? placeholders.marker(for: node.identifier, cause: cause, in: module)
      : placeholders.type(for: node.identifier, cause: cause, in: module, holes: holes)
    let parameters = declaration.genericParameters.map(\.name).joined(separator: ", ")
    let access = declaration.isPrivate ? "fileprivate" : "public"
    let alias = "\(access) typealias `\(declaration.name)`\(parameters.isEmpty ? "" : "<\(parameters)>") = \(target)"
    replace(declaration.tokens, in: node.file, with: alias)
    for other in type.extensions { apply(other.file.removal(of: other.declaration), to: other.file) }
    causesByType[type.name] = cause
    note(type.ancestors.includesDecodable ? .model : .declaration, node.qualifiedName, in: node, because: cause.reason)
    if declaration.keyword == "protocol" { makeHeirsOpaque(of: type, cause) }
  }

  private func makeHeirsOpaque(of parent: SliceType, _ cause: MissingCause) {
    for heir in slicer.keptTypes where heir === parent || heir.ancestors.contains(parent.name.lastName) {
      if heir.ancestors.includesDecodable, heir === parent || !heir.hasOwnDecodingInitializer {
        makeOpaque(heir, cause)
      }
    }
  }

  /// Takes out a member whose signature cannot be kept. Its calls might then go to another overload in silence, so
  /// each becomes a hole.
  func withdraw(_ node: SliceNode, _ cause: MissingCause) {
    guard attempt(at: node.declaration.keywordToken, in: node.file, for: "withdraw") == 0 else { return }
    let declaration = node.declaration
    apply(node.file.removal(of: declaration), to: node.file)
    note(node.parent == nil ? .declaration : .member, node.qualifiedName, in: node, because: cause.reason)
    for member in node.isExtension ? node.children.filter(\.isKept) : [] { withdraw(member, cause) }
    guard !node.isExtension else { return }
    if declaration.keyword != "init" { for name in declaration.names { causesByName[name] = cause } }
    guard let owner = node.owner, declaration.isFunction else { return stopCalls(of: declaration, cause) }
    if declaration.isDecodingInitializer { return makeHeirsOpaque(of: owner, cause) }
    guard StandardNames.decodingContainers.contains(owner.name),
      ["decode", "decodeIfPresent"].contains(declaration.name),
      let decoded = declaration.parameters.first.map({ node.tokens.words(in: $0.type).filter { $0 != "Type" } })
    else { return stopCalls(of: declaration, cause) }
    // A short name is a generic parameter, and such an overload may apply to any type.
    let names = Set(decoded.filter { $0.count > 1 })
    for type in slicer.keptTypes where type.ancestors.includesDecodable && type.keyword != "protocol" {
      let words = type.members.filter(\.isKept).flatMap { $0.tokens.words(in: $0.declaration.tokens) }
      if names.isEmpty || words.contains(where: names.contains) { makeOpaque(type, cause) }
    }
  }

  private func stopCalls(of function: Declaration, _ cause: MissingCause) {
    guard function.isFunction else { return }
    for node in slicer.keptFiles.flatMap(\.keptNodes) where node.isOpen {
      for block in node.tokens.codeBlocks(of: node.declaration) {
        for use in node.tokens.nameUses(in: node.tokens.inside(block))
        where use.parts.last == function.name && use.call?.mayMean(function) != false {
          guard let statement = node.tokens.statements(around: use.token, in: block).last,
            attempt(at: statement.tokens.lowerBound, in: node.file) == 0
          else { continue }
          if node.logCalls.contains(statement.tokens) { continue }
          stop(at: statement, of: node, cause)
        }
      }
    }
  }
}
