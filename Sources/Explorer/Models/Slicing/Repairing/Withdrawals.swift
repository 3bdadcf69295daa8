import ExplorerCore

/// The widest repairs, which take a declaration out. Each makes a hole of whatever could then do something else.
struct Withdrawals {
  let changes: SliceChanges
  private var slicer: Slicer { changes.slicer }

  /// Makes the whole of a type's `init(from:)` a hole. Returns false if it is one already, or cannot be made one.
  @discardableResult func stopDecoding(of type: SliceType, _ cause: MissingCause) -> Bool {
    let nodes = type.declarations.filter {
      $0.isKept && $0.declaration.isType
        && changes.ledger.record(.holeForDecoding, at: ErrorPlace(.type, $0, detail: "init(from:)"))
    }
    for node in nodes {
      changes.causes.byType[type.name] = changes.causes.byType[type.name] ?? cause
      changes.note(.model, node.qualifiedName, in: node, cause)
      let initializer = "init(from _: any Swift.Decoder) throws { \(changes.stop(cause, canThrow: true)) }"
      for member in type.members where member.isKept && member.declaration.isDecodingInitializer {
        changes.remove(member)
      }
      if type.isClass {
        changes.add(member: "public required \(initializer)", to: node)
      } else {
        changes.extend(node, " { public \(initializer) }")
      }
      type.isOpaque = true
      if !isDeclaredDecodable(type) { changes.extend(node, ": Swift.Decodable {}") }
    }
    return !nodes.isEmpty
  }

  /// Makes a hole of an `encode(to:)` that the compiler would write, or that has been taken out.
  func stopEncoding(of type: SliceType, _ cause: MissingCause, isOverride: Bool = false) {
    guard slicer.request.includesEncoding, type.ancestors.includesEncodable, type.keyword != .protocol,
      !type.members.contains(where: { $0.isKept && $0.declaration.isEncodingFunction }),
      isOverride || !inheritsEncoding(type)
    else { return }
    for node in type.declarations
    where node.isKept && node.declaration.isType
      && changes.ledger.record(.holeForDecoding, at: ErrorPlace(.type, node, detail: "encode(to:)"))
    {
      let method = "func encode(to _: any Swift.Encoder) throws { \(changes.stop(cause, canThrow: true)) }"
      changes.add(member: "public \(isOverride ? "override " : "")\(method)", to: node)
    }
  }

  private func inheritsEncoding(_ type: SliceType) -> Bool {
    guard let declared = type.declared, let parent = declared.entry.inherited.first,
      let superclass = slicer.project.lookUp(parent, from: declared).first, superclass.entry.keyword == .class
    else { return false }
    return slicer.project.ancestors(of: superclass).includesEncodable
  }

  /// The compiler would write an `encode(to:)` that does without what has been taken out.
  func stopEncoding(without member: SliceNode, _ cause: MissingCause) {
    guard let owner = member.owner else { return }
    let declaration = member.declaration
    if declaration.isEncodingFunction {
      for heir in slicer.heirs(of: owner) {
        stopEncoding(of: heir, cause, isOverride: heir === owner && declaration.has(.override))
      }
    } else if member.hasCodingKey || declaration.isKeyEnum {
      stopEncoding(of: owner, cause)
    } else if owner.name.hasPrefix("KeyedEncodingContainer"), declaration.name.hasPrefix("encode") {
      for type in slicer.typesThatMayDecode(through: member) { stopEncoding(of: type, cause) }
    }
  }

  /// The index takes a macro's word for the conformance, and the macro is not here.
  private func isDeclaredDecodable(_ type: SliceType) -> Bool {
    (type.declarations + type.extensions).contains { node in
      let inherited = node.declaration.inherited.map(\.name)
      return slicer.project.ancestors(through: inherited, within: node.parent?.qualifiedName, at: node.file.place)
        .includesDecodable
    }
  }

  private func stopDecoding(ofHeirsOf parent: SliceType, _ cause: MissingCause) {
    for heir in slicer.heirs(of: parent)
    where heir === parent ? heir.ancestors.includesDecodable : heir.isDecodedBySynthesis {
      stopDecoding(of: heir, cause)
    }
  }

  // MARK: Types

