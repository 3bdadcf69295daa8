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

  init(_ slicer: Slicer) {
    self.slicer = slicer
  }

  func mark(with marks: Marks) {
    for variable in slicer.keptFiles.flatMap(\.keptNodes) where isShared(variable) {
      let names = VariableNames(of: variable, in: slicer)
      let uses = slicer.uses(of: variable).filter { user, token in
        let name = token.dottedParts.first { $0.name == variable.declaration.name } ?? token
        guard token.isWord else { return true }
        return names.isMeant(at: name, in: user.file.swift, owner: user.owner?.name)
          && !names.isHidden(at: name, in: user)
      }
      guard !uses.isEmpty, let write = writes(to: names).first(where: { !isCompiled($0) }) else { continue }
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
    return slicer.heirs(of: type).flatMap { heir in
      heir.members.filter { member in
        guard member.isKept, member.declaration.isStatic, let value = member.values.first, member.declaration.isVariable
        else { return false }
        return value.start.text == heir.name.lastName || value.prefix(2).contains { $0.keyword == .initializer }
      }
    }.map(\.declaration.name)
  }

  /// How many tokens may lie between giving an object another name and changing it by that name.
  private static let aliasReach: Int = 200

  /// The constant that is declared as nothing but the dotted name which ends at a token.
  private static func alias(of token: Token) -> String? {
    let assignment = token.qualifier?.assignment ?? token.qualified.receivingAssignment
    return assignment.flatMap { $0.declarator == .let && $0.value.last == token ? $0.name?.text : nil }
  }

  private func writes(to names: VariableNames) -> [Write] {
    let variable = names.variable
    if let known = knownWrites[ObjectIdentifier(variable)] { return known }
    let home = variable.file.place
    let modules = (variable.isExported ? slicer.project.ownModules.filter { $0.role == .own } : []) + [home.module]
    let files = variable.isPrivate ? [home.file] : modules.flatMap(\.files).uniqued()
    let found = files.filter(names.mayBeIn).flatMap { writes(to: names, in: $0) }
    knownWrites[ObjectIdentifier(variable)] = found
    return found
  }

  private func writes(to names: VariableNames, in file: SourceFile) -> [Write] {
    let variable = names.variable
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
        && names.isOwner(around?.owner)
      return !isSetUp && names.isMeant(at: token, in: swift, owner: around?.owner)
    }.map { Write(file: file, token: $0) }
  }

  /// Whether the name at a token, or a part of it, is given a value. Emptying it does not count.
  private func fills(_ token: Token) -> Bool {
    switch token.access {
    case .read: token.isInAssignedTuple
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
