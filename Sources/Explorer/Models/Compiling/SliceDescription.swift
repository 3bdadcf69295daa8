import ExplorerCore

/// Gathers what the shell and the worker need to know of a slice that has compiled.
struct SliceDescription {
  private let slicer: Slicer
  private let changes: SliceChanges
  private let bridge: Bridge
  private let sources: [ModuleSource]

  init(_ slicer: Slicer, changes: SliceChanges, bridge: Bridge, sources: [ModuleSource]) {
    self.slicer = slicer
    self.changes = changes
    self.bridge = bridge
    self.sources = sources
  }

  func models(for request: BuildRequest, libraryKey: ModelCache.Key) -> CompiledModels {
    let files = slicer.keptFiles
    let imports = changes.causes.absentModules.sorted().map {
      Omission(kind: .import, name: $0, reason: "there is no such module here")
    }
    var models = CompiledModels(
      request: request, libraryKey: libraryKey, moduleNames: sources.map(\.name), holes: changes.holes.holes,
      omissions: imports + changes.omissions + files.flatMap(conditionals),
      fileNames: Dictionary(files.map { ($0.copyName, $0.swift.name) }) { first, _ in first }, state: slicer.state,
      lineCount: slicer.lineCount)
    for node in files.flatMap(\.keptNodes) where node.declaration.isType || node.declaration.keyword == "typealias" {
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
    }
    return models
  }

  private func facts(of node: SliceNode) -> TypeFacts {
    let extensions = node.type?.extensions.filter(\.isKept) ?? []
    var facts = TypeFacts(
      name: node.qualifiedName, parts: ([node] + extensions).map { ($0.declaration, $0.file.swift) })
    let outer = sequence(first: node.owner?.declarations.first) { $0?.owner?.declarations.first }.prefix(while: {
      $0 != nil
    })
    facts.genericParameters =
      outer.reversed().flatMap { $0?.declaration.genericParameters.map(\.name) ?? [] } + facts.genericParameters
    facts.isTemplate = node.file.swift.name.hasPrefix(ModelCompiler.templatePrefix)
    return facts
  }

  /// The parts of decoding that are under an `#if` which may come out differently in the app.
  private func conditionals(in file: SliceFile) -> [Omission] {
    guard file.tokens.contains(where: { $0.kind == .directive }), file.place.module.role != .dependency else {
      return []
    }
    return file.keptNodes.compactMap { node in
      let declaration = node.declaration
      let isModel = node.owner?.ancestors.includesDecodable == true
      let isVital =
        declaration.isDecodingInitializer || declaration.keyword == "case" || !declaration.storedProperties.isEmpty
      let around = isModel && isVital ? file.swift.conditions(around: declaration.keywordToken).last?.first : nil
      let code = node.isOpen && node.distance ?? .max <= 2 ? node.deferrableCode.joined() : [].joined()
      let inside = code.lazy.map(file.tokens.text).first {
        $0.hasPrefix("#if") && ($0.contains("os(") || $0.contains("canImport("))
      }
      guard let condition = around ?? inside else { return nil }
      return Omission(
        kind: .conditional, name: node.qualifiedName, location: node.location,
        reason: "`\(condition.trimmed)` is judged for this system, not for the app's", type: node.owner?.name)
    }
  }
}

extension Slicer {
  /// The kept types and stored globals. A key for `userInfo` is equal to its copy, so it is no state.
  var state: Set<String> {
    let stateful = keptFiles.flatMap(\.keptNodes).filter { node in
      let declaration = node.declaration
      if declaration.isType || declaration.keyword == "protocol" { return true }
      if node.isExtension { return !declaration.inherited.isEmpty }
      let isStored = declaration.isVariable && declaration.bindings.contains(where: \.isStored)
      return isStored && node.owner?.declared == nil && node.owner?.name != "CodingUserInfoKey"
    }
    return Set(stateful.map(\.identifier))
  }

  /// How many lines of the user's are compiled.
  var lineCount: Int {
    keptFiles.flatMap(\.keptNodes).reduce(0) { count, node in
      let range = node.declaration.tokens
      let isWhole = node.children.isEmpty && node.isOpen
      return count + (isWhole ? node.tokens[range.upperBound - 1].line - node.tokens[range.lowerBound].line + 1 : 1)
    }
  }
}