  /// Puts a stand-in type for a type of the project's.
  func replaceType(_ node: SliceNode, _ cause: MissingCause) -> Bool {
    guard let type = node.type else { return false }
    let declaration = node.declaration
    let target =
      declaration.keyword == .protocol
      ? changes.standInTypes.marker(for: node.identifier, cause: cause, in: node.file.place.module)
      : changes.standInType(for: node.identifier, cause, in: node.file)
    let parameters = declaration.genericParameters.map(\.name).joined(separator: ", ")
    let access = declaration.isPrivate ? "fileprivate" : "public"
    let alias = "\(access) typealias `\(declaration.name)`\(parameters.isEmpty ? "" : "<\(parameters)>") = \(target)"
    changes.replace(declaration.tokens, in: node.file, with: alias)
    changes.dropExtensions(of: node)
    type.extensions.forEach(changes.remove)
    changes.causes.byType[type.name] = cause
    changes.note(type.ancestors.includesDecodable ? .model : .declaration, node.qualifiedName, in: node, cause)
    if declaration.keyword == .protocol { stopDecoding(ofHeirsOf: type, cause) }
    return true
  }

  func removeType(_ node: SliceNode) -> Bool {
    changes.remove(node)
    return true
  }

  // MARK: Members

  /// Takes out a member whose signature cannot be kept.
  @discardableResult func withdraw(_ node: SliceNode, _ cause: MissingCause) -> Bool {
    let declaration = node.declaration
    // The compiler would write an `init(from:)` that does not look for its key.
    guard !node.isDecodedBySynthesis, changes.ledger.record(.withdraw, at: ErrorPlace(.member, node)) else {
      return false
    }
    changes.remove(node)
    changes.note(node.parent == nil ? .declaration : .member, node.qualifiedName, in: node, cause)
    for member in node.children where member.isKept { withdraw(member, cause) }
    guard !node.isExtension else { return true }
    if declaration.keyword != .initializer { for name in declaration.names { changes.causes.byName[name] = cause } }
    if node.isDesignatedInitializer, let parent = node.parent { block(parent) }
    if let owner = node.owner, declaration.isDecodingInitializer || isCalledIndirectly(node) {
      stopDecoding(ofHeirsOf: owner, cause)
      if owner.isClass { stopInitializers(of: owner, cause) }
    }
    stopEncoding(without: node, cause)
    if node.isDecodingOverload { stopDecoding(through: node, cause) }
    if !declaration.isDecodingInitializer { changes.withdrawn.append((node, cause)) }
    return true
  }

  /// Keeps a type from getting its superclass's initializers, or the implicit ones, in place of its own.
  private func block(_ type: SliceNode) {
    guard type.declaration.isType, type.declaration.keyword != .enum,
      changes.ledger.record(.blockInitializers, at: ErrorPlace(.initializers, type))
    else { return }
    changes.add(member: SliceWriter.unusableInitializer(labelled: "__withdrawn"), to: type)
  }

  /// Without an override or a witness, the superclass's or the protocol's own version would run.
  private func isCalledIndirectly(_ member: SliceNode) -> Bool {
    guard let owner = member.owner else { return false }
    let isRequired = slicer.scope.nodesByName[member.declaration.name, default: []].contains {
      $0.isKept && $0.parent?.declaration.keyword == .protocol && $0.owner !== owner
        && owner.ancestors.contains($0.owner?.name.lastName ?? "")
    }
    return member.declaration.has(.override) || isRequired
  }

  private func stopInitializers(of type: SliceType, _ cause: MissingCause) {
    for member in type.members where member.isKept && member.isDesignatedInitializer {
      guard let body = member.declaration.body, member.file.isUnrepaired(member.declaration.header) else { continue }
      _ = CodeRepairs(changes: changes).empty(ErrorPlace(.body, body.tokens, of: member), cause)
    }
    type.declarations.forEach(block)
  }

  private func stopDecoding(through overload: SliceNode, _ cause: MissingCause) {
    for type in slicer.typesThatMayDecode(through: overload) { stopDecoding(of: type, cause) }
  }

  /// A call of what has been withdrawn might go to another overload in silence, so each becomes a hole. Code that is
  /// kept later has such calls too.
  func stopCalls() {
    for (node, cause) in changes.withdrawn {
      for (caller, statement) in slicer.statements(using: node) where !caller.logCalls.contains(statement.tokens) {
        let place = ErrorPlace(.statement, statement, of: caller)
        if !changes.ledger.hasTried(.holeForStatement, at: place) {
          CodeRepairs(changes: changes).stop(at: place, cause)
        }
      }
    }
  }
}
