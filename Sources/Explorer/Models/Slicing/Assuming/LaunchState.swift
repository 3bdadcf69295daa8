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

  /// Foundation's classes whose objects are set up after they are made, even when a constant holds them.
  private static let mutableClasses: [String] = ["Formatter", "JSONDecoder", "NSMutable", "NSCache"]

  /// Whether it is a global, a static variable, or a property of an object that one of those holds.
  private func isShared(_ node: SliceNode) -> Bool {
    let declaration = node.declaration
    guard declaration.isVariable, declaration.bindings.contains(where: \.isStored), !declaration.has("lazy"),
      !node.isStoredProperty || !sharedInstances(of: node.owner).isEmpty
    else { return false }
    return declaration.keyword == "var"
      || node.tokens.words(in: declaration.tokens).prefix(8).contains { word in
        Self.mutableClasses.contains(where: word.contains)
      }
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
    guard variable.isStoredProperty else { return qualifier == type.name.lastName }
    // The shared object is often passed on, or given another name.
    return qualifier != nil && qualifier != "self" && tokens.contains { $0.text == type.name.lastName }
  }

  /// How many tokens may lie between giving an object another name and changing it by that name.
  private static let aliasReach: Int = 200

  /// The constant that is declared as nothing but the dotted name which ends at a token.
  private static func alias(of token: Int, in tokens: TokenList) -> String? {
    let start = tokens.text(token - 1) == "." ? token - 2 : token
    let isWhole = token + 1 == tokens.count || tokens[token + 1].startsLine || tokens.text(token + 1) == ";"
    return isWhole && tokens.text(start - 1) == "=" && tokens.text(start - 3) == "let" ? tokens.text(start - 2) : nil
  }

  private func writes(to variable: SliceNode) -> [Write] {
    if let known = knownWrites[ObjectIdentifier(variable)] { return known }
    let home = variable.file.place
    let modules = (variable.isExported ? slicer.project.ownModules.filter { $0.role == .own } : []) + [home.module]
    let files = variable.isPrivate ? [home.file] : modules.flatMap(\.files).uniqued()
    let found = files.filter { mayWrite(to: variable, $0) }.flatMap { writes(to: variable, in: $0) }
    knownWrites[ObjectIdentifier(variable)] = found
    return found
  }

  /// Outside its own type, a member is written with something before it.
  private func mayWrite(to variable: SliceNode, _ file: SourceFile) -> Bool {
    let name = variable.declaration.name
    guard let owner = variable.owner?.name.lastName,
      !file.summary.entries.contains(where: { $0.name.lastName == owner })
    else { return file.mayContain(name) }
    return file.mayContain(variable.isStoredProperty ? "." + name : "\(owner).\(name)")
  }

  private func writes(to variable: SliceNode, in file: SourceFile) -> [Write] {
    guard let swift = try? file.parsed() else { return [] }
    let tokens = swift.tokens
    return tokens.indices.filter { token in
      guard tokens.text(token) == variable.declaration.name else { return false }
      let alias = variable.declaration.keyword == "let" ? Self.alias(of: token, in: tokens) : nil
      let later = alias == nil ? [] : (token..<tokens.count).prefix(Self.aliasReach).filter { tokens.text($0) == alias }
      guard ([token] + later).contains(where: { fills($0, in: tokens) }) else { return false }
      let around = swift.everyDeclaration.last { $0.declaration.tokens.contains(token) }
      if tokens.text(token - 1) != ".", around.map({ hides(variable, in: $0.declaration, of: tokens) }) == true {
        return false
      }
      // Giving an object its first values is no change to it.
      let isSetUp =
        variable.isStoredProperty && around?.declaration.keyword == "init" && around?.owner == variable.owner?.name
      return !isSetUp && means(variable, at: token, in: tokens, owner: around?.owner)
    }.map { Write(file: file, token: $0, line: tokens[$0].line) }
  }

  private func hides(_ variable: SliceNode, in code: Declaration, of tokens: TokenList) -> Bool {
    let name = variable.declaration.name
    return code.parameters.contains { $0.name == name }
      || code.tokens.contains { tokens.text($0) == name && ["let", "var"].contains(tokens.text($0 - 1)) }
  }

  /// Whether the name at a token, or a part of it, is given a value. Emptying it does not count.
  private func fills(_ token: Int, in tokens: TokenList) -> Bool {
    if tokens.text(token - (tokens.text(token - 1) == "." ? 3 : 1)) == "&" { return true }
    var index = token + 1
    while index < tokens.count, tokens.touchesPrevious(index), tokens.text(index) != "(" {
      if tokens.isMutatingCall(index) { return !tokens.text(index).hasPrefix("remove") }
      if tokens.text(index + 1) == "(", isMutatingMethod(tokens.text(index)) { return true }
      if tokens.text(index) == "=" { break }
      index = tokens.after(index)
    }
    if ["+", "-", "*"].contains(tokens.text(index)) { index += 1 }
    return tokens.isAssignmentOperator(index) && tokens.text(index + 1) != "nil"
  }

  private func isMutatingMethod(_ name: String) -> Bool {
    slicer.scope.nodesByName[name]?.contains { $0.declaration.has("mutating") } == true
  }

  private func isCompiled(_ write: Write) -> Bool {
    slicer.keptFiles.contains { $0.place.file === write.file && $0.node(at: write.token)?.isOpen == true }
  }
}
