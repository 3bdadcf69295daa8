import ExplorerCore
import ExplorerSyntax

/// Finds the variables that the app may have changed before it decodes, such as a table that is filled at launch.
final class LaunchState {
  private struct Write {
    let file: SourceFile
    let token: Token
  }

  private let slicer: Slicer
  /// Finding them reads the project's files, so it is done once for each variable.
  private var knownWrites: [ObjectIdentifier: [Write]] = [:]
  private var knownFamilies: [ObjectIdentifier: [SliceType]] = [:]

  init(_ slicer: Slicer) {
    self.slicer = slicer
  }

  func mark(with marks: Marks) {
    for variable in slicer.keptFiles.flatMap(\.keptNodes) where isShared(variable) {
      let uses = slicer.uses(of: variable).filter { user, token in
        let name = token.dottedParts.first { $0.name == variable.declaration.name } ?? token
        guard token.isWord else { return true }
        return means(variable, at: name, in: user.file.swift, owner: user.owner?.name)
          && !isHidden(variable, at: name, in: user)
      }
      guard !uses.isEmpty, let write = writes(to: variable).first(where: { !isCompiled($0) }) else { continue }
      let assumption = Assumption(
        kind: .appState,
        message:
          "\(variable.qualifiedName) has its initial value, though \(write.file.name):\(write.token.line) can change it",
        location: variable.location)
      for (user, token) in uses { marks.assume(assumption, at: token, in: user) }
    }
  }

  /// Foundation's classes whose objects are set up after they are made, even when a constant holds them.
  private static let mutableClasses: [String] = ["Formatter", "JSONDecoder", "NSMutable", "NSCache"]

  /// Whether it is a global, a static variable, or a property of an object that one of those holds.
  private func isShared(_ node: SliceNode) -> Bool {
    let declaration = node.declaration
    guard declaration.isVariable, declaration.bindings.contains(where: \.isStored), !declaration.has(.lazy),
      !node.isStoredProperty || !sharedInstances(of: node.owner).isEmpty
    else { return false }
    return declaration.keyword == .var
      || declaration.tokens.words.prefix(8).contains { word in
        Self.mutableClasses.contains(where: word.contains)
      }
  }

  private func sharedInstances(of type: SliceType?) -> [String] {
    guard let type, !type.ancestors.includesDecodable else { return [] }
    return family(of: type).flatMap { heir in
      heir.members.filter { member in
        guard member.isKept, member.declaration.isStatic, let value = member.values.first, member.declaration.isVariable
        else { return false }
        return value.start.text == heir.name.lastName || value.prefix(2).contains { $0.keyword == .initializer }
      }
    }.map(\.declaration.name)
  }

  /// A type and its subclasses, which have its variables too.
  private func family(of type: SliceType) -> [SliceType] {
    if let known = knownFamilies[ObjectIdentifier(type)] { return known }
    let family = [type] + slicer.heirs(of: type).filter { $0 !== type }
    knownFamilies[ObjectIdentifier(type)] = family
    return family
  }

  /// Whether a bare name is surely that of a parameter, of a local, or of a member that hides a global.
  private func isHidden(_ variable: SliceNode, at token: Token, in user: SliceNode) -> Bool {
    let name = variable.declaration.name
    guard !token.isMember, let body = user.declaration.codeBlock(around: token) else { return false }
    let earlier = ([body] + body.content.blocks).flatMap(\.runs).filter { $0.contains { $0.contains(token) } }
      .flatMap { $0.prefix { !$0.contains(token) } }
    let members = variable.owner == nil ? user.owner?.members.map(\.declaration).filter(\.isVariable) ?? [] : []
    return user.declaration.parameters.contains { $0.name == name }
      || earlier.contains { $0.declaredNames.contains(name) } || members.contains { $0.names.contains(name) }
  }

  /// Whether a name is a variable's, and no namesake's. `owner` is the type that the code is in.
  private func means(_ variable: SliceNode, at token: Token, in file: SwiftFile, owner: String?) -> Bool {
    guard !token.isDeclared || token.isShortUnwrap else { return false }
    let qualifier = token.qualifier?.text
    guard let type = variable.owner else { return qualifier == nil }
    let isOwn = [nil, "self", "Self", "super"].contains(qualifier)
    return family(of: type).map(\.name).contains { name in
      if isOwn, owner == name { return true }
      guard variable.isStoredProperty else {
        return qualifier == name.lastName || Self.annotation(beforeImplicit: token) == name.lastName
      }
      // The shared object is often passed on, or given another name.
      return qualifier != nil && qualifier != "self" && file.tokens.mentions(name.lastName)
    }
  }

  /// How many tokens may lie between giving an object another name and changing it by that name.
  private static let aliasReach: Int = 200

  /// The constant that is declared as nothing but the dotted name which ends at a token.
  private static func alias(of token: Token) -> String? {
    let assignment = token.qualifier?.assignment ?? token.qualified.receivingAssignment
    return assignment.flatMap { $0.declarator == .let && $0.value.last == token ? $0.name?.text : nil }
  }

  /// `JSONDecoder` for the `api` of `let decoder: JSONDecoder = .api`.
  private static func annotation(beforeImplicit token: Token) -> String? {
    token.qualifier?.assignment?.annotation?.text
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
    guard let owners = variable.owner.map(family)?.map(\.name.lastName),
      !file.summary.entries.contains(where: { owners.contains($0.name.lastName) })
    else { return file.mayContain(name) }
    let spellings = variable.isStoredProperty ? ["." + name] : owners.flatMap { ["\($0).\(name)", "\($0) = .\(name)"] }
    return spellings.contains(where: file.mayContain)
  }

  private func writes(to variable: SliceNode, in file: SourceFile) -> [Write] {
    guard let swift = try? file.parsed() else { return [] }
    let name = variable.declaration.name
    return swift.tokens.tokens(named: name).filter { token in
      let alias = variable.declaration.keyword == .let ? Self.alias(of: token) : nil
      let later = alias == nil ? [] : swift.tokens.from(token).prefix(Self.aliasReach).filter { $0.text == alias }
      guard ([token] + later).contains(where: fills) else { return false }
      let around = swift.declarations(around: token).last
      if !token.isMember, let code = around?.declaration,
        code.parameters.contains(where: { $0.name == name })
          || code.tokens.tokens(named: name).contains(where: { $0.isDeclared && !$0.isShortUnwrap })
      {
        return false
      }
      // Giving an object its first values is no change to it.
      let isSetUp =
        variable.isStoredProperty && around?.declaration.keyword == .initializer
        && variable.owner.map(family)?.contains { $0.name == around?.owner } == true
      return !isSetUp && means(variable, at: token, in: swift, owner: around?.owner)
    }.map { Write(file: file, token: $0) }
  }

  /// Whether the name at a token, or a part of it, is given a value. Emptying it does not count.
  private func fills(_ token: Token) -> Bool {
    switch token.access {
    case .read: false
    case .passedInout: true
    case .call(let method):
      method.isMutatingCall ? !method.text.hasPrefix("remove") : method != token && isMutatingMethod(method.text)
    case .assignment(let assignment): assignment.value.keyword != .nil
    }
  }

  private func isMutatingMethod(_ name: String) -> Bool {
    slicer.scope.nodesByName[name]?.contains { $0.declaration.has(.mutating) } == true
  }

  private func isCompiled(_ write: Write) -> Bool {
    slicer.keptFiles.contains { $0.place.file === write.file && $0.node(at: write.token)?.isOpen == true }
  }
}
