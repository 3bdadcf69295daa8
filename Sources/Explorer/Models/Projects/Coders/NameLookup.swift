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

  /// A type whose members are meant.
  private struct Scope {
    let name: String
    /// Nil if it is not the project's, or is a generic parameter.
    let type: DeclaredType?
    let isStatic: Bool
  }

  /// One variable may take its type from another, and in a broken file from itself.
  private static let depthLimit: Int = 6

  private let kind: CoderKind
  private let project: Project
  private let index: MemberIndex
  private let file: SwiftFile
  private let place: Project.Place
  private var depth: Int = 0

  /// For the code in one file.
  init?(of kind: CoderKind, in project: Project, index: MemberIndex, from file: SwiftFile) {
    guard let place = index.place(ofFileNamed: file.name) else { return nil }
    (self.kind, self.project, self.index, self.file, self.place) = (kind, project, index, file, place)
  }

  func meanings(of name: Token) -> Meanings {
    guard let receiver = name.receiver else { return Meanings(members: unqualified(name)) }
    if receiver.count == 1, let module = project.ownModules.first(where: { $0.importName == receiver.text }),
      case let globals = visible(index.globals(named: name.name), as: name).filter({ $0.place.module === module }),
      !globals.isEmpty
    {
      return Meanings(members: globals)
    }
    // `.api` takes its type from where it is used, which is where a coder is expected.
    let scope = receiver.isEmpty ? Scope(name: kind.className, type: nil, isStatic: true) : scope(of: receiver)
    if let scope, case let own = members(name, in: scope), !own.isEmpty { return Meanings(members: own) }
    let all = visible(index.membersOfAnyType(named: name.name), as: name)
    let possible = receiver.isEmpty ? all : scope.map { possibleMembers(among: all, of: $0) } ?? all
    return Meanings(members: possible.filter { !$0.isRequirement }, areGuessed: true)
  }

  // MARK: Members

  /// Those of the types around it, from the inside out, and then the globals.
  private func unqualified(_ name: Token) -> [Member] {
    let around = file.declarations(around: name).last
    let owners = around?.owner.map { Array(sequence(first: $0, next: \.enclosingName)) } ?? []
    for owner in owners {
      let isStatic = around?.declaration.isStatic == true || owner != around?.owner
      let own = members(name, in: scope(named: owner, within: nil, isStatic: isStatic), withRequirements: true)
      if !own.isEmpty { return own }
    }
    return visible(index.globals(named: name.name), as: name)
      .preferring { $0.place.module === place.module }.preferring { $0.declaration?.isPrivate == true }
  }

  /// A type's own, or else those of its nearest ancestors.
  private func members(_ name: Token, in scope: Scope, withRequirements: Bool = false) -> [Member] {
    let find = { (types: Set<String>) in visible(index.members(named: name.name, of: types), as: name) }
    var found = find([scope.name.lastName]).filter { isMember($0, of: scope) }
    if found.allSatisfy(\.isRequirement), let type = scope.type {
      let inherited = find(project.ancestors(of: type))
      let hidden = Set(inherited.filter { !$0.isRequirement }.flatMap(ancestors))
      found += inherited.filter { !hidden.contains($0.owner?.lastName ?? "") }
    }
    let given = withRequirements ? found.preferring { !$0.isRequirement } : found.filter { !$0.isRequirement }
    return given.preferring { ($0.declaration?.isStatic ?? scope.isStatic) == scope.isStatic }
  }

  /// Another module, or another type around it, may have a type of the same name.
  private func isMember(_ member: Member, of scope: Scope) -> Bool {
    guard let type = scope.type, let owner = member.owner else { return true }
    return declaredType(named: owner, within: nil, at: member.place)?.isSame(as: type) != false
  }

  private func ancestors(of member: Member) -> Set<String> {
    member.owner.flatMap { declaredType(named: $0, within: nil, at: member.place) }.map(project.ancestors(of:)) ?? []
  }

  /// What is left for a type that has no such member itself. A protocol's may be any conformer's, and any type may have
  /// one through a protocol that the project extends.
  private func possibleMembers(among all: [Member], of scope: Scope) -> [Member] {
    let shared = all.filter { member in
      guard let owner = member.owner, owner != kind.className else { return false }
      return declaredType(named: owner, within: nil, at: member.place)?.entry.keyword ?? .protocol == .protocol
    }
    guard let type = scope.type else { return shared.isEmpty ? [] : all }
    return type.entry.keyword == .protocol ? all : shared
  }

  private func visible(_ members: [Member], as name: Token) -> [Member] {
    let isInTest = place.module.hasTests(in: place.file)
    return members.filter { member in
      guard isInTest || !member.place.module.hasTests(in: member.place.file) else { return false }
      guard let declaration = member.declaration else { return true }
      let fits = declaration.keyword != .func || name.call.map(declaration.mayBeCalled) != false
      return fits && (!declaration.isPrivate || member.place == place)
    }
  }

  // MARK: Types

  /// Nil if the source does not write out the type of some code.
  private func scope(of code: Snippet) -> Scope? {
    let last = code.withoutTry.links.last { if case .unwrap = $0.kind { false } else { true } }
    guard let last, let name = last.name, depth < Self.depthLimit else { return nil }
    let owner = file.declarations(around: name).last?.owner
    if name.keyword == .selfValue || name.keyword == .selfType {
      if let type = name.receiver { return scope(of: type) }
      let isInStatic = name.keyword == .selfValue && file.declarations(around: name).last?.declaration.isStatic == true
      let isStatic = isInStatic || (name.keyword == .selfType && last.call == nil)
      return owner.map { scope(named: $0, within: nil, isStatic: isStatic) }
    }
    if name.isCapitalized {
      let written = code.withoutTry.links.compactMap(\.name?.name).joined(separator: ".")
      return scope(named: written, within: owner, isStatic: last.call == nil)
    }
    return scope(ofValueNamed: name, within: owner)
  }

  private func scope(ofValueNamed name: Token, within owner: String?) -> Scope? {
    var deeper = self
    deeper.depth += 1
    if name.receiver == nil, let around = file.declarations(around: name).last?.declaration {
      if around.tokens.upTo(name).tokens(named: name.name).contains(where: \.isBoundByIn) { return nil }
      if let local = around.tokens.local(named: name.name, at: name) {
        return local.binding.flatMap { deeper.scope(of: $0, within: owner) }
      }
      if let parameter = around.parameters.first(where: { $0.name == name.name }) {
        return scope(of: parameter.type, within: owner)
      }
    }
    guard case let meanings = deeper.meanings(of: name), !meanings.areGuessed, let member = meanings.members.only,
      let declaration = member.declaration, let home = try? member.place.file.parsed(),
      var there = NameLookup(of: kind, in: project, index: index, from: home)
    else { return nil }
    there.depth = deeper.depth
    if let result = declaration.result { return there.scope(of: result, within: member.owner) }
    return declaration.bindings.first { $0.name == name.name }.flatMap { there.scope(of: $0, within: member.owner) }
  }

  private func scope(of binding: Declaration.Binding, within owner: String?) -> Scope? {
    guard let type = binding.type ?? binding.value.flatMap({ $0.asType.isTuple ? $0.asType : nil }) else {
      return binding.value.flatMap(scope(of:))
    }
    return scope(of: type, within: owner)
  }

  private func scope(of written: TypeSyntax, within owner: String?) -> Scope {
    let type = written.wrapped ?? written
    return scope(named: (type.instance ?? type).name, within: owner, isStatic: type.instance != nil)
  }

  private func scope(named name: String, within owner: String?, isStatic: Bool) -> Scope {
    let name = name == Keyword.selfType.rawValue ? owner ?? name : name
    let type = declaredType(named: name, within: owner, at: place)
    return Scope(name: type?.name ?? name, type: type, isStatic: isStatic)
  }

  private func declaredType(named name: String, within owner: String?, at place: Project.Place) -> DeclaredType? {
    // Looking up any other name would make every dependency be indexed.
    guard project.ownModules.contains(where: { $0.typesByLastName[name.lastName] != nil }) else { return nil }
    return project.lookUp(name, within: owner, at: place).first.flatMap(project.underlying)
  }
}

extension Array {
  /// Those that pass a test, or all if none does.
  fileprivate func preferring(_ isPreferred: (Element) -> Bool) -> [Element] {
    contains(where: isPreferred) ? filter(isPreferred) : self
  }
}
