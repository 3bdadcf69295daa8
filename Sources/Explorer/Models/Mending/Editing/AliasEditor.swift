import ExplorerCore

/// Changes a typealias in place of the properties that are declared with it, where that harms no other.
struct AliasEditor {
  private struct Request {
    let target: ReadTarget
    let alias: DeclaredType
    let depth: Int
    let newTarget: SwiftType
    /// Whether whatever decoded as the old type does as the new.
    let isWidening: Bool
  }

  private(set) var edits: [SwiftEdit] = []
  private var granted: [ReadTarget: Request] = [:]

  init(_ directory: ModelDirectory, proposals: [Proposal]) throws {
    let requests = try proposals.filter(\.identity.mayChangeAlias).compactMap {
      try Self.request(of: $0, in: directory)
    }
    for identifier in requests.map(\.alias.identifier).uniqued() {
      let own = requests.filter { $0.alias.identifier == identifier }
      let first = own[0]
      guard own.allSatisfy({ $0.newTarget == first.newTarget }), first.alias.file.reasonNotToEdit == nil,
        try own.allSatisfy(\.isWidening) || Self.propertyCount(of: first.alias, in: directory.project) == own.count,
        let (declaration, file) = try directory.parts(of: first.alias).first, let old = declaration.inherited.first
      else { continue }
      edits.append(.rewriting(file.span(old.tokens, in: declaration.tokens), to: first.newTarget.description))
      for request in own { granted[request.target] = request }
    }
  }

  func location(for target: ReadTarget) -> SourceLocation? { granted[target]?.alias.location }

  /// What is left to do at the property itself.
  func remainder(of reading: Reading, for target: ReadTarget) -> Reading {
    var rest = reading
    for index in rest.changes.indices where rest.changes[index].depth == granted[target]?.depth {
      rest.changes[index].newType = nil
    }
    return rest
  }

  private static func request(of proposal: Proposal, in directory: ModelDirectory) throws -> Request? {
    guard let target = proposal.target, let owner = directory.type(withIdentifier: target.identifier),
      let declared = target.property(in: try directory.facts(of: owner))?.swiftType,
      let change = proposal.reading?.changes.first(where: { $0.newType != nil }), change.newStructs.isEmpty,
      case .named(let newName)? = change.newType,
      let depth = (0...change.depth).last(where: { declared.inner(at: $0) != nil }),
      case .named(let name)? = declared.inner(at: depth)?.unwrapped,
      depth == change.depth || !(change.needsCode || change.makesOptional),
      let alias = directory.project.lookUp(name, within: owner.name, at: owner.place).first,
      alias.entry.keyword == .typealias, alias.entry.genericParameters.isEmpty,
      let old = try directory.parts(of: alias).first?.declaration.inherited.first.map(SwiftType.init),
      old.inner(at: change.depth - depth) != nil
    else { return nil }
    return Request(
      target: target, alias: alias, depth: change.depth,
      newTarget: old.applying([ValueChange(depth: change.depth - depth, newType: change.newType)]),
      isWidening: !change.isDeclaredFormUnseen && !change.needsCode && newName != "String")
  }

  /// How many stored properties, cases and other aliases of a project name an alias.
  private static func propertyCount(of alias: DeclaredType, in project: Project) throws -> Int {
    let word = alias.name.lastName
    var count = 0
    for module in project.ownModules {
      for source in module.files where source.mayContain(word) {
        let file = try source.parsed()
        for (owner, member) in file.everyDeclaration {
          let isData = !member.storedProperties.isEmpty || [.case, .typealias].contains(member.keyword)
          guard isData, member.name != word else { continue }
          let place = Project.Place(module: module, file: source)
          count += member.tokens.dottedNames.count { name in
            name.lastName == word && project.lookUp(name, within: owner, at: place).first?.isSame(as: alias) == true
          }
        }
      }
    }
    return count
  }
}
