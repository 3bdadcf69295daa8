import ExplorerCore

/// Repairs of signatures, of the headers of types, and of conformances.
extension Repairer {
  func repairDeclaration(_ node: SliceNode, _ problem: Problem) {
    let (declaration, file, token) = (node.declaration, node.file, problem.token)
    if let attribute = declaration.attributes.first(where: { $0.tokens.contains(token) }) {
      return repairAttribute(attribute, of: node, problem)
    }
    if declaration.isVariable, let binding = declaration.bindings.first(where: { $0.value?.contains(token) == true }) {
      return repairValue(binding, of: node, problem)
    }
    if let value = declaration.parameters.compactMap(\.defaultValue).first(where: { $0.contains(token) }) {
      guard let attempt = attempt(at: value.lowerBound, in: file, for: "default") else { return }
      let cause = cause(of: problem, within: value)
      return attempt == 0 ? replace(value, in: file, with: HoleCode.trappingValue(hole(cause))) : withdraw(node, cause)
    }
    if problem.message.isMissingType, replaceAbsentType(in: problem, of: node) { return }
    if let modifier = declaration.modifiers.first(where: { Self.isNeedless($0.text, given: problem.text) }),
      let attempt = attempt(at: modifier.tokens.lowerBound, in: file, for: "modifier"), attempt == 0
    {
      return replace(modifier.tokens, in: file, with: "")
    }
    if problem.message.isAboutConformance, node.type != nil, declaration.keyword != "typealias" {
      return repairConformance(of: node, problem)
    }
    let cause = cause(of: problem, within: declaration.header)
    if declaration.isVariable { return retype(node, cause) }
    // The cases of an enum, and the keys and macros of a type, stand or fall with it.
    let isVital = declaration.keyword == "case" || declaration.keyword.isEmpty || declaration.isKeyEnum
    if isVital, let parent = node.parent, parent.declaration.isType {
      guard declaration.keyword != "case", let type = parent.type else { return replaceType(parent, cause) }
      apply(file.removal(of: declaration), to: file)
      return makeOpaque(type, cause)
    }
    if declaration.namesType { replaceType(node, cause) } else { withdraw(node, cause) }
  }

  /// Without its superclass, or Objective-C, a member can do without these.
  private static func isNeedless(_ modifier: String, given error: String) -> Bool {
    switch modifier {
    case "override": error.contains("overrid")
    case "optional", "dynamic", "required", "weak": error.contains("'\(modifier)'")
    default: false
    }
  }

  // MARK: Absent types

  /// The tokens of the type that is written around a token, with its qualifiers and its generic arguments.
  private func writtenType(at token: Int, in tokens: TokenList) -> Range<Int> {
    var start = token
    while tokens.text(start - 1) == ".", tokens.isWord(start - 2) { start -= 2 }
    var end = token + 1
    while true {
      if tokens.text(end) == "<", tokens.touchesPrevious(end) { end = tokens.endOfAngles(at: end, limit: tokens.count) }
      let next = tokens.text(end + 1)
      guard tokens.text(end) == ".", next.first?.isUppercase == true, !["Type", "Protocol"].contains(next) else {
        break
      }
      end += 2
    }
    // How a dictionary is written depends on the type of its keys.
    let isKey = tokens.text(start - 1) == "[" && tokens.text(end) == ":"
    return isKey ? start - 1..<tokens.after(start - 1) : start..<end
  }

  /// `decode(Money.self, forKey: .price)` can stay, with a placeholder for `Money`.
  func replaceDecodedType(in problem: Problem) -> Bool {
    let (file, tokens) = (problem.file, problem.file.tokens)
    guard problem.text.hasPrefix("cannot find"), tokens.text(problem.token).first?.isUppercase == true else {
      return false
    }
    let type = writtenType(at: problem.token, in: tokens)
    let before = (0..<type.lowerBound).last { tokens.text($0) != "[" } ?? 0
    let after = (type.upperBound..<tokens.count).first { !["]", "?"].contains(tokens.text($0)) } ?? 0
    guard tokens.text(before) == "(", ["decode", "decodeIfPresent"].contains(tokens.text(before - 1)),
      tokens.text(after + 1) == "self"
    else { return false }
    guard let attempt = attempt(at: type.lowerBound, in: file, for: "type") else { return true }
    guard attempt == 0 else { return false }
    replaceWithPlaceholder(type, problem)
    return true
  }

