import ExplorerCore
import ExplorerSyntax

/// Repairs of variables: their initial values and their types.
struct VariableRepairs {
  let changes: SliceChanges

  /// Decoding gives such a property another value before anything can read it. An initializer that relies on the
  /// initial value then does not compile, and becomes a hole in its turn.
  func dropOverwrittenValue(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    guard node.isStoredProperty, node.declaration.keyword == .var, node.isDecodedBySynthesis || isAlwaysAssigned(node)
    else { return false }
    guard let binding = node.declaration.bindings.first(where: { $0.value == place.tokens }), let type = binding.type,
      let initializer = binding.initializer,
      node.declaration.attributes.isEmpty
    else { return retype(node, cause) }
    changes.replace(initializer, in: node.file, with: "")
    // Written with `?`, an optional would start as nil.
    if type.wrapped != nil {
      changes.apply(Splice(before: type.tokens.start, "Swift.Optional<"), to: node.file)
      changes.replace(type.tokens.end.snippet, in: node.file, with: ">")
    }
    changes.notePart(of: node, cause)
    return true
  }

  private func isAlwaysAssigned(_ property: SliceNode) -> Bool {
    let body = property.owner?.members.first(where: \.declaration.isDecodingInitializer)?.declaration.body
    return body?.statements.contains { $0.assignment?.variable == property.declaration.name } == true
  }

  /// Makes a hole of a value that is worked out only when it is needed.
  func trapValue(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    guard place.kind == .defaultArgument || place.node.deferrableValues.contains(place.tokens) else { return false }
    changes.replace(place.tokens, in: place.file, with: HoleCode.trappingValue(changes.hole(cause)))
    changes.notePart(of: place.node, cause)
    return true
  }

  /// Makes a variable a computed one whose every use is a hole. Its type is kept if it can be, so that code which only
  /// might use it still compiles.
  @discardableResult func trapUses(of node: SliceNode, _ cause: MissingCause, keepsType: Bool = true) -> Bool {
    let place = ErrorPlace(.variable, node)
    // The compiler would no longer decode it, and nothing would show that.
    guard !node.isDecodedBySynthesis, node.parent?.declaration.keyword != .protocol,
      changes.ledger.record(keepsType ? .holeForUses : .holeForUntypedUses, at: place)
    else { return false }
    changes.ledger.record(.standInForProperty, at: place)
    Withdrawals(changes: changes).stopEncoding(without: node, cause)
    let accessors = HoleCode.trappingAccessors(changes.hole(cause))
    redeclare(node, cause) { binding in
      let written = keepsType && node.file.isUnrepaired(binding.type?.tokens) ? binding.type?.tokens.oneLine() : nil
      return
        "var `\(binding.name)`: \(written ?? changes.standInType(for: node.identifier, cause, in: node.file)) \(accessors)"
    }
    return true
  }

  /// Gives a stored property a stand-in type's type, so that decoding it is a hole and the others are still checked.
  @discardableResult func retype(_ node: SliceNode, _ cause: MissingCause, keepsOptional: Bool = false) -> Bool {
    guard node.isStoredProperty, changes.ledger.record(.standInForProperty, at: ErrorPlace(.variable, node)) else {
      return false
    }
    let keyword = node.declaration.keywordToken
    let type = changes.standInType(for: node.identifier, cause, in: node.file)
    redeclare(node, cause) { binding in
      let isOptional = keepsOptional && binding.type?.isOptional == true
      let hasValue = binding.value != nil || (keyword.keyword == .var && !isOptional)
      return "\(keyword.text) `\(binding.name)`: \(type)\(isOptional ? "?" : "")"
        + (hasValue ? " = \(HoleCode.value(ofStandInType: type))" : "")
    }
    return true
  }

  private func redeclare(_ node: SliceNode, _ cause: MissingCause, as text: (Declaration.Binding) -> String) {
    let declaration = node.declaration
    let kept: [Keyword] = [.public, .package, .private, .fileprivate, .static, .class, .override]
    let modifiers = declaration.modifiers.compactMap { $0.keyword == .open ? .public : $0.keyword }.filter(
      kept.contains
    ).map(\.rawValue)
    let declarations = declaration.bindings.map { (modifiers + [text($0)]).joined(separator: " ") }
    changes.replace(declaration.tokens, in: node.file, with: declarations.joined(separator: "; "))
    for name in declaration.names { changes.causes.byName[name] = cause }
    changes.note(node.parent == nil ? .declaration : .member, node.qualifiedName, in: node, cause)
  }
}

extension SliceFile {
  /// False for nil, and for tokens that a repair has changed.
  func isUnrepaired(_ tokens: Snippet?) -> Bool {
    tokens.map { code in !repairs.contains { $0.range.overlaps(code.bytes) } } ?? false
  }
}
