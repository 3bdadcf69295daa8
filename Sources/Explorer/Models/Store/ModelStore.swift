import ExplorerCore
import Foundation

/// What `set decoder` or `set encoder` has been given.
package enum CoderSetting: Equatable {
  case plain
  /// Each type gets the one that the project uses for it.
  case automatic
  /// An expression, or a short name that `decoders` lists.
  case written(String)

  package var spelling: String {
    switch self {
    case .plain: "default"
    case .automatic: "auto"
    case .written(let text): text
    }
  }
}

/// The user's models as the shell holds them: their sources, what each name means, and the decoder that is set.
package final class ModelStore {
  /// Everything but the worker, so that models can be put aside and come back without compiling.
  package struct State {
    fileprivate let jobs: JobSupervisor
    fileprivate var decoder: CoderSetting = .plain
    fileprivate var encoder: CoderSetting = .plain
    /// Of an encoder that is written.
    fileprivate var encoderKind: CoderKind = .jsonEncoder
    /// The types of sources that failed to load, with the reason. No template may answer to their names.
    fileprivate var failures: [String: RequestError] = [:]
  }

  /// Files named one by one are quickest compiled together, up to this many lines.
  private static let smallLineCount: Int = 3000

  private let supply: CompilerSupply
  private var state: State

  package convenience init(host: HostProgram, activity: Activity) {
    self.init(ModelSources(), supply: CompilerSupply(host: host, activity: activity))
  }

  /// A store for trying other sources, which compiles nothing until a type is used.
  convenience init(trying sources: ModelSources, beside other: ModelStore) throws {
    self.init(sources, supply: CompilerSupply(host: other.host, activity: other.activity, cache: try other.cache()))
  }

  private init(_ sources: ModelSources, supply: CompilerSupply) {
    self.supply = supply
    state = State(jobs: JobSupervisor(SliceStore(of: sources, supply: supply)))
  }

  package var host: HostProgram { supply.host }
  package var activity: Activity { supply.activity }
  var jobs: JobSupervisor { state.jobs }
  package var directory: ModelDirectory { jobs.slices.directory }
  package var sources: ModelSources { directory.project.sources }
  package var decoderSetting: CoderSetting { state.decoder }
  package var encoderSetting: CoderSetting { state.encoder }
  var encoderKind: CoderKind { state.encoderKind }
  var isDecoderAutomatic: Bool { state.decoder == .automatic }
  package var decoderExpression: String? {
    guard case .written(let text) = state.decoder else { return nil }
    return directory.coder(shortNamed: text, among: CoderKind.decoders)?.expression ?? text
  }
  package var writtenDecoder: CoderChoice? {
    guard case .written(let text) = state.decoder else { return nil }
    return CoderChoice(expression: decoderExpression, spelling: text)
  }
  package var slices: [CompiledModels] { jobs.slices.all }
  package var isEmpty: Bool { sources.batches.isEmpty && decoderExpression == nil }

  func cache() throws -> ModelCache { try supply.cache() }
  func compiler() throws -> ModelCompiler { try jobs.slices.compiler() }

  /// Another store, with only some of the batches and with the same decoder.
  package func keeping(_ batches: [ModelSources.Batch]) throws -> ModelStore {
    var fewer = sources
    fewer.batches = batches
    return try beside(fewer)
  }

  /// Nil if that file is none of the sources.
  package func leavingOut(fileAt path: String) throws -> ModelStore? {
    let resolved = Files.resolved(path)
    guard sources.batches.flatMap(\.files).contains(where: { $0.path == resolved }) else { return nil }
    var fewer = sources.batches
    for index in fewer.indices { fewer[index].files.removeAll { $0.path == resolved } }
    return try keeping(fewer)
  }

  /// A store for other sources, with the same coders set.
  package func beside(_ sources: ModelSources) throws -> ModelStore {
    let other = try ModelStore(trying: sources, beside: self)
    (other.state.decoder, other.state.encoder, other.state.encoderKind) = (
      state.decoder, state.encoder, state.encoderKind
    )
    return other
  }

  /// Nil stands for no models at all.
  package func exchange(_ other: State?) -> State {
    defer { state = other ?? State(jobs: JobSupervisor(SliceStore(supply: supply))) }
    jobs.stopWorker()
    return state
  }

  /// Ends the worker, and removes anything temporary.
  package func close() {
    jobs.stopWorker()
    supply.release()
  }

  // MARK: Changing the sources

  package func read(_ selection: ModelSources.Selection) throws -> ModelSources.Batch {
    try read(selection, isCached: true)
  }

  func read(_ selection: ModelSources.Selection, isCached: Bool) throws -> ModelSources.Batch {
    _ = try CompilerLocation(host: host)
    return try ModelSources.Batch(reading: selection, cache: isCached ? cache() : nil, host: host, activity: activity)
  }

  /// The JSON files that are under the models' folders now.
  package func documentsBesideModels() throws -> [ModelSources.NamedPath] {
    try sources.batches.compactMap(\.selection).flatMap { try read($0).documents }.uniqued(by: \.path)
  }

  /// Takes other sources. If they fail, the present models stay.
  package func replaceSources(with new: ModelSources, keepsDecoder: Bool = true) throws {
    try change(to: new, keepsDecoder: keepsDecoder) {
      let newest = new.batches.last
      let isNew = newest.map { $0.selection == nil && !$0.files.isEmpty } == true
      try compileAtOnce(
        isNewestFileStrict: isNew && newest?.files != $0.jobs.slices.directory.project.sources.batches.last?.files)
    }
  }

  /// Reads the files again, and compiles the slices that are in use. Returns whether anything had changed.
  package func reload() throws -> Bool {
    let fresh = try sources.rereadingFiles(with: read)
    let isBuilt = fresh.batches.contains { $0.selection?.isBuilt == true }
    guard fresh.fingerprint != sources.fingerprint || isBuilt else { return false }
    try change(to: fresh, keepsDecoder: true) { previous in
      try compileAtOnce(isNewestFileStrict: false)
      for var request in previous.jobs.slices.all.map(\.request).filter({
        $0.expressions.isEmpty || $0.areExpressionsStrict
      }) {
        request.types.removeAll { directory.type(withIdentifier: $0) == nil }
        request.isNewestFileStrict = false
        guard request.expressions.allSatisfy({ $0 == decoderExpression }), !request.types.isEmpty else { continue }
        _ = try jobs.slices.slice(for: request)
      }
    }
    return true
  }

  private func change(to new: ModelSources, keepsDecoder: Bool, check: (_ previous: State) throws -> Void) throws {
    let previous = state
    do {
      let isBuiltAlready =
        new.batches.map(\.origin) != sources.batches.map(\.origin) && builtSelections(new) == builtSelections(sources)
      let built = isBuiltAlready ? jobs.slices.built : try BuiltPackages(for: new, host: host, activity: activity)
      _ = exchange(
        State(
          jobs: JobSupervisor(SliceStore(of: new, built: built, supply: supply)),
          decoder: keepsDecoder ? state.decoder : .plain, encoder: keepsDecoder ? state.encoder : .plain,
          encoderKind: state.encoderKind))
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
      request.expressions = [decoderExpression]
      request.areExpressionsStrict = true
    } else {
      request.expressions = Set(sources.inferredDecoders).sorted()
    }
    if isNewestFileStrict || !request.types.isEmpty {
      jobs.slices.add(try compiler().compile(request, subject: "the models"))
    }
    if let decoderExpression { try checkDecoder(decoderExpression) }
  }

  private var filesGivenOneByOne: [SourceFile] {
    sources.batches.flatMap(\.files).filter { $0.origin == .named || $0.origin == .text }
  }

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
    _ = try? jobs.slices.slice(for: BuildRequest(types: directory.decodable.map(\.type.identifier).sorted()))
    try activity.check()
  }

  /// Nil is the plain one.
  package func setDecoder(_ text: String?) throws {
    if let text { try checkDecoder(directory.coder(shortNamed: text, among: CoderKind.decoders)?.expression ?? text) }
    state.decoder = text.map(CoderSetting.written) ?? .plain
  }

  private func checkDecoder(_ expression: String) throws {
    try TypedExpression(expression, in: self).coderKind(among: CoderKind.decoders)
  }

  package func chooseDecodersAutomatically() { state.decoder = .automatic }

  package func setEncoder(_ setting: CoderSetting) throws {
    if case .written(let text) = setting { state.encoderKind = try EncoderChoice.spelled(text, in: self).kind }
    state.encoder = setting
  }

  // MARK: Names

  /// The templates and the models, as `types` lists them.
  package var typeNames: [String] {
    directory.decodable.map(\.spelling)
      + BuiltInTypes.templateNames.filter { !directory.declares($0) && state.failures[$0] == nil }
  }

  /// A generic type that is named without arguments gets those that the source gives it, or else strings.
  package func instance(of type: TypeExpression) throws -> TypeExpression {
    guard case .named(.path(let parts)) = type, parts.allSatisfy(\.arguments.isEmpty),
      let model = try model(named: type.description), case let count = directory.genericParameters(of: model).count,
      count > 0
    else { return type }
    let written = directory.instances(of: KeyIndex.Item(spelling: type.description, type: model, keys: []))
    let strings = Array(repeating: TypeExpression(name: "String"), count: count)
    return written.first ?? TypeExpression(name: type.description, arguments: strings)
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
    guard let type = candidates.first else { throw .unknownType(name, among: typeNames + directory.onlyEncodable) }
    guard candidates.count == 1 else {
      throw RequestError(
        "\(name) is declared in \(candidates.count) modules",
        hint: "write \(candidates.map { "`\($0.module.name).\(name)`" }.sorted().listed("or", limit: 6))",
        details: candidates.map { "\($0.module.name).\(name): \($0.location)" }.sorted())
    }
    return type
  }
}
