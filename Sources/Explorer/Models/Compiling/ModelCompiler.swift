import ExplorerCore
import ExplorerResources
import Foundation

/// Turns a request for some types into a library: from the cache, or by slicing the project and compiling the slice.
struct ModelCompiler {
  let directory: ModelDirectory
  let built: BuiltPackages
  let toolchain: Toolchain
  let cache: ModelCache
  let host: HostProgram
  let activity: Activity
  let modules: ModuleCompiler
  /// What is about to be decoded, if that is known.
  weak var document: Document?
  /// Stands for all the sources.
  private let fingerprint: String

  private var project: Project { directory.project }

  init(_ directory: ModelDirectory, built: BuiltPackages, cache: ModelCache, host: HostProgram, activity: Activity)
    throws
  {
    self.directory = directory
    self.built = built
    self.cache = cache
    self.host = host
    self.activity = activity
    toolchain = try Toolchain(host: host)
    modules = ModuleCompiler(
      toolchain: toolchain, cache: cache, flags: directory.project.sources.flags, activity: activity)
    fingerprint = "\(directory.project.sources.fingerprint) \(built.fingerprint)"
  }

  private func key(_ parts: String..., for request: BuildRequest) -> ModelCache.Key {
    let flags = [request.includesEncoding, request.isNewestFileStrict, request.areExpressionsStrict]
    return ModelCache.Key(parts + request.types.map(\.description) + ["\(flags)"] + request.expressions)
  }

  private func libraryKey(for request: BuildRequest) -> ModelCache.Key {
    key(toolchain.identity, toolchain.program, fingerprint, request.opened.joined(separator: "\n"), for: request)
  }

  /// The request with the holes that earlier runs have had to open, which an edit to the sources seldom changes.
  private func withKnownOpenings(_ request: BuildRequest) -> BuildRequest {
    var request = request
    let known = cache.value([String].self, for: key("opened", for: request)) ?? []
    request.opened = Set(request.opened + known).sorted()
    return request
  }

  func cached(_ request: BuildRequest) -> CompiledModels? {
    guard var models = cache.value(CompiledModels.self, for: libraryKey(for: withKnownOpenings(request))),
      models.failure != nil || cache.value(ModuleCompiler.Result.self, for: models.libraryKey) != nil
    else { return nil }
    models.libraryPath = "\(cache.folder(for: models.libraryKey))/\(CompiledModels.libraryName)"
    return models
  }

  /// What a slice would have of which a process can have only one, and how long it would be.
  func measure(_ request: BuildRequest) throws -> (state: Set<TypeID>, lineCount: Int) {
    if let models = cached(request) { return (models.state, models.lineCount) }
    let slicer = try slice(withKnownOpenings(request), adopter: nil)
    return (slicer.state, slicer.lineCount)
  }

  /// A slice of more lines than this takes seconds to compile.
  private static let largeLineCount: Int = 2000
  /// After this many holes have had to be opened, the documents are too unlike for the first to be a guide.
  private static let guidedOpenings: Int = 3

  /// A large slice is made for the document at hand, if that halves it.
  private func economicalSlice(_ request: BuildRequest, adopter: Module?) throws -> Slicer {
    let full = try slice(request, adopter: adopter)
    guard full.lineCount > Self.largeLineCount, request.types.count <= 3, request.opened.count <= Self.guidedOpenings,
      let keys = document.flatMap(DocumentKeys.init)
    else { return full }
    let guided = try slice(request, adopter: adopter, keys: keys)
    return guided.lineCount < full.lineCount / 2 ? guided : full
  }

