import ExplorerCore

/// Tries types on values, each with the decoders that the project may use for it. A type or a decoder that cannot be
/// built costs only itself.
package final class TypeTrials {
  struct Candidate {
    let type: TypeExpression
    /// Nil for the decoder that the user has set up.
    var decoders: CoderOptions?
  }

  /// How many elements of each array are read for a ranking that is shown, and for one that a real decode follows.
  package static let sampleSizes: (thorough: Int, quick: Int) = (200, 20)

  let store: ModelStore
  private let settings: DecodingSettings
  /// Whoever has set up a decoder has said which one they mean.
  private let usesOwnDecoders: Bool
  private var knownOptions: [Pair<[String], CoderKind>: CoderOptions] = [:]
  private var builtTypes: Set<TypeID> = []
  private var builtDecoders: Set<CoderChoice> = [.plain]
  /// With the reasons.
  private var unbuildable: [TypeID: String] = [:]
  private var unusable: [CoderChoice: String] = [:]
  var isThorough: Bool = false
  package private(set) var remarks: [String] = []
  package private(set) var assumed: [Assumption] = []
  package private(set) var isSampled: Bool = false

  package init(in store: ModelStore, settings: DecodingSettings) {
    self.store = store
    self.settings = settings
    usesOwnDecoders = store.isDecoderAutomatic || (store.decoderSetting == .plain && settings == DecodingSettings())
  }

  func candidate(for type: TypeExpression, in document: Document) throws -> Candidate {
    guard usesOwnDecoders, !identifiers(in: type).isEmpty else { return Candidate(type: type) }
    let key = Pair(type.names, document.decoderKind)
    let options = try knownOptions[key] ?? CoderChooser(of: document.decoderKind, for: type, in: store).options()
    knownOptions[key] = options
    return Candidate(type: type, decoders: options)
  }

  private func identifiers(in type: TypeExpression) -> [TypeID] {
    type.names.compactMap { try? store.model(named: $0)?.identifier }
  }

  // MARK: Compiling

  /// Compiles all that some candidates need at once, which is far quicker than a few at a time.
  func prepare(_ candidates: [Candidate]) throws {
    var types = Set(candidates.flatMap { identifiers(in: $0.type) }).filter { unbuildable[$0] == nil }.sorted()
    let choices = candidates.flatMap(choices(of:)).uniqued().filter { $0.expression != nil && unusable[$0] == nil }
    guard !types.allSatisfy(builtTypes.contains) || !choices.allSatisfy(builtDecoders.contains) else { return }
    let groups = Dictionary(grouping: choices, by: \.module).sorted { $0.key < $1.key }.map(\.value)
    if try obstacle(toBuilding: types, with: groups.first ?? []) != nil { types = try buildable(among: types) }
    for group in groups where try obstacle(toBuilding: types, with: group) != nil {
      for choice in group { unusable[choice] = try obstacle(toBuilding: types, with: [choice]) }
    }
    builtTypes.formUnion(types)
    builtDecoders.formUnion(choices)
  }

  package func prepare(_ types: [TypeExpression], using choice: CoderChoice) throws {
    try prepare(types.map { Candidate(type: $0, decoders: CoderOptions(equals: [choice])) })
  }

  private func buildable(among types: [TypeID]) throws -> [TypeID] {
    guard let reason = try obstacle(toBuilding: types, with: []) else { return types }
    guard types.count > 1 else {
      unbuildable[types[0]] = reason
      return []
    }
    return try buildable(among: Array(types[..<(types.count / 2)]))
      + buildable(among: Array(types[(types.count / 2)...]))
  }

  private func obstacle(toBuilding types: [TypeID], with decoders: [CoderChoice]) throws -> String? {
    guard !types.isEmpty else { return nil }
    let expressions = Set(decoders.compactMap(\.expression)).sorted()
    do {
      let libraries = try store.jobs.slices.libraries(for: BuildRequest(types: types, expressions: expressions))
      return libraries.all.compactMap(\.failure).first?.reason
    } catch let error as RequestError {
      return error.details.first ?? error.message
    }
  }

  /// Compiles some types at once, each with the decoders that it may have.
  package func prepare(_ types: [TypeExpression]) throws {
    try prepare(types.map { try candidate(for: $0, in: Document.null()) })
  }

  // MARK: Trying

  /// With the best of the decoders that the type may have.
  package func fit(of type: TypeExpression, on input: DecodeRequest.Input) throws -> TypeFit? {
    try fits(of: [candidate(for: type, in: input.document)], on: input).first
  }

  private func choices(of candidate: Candidate) -> [CoderChoice] {
    candidate.decoders.map { $0.equals + $0.fallbacks } ?? [store.writtenDecoder ?? .plain]
  }

  /// With one decoder for them all.
  package func fits(of types: [TypeExpression], using choice: CoderChoice, on input: DecodeRequest.Input) throws
    -> [TypeFit]
  {
    try fits(of: types.map { Candidate(type: $0, decoders: CoderOptions(equals: [choice])) }, on: input)
  }

  /// One for each candidate that is a type at all, with the decoder that suits it best.
  func fits(of candidates: [Candidate], on input: DecodeRequest.Input) throws -> [TypeFit] {
    try prepare(candidates)
    var measured: [Pair<CoderChoice, TypeExpression>: TypeFit] = [:]
    for choice in candidates.flatMap(choices(of:)).uniqued() {
      let types = candidates.filter { choices(of: $0).contains(choice) }.map(\.type).uniqued()
      for fit in try fits(of: types, with: choice, on: input) { measured[Pair(choice, fit.type)] = fit }
    }
    return candidates.compactMap { candidate in
      let tried = choices(of: candidate).compactMap { choice in
        measured[Pair(choice, candidate.type)].map { (choice, $0) }
      }
      guard let (choice, best) = tried.max(by: { Self.merit(of: $0.1) < Self.merit(of: $1.1) }) else { return nil }
      var fit = best
      if fit.hasNotRun || fit.throwsAtOnce { fit.keys = declaredKeys(of: fit.type, on: input) }
      fit.decoder = candidate.decoders?.picking(choice) ?? OwnDecoder(choice: choice)
      // The faults may be only those of a guess, made because the right decoder cannot be run.
      if fit.faultCount > 0, candidate.decoders?.isShown == false, let blocked = tried.first(where: \.1.isIncomplete),
        blocked.0 != choice
      {
        fit.decoder?.unrunnable = blocked.0
      }
      return fit
    }
  }

  /// Of two decoders, the one that leaves fewer faults is better, and then the one that finds more keys.
  private static func merit(of fit: TypeFit) -> (Int, Int, Int) {
    (fit.hasNotRun ? 0 : 1, fit.isClean ? 2 : fit.faultCount == 0 ? 1 : 0, fit.keys.score)
  }

  private func fits(of types: [TypeExpression], with choice: CoderChoice, on input: DecodeRequest.Input) throws
    -> [TypeFit]
  {
    let stopped = types.compactMap { type in
      let reason = identifiers(in: type).compactMap { unbuildable[$0] }.first ?? unusable[choice]
      return reason.map { TypeFit(notRunning: type, because: $0) }
    }
    let runnable = types.filter { type in !stopped.contains { $0.type == type } }
    guard !runnable.isEmpty else { return stopped }
    let sampleSize = isThorough ? Self.sampleSizes.thorough : Self.sampleSizes.quick
    let task = MatchTask(types: runnable, selection: input.selection, sampleSize: sampleSize, isThorough: isThorough)
    let reason: String
    do {
      let job = Job(task: .match(task), level: input.level, settings: settings)
      let result = try store.run(job.using(choice), on: input.document)
      remarks += result.remarks.filter { !remarks.contains($0) }
      assumed = (assumed + result.assumed).withoutRepeats
      isSampled = isSampled || result.isSampled
      guard result.fits.isEmpty,
        let first = result.outcome.missing.first?.message ?? result.outcome.faults.first?.explanation.message
      else { return result.fits + stopped }
      reason = first
    } catch let error as RequestError {
      reason = error.message
    }
    return runnable.map { TypeFit(notRunning: $0, because: reason) } + stopped
  }

  /// What a type would do with the keys of a value, if it reads just those that it declares.
  private func declaredKeys(of type: TypeExpression, on input: DecodeRequest.Input) -> KeyTally {
    var values = input.nodes
    var inner = type
    while let element = inner.element {
      values = values.flatMap { input.document.children(of: $0).prefix(Self.sampleSizes.quick) }
      inner = element
    }
    guard let model = inner.names.first.flatMap({ try? store.model(named: $0) }) else { return KeyTally() }
    let declared = store.directory.keyIndex.keys(of: model)
    let present = TypeSuggester(store.directory, in: input.document).keys(of: values)
    let found = declared.intersection(present).count
    return KeyTally(found: found, unread: present.count - found, absent: declared.count - found)
  }
}