  private func replaceWithPlaceholder(_ type: Range<Int>, _ problem: Problem) {
    let file = problem.file
    let cause = cause(of: problem, as: .type)
    let spelling = type.map(file.tokens.text).joined()
    replace(type, in: file, with: placeholders.type(for: spelling, cause: cause, in: file.place.module, holes: holes))
    if let node = problem.node {
      note(.member, node.qualifiedName, in: node, at: cause.location, because: cause.reason)
    }
  }

  /// Returns false if that has been tried, and did not help.
  private func replaceAbsentType(in problem: Problem, of node: SliceNode) -> Bool {
    let (file, tokens, declaration) = (node.file, node.tokens, node.declaration)
    let type = writtenType(at: problem.token, in: tokens)
    guard let attempt = attempt(at: type.lowerBound, in: file, for: "type") else { return true }
    guard attempt == 0 else { return false }
    let isOverload =
      StandardNames.decodingContainers.contains(node.owner?.name ?? "") && declaration.name.hasPrefix("decode")
    let isExtended = node.isExtension && type.lowerBound == declaration.keywordToken + 1
    if isExtended || (isOverload && declaration.parameters.first?.type.lowerBound == type.lowerBound) {
      // Only values of the absent type could use it, and those are holes already.
      apply(file.removal(of: declaration), to: file)
      note(.declaration, "\(declaration.keyword) \(declaration.name)", in: node, because: problem.text)
      return true
    }
    let isInherited =
      declaration.keyword != "typealias" && declaration.inheritanceClause?.contains(problem.token) == true
    guard isInherited || isConstraint(type, in: declaration, tokens) else {
      replaceWithPlaceholder(type, problem)
      return true
    }
    let cause = cause(of: problem, as: .parent)
    let isContent = cause.symbol == "Content" && file.place.file.summary.imports.contains("Vapor")
    let marker = placeholders.marker(
      for: tokens.source(type), refining: isContent ? "Swift.Codable" : nil, cause: cause, in: file.place.module)
    replace(type, in: file, with: marker)
    if isInherited, !isContent {
      noteAbsentParent(cause, of: node, isFirst: declaration.inherited.first?.tokens == type)
    }
    return true
  }

  private func isConstraint(_ type: Range<Int>, in declaration: Declaration, _ tokens: TokenList) -> Bool {
    let before = tokens.text(type.lowerBound - 1)
    if ["any", "some", "&"].contains(before) || tokens.text(type.upperBound) == "&" { return true }
    guard before == ":", !declaration.isVariable, declaration.keyword != "case" else { return false }
    return !declaration.parameters.contains { $0.type.contains(type.lowerBound) }
      && !declaration.inherited.contains { $0.tokens.contains(type.lowerBound) }
  }

  private func noteAbsentParent(_ cause: MissingCause, of node: SliceNode, isFirst: Bool) {
    guard let type = node.type else { return }
    causesByType[type.name] = causesByType[type.name] ?? cause
    note(.conformance, "\(node.qualifiedName): \(cause.symbol)", in: node, because: cause.reason)
    let soundsLikeProtocol = ["able", "ible", "ing", "Protocol", "Delegate", "ObservableObject", "Annotation"]
    let mayBeSuperclass =
      isFirst && node.declaration.keyword == "class" && !soundsLikeProtocol.contains(where: cause.symbol.hasSuffix)
    let mayDecode = mayBeSuperclass || SystemFrameworks.suggestsDecoding(cause.symbol)
    for heir in slicer.keptTypes where heir === type || heir.ancestors.contains(type.name.lastName) {
      let isAffected = heir.ancestors.includesDecodable ? mayDecode : isRequested(heir)
      if isAffected, heir.keyword != "protocol", !heir.hasOwnDecodingInitializer { makeOpaque(heir, cause) }
    }
  }

  func isRequested(_ type: SliceType) -> Bool {
    slicer.request.types.contains { type.declared?.isSame(as: $0) == true }
  }

