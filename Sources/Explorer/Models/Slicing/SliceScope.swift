import ExplorerCore

/// The modules, files and types that a slice has come to see. A file is read only once a name leads to it.
final class SliceScope {
  private let project: Project
  /// Told of each declaration of a file that has just been read.
  var onLoad: (SliceNode) -> Void = { _ in }
  private(set) var modules: [Module] = []
  private(set) var files: [SliceFile] = []
  private(set) var nodesByName: [String: [SliceNode]] = [:]
  private(set) var typesByIdentity: [ObjectIdentifier: SliceType] = [:]
  /// Why a file could not be read.
  private(set) var failure: (any Error)?

  private var filesByPlace: [Project.Place: SliceFile] = [:]
  private var typesByKey: [String: SliceType] = [:]
  /// The files that have a global of each name.
  private var placesByName: [String: [Project.Place]] = [:]
  private var wantedNames: Set<String> = []
  private var knownAliasExtensions: [Module: [ObjectIdentifier: [Project.Place]]] = [:]

  init(_ project: Project) {
    self.project = project
  }

  /// Reads each file that extends someone else's type, since code can use such an extension without naming anything.
  func enter(_ module: Module) {
    guard !modules.contains(module) else { return }
    modules.append(module)
    var wanted: [Project.Place] = []
    for file in module.files {
      let place = Project.Place(module: module, file: file)
      for name in file.summary.globals { placesByName[name, default: []].append(place) }
      if extendsForeignType(at: place) || file.summary.globals.contains(where: wantedNames.contains) {
        wanted.append(place)
      }
    }
    for place in wanted { load(place) }
    for type in typesByKey.values.filter({ $0.isKept || !$0.foreignConformances.isEmpty }).sorted(by: {
      $0.name < $1.name
    }) {
      loadExtensions(of: type, in: [module])
    }
  }

  private func extendsForeignType(at place: Project.Place) -> Bool {
    place.file.summary.entries.contains { entry in
      guard entry.isExtension else { return false }
      if let own = place.module.types[entry.name]?.first, own.entry.keyword != .typealias { return false }
      return project.lookUp(entry.name, at: place).first.flatMap(project.underlying) == nil
    }
  }

  /// Loads the files that have a global of this name, now and in each module that is entered later.
  func load(name: String) {
    guard wantedNames.insert(name).inserted else { return }
    for place in placesByName.removeValue(forKey: name) ?? [] { load(place) }
  }

  /// The members of a protocol's extensions can then be used on a value of someone else's type.
  private func noteConformance(_ node: SliceNode, to parents: [DeclaredType]) {
    for parent in parents.compactMap(project.underlying) where parent.entry.keyword == .protocol {
      let type = sliceType(for: parent)
      guard !type.foreignConformances.contains(where: { $0 === node }) else { continue }
      type.foreignConformances.append(node)
      if type.foreignConformances.count == 1 { loadExtensions(of: type, in: modules) }
      noteConformance(node, to: parent.entry.inherited.flatMap { project.lookUp($0, from: parent) })
    }
  }

  func loadExtensions(of type: SliceType, in modules: [Module]) {
    guard let declared = type.declared else { return }
    for module in modules {
      for item in project.extensions(of: declared, in: module) { load(Project.Place(module: module, file: item.file)) }
      for place in aliasExtensions(in: module)[ObjectIdentifier(type)] ?? [] { load(place) }
    }
  }

  /// The files that extend a type of the project's under a typealias.
  private func aliasExtensions(in module: Module) -> [ObjectIdentifier: [Project.Place]] {
    if let known = knownAliasExtensions[module] { return known }
    var found: [ObjectIdentifier: [Project.Place]] = [:]
    for file in module.files {
      let place = Project.Place(module: module, file: file)
      for entry in file.summary.entries where entry.isExtension {
        if let own = module.types[entry.name]?.first, own.entry.keyword != .typealias { continue }
        guard let alias = project.lookUp(entry.name, at: place).first, alias.entry.keyword == .typealias,
          let type = project.underlying(alias)
        else { continue }
        found[ObjectIdentifier(sliceType(for: type)), default: []].append(place)
      }
    }
    knownAliasExtensions[module] = found
    return found
  }

  @discardableResult func load(_ place: Project.Place) -> SliceFile? {
    if let known = filesByPlace[place] { return known }
    do {
      let file = try SliceFile(place, in: project)
      filesByPlace[place] = file
      files.append(file)
      let nodes = file.nodes.flatMap(register)
      for node in file.nodes where node.isExtension && node.type?.declared == nil {
        noteConformance(node, to: node.declaration.inherited.flatMap { project.lookUp($0.name, at: place) })
      }
      nodes.forEach(onLoad)
      return file
    } catch {
      failure = error
      return nil
    }
  }

  /// Connects a declaration to its type, and returns it with all that it holds.
  private func register(_ node: SliceNode) -> [SliceNode] {
    let place = node.file.place
    if node.isExtension {
      node.type = extendedType(node.declaration.name, at: place)
      node.type?.extensions.append(node)
      let inherited = node.declaration.inherited.map(\.name)
      node.type?.ancestors.formUnion(project.ancestors(through: inherited, at: place))
    } else if node.declaration.namesType {
      let declarations = project.declarations(of: node.qualifiedName, in: place.module)
      // A later batch has replaced it.
      guard let declared = declarations.first(where: { $0.file === place.file }) else { return [] }
      node.type = sliceType(for: declared)
      node.type?.declarations.append(node)
    }
    if !node.isExtension, node.declaration.keyword != nil {
      for name in node.declaration.names { nodesByName[name, default: []].append(node) }
    }
    return [node] + node.children.flatMap(register)
  }

  private func extendedType(_ name: String, at place: Project.Place) -> SliceType {
    guard var type = project.lookUp(name, at: place).first else { return foreignType(name.lastName) }
    if let underlying = project.underlying(type) { return sliceType(for: underlying) }
    for _ in 0..<Project.aliasLimit {
      type = type.entry.inherited.first.flatMap { project.lookUp($0, from: type).first } ?? type
    }
    return foreignType(type.entry.inherited.first?.lastName ?? name)
  }

  func sliceType(for type: DeclaredType) -> SliceType {
    let root = type.name == type.entry.rootName ? type : project.lookUp(type.entry.rootName, at: type.place).first
    let file = root?.entry.isPrivate == true || type.entry.isPrivate ? type.file.name : ""
    return self.type(forKey: "\(type.module.name) \(file) \(type.name)") {
      let made = SliceType(name: type.name, declared: type)
      made.ancestors = project.ancestors(of: type)
      return made
    }
  }

  func foreignType(_ name: String) -> SliceType { type(forKey: name) { SliceType(name: name, declared: nil) } }

  private func type(forKey key: String, make: () -> SliceType) -> SliceType {
    if let known = typesByKey[key] { return known }
    let type = make()
    typesByKey[key] = type
    typesByIdentity[ObjectIdentifier(type)] = type
    return type
  }
}
