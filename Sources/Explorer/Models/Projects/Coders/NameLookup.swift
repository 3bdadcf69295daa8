import ExplorerCore
import ExplorerSyntax

/// Finds what the last name of an expression may mean, as `decoder` does in `Client.shared.decoder`.
///
/// It narrows the members of that name by the types that the source writes out. Whatever only the compiler could rule
/// out is left in, such as a namesake in a constrained extension.
struct NameLookup {
  typealias Member = MemberIndex.Member

  struct Meanings {
    var members: [Member] = []
    /// Whether they only have the name, since the source does not show whose member it is.
    var areGuessed: Bool = false
  }

  let index: MemberIndex
  let file: SwiftFile
  let place: Project.Place
  /// How many variables have been followed to get here.
  let depth: Int

  /// For the code in one file.
  init?(in index: MemberIndex, from file: SwiftFile, depth: Int = 0) {
    guard let place = index.place(ofFileNamed: file.name) else { return nil }
    (self.index, self.file, self.place, self.depth) = (index, file, place, depth)
  }

  func meanings(of name: Token) -> Meanings {
    guard let receiver = name.receiver else { return Meanings(members: unqualified(name)) }
    if case let globals = globals(name, ofModuleNamed: receiver), !globals.isEmpty { return Meanings(members: globals) }
    // `.api` takes its type from where it is used, which is where a coder is expected.
    let scope =
      receiver.isEmpty
      ? MemberScope(name: index.kind.className, type: nil, isStatic: true) : MemberScope(of: receiver, by: self)
    if let scope {
      let own = members(name, in: scope) { !$0.isRequirement && $0.fits(scope) }
      if !own.isEmpty { return Meanings(members: own) }
    }
    let all = index.membersOfAnyType(named: name.name).filter { mayBeMeant($0, by: name) }
    let possible = receiver.isEmpty ? all : scope.map { possibleMembers(among: all, of: $0) } ?? all
    return Meanings(members: possible.filter { !$0.isRequirement }, areGuessed: true)
  }

  /// The types whose bodies are around a token, from the inside out. `extension API.Orders` is not inside `API`.
  func owners(around token: Token) -> [String] {
    file.declarations(around: token).compactMap(\.owner).uniqued().reversed()
  }

  /// Whether the function around a name has a type or a function of its own by that name.
  func isHiddenByLocal(_ name: Token) -> Bool {
    guard name.receiver == nil, let around = file.declarations(around: name).last?.declaration else { return false }
    return around.tokens.after(around.nameToken).tokens(named: name.name).contains(where: \.namesFunctionOrType)
  }

  /// Those of the types around it, and then the globals.
  private func unqualified(_ name: Token) -> [Member] {
    guard !isHiddenByLocal(name) else { return [] }
    let around = file.declarations(around: name).last
    var unsure: [Member] = []
    for owner in owners(around: name) {
      let isStatic = owner != around?.owner || around?.declaration.lacksInstance(at: name) == true
      let scope = MemberScope(owner: owner, isStatic: isStatic, by: self)
      let own = members(name, in: scope) { _ in true }.preferring { !$0.isRequirement }.preferring { $0.fits(scope) }
      if !own.isEmpty { return unsure + own }
      if unsure.isEmpty { unsure = membersOfOutsideTypes(name, inheritableBy: scope) }
    }
    let globals = index.globals(named: name.name).filter { isVisible($0, to: name) }
    let nearest = globals.preferring { $0.place.module === place.module }.preferring(\.isPrivate)
    return nearest.isEmpty ? [] : unsure + nearest
  }

  private func globals(_ name: Token, ofModuleNamed module: Snippet) -> [Member] {
    guard module.count == 1, index.project.ownModules.contains(where: { $0.importName == module.text }) else {
      return []
    }
    return index.globals(named: name.name).filter {
      $0.place.module.importName == module.text && isVisible($0, to: name)
    }
  }

  /// A type's own, or else those of its nearest ancestors.
  private func members(_ name: Token, in scope: MemberScope, where isWanted: (Member) -> Bool) -> [Member] {
    let find = { (types: Set<String>) in index.members(named: name.name, of: types).filter { isVisible($0, to: name) } }
    let own = find(scope.name.map { [$0.lastName] } ?? []).filter { isWanted($0) && isMember($0, of: scope) }
    // What a module adds to another's type hides what it imports.
    guard let type = scope.type else { return own.preferring { $0.place.module === place.module } }
    guard own.allSatisfy(\.isRequirement) else { return own }
    let inherited = find(ancestors(of: type)).filter(isWanted)
    let hidden = Set(inherited.filter { !$0.isRequirement }.compactMap(index.owner(of:)).flatMap(ancestors(of:)))
    return own + inherited.filter { !hidden.contains($0.owner?.lastName ?? "") }
  }

  func ancestors(of type: DeclaredType) -> Set<String> {
    let written = index.project.ancestors(of: type)
    return written.contains("Codable") ? written.union(["Decodable", "Encodable"]) : written
  }

  /// Another module, or another type around it, may have a type of the same name.
  private func isMember(_ member: Member, of scope: MemberScope) -> Bool {
    scope.type.flatMap { index.owner(of: member)?.isSame(as: $0) } != false
  }

  /// The source does not show what a system's class or protocol inherits from, as `Operation` does from `NSObject`.
  private func membersOfOutsideTypes(_ name: Token, inheritableBy scope: MemberScope) -> [Member] {
    guard scope.type.map(ancestors(of:))?.isEmpty != true else { return [] }
    return index.membersOfAnyType(named: name.name).filter {
      $0.owner != index.kind.className && index.owner(of: $0) == nil && isVisible($0, to: name)
    }
  }

  /// What is left for a type that has no such member itself. A protocol's may be any conformer's, and any type may have
  /// one through a protocol that the project extends.
  private func possibleMembers(among all: [Member], of scope: MemberScope) -> [Member] {
    let shared = all.filter {
      $0.owner != index.kind.className && index.owner(of: $0).map { $0.entry.keyword == .protocol } != false
    }
    guard let type = scope.type else { return shared.isEmpty ? [] : all }
    return type.entry.keyword == .protocol ? all : shared
  }

  /// A conformer's member is run through its protocol, from modules that cannot name it.
  private func mayBeMeant(_ member: Member, by name: Token) -> Bool {
    guard place.module.hasTests(in: place.file) || !member.place.module.hasTests(in: member.place.file) else {
      return false
    }
    guard let declaration = member.declaration else { return true }
    let fitsCall = declaration.keyword != .func || name.call.map(declaration.mayBeCalled) != false
    let isInOwner = member.owner.map { owner in owners(around: name).contains { $0.lastName == owner.lastName } }
    let isShutOut = declaration.has(.private) && isInOwner == false
    return fitsCall && !isShutOut && (!member.isPrivate || member.place == place)
  }

  private func isVisible(_ member: Member, to name: Token) -> Bool {
    mayBeMeant(member, by: name) && index.isExposed(member, to: place)
  }
}

extension MemberIndex.Member {
  fileprivate func fits(_ scope: MemberScope) -> Bool { declaration.map { $0.isStatic == scope.isStatic } != false }
}

extension Declaration {
  /// A default argument and a stored property's first value have no `self`.
  fileprivate func lacksInstance(at token: Token) -> Bool {
    isStatic || parameter(defaultingTo: token) != nil || storedProperties.contains { $0.value?.contains(token) == true }
  }
}

extension Array {
  /// Those that pass a test, or all if none does.
  fileprivate func preferring(_ isPreferred: (Element) -> Bool) -> [Element] {
    contains(where: isPreferred) ? filter(isPreferred) : self
  }
}