  // MARK: Conformances

  private func repairConformance(of node: SliceNode, _ problem: Problem) {
    guard let type = node.type else { return }
    let required = problem.message.quotedNames.last?.lastName ?? ""
    guard let attempt = attempt(at: node.declaration.keywordToken, in: node.file, for: required) else { return }
    let cause = cause(of: problem)
    let blamed = problem.notes.filter { $0.text.hasPrefix("cannot automatically synthesize") }.compactMap { note in
      note.file.node(at: note.token).map { (note.text, $0) }
    }.filter { $1.declaration.isVariable }
    let declared = type.declarations.first(where: \.isKept)
    if problem.text.contains("has no initializers"), attempt == 0, let body = node.declaration.body {
      return apply(node.file.insertion(after: body, of: " \(SliceWriter.unusableInitializer);"), to: node.file)
    }
    switch (required, attempt, declared) {
    case ("Decodable", 0, _) where !blamed.isEmpty:
      for (text, property) in blamed {
        retype(property, self.cause(ofUndecodable: property, text), keepsOptional: true)
      }
    case ("Decodable", ...1, .some): makeOpaque(type, cause)
    case ("Encodable", 0, let declared?):
      extend(declared, " { public func encode(to _: any Swift.Encoder) throws { \(HoleCode.throwing(hole(cause))) } }")
    case ("Equatable", 0, let declared?):
      let own = type.isClass ? "`\(type.name.lastName)`" : "Self"
      extend(
        declared, " { public static func == (_: \(own), _: \(own)) -> Swift.Bool { \(HoleCode.trap(hole(cause))) } }")
    case ("Hashable", 0, let declared?):
      extend(declared, " { public func hash(into _: inout Swift.Hasher) { \(HoleCode.trap(hole(cause))) } }")
    case (_, ...1, _) where dropConformance(to: required, of: node, cause): break
    default:
      if node.isExtension, declared == nil {
        withdraw(node, cause)
      } else {
        type.declarations.forEach { replaceType($0, cause) }
      }
    }
  }

  /// The cause for a property whose type is here, but is not `Decodable` here.
  private func cause(ofUndecodable property: SliceNode, _ note: String) -> MissingCause {
    let written = property.declaration.bindings.first?.type.map(property.tokens.dottedNames) ?? []
    let known = written.lazy.compactMap { name in
      self.causesByType.first { $0.key == name || $0.key.hasSuffix("." + name) }
    }
    let reason = String(note.trimmingPrefix("cannot automatically synthesize 'Decodable' because "))
    return known.first?.value ?? placeholders.cause(namedIn: note)
      ?? MissingCause(
        kind: .error, symbol: written.last ?? property.declaration.name, location: property.location, reason: reason,
        absentImports: absentImports(of: property.file))
  }

  private func dropConformance(to required: String, of node: SliceNode, _ cause: MissingCause) -> Bool {
    let ancestors = { [slicer] (parent: Declaration.Piece) in
      slicer.project.ancestors(through: [parent.typeName], within: node.parent?.qualifiedName, at: node.file.place)
    }
    let failing = node.declaration.inherited.filter { ancestors($0).contains(required) }
    guard !failing.isEmpty, !failing.contains(where: { ancestors($0).includesDecodable }), let type = node.type else {
      return false
    }
    for parent in failing {
      let marker = placeholders.marker(for: parent.text, cause: cause, in: node.file.place.module)
      replace(parent.tokens, in: node.file, with: marker)
      note(.conformance, "\(node.qualifiedName): \(parent.text)", in: node, because: cause.reason)
    }
    let lost = failing.flatMap(ancestors)
    let hadInitializer = slicer.keptTypes.contains { lost.contains($0.name.lastName) && $0.hasOwnDecodingInitializer }
    let decodedThroughIt = hadInitializer || lost.contains("RawRepresentable")
    if decodedThroughIt, type.ancestors.includesDecodable, !type.hasOwnDecodingInitializer { makeOpaque(type, cause) }
    return true
  }

  // MARK: Last resorts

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
    let (declaration, module) = (node.declaration, node.file.place.module)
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
