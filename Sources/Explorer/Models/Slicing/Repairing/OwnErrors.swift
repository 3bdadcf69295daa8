import ExplorerCore
import ExplorerSyntax

/// Tells the errors that the app's own build has too from those that come of what is missing here.
///
/// An error counts as the user's only if nothing that is absent, repaired or under an `#if` could explain it.
struct OwnErrors {
  let changes: SliceChanges
  private var slicer: Slicer { changes.slicer }

  func error(for error: CompileError) -> (type: SliceType, error: RequestError)? {
    guard let node = error.node, let type = model(of: node), isIntact(type) else { return nil }
    if error.kind == .plainMistake || error.kind == .noInitializers, isPortable(error, in: node, of: type) {
      let error = RequestError(
        "\(error.location): \(type.name) does not compile: \(error.text)",
        hint: "mend that line, which no build would take, and `reload`", [error.sourceError])
      return (type, error)
    }
    guard let required = error.message.unmetProtocol, required != "Decodable" || !type.hasOwnDecodingInitializer
    else { return nil }
    let mended = error.notes.compactMap { note in mend(for: note, to: required).map { (note: note, hint: $0) } }
    guard let first = mended.first else { return nil }
    let error = RequestError(
      "\(first.note.location): \(type.name) does not conform to \(required): \(first.note.text)", hint: first.hint,
      mended.map(\.note.sourceError))
    return (type, error)
  }

  /// An error in a helper is left to a hole, since a decode may have no use for the helper.
  private func model(of node: SliceNode) -> SliceType? {
    let holder =
      node.subject?.ancestors.contains("CodingKey") == true ? node.subject?.declarations.first?.owner : node.subject
    return holder.flatMap { $0.declared != nil && $0.ancestors.includesDecodable ? $0 : nil }
  }

  /// Whether a type is compiled with all that it inherits from, and as every build has it.
  private func isIntact(_ type: SliceType) -> Bool {
    let family = [type] + slicer.keptTypes.filter { type.ancestors.contains($0.name.lastName) }
    let isUnderCondition = family.flatMap { $0.declarations + $0.extensions }.contains { node in
      node.file.conditionals.blocks.contains { $0.isUnsettled && $0.tokens.overlaps(node.declaration.tokens) }
    }
    let isKnown = { (name: String) in StandardNames.isAlwaysPresent(name) || slicer.scope.nodesByName[name] != nil }
    return !isUnderCondition && type.ancestors.allSatisfy(isKnown)
      && family.allSatisfy { changes.causes.byType[$0.name] == nil }
  }

  // MARK: Synthesis

  private func mend(for note: CompileError, to required: String) -> String? {
    guard let member = note.node, member.file.isUnrepaired(member.declaration.tokens),
      member.declaration.attributes.isEmpty
    else { return nil }
    let name = note.token.name
    switch note.kind {
    case .propertyWithoutKey: return "add `case \(name)` to CodingKeys, or give \(name) a default value"
    case .keyWithoutProperty:
      guard member.parent?.owner?.members.allSatisfy({ $0.file.isUnrepaired($0.declaration.tokens) }) == true else {
        return nil
      }
      return "remove `case \(name)` from CodingKeys, or add a stored property of that name"
    case .undecodableProperty, .incomparableProperty:
      let type = member.declaration.bindings.first { $0.tokens.contains(note.token) }?.type
      guard required != "Decodable" else { return type.flatMap { mend(forType: $0, of: name, in: member) } }
      let lacking = type.flatMap { member.plainTypes(in: $0, of: slicer) }?.first { isIntact($0) && $0.lacks(required) }
      return lacking.map { "add `\(required)` to what \($0.name) conforms to, or drop it from the type that holds one" }
    default: return nil
    }
  }

  private func mend(forType written: TypeSyntax, of property: String, in member: SliceNode) -> String? {
    let otherwise = "or leave \(property) out of CodingKeys and give it a default value"
    let names = written.tokens.dottedNames.filter { $0 != "any" }
    let own = names.flatMap { slicer.project.lookUp($0, within: member.parent?.qualifiedName, at: member.file.place) }
    // A generic type of the project's may be Decodable whatever its arguments are.
    guard own.allSatisfy(\.entry.genericParameters.isEmpty) else { return nil }
    let aliased = own.filter { $0.entry.keyword == .typealias }.flatMap(\.entry.members)
    if let untyped = (names + aliased).first(where: ["Any", "AnyObject"].contains) {
      return "\(untyped) cannot be decoded on any system. Use a struct, which `infer NAME` writes from the value of "
        + "\(property), or an enum with a case for each kind of JSON value; \(otherwise)"
    }
    if written.hasFunction {
      return "a function cannot be decoded; \(otherwise.dropFirst(3))"
    }
    if written.isTuple {
      return "a tuple cannot be decoded. Use a struct, \(otherwise)"
    }
    if let text = names.first(where: ["Character", "Substring"].contains), own.isEmpty,
      changes.causes.absentPackages(of: member.file.place.module).isEmpty
    {
      return "\(text) is not Decodable on any system. Use a String, \(otherwise)"
    }
    return own.compactMap(slicer.project.underlying).lazy.compactMap(mend).first
  }

