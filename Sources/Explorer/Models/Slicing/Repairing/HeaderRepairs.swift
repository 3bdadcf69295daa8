import ExplorerCore

/// Repairs of signatures, and of the headers of types.
struct HeaderRepairs {
  let changes: SliceChanges
  private var withdrawals: Withdrawals { Withdrawals(changes: changes) }

  /// Without its superclass, or Objective-C, a member can do without some modifiers.
  func dropModifier(_ place: ErrorPlace) -> Bool {
    changes.replace(place.tokens, in: place.file, with: "")
    return true
  }

  /// Without Objective-C an override must be in the class's own body, which may be in another file.
  func moveOverride(_ node: SliceNode, _ cause: MissingCause) -> Bool {
    let declaration = node.declaration
    guard let home = node.owner?.declarations.first(where: \.isKept), declaration.keyword != .initializer,
      let body = declaration.body ?? declaration.bindings.first?.block
    else { return false }
    let header = declaration.signature.upTo(body.brace).oneLine()
    let modifiers = "public override " + (declaration.isStatic ? "class " : "")
    changes.add(member: "\(modifiers)\(header) { \(changes.stop(cause, canThrow: false)) }", to: home)
    changes.remove(node)
    changes.notePart(of: node, cause)
    return true
  }

  // MARK: Absent types

  func putStandInType(at place: ErrorPlace, for error: CompileError) -> Bool {
    guard !changes.ledger.hasTried(.markerForProtocol, at: place) else { return false }
    let cause = changes.cause(of: error, as: .type)
    changes.replace(
      place.tokens, in: place.file, with: changes.standInType(for: place.tokens.compactText, cause, in: place.file))
    changes.notePart(of: place.node, cause)
    return true
  }

  /// Only values of the absent type could use such a declaration, and those are holes already.
  func dropUnusable(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    let declaration = node.declaration
    let start = place.tokens.start
    let isExtended = node.isExtension && start == declaration.nameToken
    guard isExtended || (node.isDecodingOverload && declaration.parameters.first?.type.tokens.start == start) else {
      return false
    }
    changes.remove(node)
    changes.note(.declaration, "\(declaration.keywordToken.text) \(declaration.name)", in: node, cause)
    return true
  }

  func putMarker(at place: ErrorPlace, for error: CompileError) -> Bool {
    let declaration = place.node.declaration
    let file = place.file
    let isInherited =
      declaration.keyword != .typealias && declaration.inherited.contains { $0.tokens.contains(error.token) }
    guard isInherited || declaration.usesAsConstraint(place.tokens) else { return false }
    let cause = changes.cause(of: error, as: .parent)
    let isContent = cause.symbol == "Content" && file.imports.contains("Vapor")
    let marker = changes.standInTypes.marker(
      for: place.tokens.text, refining: isContent ? "Swift.Codable" : nil, cause: cause,
      in: file.place.module)
    changes.replace(place.tokens, in: file, with: marker)
    if isInherited || declaration.keyword == .typealias, !isContent {
      noteAbsentParent(cause, of: place.node, isFirst: declaration.inherited.first?.tokens == place.tokens)
    }
    return true
  }

  /// What is absent may bring an `init(from:)`. Where that is likely there is no verdict, and elsewhere it is assumed
  /// to bring none.
  private func noteAbsentParent(_ cause: MissingCause, of node: SliceNode, isFirst: Bool) {
    guard let type = node.type else { return }
    changes.causes.byType[type.name] = changes.causes.byType[type.name] ?? cause
    changes.noteConformance(to: cause.symbol, of: node, cause)
    let mayBeSuperclass =
      isFirst && node.declaration.keyword == .class && !SystemFrameworks.suggestsProtocol(cause.symbol)
    for heir in changes.slicer.heirs(of: type) where mayBeSuperclass { withdrawals.stopEncoding(of: heir, cause) }
    for heir in changes.slicer.heirs(of: type) where heir.keyword != .protocol && !heir.hasOwnDecodingInitializer {
      // A protocol's extension cannot fill a struct's properties, as it can choose an enum's case.
      let mayDecode = mayBeSuperclass || (heir.isChosenByValue && SystemFrameworks.suggestsDecoding(cause.symbol))
      if heir.ancestors.includesDecodable ? mayDecode : mayBeMadeDecodable(heir) {
        withdrawals.stopDecoding(of: heir, cause)
      }
    }
  }

  /// A type that is asked for, and shows no conformance that would serve, may get one from what is absent.
  private func mayBeMadeDecodable(_ type: SliceType) -> Bool {
    changes.slicer.isRequested(type) && !changes.slicer.isCoded(type)
  }

  // MARK: Attributes

  func dropInertAttribute(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    let name = place.attributeName
    let takesPart = node.declaration.isVariable ? node.isDecodedBySynthesis : node.subject?.isDecodedBySynthesis == true
    guard
      SystemFrameworks.inertAttributes.contains(name)
        || (SystemFrameworks.storingAttributes.contains(name) && !takesPart)
    else { return false }
    drop(place, cause)
    return true
  }

  /// An attribute that is unknown here is a property wrapper or a macro from a module that is absent.
  func takeOutMacro(_ place: ErrorPlace, for error: CompileError) -> Bool {
    let isMacro = error.kind == .absentMacro || error.kind == .unexpandedMacro || !place.node.declaration.isVariable
    return takeOutMacro(place, changes.cause(of: error, within: place.tokens, as: isMacro ? .macro : .wrapper))
  }

  @discardableResult func takeOutMacro(_ place: ErrorPlace, _ cause: MissingCause) -> Bool {
    let node = place.node
    let variables = VariableRepairs(changes: changes)
    if node.declaration.isVariable { return variables.retype(node, cause) || variables.trapUses(of: node, cause) }
    drop(place, cause)
    guard let type = node.subject, node.type != nil || node.declaration.keyword == .case else { return true }
    changes.causes.byType[type.name] = cause
    // A macro may write the initializer, `encode(to:)` or the keys.
    withdrawals.stopEncoding(of: type, cause)
    if !type.hasOwnDecodingInitializer, type.isDecodedBySynthesis || mayBeMadeDecodable(type) {
      withdrawals.stopDecoding(of: type, cause)
    }
    return true
  }

  private func drop(_ attribute: ErrorPlace, _ cause: MissingCause) {
    let node = attribute.node
    changes.replace(attribute.tokens, in: node.file, with: "")
    changes.note(
      .attribute, "@\(attribute.attributeName) of \(node.qualifiedName)", in: node, cause)
  }
}

extension Slicer {
  func isRequested(_ type: SliceType) -> Bool { request.types.contains { type.declared?.isSame(as: $0) == true } }

  /// A type, and the kept ones that inherit from it.
  func heirs(of type: SliceType) -> [SliceType] {
    keptTypes.filter { $0 === type || $0.ancestors.contains(type.name.lastName) }
  }
}
