import ExplorerCore

/// A type, a protocol or a typealias, as the index knows it.
package struct DeclaredType {
  package let module: Module
  package let file: SourceFile
  package let entry: FileSummary.Entry

  package var name: String { entry.name }
  var identifier: TypeID {
    TypeID(file: file.name, module: module.borrowedFiles.contains(file) ? module.name : nil, name: name)
  }
  package var location: SourceLocation { SourceLocation(file: file.name, line: entry.line) }
}

/// The modules of the user's sources, and what a name means in each of their files.
package final class Project {
  package let sources: ModelSources
  let modules: [Module]
  private let modulesByName: [String: [Module]]
  private let batches: [SourceFile: Int]
  private let guests: Set<SourceFile>
  private var aliasesBeingFollowed: Set<TypeID> = []
  private var importedModules: [Place: [Module]] = [:]
  private var knownImportNames: [Module: [String]] = [:]
  private var reachedModules: [Module: [Module]] = [:]
  private var knownAncestors: [String: Set<String>] = [:]
  private var openAncestryCount: Int = 0
  /// A longer chain would fill the stack, and its sets of names would take its length squared.
  private static let ancestryLimit: Int = 200

  /// A file, as one module compiles it.
  package struct Place: Hashable {
    package let module: Module
    package let file: SourceFile
  }

  convenience init(_ sources: ModelSources) {
    let modules = ModuleLayout(sources).modules
    // A file that several targets share counts for the largest.
    var seen: Set<SourceFile> = []
    for module in modules.filter({ $0.role != .dependency }).sorted(by: { ($0.role, $1.size) < ($1.role, $0.size) }) {
      module.borrowedFiles = Set(module.files.filter { !seen.insert($0).inserted })
    }
    let guests = modules.last?.files.filter { $0.origin == .named } ?? []
    self.init(sources, modules: modules, guests: Set(guests))
  }

  /// The same project with some files in other modules.
  func moving(_ homes: [(file: SourceFile, module: Module)]) -> Project {
    let moved = Set(homes.map(\.file))
    let changed = modules.map { module in
      let arriving = homes.filter { $0.module.name == module.name }.map(\.file)
      let staying = module.isLoose ? module.files.filter { !moved.contains($0) } : module.files
      return arriving.isEmpty && staying.count == module.files.count ? module : module.with(files: staying + arriving)
    }
    return Project(sources, modules: changed, guests: guests)
  }

  private init(_ sources: ModelSources, modules: [Module], guests: Set<SourceFile>) {
    self.sources = sources
    self.guests = guests
    self.modules = modules
    modulesByName = Dictionary(grouping: modules, by: \.importName)
    var batches: [SourceFile: Int] = [:]
    for (index, batch) in sources.batches.enumerated() {
      for file in batch.files { batches[file] = index }
    }
    self.batches = batches
  }

  var loose: Module { modules[modules.count - 1] }
  package var ownModules: [Module] { modules.filter { $0.role != .dependency && !$0.files.isEmpty } }

  /// When a file was loaded. Templates come before everything.
  func batch(of file: SourceFile) -> Int { batches[file] ?? -1 }

  /// A file that belongs to no module of its own, and may use any.
  func isGuest(_ file: SourceFile) -> Bool { guests.contains(file) || file.origin == .text }

  /// The module that an `import` in another means: of several with that name, the nearest.
  package func module(named name: String, from importer: Module) -> Module? {
    let nearness = { (module: Module) in
      let sharesPlatform = module.settings.variants.contains { $0.platform == importer.settings.variants[0].platform }
      let commonPath = zip(module.home.utf8, importer.home.utf8).prefix { $0 == $1 }.count
      return (module.isFromPackage ? 1 : 0, commonPath, sharesPlatform ? 1 : 0)
    }
    let candidates = modulesByName[name, default: []].filter { $0 !== importer && !$0.files.isEmpty }
    return candidates.max { nearness($0) < nearness($1) }
  }

  /// The modules that a file imports, with those that they, and its own module, export.
  func imports(at place: Place) -> [Module] {
    if let known = importedModules[place] { return known }
    let names = importNames(at: place) + place.module.exportedImports.filter(importNames(of: place.module).contains)
    var found = names.compactMap { module(named: $0, from: place.module) }.uniqued()
    var next = 0
    while next < found.count {
      let exported = found[next].exportedImports.compactMap { module(named: $0, from: found[next]) }
      found += exported.filter { !found.contains($0) && $0 !== place.module }
      next += 1
    }
    importedModules[place] = found
    return found
  }

  private func importNames(of module: Module) -> [String] {
    if let known = knownImportNames[module] { return known }
    let names = module.files.flatMap { importNames(at: Place(module: module, file: $0)) }.uniqued()
    knownImportNames[module] = names
    return names
  }

  /// The modules that a module imports, however indirectly. Their extensions show in all its files.
  func modulesReached(from module: Module) -> [Module] {
    if let known = reachedModules[module] { return known }
    var reached = [module]
    var next = 0
    while next < reached.count {
      let importer = reached[next]
      reached += importNames(of: importer).compactMap { self.module(named: $0, from: importer) }.filter {
        !reached.contains($0)
      }
      next += 1
    }
    reachedModules[module] = Array(reached.dropFirst())
    return Array(reached.dropFirst())
  }

  /// The declarations of a qualified name in one module, without those that a later batch has replaced.
  package func declarations(of name: String, in module: Module) -> [DeclaredType] {
    guard let items = module.types[name] else { return [] }
    let newest = items.map { batch(of: $0.file) }.max() ?? 0
    // What a replaced type had inside it goes with it.
    let isInReplacedType = { [self] (item: Module.Item) in
      guard sources.batches.count > 1, let outer = name.enclosingName, let owners = module.types[outer] else {
        return false
      }
      let isExtended = item.file.summary.entries.contains { $0.isExtension && $0.name == outer }
      return !isExtended && owners.contains { $0.file === item.file }
        && !declarations(of: outer, in: module).contains { $0.file === item.file }
    }
    return items.filter { batch(of: $0.file) == newest && !isInReplacedType($0) }.map {
      DeclaredType(module: module, file: $0.file, entry: $0.entry)
    }
  }

  /// What a type's name, perhaps dotted, means inside `owner` in a file. Empty for a type that is not the project's.
  func lookUp(_ name: String, within owner: String? = nil, at place: Place) -> [DeclaredType] {
    if let owner, name.rootName == "Self", name.enclosingName != nil {
      return lookUp(owner + name.dropFirst(name.rootName.count), at: place)
    }
    for outer in owner.map({ Array(sequence(first: $0, next: \.enclosingName)) }) ?? [] {
      let nested = visibleDeclarations(of: "\(outer).\(name)", at: place)
      if !nested.isEmpty { return nested }
      if case let inherited = declarations(of: name, inheritedBy: outer, at: place), !inherited.isEmpty {
        return inherited
      }
    }
    let plain = visibleDeclarations(of: name, at: place)
    guard plain.isEmpty, let outer = name.enclosingName else { return plain }
    if let alias = lookUp(outer, within: owner, at: place).first,
      alias.name != outer || alias.entry.keyword == .typealias,
      let type = throughAlias(alias)
    {
      return visibleDeclarations(of: "\(type.name).\(name.lastName)", at: place)
    }
    let qualifier = name.rootName
    let module = qualifier == place.module.importName ? place.module : module(named: qualifier, from: place.module)
    return module.map { declarations(of: String(name.dropFirst(qualifier.count + 1)), in: $0) } ?? []
  }

  /// A type in a superclass hides a top-level one of its name. Where there is none to hide, the compiler finds it.
  private func declarations(of name: String, inheritedBy owner: String, at place: Place) -> [DeclaredType] {
    guard let type = visibleDeclarations(of: owner, at: place).first, type.entry.keyword == .class,
      !type.entry.inherited.isEmpty, !visibleDeclarations(of: name, at: place).isEmpty
    else { return [] }
    let inherited = ancestors(of: type).sorted().flatMap { visibleDeclarations(of: "\($0).\(name)", at: place) }
    return inherited.filter { !$0.entry.isPrivate }
  }

  /// Unlike `underlying`, this ends for an alias that names something inside itself.
  private func throughAlias(_ type: DeclaredType) -> DeclaredType? {
    guard aliasesBeingFollowed.insert(type.identifier).inserted else { return nil }
    defer { aliasesBeingFollowed.remove(type.identifier) }
    return underlying(type)
  }

  private func visibleDeclarations(of name: String, at place: Place) -> [DeclaredType] {
    let own = declarations(of: name, in: place.module)
    if own.contains(where: { $0.file === place.file }) { return own.filter { $0.file === place.file } }
    // An expression for a decoder may name what is private, and is then given access to it.
    let shared = own.filter { !$0.entry.isPrivate || place.file.id.isOfExpressions }
    guard shared.isEmpty else { return shared }
    let inModules = { [self] (modules: [Module]) in
      modules.flatMap { declarations(of: name, in: $0) }.filter { !$0.entry.isPrivate }
    }
    let imported = inModules(imports(at: place))
    guard imported.isEmpty, isGuest(place.file) else { return imported }
    let any = inModules(ownModules.filter { $0 !== place.module })
    let role = any.map(\.module.role).min()
    return any.filter { $0.module.role == role }
  }

  /// More steps than this mean a typealias that leads back to itself.
  static let aliasLimit: Int = 8

  /// The type that a typealias stands for, or the type itself. Nil when that is not the project's.
  func underlying(_ type: DeclaredType) -> DeclaredType? {
    var type = type
    for _ in 0..<Self.aliasLimit {
      guard type.entry.keyword == .typealias else { return type }
      guard let target = type.entry.inherited.first, let next = lookUp(target, from: type).first else { return nil }
      type = next
    }
    return nil
  }

  /// What a name means in a type's header.
  func lookUp(_ name: String, from type: DeclaredType) -> [DeclaredType] {
    lookUp(name, within: type.name.enclosingName, at: Place(module: type.module, file: type.file))
  }

  /// The extensions of a type in a module.
  func extensions(of type: DeclaredType, in module: Module) -> [Module.Item] {
    module.extensions[type.name.lastName, default: []].filter { item in
      let found = lookUp(item.entry.name, at: Place(module: module, file: item.file))
      return found.contains {
        ($0.file === type.file && $0.name == type.name) || underlying($0)?.isSame(as: type) == true
      }
    }
  }

  /// The last part of the name of everything that a type inherits from, however indirectly.
  func ancestors(of type: DeclaredType) -> Set<String> {
    let key = "\(type.module.name) \(type.identifier)"
    if let known = knownAncestors[key] { return known }
    // A type that inherits from itself must not be followed for ever.
    guard openAncestryCount < Self.ancestryLimit else { return [] }
    knownAncestors[key] = []
    openAncestryCount += 1
    defer { openAncestryCount -= 1 }
    var found = ancestors(through: type.entry.inherited, within: type.name.enclosingName, at: type.place)
    for item in extensions(of: type, in: type.module) where !item.entry.inherited.isEmpty {
      found.formUnion(ancestors(through: item.entry.inherited, at: Place(module: type.module, file: item.file)))
    }
    if found.count > Self.ancestryLimit { found.formIntersection(Self.commonProtocols) }
    knownAncestors[key] = found
    return found
  }

  func ancestors(through names: [String], within owner: String? = nil, at place: Place) -> Set<String> {
    var found: Set<String> = []
    for name in names {
      found.insert(name.lastName)
      if Self.commonProtocols.contains(name) { continue }
      if let parent = lookUp(name, within: owner, at: place).first {
        found.formUnion(ancestors(of: parent))
      } else if name == "Content", place.file.summary.imports.contains("Vapor") {
        found.insert("Codable")
      }
    }
    return found
  }

  /// Looking these up would make every dependency be indexed for nothing.
  private static let commonProtocols: Set<String> = [
    "Codable", "Decodable", "Encodable", "Equatable", "Hashable", "Sendable", "Identifiable", "String", "Int",
    "CodingKey", "CaseIterable", "Error", "NSObject", "AnyObject",
  ]
}

extension DeclaredType {
  package var place: Project.Place { Project.Place(module: module, file: file) }

  func isSame(as other: DeclaredType) -> Bool { file === other.file && name == other.name }
}

extension Set<String> {
  /// Whether a type with these ancestors can be decoded.
  var includesEncodable: Bool { contains("Encodable") || contains("Codable") }

  var includesDecodable: Bool {
    ["Decodable", "Codable", "DecodableWithConfiguration", "CodableWithConfiguration"].contains(where: contains)
  }
}
