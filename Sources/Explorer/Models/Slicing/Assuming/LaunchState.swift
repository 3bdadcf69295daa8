import ExplorerCore

/// Finds the variables that the app may have changed before it decodes, such as a table that is filled at launch.
final class LaunchState {
  private struct Write {
    let file: SourceFile
    let token: Int
    let line: Int
  }

  private let slicer: Slicer
  /// Finding them reads the project's files, so it is done once for each variable.
  private var knownWrites: [ObjectIdentifier: [Write]] = [:]

  init(_ slicer: Slicer) {
    self.slicer = slicer
  }

  func mark(with marks: Marks) {
    for variable in slicer.keptFiles.flatMap(\.keptNodes) where isShared(variable) {
      let uses = slicer.uses(of: variable).filter { user, token in
        user.tokens.isWord(token)
          ? means(variable, at: token, in: user.tokens, owner: user.owner?.name, isFirstPart: true) : true
      }
      guard !uses.isEmpty, let write = writes(to: variable).first(where: { !isCompiled($0) }) else { continue }
      let assumption = Assumption(
        kind: .appState,
        message:
          "\(variable.qualifiedName) has its initial value, though \(write.file.name):\(write.line) can change it",
        location: variable.location)
      for (user, token) in uses { marks.assume(assumption, at: token, in: user) }
    }
  }

  /// Whether it is a global, a static variable, or a property of an object that one of those holds.
  private func isShared(_ node: SliceNode) -> Bool {
    guard node.declaration.keyword == "var", node.declaration.bindings.contains(where: \.isStored),
      !node.declaration.has("lazy")
    else { return false }
    return !node.isStoredProperty || !sharedInstances(of: node.owner).isEmpty
  }

  private func sharedInstances(of type: SliceType?) -> [String] {
    guard let type, !type.ancestors.includesDecodable else { return [] }
    return type.members.filter { member in
      guard member.isKept, member.declaration.isStatic, let value = member.values.first, member.declaration.isVariable
      else { return false }
      return member.tokens.text(value.lowerBound) == type.name.lastName
        || member.tokens.text(value.lowerBound + 1) == "init"
    }.map(\.declaration.name)
  }

  /// Whether a name is a variable's, and no namesake's. `owner` is the type that the code is in.
  private func means(
    _ variable: SliceNode, at token: Int, in tokens: TokenList, owner: String?, isFirstPart: Bool = false
  ) -> Bool {
    let name = variable.declaration.name
    let token = isFirstPart ? token + 2 * (tokens.dottedName(at: token).firstIndex(of: name) ?? 0) : token
    guard !["let", "var"].contains(tokens.text(token - 1)) else { return false }
    let qualifier = tokens.text(token - 1) == "." ? tokens.text(token - 2) : nil
    guard let type = variable.owner else { return qualifier == nil }
    if owner == type.name, qualifier == nil || qualifier == "self" || qualifier == "Self" { return true }
    return (variable.isStoredProperty ? sharedInstances(of: type) : [type.name.lastName]).contains(qualifier ?? "")
  }

  private func writes(to variable: SliceNode) -> [Write] {
    if let known = knownWrites[ObjectIdentifier(variable)] { return known }
    let home = variable.file.place
    let modules = (variable.isExported ? slicer.project.ownModules.filter { $0.role == .own } : []) + [home.module]
    let files = variable.isPrivate ? [home.file] : modules.flatMap(\.files).uniqued()
    let found = files.filter { $0.mayContain(variable.declaration.name) }.flatMap { writes(to: variable, in: $0) }
    knownWrites[ObjectIdentifier(variable)] = found
    return found
  }

  private func writes(to variable: SliceNode, in file: SourceFile) -> [Write] {
    guard let swift = try? file.parsed() else { return [] }
    let tokens = swift.tokens
    return tokens.indices.filter { token in
      guard tokens.text(token) == variable.declaration.name, fills(token, in: tokens) else { return false }
      let around = swift.everyDeclaration.last { $0.declaration.tokens.contains(token) }
      // Giving an object its first values is no change to it.
      let isSetUp =
        variable.isStoredProperty && around?.declaration.keyword == "init" && around?.owner == variable.owner?.name
      return !isSetUp && means(variable, at: token, in: tokens, owner: around?.owner)
    }.map { Write(file: file, token: $0, line: tokens[$0].line) }
  }

  /// Whether the name at a token, or a part of it, is given a value. Emptying it does not count.
  private func fills(_ token: Int, in tokens: TokenList) -> Bool {
    var index = token + 1
    while index < tokens.count, tokens.touchesPrevious(index), tokens.text(index) != "(" {
      if tokens.isMutatingCall(index) { return !tokens.text(index).hasPrefix("remove") }
      if tokens.text(index) == "=" { break }
      index = tokens.after(index)
    }
    if ["+", "-", "*"].contains(tokens.text(index)) { index += 1 }
    return tokens.isAssignmentOperator(index) && tokens.text(index + 1) != "nil"
  }

  private func isCompiled(_ write: Write) -> Bool {
    slicer.keptFiles.contains { $0.place.file === write.file && $0.node(at: write.token)?.isOpen == true }
  }
}
