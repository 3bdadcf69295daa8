import ExplorerCore

/// Compiles one slice into a library, putting holes where the compiler finds errors, until the rest builds.
final class SliceBuilder {
  /// A module needs something from files that belong to no module, so the slice must be made again with them in it.
  struct NeedsLooseFiles: Error {
    let module: String
  }

  /// No repair has helped.
  private struct Unbuildable: Error {
    let reason: String
    var location: SourceLocation?
  }

  private typealias Attempt = (source: ModuleSource, result: ModuleCompiler.Result)

  private static let roundLimit: Int = 60

  private let slicer: Slicer
  private let request: BuildRequest
  private let compiler: ModuleCompiler
  private let cache: ModelCache
  private let built: BuiltPackages
  private let changes: SliceChanges
  private var bridge: Bridge
  private var hasCheckedSyntax: Set<SourceFile> = []
  /// The names of the copies that had errors in the last round.
  private var suspects: Set<String> = []
  private var widenedNames: Set<String> = []
  /// The files that could still be moved into a module that needs them.
  var looseFiles: [SourceFile] = []

  init(_ slicer: Slicer, for request: BuildRequest, compiler: ModuleCompiler, cache: ModelCache, built: BuiltPackages) {
    self.slicer = slicer
    self.request = request
    self.compiler = compiler
    self.cache = cache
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
        location: failure.location ?? subject?.location ?? SourceLocation(file: DecoderExpression.fileName, line: 1),
        reason: failure.reason)
      return CompiledModels(request: request, failure: cause)
    }
  }

  /// Returns nil if the slice has had to change.
  private func tryToBuild() throws -> CompiledModels? {
    // A file with a bracket too few may hide a part of a type in what looks like another declaration.
    try checkSyntax(of: slicer.scope.files.filter { $0.tokens.isUnbalanced && ($0.isKept || extendsKeptType($0)) })
    KnownHoles(changes: changes).make()
    let marks = Marks(changes)
    let writer = ModuleWriter(slicer, changes: changes, marks: marks, bridge: bridge)
    let sources = writer.order.map(writer.source)
    let built = built.selecting(writer.builtModules)
    let attempts = try compile(sources, built: built)
    changes.causes.absentModules.formUnion(attempts.flatMap { ModuleWriter.absentModules(in: $0.result.output) })
    suspects = Set(attempts.flatMap { CompilerMessage.errors(in: $0.result.output) }.map(\.file))
    let hasLearned = try learnFromRemainders(in: attempts)
    let failed = attempts.filter { !$0.result.succeeded }
    if !failed.isEmpty { try respond(to: failed, hasGrown: hasLearned) }
    guard failed.isEmpty, !hasLearned else { return nil }
    guard attempts.count == sources.count, attempts.allSatisfy(\.result.chosen.isEmpty) else {
      throw Unbuildable(reason: "it needs a declaration that cannot be kept")
    }
    let library = try compiler.link(attempts.map(\.result), built: built)
    guard library.succeeded else {
      try respond(toFailedLink: library.output)
      return nil
    }
    return SliceDescription(changes, marks: marks, bridge: bridge, sources: sources).models(
      for: request, libraryKey: library.key)
  }

  private func respond(toFailedLink output: String) throws {
    let undefined = UndefinedSymbols(in: output)
    guard let first = undefined.names.first else { throw Self.failureOfMachine(output) }
    let stubs = undefined.names.map { name in
      let cause = MissingCause(
        kind: .symbol, symbol: name, location: place(ofSymbol: name), reason: "the linker cannot find it")
      return UndefinedSymbols.stub(for: name, hole: changes.hole(cause))
    }
    guard undefined.areAllCode, !stubs.contains(where: changes.linkerStubs.contains) else {
      throw Unbuildable(reason: "the linker cannot find \(first)")
    }
    changes.linkerStubs += stubs
  }

  /// The declaration that spells a symbol out, or else the type that was asked for.
  private func place(ofSymbol name: String) -> SourceLocation {
    let nodes = slicer.keptFiles.flatMap(\.keptNodes)
    let declaring = nodes.first { node in
      node.declaration.attributes.contains { $0.tokens.contains { node.tokens.literal($0) == name } }
    }
    return (declaring ?? nodes.first { $0.distance == 0 })?.location
      ?? SourceLocation(file: DecoderExpression.fileName, line: 1)
  }

  /// With no place in any source, the fault is with the toolchain, the disk or the user's flags. Some linkers give the
  /// cause on lines that do not say "error", so the end of the output is shown as it is.
  private static func failureOfMachine(_ output: String) -> RequestError {
    RequestError("swiftc failed", details: Array(output.trimmed.lines.suffix(12)))
  }

  private func extendsKeptType(_ file: SliceFile) -> Bool {
    let kept = Set(slicer.keptTypes.map(\.name) + slicer.request.types.map(\.name)).union(
      StandardNames.decodingContainers)
    return file.place.file.summary.entries.contains { kept.contains($0.name) }
  }

  /// Compiles each module whose dependencies have compiled.
  private func compile(_ sources: [ModuleSource], built: BuiltPackages) throws -> [Attempt] {
    var attempts: [Attempt] = []
    var keys: [Module: ModelCache.Key] = [:]
    while true {
      let ready = sources.filter { source in
        !attempts.contains { $0.source.module === source.module } && source.dependencies.allSatisfy { keys[$0] != nil }
      }
      guard !ready.isEmpty else { return attempts }
      let works = ready.map { source in
        compiler.work(
          for: source, importing: source.dependencies.compactMap { keys[$0] }, built: built,
          isImported: sources.contains { $0.dependencies.contains(source.module) }, suspects: suspects)
      }
      for (source, result) in zip(ready, try compiler.compile(works)) {
        attempts.append((source, result))
        if result.succeeded, result.chosen.isEmpty { keys[source.module] = result.key }
      }
    }
  }

  /// Returns whether the compiler has chosen, or stumbled over, something that the slice had left out.
  private func learnFromRemainders(in attempts: [Attempt]) throws -> Bool {
    var chosen: [SliceNode] = []
    var unreadable: [SliceNode] = []
    for (source, result) in attempts {
      let remainder = source.remainder
      let node = { (message: CompilerMessage) -> SliceNode? in
        guard message.file == Remainder.fileName,
          case .leftOut(let position) = remainder.source.origin(line: message.line, column: message.column)
        else { return nil }
        return remainder.nodes[position]
      }
      chosen += result.chosen.filter(remainder.nodes.indices.contains).map { remainder.nodes[$0] }
      for error in CompilerMessage.errors(in: result.output) {
        if let own = node(error), error.missingName != nil {
          unreadable.append(own)
        } else if error.missingName == nil {
          chosen += ([error] + error.notes).compactMap(node)
        }
      }
    }
    return try slicer.learn(chosen: chosen, unreadable: unreadable)
  }

  private func checkSyntax(of files: [SliceFile]) throws {
    try compiler.checkSyntax(of: files.filter { hasCheckedSyntax.insert($0.place.file).inserted }.map(\.swift))
  }

  private func respond(to failed: [Attempt], hasGrown: Bool) throws {
    var problems: [Problem] = []
    var rejected: Set<String> = []
    for (source, result) in failed {
      for error in CompilerMessage.errors(in: result.output) {
        if case .lookUp(let type)? = source.files.first(where: { $0.name == error.file })?.origin(
          line: error.line, column: error.column)
        {
          rejected.insert(type)
        }
        problems += Problem(error, in: source).map { [$0] } ?? []
      }
    }
    let unexplained = problems.filter { $0.message.missingName == nil && !$0.message.isAboutConformance }
    try checkSyntax(of: unexplained.map(\.file))
    let hasGrown = try widen(for: problems) || hasGrown
    if !hasGrown { try refuse(problems) }
    // An error that may yet be refused must still be there in the next round.
    if Repairer(changes: changes).repair(problems.filter { !isStrict($0.file) }, hasGrown: hasGrown) { return }
    guard rejected.isSubset(of: bridge.rejected) else { return bridge.rejected.formUnion(rejected) }
    if let first = problems.first { throw Unbuildable(reason: first.text, location: first.location) }
    let output = failed.map(\.result.output).joined()
    let names = Set(failed.flatMap(\.source.files).map(\.name) + [Remainder.fileName])
    if let ours = CompilerMessage.errors(in: output).first(where: { names.contains($0.file) }) {
      throw Unbuildable(reason: ours.text)
    }
    throw CompilerMessage.isCrash(output) ? Unbuildable(reason: "the compiler crashed") : Self.failureOfMachine(output)
  }

  /// The project may have what the compiler misses, in a place that the names alone did not lead to.
  private func widen(for problems: [Problem]) throws -> Bool {
    var hasGrown = false
    for problem in problems {
      let place = problem.file.place
      if let name = problem.message.missingName, !place.module.isLoose, place.module.role != .dependency,
        looseFiles.contains(where: { $0.summary.declares(name) && !place.module.files.contains($0) })
      {
        throw NeedsLooseFiles(module: place.module.name)
      }
      let names = Self.namesWanted(by: problem).filter { widenedNames.insert("\(place.module.name) \($0)").inserted }
      if !names.isEmpty, try slicer.widen(to: names, at: place) { hasGrown = true }
      if let required = problem.message.unmetProtocol,
        !["Decodable", "Encodable", "Equatable", "Hashable"].contains(required),
        !problems.contains(where: { $0.message.missingName != nil }), let type = problem.node?.type,
        try slicer.widen(toMembersOf: type)
      {
        hasGrown = true
      }
    }
    return hasGrown
  }

  private static func namesWanted(by problem: Problem) -> [String] {
    if let name = problem.message.missingName { return problem.text.contains("__Absent") ? [] : [name] }
    // The types that a message names may have extensions that were passed over, and so may the names on its line.
    let quoted = problem.message.quotedNames.flatMap { $0.split { !$0.isLetter && !$0.isNumber && $0 != "_" } }
    return quoted.map(String.init).filter { $0.first?.isUppercase == true }
  }

  private func isStrict(_ file: SliceFile) -> Bool {
    let isNewest = slicer.project.sources.batches.last?.files.contains(file.place.file) == true
    return file.swift.name == DecoderExpression.fileName
      ? request.areDecodersStrict : isNewest && request.isNewestFileStrict
  }

  /// Throws for the errors that are no matter for a hole.
  private func refuse(_ problems: [Problem]) throws {
    let newest = slicer.project.sources.batches.last?.files ?? []
    let typed = problems.filter { newest.contains($0.file.place.file) }
    if request.isNewestFileStrict, !typed.isEmpty {
      let isComplete = typed.allSatisfy { $0.message.missingName == nil }
      let own = isComplete ? typed.lazy.compactMap(OwnErrors(changes: changes).error).first?.error : nil
      throw own ?? RequestError("the declaration does not compile", typed.map(\.sourceError))
    }
    let inExpression = problems.filter { $0.file.swift.name == DecoderExpression.fileName }
    if request.areDecodersStrict, !inExpression.isEmpty {
      throw RequestError(
        "`\(request.decoders[0].abridged(to: 80))` does not give a JSONDecoder",
        hint: "`decoders` lists those that the models have",
        details: inExpression.map { "error: " + $0.text }.uniqued())
    }
    let repeated = problems.filter {
      $0.kind == .redeclaration && $0.node?.declaration.namesType == true
    }
    if let first = repeated.first, let node = first.node {
      let places = (node.type?.declarations ?? [node]).map(\.location.description)
      throw RequestError(
        "\(node.qualifiedName) is declared more than once in one module, at \(places.listed(limit: 4))",
        hint: "leave out what the app does not build, with `models PATH --exclude GLOB`")
    }
  }
}
