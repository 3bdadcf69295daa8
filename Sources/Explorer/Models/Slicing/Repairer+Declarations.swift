import ExplorerCore

/// Repairs of signatures, and of the headers of types.
extension Repairer {
  func repairDeclaration(_ node: SliceNode, _ problem: Problem) {
    let declaration = node.declaration
    let file = node.file
    let token = problem.token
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
    let file = problem.file
    let tokens = problem.file.tokens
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
    let file = node.file
    let tokens = node.tokens
    let declaration = node.declaration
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
}
