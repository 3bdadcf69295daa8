import ExplorerCore
import Foundation

/// The user's models as the shell holds them: their index, the slices that have been compiled, and the worker that
/// runs them.
package final class ModelStore {
  /// Everything but the worker, so that models can be put aside and come back without compiling.
  package struct State {
    fileprivate var directory: ModelDirectory = ModelDirectory(Project(ModelSources()))
    fileprivate var built: BuiltPackages = BuiltPackages()
    fileprivate var decoderExpression: String?
    /// Newest last.
    fileprivate var slices: [CompiledModels] = []
    /// The types of sources that failed to load, with the reason. No template may answer to their names.
    fileprivate var failures: [String: RequestError] = [:]

    package init() {}

    fileprivate init(directory: ModelDirectory, built: BuiltPackages, decoderExpression: String?) {
      self.directory = directory
      self.built = built
      self.decoderExpression = decoderExpression
    }
  }

  /// Files named one by one are quickest compiled together, up to this many lines.
  private static let smallLineCount: Int = 3000
  private static let sliceLimit: Int = 16

  package let host: HostProgram
  package let activity: Activity
  private var state: State = State()
  private var knownCache: ModelCache?
  private var knownCompiler: ModelCompiler?
  var worker: Worker?
  /// How many more lines may be compiled, while the work is not what the user asked for.
  var lineBudget: Int?

  package init(host: HostProgram, activity: Activity) {
    self.host = host
    self.activity = activity
  }

  /// A store for trying other sources, which compiles nothing until a type is used.
  convenience init(trying sources: ModelSources, beside other: ModelStore) throws {
    self.init(host: other.host, activity: other.activity)
    state.directory = ModelDirectory(Project(sources))
    knownCache = try other.cache()
  }

  package var directory: ModelDirectory { state.directory }
  package var sources: ModelSources { directory.project.sources }
  package var decoderExpression: String? { state.decoderExpression }
  package var slices: [CompiledModels] { state.slices }
  package var isEmpty: Bool { sources.batches.isEmpty && decoderExpression == nil }

  func cache() throws -> ModelCache {
    let cache = try knownCache ?? ModelCache(host: host)
    knownCache = cache
    return cache
  }

  func compiler() throws -> ModelCompiler {
    if let knownCompiler, knownCompiler.directory === directory { return knownCompiler }
    let compiler = try ModelCompiler(directory, built: state.built, cache: cache(), host: host, activity: activity)
    knownCompiler = compiler
    return compiler
  }

  /// Tells the compiler what its slices are first needed for.
  func expect(_ document: Document) throws {
    _ = try compiler()
    knownCompiler?.document = document
  }

  package func exchange(_ other: State) -> State {
    defer { state = other }
    worker = nil
    return state
  }

  package func stopWorker() {
    worker = nil
    knownCompiler = nil
    knownCache = nil
  }

  // MARK: Changing the sources

  package func read(_ selection: ModelSources.Selection) throws -> ModelSources.Batch {
    _ = try CompilerLocation(host: host)
    return try ModelSources.Batch(reading: selection, cache: cache(), host: host, activity: activity)
  }

  /// Takes other sources. If they fail, the present models stay.
  package func replaceSources(with new: ModelSources, keepsDecoder: Bool = true) throws {
    try change(to: new, keepsDecoder: keepsDecoder) {
      let newest = new.batches.last
      let isNew = newest.map { $0.selection == nil && !$0.files.isEmpty } == true
      try compileAtOnce(isNewestFileStrict: isNew && newest?.files != $0.directory.project.sources.batches.last?.files)
    }
  }

  /// Reads the files again, and compiles the slices that are in use. Returns whether anything had changed.
  package func reload() throws -> Bool {
    let fresh = try sources.rereadingFiles(with: read)
    let isBuilt = fresh.batches.contains { $0.selection?.isBuilt == true }
    guard fresh.fingerprint != sources.fingerprint || isBuilt else { return false }
    try change(to: fresh, keepsDecoder: true) { previous in
      try compileAtOnce(isNewestFileStrict: false)
      for var request in previous.slices.map(\.request).filter({ $0.decoders.isEmpty || $0.areDecodersStrict }) {
        request.types.removeAll { directory.type(withIdentifier: $0) == nil }
        request.isNewestFileStrict = false
        guard request.decoders.allSatisfy({ $0 == decoderExpression }), !request.types.isEmpty else { continue }
        _ = try slice(for: request)
      }
    }
    return true
  }

  private func change(to new: ModelSources, keepsDecoder: Bool, check: (_ previous: State) throws -> Void) throws {
    let previous = state
    do {
      let isBuiltAlready =
        new.batches.map(\.origin) != sources.batches.map(\.origin) && builtSelections(new) == builtSelections(sources)
      let built = isBuiltAlready ? state.built : try BuiltPackages(for: new, host: host, activity: activity)
      _ = exchange(
        State(
          directory: ModelDirectory(Project(new)), built: built,
          decoderExpression: keepsDecoder ? decoderExpression : nil))
      if !new.batches.isEmpty { state.failures = previous.failures.filter { !directory.declares($0.key) } }
      try check(previous)
    } catch {
      _ = exchange(previous)
      if let error = error as? RequestError {
        for name in new.batches.flatMap(\.typeNames) where !directory.declares(name) { state.failures[name] = error }
      }
      throw error
    }
  }

  private func builtSelections(_ sources: ModelSources) -> [ModelSources.Selection] {
    sources.batches.compactMap(\.selection).filter(\.isBuilt)
  }

  /// What was named by itself or typed is checked, and if it is small compiled, before any type is used.
  private func compileAtOnce(isNewestFileStrict: Bool) throws {
    let files = filesGivenOneByOne
    if !files.isEmpty { try compiler().modules.checkSyntax(of: files.map { try $0.parsed() }) }
    var request = BuildRequest(types: typesCompiledAtOnce, isNewestFileStrict: isNewestFileStrict)
    let areAllTheFiles = files.count == sources.batches.flatMap(\.files).count
    if let decoderExpression, areAllTheFiles {
      request.decoders = [decoderExpression]
      request.areDecodersStrict = true
    } else {
      request.decoders = Set(sources.inferredCoders.values).sorted().map(Self.expression(forInferred:))
    }
    if isNewestFileStrict || !request.types.isEmpty { add(try compiler().compile(request, subject: "the models")) }
    if let decoderExpression { try checkDecoder(decoderExpression) }
  }

  private var filesGivenOneByOne: [SourceFile] {
    sources.batches.flatMap(\.files).filter { $0.origin == .named || $0.origin == .text }
  }

  package static func expression(forInferred coder: String) -> String { "JSONDecoder.`\(coder)`" }

  /// The identifiers of the types that can be asked for in files that were named by themselves or typed.
  private var typesCompiledAtOnce: [TypeID] {
    let files = filesGivenOneByOne
    guard files.reduce(0, { $0 + $1.summary.lineCount }) <= Self.smallLineCount else { return [] }
    return directory.types(in: Set(files)).filter(directory.isDecodable).map(\.identifier).sorted()
  }

  /// Compiles a small folder's types together, so that all that is left out of them is known.
  package func compileIfSmall() throws {
    let files = sources.batches.flatMap(\.files).filter { $0.origin != .dependency }
    guard files.reduce(0, { $0 + $1.summary.lineCount }) <= Self.smallLineCount, !directory.decodable.isEmpty else {
      return
    }
    // A broken file is reported when a type that needs it is used.
    _ = try? slice(for: BuildRequest(types: directory.decodable.map(\.type.identifier).sorted()))
    try activity.check()
  }

  package func setDecoder(_ expression: String?) throws {
    if let expression { try checkDecoder(expression) }
    state.decoderExpression = expression
  }

  // MARK: Slices

  package func add(_ slice: CompiledModels, replacing old: CompiledModels? = nil) {
    state.slices = state.slices.filter { $0.libraryKey != old?.libraryKey }.suffix(Self.sliceLimit - 1) + [slice]
  }

  /// A slice that has all that a request asks for, if one has been compiled.
  func knownSlice(for request: BuildRequest) -> CompiledModels? {
    slices.last { slice in
      // A part of what could not be built may well build alone.
      guard slice.failure == nil else { return slice.request == request }
      return request.types.allSatisfy { slice.runtimeNames[$0] != nil || slice.request.types.contains($0) }
        && request.decoders.allSatisfy(slice.request.decoders.contains)
        && (slice.request.includesEncoding || !request.includesEncoding)
        && (slice.request.areDecodersStrict || !request.areDecodersStrict)
    }
  }

  func slice(for request: BuildRequest) throws -> CompiledModels {
    if let known = knownSlice(for: request) { return known }
    let widened = try lineBudget == nil && compiler().cached(request) == nil ? try? widening(of: request) : nil
    try activity.check()
    let slice =
      try widened.flatMap { $0.failure == nil ? $0 : nil } ?? compile(request, subject: subject(of: request))
    add(slice)
    return slice
  }

  func compile(_ request: BuildRequest, subject: String) throws -> CompiledModels {
    let compiler = try compiler()
    if let budget = lineBudget, compiler.cached(request) == nil {
      let cost = try compiler.measure(request).lineCount + Self.linesPerStart
      guard cost <= budget else { throw RequestError("it needs too much code to be compiled in a few seconds") }
      lineBudget = budget - cost
    }
    return try compiler.compile(request, subject: subject)
  }

  package func subject(of request: BuildRequest) -> String {
    let names = request.types.compactMap(directory.type(withIdentifier:)).map(\.name)
    return names.isEmpty ? "the decoder" : names.listed(limit: 3)
  }

  /// What starting the compiler costs, in lines of source.
  private static let linesPerStart: Int = 500

  /// Once separate slices have cost as much as one of all their modules' types would, that one is compiled.
  private func widening(of request: BuildRequest) throws -> CompiledModels? {
    let earlier = slices.filter { !$0.request.types.isEmpty }
    guard earlier.count >= 2, !request.types.isEmpty else { return nil }
    let modules = Set(request.types.compactMap(directory.type(withIdentifier:)).map(\.module))
    var wide = request
    let others = directory.decodable.filter { modules.contains($0.type.module) }.map(\.type.identifier)
    wide.types = Set(request.types + others).sorted()
    let spent = earlier.reduce(0) { $0 + $1.lineCount + Self.linesPerStart }
    let compiler = try compiler()
    if let known = compiler.cached(wide) { return known }
    // No type is shorter than a few lines, which spares most projects the cost of measuring.
    guard wide.types.count * 5 < spent, try compiler.measure(wide).lineCount < spent || earlier.count == Self.sliceLimit
    else { return nil }
    return try compiler.compile(wide, subject: "the types of \(modules.map(\.name).sorted().listed())")
  }

  // MARK: Names

  /// The templates and the models, as `types` lists them.
  package var typeNames: [String] {
    directory.decodable.map(\.spelling)
      + BuiltInTypes.templateNames.filter { !directory.declares($0) && state.failures[$0] == nil }
  }

  /// The user's type that a name means; nil for a template or a standard type.
  package func model(named name: String) throws(RequestError) -> DeclaredType? {
    var candidates = directory.candidates(for: name)
    if candidates.isEmpty {
      if let failure = state.failures[name.rootName], !BuiltInTypes.standardNames.contains(name) {
        throw RequestError(
          "\(name.rootName) did not load: \(failure.message)",
          hint: "mend it and load it again; `models --clear` forgets it",
          details: failure.details)
      }
      if !directory.declares(name), BuiltInTypes.has(name) { return nil }
      candidates = directory.dependencyTypes(named: name)
    }
    guard let type = candidates.first else { throw .unknownType(name, among: typeNames) }
    guard candidates.count == 1 else {
      throw RequestError(
        "\(name) is declared in \(candidates.count) modules",
        hint: "write \(candidates.map { "`\($0.module.name).\(name)`" }.sorted().listed("or", limit: 6))",
        details: candidates.map { "\($0.module.name).\(name): \($0.location)" }.sorted())
    }
    return type
  }
}
