import ExplorerCore
import ExplorerSyntax

/// The variables and functions of a project by their names, each with the coders that are made for it.
struct MemberIndex {
  struct Member {
    /// Nil for a global.
    let owner: String?
    let place: Project.Place
    /// Nil if only a coder has the name, as an inherited property that a subclass sets up does.
    let declaration: Declaration?
    var coders: [FoundCoder] = []
    /// The type, the protocol or the extension that it is in.
    fileprivate var container: Declaration?

    /// A protocol's requirement says that there is such a member, and not what it is.
    var isRequirement: Bool { container?.keyword == .protocol }
    var isPrivate: Bool { hasAccess(.private) || hasAccess(.fileprivate) }
    fileprivate var isPublic: Bool {
      declaration == nil || isRequirement || [.public, .open, .package].contains(where: hasAccess)
    }

    /// Whether it is a stored variable that some code, or its wrapper, may give a new value.
    func mayBeReassigned(as name: String) -> Bool {
      guard let declaration, declaration.keyword == .var,
        declaration.bindings.contains(where: { $0.name == name && $0.isStored })
      else { return false }
      guard isPrivate, declaration.wrapperNames.isEmpty else { return true }
      return (try? place.file.parsed().tokens.tokens(named: name).contains(where: \.mayGetValue)) != false
    }

    /// An extension passes its access on to its members.
    private func hasAccess(_ level: Keyword) -> Bool {
      declaration?.has(level) == true || (container?.keyword == .extension && container?.has(level) == true)
    }
  }

  let kind: CoderKind
  let project: Project
  private let coders: [FoundCoder]
  private let places: [Project.Place]
  private let placesByFileName: [String: Project.Place]

  init(of kind: CoderKind, in project: Project, with coders: [FoundCoder]) {
    (self.kind, self.project, self.coders) = (kind, project, coders)
    places = project.ownModules.flatMap { module in
      module.files.filter { !module.borrowedFiles.contains($0) }.map { Project.Place(module: module, file: $0) }
    }
    placesByFileName = Dictionary(places.map { ($0.file.name, $0) }) { _, later in later }
  }

  func place(ofFileNamed name: String) -> Project.Place? { placesByFileName[name] }

  /// The project's type of a qualified name, through any typealias.
  func type(named name: String, at place: Project.Place) -> DeclaredType? {
    // Looking up any other name would make every dependency be indexed.
    guard project.ownModules.contains(where: { $0.typesByLastName[name.lastName] != nil }) else { return nil }
    return project.lookUp(name, at: place).first.flatMap(project.underlying)
  }

  func owner(of member: Member) -> DeclaredType? { member.owner.flatMap { type(named: $0, at: member.place) } }

  /// Whether the module that has a member lets the code in some file name it.
  func isExposed(_ member: Member, to place: Project.Place) -> Bool {
    let (home, user) = (member.place.module, place.module)
    // Nothing says which module a file outside the targets is compiled with.
    guard !user.isLoose, user.role != .stray, !home.isLoose, !user.files.contains(member.place.file) else {
      return true
    }
    let isOpen = member.isPublic || user.hasTests(in: place.file)
    return isOpen && importedNames(by: user).contains(home.importName)
  }

  /// However indirectly, since a module's extensions show wherever it is linked.
  private func importedNames(by module: Module) -> Set<String> {
    var (names, count) = (Set(module.imports), 0)
    while names.count > count {
      count = names.count
      names.formUnion(project.ownModules.filter { names.contains($0.importName) }.flatMap(\.imports))
    }
    return names
  }

  func globals(named name: String) -> [Member] {
    members(named: name, at: places.filter { $0.file.summary.globals.contains(name) }) { $0 == nil }
  }

  /// Those of the types that have some last names, and of their extensions.
  func members(named name: String, of types: Set<String>) -> [Member] {
    let items = project.ownModules.flatMap { module in
      let extensions = types.flatMap { module.extensions[$0] ?? [] }.filter { $0.entry.members.contains(name) }
      return extensions + types.flatMap { module.typesByLastName[$0] ?? [] }
    }
    let places = items.map(\.file.name).uniqued().sorted().compactMap(place(ofFileNamed:))
    return members(named: name, at: places) { $0.map { types.contains($0.lastName) } == true }
  }

  /// Those of any type that may give a coder. There are none unless some configured coder has the name.
  func membersOfAnyType(named name: String) -> [Member] {
    guard coders.contains(where: { $0.name.lastName == name }) else { return [] }
    let places = places.filter { place in
      let summary = place.file.summary
      return summary.namedCoders.contains(kind)
        || summary.entries.contains { $0.fields.contains(name) || $0.members.contains(name) }
    }
    return members(named: name, at: places) { $0 != nil }.filter { $0.declaration?.givesOtherValue(as: name) != true }
  }

  private func members(named name: String, at places: [Project.Place], ownedBy isOwner: (String?) -> Bool) -> [Member] {
    let declared = places.flatMap { place in
      guard let file = try? place.file.parsed() else { return [Member]() }
      let namesakes = file.everyDeclaration.filter { isOwner($0.owner) && $0.declaration.declaresValue(named: name) }
      return namesakes.map { owner, declaration in
        let container = file.declarations(around: declaration.keywordToken).dropLast().last?.declaration
        return Member(owner: owner, place: place, declaration: declaration, container: container)
      }
    }
    let made = coders.filter { $0.name.lastName == name && isOwner($0.name.enclosingName) && !$0.isForOneCall }
    return made.reduce(into: declared, add)
  }

  /// A coder is for the member that makes it, or else for those of the name that it is kept under.
  private func add(to members: inout [Member], _ coder: FoundCoder) {
    guard let place = place(ofFileNamed: coder.location.file) else { return }
    let owner = coder.name.enclosingName
    let namesakes = members.indices.filter { members[$0].owner == owner && members[$0].place.module === place.module }
    let makers = namesakes.filter {
      members[$0].place == place && members[$0].declaration?.tokens.lines.contains(coder.location.line) == true
    }
    for index in makers.isEmpty ? namesakes : makers { members[index].coders.append(coder) }
    if namesakes.isEmpty { members.append(Member(owner: owner, place: place, declaration: nil, coders: [coder])) }
  }
}

extension Token {
  /// Whether the variable that it names may be given a value here. A label may be a memberwise initializer's.
  fileprivate var mayGetValue: Bool {
    switch access {
    case .assignment(let assignment): assignment.name == self
    case .passedInout: true
    case .call: false
    case .read: isInAssignedTuple || endsKeyPath || isLabelOfInitializer
    }
  }
}

extension Declaration {
  fileprivate func declaresValue(named name: String) -> Bool {
    (isVariable || keyword == .func) && names.contains(name)
  }

  /// Whether it is seen to be no coder of whole documents.
  fileprivate func givesOtherValue(as name: String) -> Bool {
    let binding = bindings.first { $0.name == name }
    guard let type = (binding?.type ?? result)?.element.name else {
      return binding?.value.map { $0.start.literal != nil || $0.start.isNumber } ?? (keyword == .func)
    }
    return BuiltInTypes.standardNames.contains(type) || ["Decoder", "Encoder"].contains(type)
  }
}
