import ExplorerCore

/// Gathers what the shell and the worker need to know of a slice that has compiled.
struct SliceDescription {
  private let slicer: Slicer
  private let changes: SliceChanges
  private let marks: Marks
  private let bridge: Bridge
  private let sources: [ModuleSource]

  init(_ changes: SliceChanges, marks: Marks, bridge: Bridge, sources: [ModuleSource]) {
    slicer = changes.slicer
    self.marks = marks
    self.changes = changes
    self.bridge = bridge
    self.sources = sources
  }

  func models(for request: BuildRequest, libraryKey: ModelCache.Key) -> CompiledModels {
    let files = slicer.keptFiles
    let imports = files.flatMap(changes.causes.absentImports).uniqued().sorted().map {
      Omission(kind: .import, name: $0, reason: "there is no such module here")
    }
    var models = CompiledModels(
      request: request, libraryKey: libraryKey, moduleNames: sources.map(\.name), holes: changes.holes.holes,
      omissions: imports + changes.omissions + marks.conditionals, assumptions: assumptions, ownErrors: ownErrors,
      fileNames: Dictionary(files.map { ($0.copyName, $0.swift.name) }) { first, _ in first }, state: slicer.state,
      lineCount: slicer.lineCount)
    for node in files.flatMap(\.keptNodes) where node.declaration.isType || node.declaration.keyword == .typealias {
      let module = node.file.place.module
      let name = "\(changes.moduleNames[module] ?? module.name).\(node.qualifiedName)"
      let offered = bridge.offeredType(node)
      if let offered { models.runtimeNames[offered.identifier] = name }
      // Of two private types with one name, the one that was asked for counts.
      if models.facts[name] == nil || offered.map({ request.types.contains($0.identifier) }) == true {
        models.facts[name] = facts(of: node)
      }
    }
    for node in files.flatMap(\.keptNodes) where node.isOpen && node.children.isEmpty {
      models.formatters += node.file.swift.formatters(in: node.declaration.tokens)
      models.otherZones += node.file.swift.placesOfOtherZones(in: node.declaration.tokens)
    }
    return models
  }

  private func facts(of node: SliceNode) -> TypeFacts {
    let extensions = node.type?.extensions.filter(\.isKept) ?? []
    let parts = ([node] + extensions).map { ($0.declaration, $0.file.swift) }
    let neighbours = slicer.project.neighbours(
      of: node.qualifiedName, declaredBy: node.declaration, at: node.file.place)
    var facts = TypeFacts(name: node.qualifiedName, parts: parts, beside: neighbours)
    // An example's values are looked for among its literals.
    if facts.initializer != nil || facts.keyword == "enum" || facts.inherited.contains("RawRepresentable") {
      facts.source = TypeFacts.source(of: parts)
    }
    let owners = sequence(first: node) { $0.owner?.declarations.first }.dropFirst().reversed()
    facts.genericParameters = owners.flatMap(\.declaration.genericParameters).map(\.name) + facts.genericParameters
    facts.isTemplate = node.file.place.file.id.isTemplate
    return facts
  }

  private var assumptions: [StandingAssumption] {
    let modules = slicer.keptFiles.map(\.place.module).uniqued()
    let ofProject = modules.flatMap { module in
      module.assumptions.map { StandingAssumption(assumption: $0, types: typeNames(usingCodeOf: module)) }
    }
    return marks.standing + changes.absentConformances + modules.compactMap(absentPackages) + ofProject
  }

  /// Nil for a module with no models, whose code any decode may have run.
  private func typeNames(usingCodeOf module: Module) -> Set<String>? {
    let users = slicer.keptTypes.filter { type in
      guard let home = type.declared?.module, type.ancestors.includesDecodable else { return false }
      return home === module || slicer.project.modulesReached(from: home).contains(module)
    }
    return users.isEmpty ? nil : Set(users.map(\.name))
  }

  private func absentPackages(of module: Module) -> StandingAssumption? {
    let models = slicer.keptTypes.filter { $0.declared?.module === module && $0.ancestors.includesDecodable }
    let imported = models.flatMap(\.declarations).flatMap(\.file.imports)
    let absent = changes.causes.absentPackages(of: module).filter {
      !module.settings.limitsExtensionsToImports || imported.contains($0)
    }
    guard !absent.isEmpty, !models.isEmpty else { return nil }
    let names = (absent.filter(imported.contains) + absent).uniqued().listed(limit: 4)
    let (are, have) = absent.count == 1 ? ("is", "has") : ("are", "have")
    let message =
      "\(names), which \(module.isLoose ? "the models import" : module.name + " imports") and which \(are) not here, \(have) no overload that takes this value"
    return StandingAssumption(
      assumption: Assumption(kind: .absentModule, message: message), types: Set(models.map(\.name)), needsFault: true)
  }

  /// A model that holds one which does not compile has that error too.
  private var ownErrors: [TypeID: RequestError] {
    var errors: [TypeID: RequestError] = [:]
    var pending = changes.ownErrors[...]
    while let (type, error) = pending.popFirst() {
      guard let identifier = type.declared?.identifier, errors[identifier] == nil else { continue }
      errors[identifier] = error
      pending += (slicer.models(naming: [type.name.lastName]).filter { holds($0, type) } + slicer.heirs(of: type)).map {
        ($0, error)
      }
    }
    return errors
  }

  private func holds(_ model: SliceType, _ type: SliceType) -> Bool {
    model.members.filter(\.isKept).contains { member in
      member.declaration.tokens.dottedNames.contains { name in
        let found = slicer.project.lookUp(
          String(name.hasSuffix(".self") ? name.dropLast(5) : name[...]), within: model.name, at: member.file.place)
        return found.contains { type.declared?.isSame(as: $0) == true }
      }
    }
  }
}

extension Slicer {
  /// The kept types and stored globals. A key for `userInfo` is equal to its copy, so it is no state.
  var state: Set<TypeID> {
    let stateful = keptFiles.flatMap(\.keptNodes).filter { node in
      let declaration = node.declaration
      if declaration.isType || declaration.keyword == .protocol { return true }
      if node.isExtension { return !declaration.inherited.isEmpty }
      let isStored = declaration.isVariable && declaration.bindings.contains(where: \.isStored)
      return isStored && node.owner?.declared == nil && node.owner?.name != "CodingUserInfoKey"
    }
    return Set(stateful.map { TypeID(file: $0.file.swift.name, name: $0.qualifiedName) })
  }

  /// How many lines of the user's are compiled.
  var lineCount: Int {
    keptFiles.flatMap(\.keptNodes).reduce(0) { count, node in
      count + (node.children.isEmpty && node.isOpen ? node.declaration.tokens.lineCount : 1)
    }
  }
}
