import ExplorerCore

/// Compiles one slice into a library, putting holes where the compiler finds errors, until the rest builds.
final class SliceBuilder {
  /// A module needs something from files that belong to no module, so the slice must be made again with them in it.
  struct NeedsLooseFiles: Error {
    let module: String
  }

  private static let roundLimit: Int = 60

  private let slicer: Slicer
  private let request: BuildRequest
  private let compiler: ModuleCompiler
  private let built: BuiltPackages
  private let changes: SliceChanges
  private var bridge: Bridge
  private var hasCheckedSyntax: Set<SourceFile> = []
  private var lastRound: Round?
  /// The errors, of every round, that were about a name which nothing declares.
  private var undeclaredErrors: Set<String> = []
  /// The files that could still be moved into a module that needs them.
  var looseFiles: [SourceFile] = []

  init(_ slicer: Slicer, for request: BuildRequest, compiler: ModuleCompiler, built: BuiltPackages) {
    self.slicer = slicer
    self.request = request
    self.compiler = compiler
    self.built = built
    changes = SliceChanges(slicer)
    bridge = Bridge(requested: Set(request.types), project: slicer.project)
  }

  /// If no hole can be small enough, all of the slice is one, and the models that are returned have no library.
  func build(showProgress: (String) -> Void) throws -> CompiledModels {
    do {
      for round in 1...Self.roundLimit {
        showProgress(round == 1 ? "" : " without what is missing here (round \(round))")
        if let models = try tryToBuild() { return models }
      }
      throw Unbuildable(reason: "it still does not compile after \(Self.roundLimit) rounds of leaving out what fails")
    } catch let failure as Unbuildable {
      let subject = slicer.request.types.first
      let cause = MissingCause(
        kind: .build, symbol: subject?.name ?? "the decoder",
        location: failure.location ?? subject?.location ?? SourceLocation(file: SourceID.expressions(1).name, line: 1),
        reason: failure.reason)
      return CompiledModels(request: request, failure: cause)
    }
  }

  /// Returns nil if the slice has had to change.
  private func tryToBuild() throws -> CompiledModels? {
    // A file with a bracket too few may hide a part of a type in what looks like another declaration.
    try checkSyntax(of: slicer.scope.files.filter { $0.swift.isUnbalanced && ($0.isKept || extendsKeptType($0)) })
    KnownHoles(changes: changes).make()
    let marks = Marks(changes)
    let writer = ModuleWriter(slicer, changes: changes, marks: marks, bridge: bridge)
    let sources = writer.order.map(writer.source)
    let built = built.selecting(writer.builtModules)
    let round = try Round(of: sources, with: compiler, built: built, after: lastRound)
    lastRound = round
    changes.causes.absentModules.formUnion(round.absentModules)
    let hasGrown = try slicer.learn(chosen: round.chosen, unreadable: round.unreadable)
    if round.hasFailed { try respond(to: round, hasGrown: hasGrown) }
    guard !round.hasFailed, !hasGrown else { return nil }
    guard round.chosen.isEmpty else { throw Unbuildable(reason: "it needs a declaration that cannot be kept") }
    let library = try compiler.link(round.results, built: built)
    guard library.succeeded else {
      try UndefinedSymbols(in: library.output).makeHoles(
        in: changes, otherwise: RequestError(ofMachine: library.output))
      return nil
    }
    var models = SliceDescription(changes, marks: marks, bridge: bridge, sources: sources).models(
      for: request, libraryKey: library.key)
    for (index, omission) in models.omissions.enumerated() {
      models.omissions[index].lacksDeclaration = undeclaredErrors.contains(omission.reason)
    }
    return models
  }

  private func extendsKeptType(_ file: SliceFile) -> Bool {
    let kept = Set(slicer.keptTypes.map(\.name) + slicer.request.types.map(\.name)).union(
      StandardNames.decodingContainers)
    return file.place.file.summary.entries.contains { kept.contains($0.name) }
  }

  private func checkSyntax(of files: [SliceFile]) throws {
    try compiler.checkSyntax(of: files.filter { hasCheckedSyntax.insert($0.place.file).inserted }.map(\.swift))
  }

  private func respond(to round: Round, hasGrown: Bool) throws {
    let errors = round.errors
    undeclaredErrors.formUnion(errors.filter(\.message.isOfUndeclaredName).map(\.text))
    let unexplained = errors.filter { $0.message.missingName == nil && !$0.message.isAboutConformance }
    try checkSyntax(of: unexplained.map(\.file))
    try checkForLooseFiles(errors)
    let hasGrown = try slicer.widen(for: errors) || hasGrown
    let refusals = Refusals(request: request, changes: changes)
    if !hasGrown { try refusals.check(errors) }
    // An error that may yet be refused must still be there in the next round.
    if Repairer(changes: changes).repair(errors.filter { !refusals.covers($0.file) }, hasGrown: hasGrown) { return }
    guard !bridge.rejected.isSuperset(of: round.rejectedTypes) else { throw round.failure }
    bridge.rejected.formUnion(round.rejectedTypes)
  }

  private func checkForLooseFiles(_ errors: [CompileError]) throws {
    for error in errors {
      let module = error.file.place.module
      guard let name = error.message.missingName, !module.isLoose, module.role != .dependency,
        looseFiles.contains(where: { $0.summary.declares(name) && !module.files.contains($0) })
      else { continue }
      throw NeedsLooseFiles(module: module.name)
    }
  }
}
