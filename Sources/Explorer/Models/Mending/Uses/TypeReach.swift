import ExplorerCore
import ExplorerSyntax

/// The files that can see a type, and the names by which their code can come by a value of it.
struct TypeReach {
  typealias Member = (place: Project.Place, owner: String?, declaration: Declaration)

  let type: DeclaredType
  let directory: ModelDirectory
  let places: [Project.Place]
  /// Its own name, and those of its aliases and its subclasses.
  let ownNames: Set<String>
  /// Those, and the names of the types that have it as an associated type or in an alias.
  private let typeNames: Set<String>

  init(of type: DeclaredType, in directory: ModelDirectory) {
    let project = directory.project
    self.type = type
    self.directory = directory
    let importers = project.ownModules.filter { project.modulesReached(from: $0).contains(type.module) }
    let all = ([type.module] + importers).flatMap { module in
      module.files.map { Project.Place(module: module, file: $0) }
    }
    places = all.uniqued(by: \.file)
    let entries = places.flatMap(\.file.summary.entries)
    ownNames = Self.names(from: type, through: entries.map { (Array($0.inherited.prefix(1)), [$0.name]) })
    let wider = entries.map { entry in
      entry.keyword == .typealias
        ? (entry.members, [entry.name, entry.name.enclosingName ?? entry.name]) : (entry.inherited, [entry.name])
    }
    typeNames = Self.names(from: type, through: wider)
  }

  /// Its last name, and what each step gives that takes a name which has been found.
  private static func names(from type: DeclaredType, through steps: [(takes: [String], gives: [String])]) -> Set<String>
  {
    var names: Set<String> = [type.name.lastName]
    for _ in 0..<Project.aliasLimit {
      let found = steps.filter { $0.takes.contains { names.contains($0.lastName) } }.flatMap(\.gives).map(\.lastName)
      guard !names.isSuperset(of: found) else { break }
      names.formUnion(found)
    }
    return names
  }

  var lineCount: Int { places.reduce(0) { $0 + $1.file.summary.lineCount } }

  /// The declarations that hold no others, in the files that have a word.
  func members(ofFilesWith word: String) throws -> [Member] {
    try places.filter { $0.file.mayContain(word) }.flatMap { place in
      try place.file.parsed().everyDeclaration.filter(\.declaration.members.isEmpty).map {
        (place, $0.owner, $0.declaration)
      }
    }
  }

  /// Those files, and the files of all that they import, where a protocol or an extension for the type may be.
  var visibleFiles: [SourceFile] {
    let modules = places.map(\.module).uniqued()
    return (modules + modules.flatMap(directory.project.modulesReached(from:))).uniqued().flatMap(\.files).uniqued()
  }

  /// Whether a name is one of the type's, or one that a standard container gives to whatever it holds.
  func mayName(_ name: String) -> Bool {
    typeNames.contains(name) || ["Element", "Value", "Wrapped"].contains(name)
  }

  /// Whether `self` may have the type's members there: in the type, under `where Self: Order`, or by dynamic member lookup.
  func isInside(_ member: Member) throws -> Bool {
    guard let owner = member.owner else { return false }
    let isConstrained = { (declaration: Declaration) in
      (declaration.isFunction || declaration.keyword == .extension || declaration.keyword == .protocol)
        && declaration.constraints.words.contains(where: typeNames.contains)
    }
    let outer = try member.place.file.parsed().declarations(around: member.declaration.keywordToken)
    if typeNames.contains(owner.lastName) || outer.map(\.declaration).contains(where: isConstrained) { return true }
    return try directory.project.lookUp(owner, at: member.place).contains { type in
      try type.file.parsed().declarations(named: type.name).contains { declaration in
        declaration.attributes.contains { $0.name == "dynamicMemberLookup" }
          || (declaration.keyword == .protocol && isConstrained(declaration))
      }
    }
  }

  /// The type's names, and the names of what is declared with one of them or is given its value by such a thing.
  func waysToValues(alsoAmong others: [Member]) throws -> Set<String> {
    let members = try members(ofFilesWith: type.name.lastName) + others
    var ways = typeNames
    for (_, owner, declaration) in members
    where (declaration.isVariable ? declaration.tokens : declaration.header).words.contains(where: typeNames.contains) {
      ways.formUnion(
        declaration.keyword == .subscript
          ? [owner?.lastName ?? ""] : declaration.keyword == .initializer ? [] : declaration.names)
    }
    let untyped = members.flatMap(\.declaration.bindings).filter { $0.type == nil }
    for binding in untyped + untyped where binding.value?.words.contains(where: ways.contains) == true {
      ways.insert(binding.name)
    }
    return ways
  }
}