  private func mend(for declared: DeclaredType) -> String? {
    let type = slicer.scope.sliceType(for: declared)
    guard declared.entry.keyword != .protocol else {
      let conformers = declared.module.types.values.joined().map {
        DeclaredType(module: declared.module, file: $0.file, entry: $0.entry)
      }
      .filter { $0.entry.keyword != .protocol && slicer.project.ancestors(of: $0).contains(declared.name.lastName) }
      let cases = conformers.isEmpty ? "each type that conforms" : conformers.map(\.name).sorted().listed(limit: 6)
      return "\(declared.name) is a protocol, and a value of protocol type cannot be decoded on any system. "
        + "Use an enum with a case for \(cases), whose init(from:) chooses one"
    }
    guard !type.ancestors.includesDecodable, isIntact(type),
      type.declarations.allSatisfy(\.declaration.attributes.isEmpty)
    else { return nil }
    let hasNoRawType =
      type.keyword == .enum && declared.entry.inherited.first.map { SwiftType.named($0).isRawType } != true
    let isPlain = !type.members.contains {
      $0.declaration.keyword == .case && $0.declaration.bindings.contains(where: \.hasPayload)
    }
    let addition = hasNoRawType && isPlain ? "`String, Decodable`" : "`Decodable`"
    return "add \(addition) to what \(declared.name) conforms to, at \(declared.location)"
  }

  // MARK: Statements

  /// Whether some code uses only what is the same on every system, and is here in full.
  private func isPortable(_ error: CompileError, in node: SliceNode, of type: SliceType) -> Bool {
    let module = node.file.place.module
    let code = node.type == nil ? node.declaration.tokens : node.declaration.header
    guard changes.causes.absentPackages(of: module).isEmpty, changes.causes.absentImports(of: node.file).isEmpty,
      type.members.allSatisfy({ $0.file.isUnrepaired($0.declaration.tokens) }),
      error.codeBlock == nil
        || !slicer.keptFiles.flatMap(\.keptNodes).contains(where: { $0.declaration.keyword == .case && !$0.isActive }),
      changes.causes.earlierCause(of: error, within: code) == nil,
      changes.standInTypes.cause(namedIn: error.text) == nil
    else { return false }
    let names =
      (error.statement ?? code).nameUses.flatMap(\.parts)
      + error.message.quotedNames.flatMap { Snippet($0).words }
    return names.filter { $0.first?.isUppercase == true }.allSatisfy { name in
      StandardNames.isAlwaysPresent(name) || slicer.scope.nodesByName[name]?.contains(where: \.isKept) == true
    }
  }
}

extension SliceNode {
  /// The project's structs and classes that a written type is, or is a collection of.
  func plainTypes(in written: TypeSyntax, of slicer: Slicer) -> [SliceType] {
    let names = written.tokens.dottedNames.filter { !slicer.mayBeGeneric($0.rootName, in: self) }
    let declared = names.flatMap { slicer.project.lookUp($0, within: parent?.qualifiedName, at: file.place) }
    // A generic type of the project's may conform whatever its arguments are.
    guard declared.allSatisfy(\.entry.genericParameters.isEmpty), !written.hasGenericArguments
    else { return [] }
    return declared.filter { $0.entry.keyword == .struct || $0.entry.keyword == .class }.map(slicer.scope.sliceType)
  }
}

extension SliceType {
  /// True only if none of the protocols that it is seen to have could bring this one.
  func lacks(_ required: String) -> Bool {
    let unrelated: Set<String> = ["Decodable", "Sendable", "Identifiable", "CustomStringConvertible"]
    let encoding: Set<String> = required == "Encodable" ? ["Equatable", "Hashable"] : ["Codable", "Encodable"]
    return declarations.allSatisfy(\.declaration.attributes.isEmpty)
      && ancestors.isSubset(of: unrelated.union(encoding))
  }
}