  /// `subject` says what is being compiled.
  func compile(_ asked: BuildRequest, subject: String) throws -> CompiledModels {
    if let models = cached(asked) { return models }
    let request = withKnownOpenings(asked)
    defer { for summaries in project.sources.batches.flatMap(\.caches) { summaries.save() } }
    let build = { (adopter: Module?) in
      let builder = SliceBuilder(
        try economicalSlice(request, adopter: adopter), for: request, compiler: modules, built: built)
      if adopter == nil { builder.looseFiles = project.loose.files }
      return try builder.build { host.showProgress("compiling \(subject)\($0)") }
    }
    var models: CompiledModels
    do {
      models = try build(nil)
    } catch let needed as SliceBuilder.NeedsLooseFiles {
      models = try build(project.modules.first { $0.name == needed.module })
    }
    try cache.store(models, for: libraryKey(for: request))
    if !request.opened.isEmpty { try cache.store(request.opened, for: key("opened", for: request)) }
    cache.trim(keeping: models.libraryKey)
    models.libraryPath = "\(cache.folder(for: models.libraryKey))/\(CompiledModels.libraryName)"
    return models
  }

  // MARK: Slicing

  /// `adopter` is a module that has been found to need the loose files.
  private func slice(_ request: BuildRequest, adopter: Module?, keys: DocumentKeys? = nil) throws -> Slicer {
    let types = request.types.compactMap(directory.type(withIdentifier:))
    let conforming = types.compactMap { directory.conformingModules[$0.identifier] }
    let expressions = try request.expressions.map { try SwiftExpression($0, in: project) }
    let owners = conforming + types.filter { !project.isGuest($0.file) }.map(\.module) + expressions.map(\.home)
    let placement = GuestPlacement(project, preferring: owners.first { !$0.isLoose }, adopter: adopter)
    var homes = placement.homes + templates(namedBy: expressions).map { ($0, placement.commonHome) }
    let expressionHomes = expressions.map {
      $0.home.builtPackage == nil && !$0.home.isLoose ? $0.home : placement.home(ofGuestNamedBy: $0)
    }
    for (position, home) in expressionHomes.uniqued().enumerated() {
      let own = expressions.enumerated().filter { expressionHomes[$0.offset] === home }
      homes.append((SwiftExpression.file(numbered: position + 1, for: own), home))
    }
    let placed = project.moving(homes)
    let moved = { (module: Module) in placed.modules.first { $0.name == module.name } ?? module }
    let place = { (file: SourceFile, module: Module) in
      Project.Place(module: moved(homes.first { $0.file === file }?.module ?? module), file: file)
    }
    var wanted = Slicer.Request(opened: Set(request.opened), includesEncoding: request.includesEncoding)
    let placedType = { (type: DeclaredType) in
      DeclaredType(module: place(type.file, type.module).module, file: type.file, entry: type.entry)
    }
    wanted.documentKeys = keys
    wanted.types = types.map(placedType)
    let checked = types.isEmpty ? [] : project.sources.checkedTypes
    wanted.checkedTypes = checked.compactMap(directory.type(withIdentifier:)).map(placedType)
    wanted.modules = (conforming + expressions.flatMap(\.modules)).map(moved).uniqued()
    wanted.wholeFiles = homes.filter { $0.file.id.isOfExpressions }.map(place)
    if request.isNewestFileStrict {
      wanted.wholeFiles += project.sources.batches.last?.files.map { place($0, project.loose) } ?? []
    }
    return try Slicer(wanted, in: placed, activity: activity)
  }

  /// What is typed at the prompt may use a template, so those that it names are compiled with it.
  private func templates(namedBy expressions: [SwiftExpression]) -> [SourceFile] {
    var found: [SourceFile] = []
    var unread = project.sources.batches.filter { $0.origin == .typed }.flatMap(\.files)
    unread += expressions.map { SourceFile(name: "", text: $0.code) }
    while let file = try? unread.popLast()?.parsed() {
      for name in file.tokens.map(\.text).uniqued() {
        guard let home = BuiltInTypes.facts[name]?.location.file, !directory.declares(name),
          !found.contains(where: { $0.id == .template(home) }),
          let text = EmbeddedTemplates.sources[String(home.dropLast(".swift".count))]
        else { continue }
        found.append(SourceFile(name: SourceID.template(home).name, text: text))
        unread += found.suffix(1)
      }
    }
    return found
  }
}
