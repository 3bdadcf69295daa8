import ExplorerCore

/// Chooses among a project's coders of one kind for a type: by what its source shows, and then by trying them.
struct CoderChooser {
  /// What the project's calls show of a decoder, strongest first.
  enum Evidence: Comparable {
    /// A call decodes the type with it, or a collection or a generic wrapper of the type.
    case decodesType
    /// A call decodes a type that has this one inside it.
    case decodesHolder
    case unknown
    /// Every call that uses it is for some other type.
    case decodesOthers
  }

  enum Nearness: Comparable { case sameFile, sameModule, relatedModule, unrelated }

  struct Candidate {
    let coder: FoundCoder
    let evidence: Evidence
    let nearness: Nearness

    /// Named decoders come before inline ones.
    fileprivate var rank: (Evidence, Module.Role, Nearness, Int) {
      (evidence, coder.module.role, nearness, coder.variable == nil ? 0 : coder.shortName == nil ? 2 : 1)
    }
  }

  /// Each module's decoders cost a compile, and each decoder a decode.
  private static let moduleLimit: Int = 3
  private static let decoderLimit: Int = 12

  let store: ModelStore
  let types: [DeclaredType]
  let uses: CoderUses
  /// Whether it is about what the app stores, so that a helper which stores any type speaks for those that it is given.
  let isForSaving: Bool
  private var project: Project { store.directory.project }

  init(of kind: CoderKind, for type: TypeExpression, in store: ModelStore, isForSaving: Bool = false) throws {
    try self.init(
      of: kind, for: type.names.compactMap { try store.model(named: $0) }, in: store, isForSaving: isForSaving)
  }

  init(of kind: CoderKind, for types: [DeclaredType], in store: ModelStore, isForSaving: Bool = false) throws {
    self.isForSaving = isForSaving
    self.store = store
    self.types = types
    uses = try store.directory.uses(of: kind)
  }

  /// Every configured decoder of the project, in no order.
  var coders: [FoundCoder] { uses.coders }

  func qualified(_ decoder: FoundCoder) -> FoundCoder { uses.qualified(decoder) }

  // MARK: By the source

  /// The decoders that the app is likeliest to use for the type, with nothing to choose between them. There are none
  /// if that is the plain one.
  func likeliest() throws -> [Candidate] {
    let direct = try directUses()
    guard !direct.contains(where: \.isPlain) else { return [] }
    guard try !direct.isEmpty || !holderUses().contains(where: \.isPlain) else { return try generalCoders() }
    return foremost(of: try ranked().filter(isPlausible))
  }

  /// What the project uses for the type. The app's own calls count before those of its tests.
  func options() throws -> CoderOptions {
    if uses.kind == .jsonDecoder, let inferred = store.sources.inferredDecoder(of: types) {
      return CoderOptions(equals: [CoderChoice(inferred: inferred)], isShown: true)
    }
    let (direct, telling) = (try directUses(), try tellingUses())
    let role = telling.first?.role
    let ranked = try ranked()
    let listed = ranked.map(\.coder).filter { decoder in telling.contains { $0.identity == decoder.identity } }
    let called = (listed + telling.compactMap(\.found)).uniqued(by: \.identity)
    let guessed =
      role ?? .test < .test ? [] : foremost(of: ranked.filter { $0.evidence == .unknown && isPlausible($0) })
    let choices = { (decoders: [FoundCoder]) in
      decoders.filter(\.isComplete).map { CoderChoice(uses.qualified($0)) }
    }
    let shown = choices(called) + (telling.contains(where: \.isPlain) ? [.plain] : [])
    let others = choices(guessed.map(\.coder))
    let unrunnable = shown.isEmpty ? called.first.map { CoderChoice(uses.qualified($0)) } : nil
    // A test, or a holder that is known only by its name, says little by using a plain one.
    let isSure = shown != [.plain] || (!direct.isEmpty && role != .test)
    let mayYield = shown == [.plain] && !uses.kind.isEncoder && !isForSaving
    if mayYield, case let general = choices(try generalCoders().map(\.coder)), !general.isEmpty {
      let rest = others.filter { !general.contains($0) }
      if role == .test { return CoderOptions(equals: general, fallbacks: shown + rest) }
      if direct.isEmpty { return CoderOptions(equals: shown + general, fallbacks: rest) }
      if try isOnlyStored() { return CoderOptions(equals: shown, fallbacks: general, isShown: true) }
    }
    if !shown.isEmpty { return CoderOptions(equals: shown, fallbacks: others, isShown: isSure) }
    guard unrunnable == nil, !others.isEmpty else { return CoderOptions(equals: [.plain], unrunnable: unrunnable) }
    return CoderOptions(equals: others, fallbacks: [.plain])
  }

  /// Where the plain coders are made that the type is seen with, or else those that any type may be.
  func plainPlaces() throws -> [SourceLocation] {
    let own = try tellingUses().compactMap(\.placeOfPlain)
    return try (own.isEmpty ? generalUses().compactMap(\.placeOfPlain) : own).uniqued()
  }

  /// Where the one plain coder is made that the app has for the type. Nil if it may have another.
  func onlyPlainPlace() throws -> SourceLocation? {
    guard let place = try possibleUses().map(\.placeOfPlain).uniqued().only ?? nil, try !hasUnfollowedCall(),
      !coders.contains(where: { $0.location == place }), try libraryPlaces().isEmpty
    else { return nil }
    return place
  }

  /// Where each coder is made that the app may have for the type.
  func possiblePlaces() throws -> [SourceLocation] { try possibleUses().map(\.placeOfCoder).uniqued() }

  /// Where the coders are set up that the app hands on, if a call that cannot be followed may be for the type.
  func handedOnPlaces() throws -> [SourceLocation] {
    guard try hasUnfollowedCall() else { return [] }
    // Any code can get one that has a name of its own.
    return try coders.filter { try $0.module.role == .own && ($0.variable == nil || uses.isHandedOn($0)) }.map(
      \.location)
  }

  /// A call that names the type may be a preview's, with the real one in a client for any type. What the app stores
  /// has nothing to do with what it sends and receives, so those calls count only if they are all that is in question.
  func possibleUses() throws -> [CoderUses.Use] {
    let all = try (directUses() + holderUses()).filter { $0.role != .test } + generalUses()
    let stored = try storingCalls()
    let meant = all.filter { stored.contains($0.location) == isForSaving }
    return meant.isEmpty ? all : meant
  }

  /// Whether each call that may be for the type makes a plain decoder for itself, which no other code can reach.
  func hasOnlyFreshDecoders() throws -> Bool {
    let possible = try possibleUses()
    return try !possible.isEmpty && possible.allSatisfy(\.hasFreshCoder) && !hasUnfollowedCall()
  }

  /// One that may be for a server as well counts only if it is about what the app stores.
  func storingCalls() throws -> Set<SourceLocation> {
    let storage = try store.directory.coding.storageUses()
    let calls = Set(storage.map(\.location) + storage.flatMap(\.helperCalls))
    guard !isForSaving, !calls.isEmpty else { return calls }
    // What the app cannot have encoded, it has stored as it came.
    let received = try mayBeEncoded ? [] : telling.union(uses.holders(of: telling))
    return calls.subtracting(
      storage.filter { $0.purpose != .storage || !received.isDisjoint(with: $0.typeNames) }.map(\.location))
  }

  private var mayBeEncoded: Bool {
    types.contains { store.directory.conforms($0, to: "Encodable") }
      && store.directory.appFiles.contains { $0.summary.namedCoders.contains(where: \.isEncoder) }
  }

  /// Where the app may hand the type to a coder that the source does not show.
  func unfollowedCalls() throws -> [CoderUses.Unfollowed] {
    try uses.unfollowedCalls(for: telling.union(uses.holders(of: telling)))
  }

  func hasUnfollowedCall() throws -> Bool { try !unfollowedCalls().isEmpty }

  /// Where the app may leave the type to a library's own decoder.
  func libraryPlaces() throws -> [SourceLocation] {
    guard !uses.kind.isEncoder, !isForSaving else { return [] }
    let calls = try store.directory.coding.libraryDecodes()
    let names = try telling.union(uses.holders(of: telling, under: Set(calls.flatMap { $0.typeNames ?? [] })))
    return calls.filter { $0.typeNames.map(names.isDisjoint) != true }.map(\.location)
  }

  /// The app's calls that may be for any type.
  func generalUses() throws -> [CoderUses.Use] { try uses.usesOfApp().filter(uses.isGeneral) }

  /// The app's configured coders for any type, as an API client has. A cache's call does not rule them out.
  func generalCoders() throws -> [Candidate] {
    let general = Set(try generalUses().compactMap(\.identity))
    return foremost(of: try ranked().filter { general.contains($0.coder.identity) && isPlausible($0) })
  }

  private func foremost(of plausible: [Candidate]) -> [Candidate] {
    guard let first = plausible.first else { return [] }
    let equals = plausible.prefix { other in
      let isAsNear = other.coder.module.role == first.coder.module.role && other.nearness == first.nearness
      return other.evidence == first.evidence && (first.evidence < .unknown || isAsNear)
    }
    return Array(equals.prefix(Self.decoderLimit))
  }

  /// With no call to go by, a decoder must be one that can be made, and that the type's own code could meet.
  private func isPlausible(_ candidate: Candidate) -> Bool {
    guard candidate.evidence == .unknown else { return candidate.evidence < .unknown }
    let decoder = candidate.coder
    return decoder.isComplete && candidate.nearness != .unrelated
      && types.contains { decoder.module.role <= $0.module.role }
  }

  /// Every configured decoder, best first.
  func ranked() throws -> [Candidate] {
    let direct = try directUses()
    let forType = Set(direct.compactMap(\.identity))
    let forHolder = Set(try direct.isEmpty ? tellingUses().compactMap(\.identity) : [])
    let forOthers = try uses.codersOfNamedTypesOnly()
    let candidates = coders.map { decoder in
      let shown: [(Set<String>, Evidence)] = [
        (forType, .decodesType), (forHolder, .decodesHolder), (forOthers, .decodesOthers),
      ]
      let evidence = shown.first { $0.0.contains(decoder.identity) }?.1 ?? .unknown
      return Candidate(coder: decoder, evidence: evidence, nearness: nearness(of: decoder))
    }
    return candidates.sorted { $0.rank < $1.rank }.uniqued(by: \.coder.identity)
  }

  private func nearness(of decoder: FoundCoder) -> Nearness {
    let module = decoder.module
    if types.contains(where: { $0.file.name == decoder.location.file }) { return .sameFile }
    if types.contains(where: { $0.module === module }) { return .sameModule }
    let isRelated = types.contains {
      $0.module.imports.contains(module.importName) || module.imports.contains($0.module.importName)
    }
    return isRelated ? .relatedModule : .unrelated
  }

  /// In `Page<Order>` it is `Order` that tells one call from another.
  var telling: Set<String> {
    let plain = types.filter(\.entry.genericParameters.isEmpty)
    return Set((plain.isEmpty ? types : plain).map(\.name.lastName))
  }

  private func directUses() throws -> [CoderUses.Use] {
    let own = try uses.uses(naming: telling, in: project.ownModules)
    guard isForSaving else { return own }
    let calls = Set(try store.directory.storageUses(of: telling).flatMap(\.helperCalls))
    let helped = try calls.isEmpty ? [] : uses.usesOfApp().filter { calls.contains($0.location) }
    return helped.isEmpty ? own : helped
  }

  /// Whether every call that is seen with the type stores it.
  func isOnlyStored() throws -> Bool {
    let calls = Set(try tellingUses().map(\.location))
    return try !calls.isEmpty && calls.isSubset(of: storingCalls())
  }

  /// Where a coder is made that only stores the type, if the app has another for it that does more.
  func placeOfStoringCoder(_ expression: String?) throws -> SourceLocation? {
    let stored = try storingCalls()
    let telling = try tellingUses()
    let own = telling.filter { $0.found.map { qualified($0).expression } == expression }
    let isStored = { (use: CoderUses.Use) in stored.contains(use.location) }
    return own.allSatisfy(isStored) && !telling.allSatisfy(isStored) ? own.first?.placeOfCoder : nil
  }

  /// The calls for the type, or else for its holders. Those of the app count before those of its tests.
  func tellingUses() throws -> [CoderUses.Use] {
    let direct = try directUses()
    let calls = try direct.isEmpty ? holderUses() : direct
    let role = calls.map(\.role).min()
    return calls.filter { $0.role == role }
  }

  private func holderUses() throws -> [CoderUses.Use] {
    try uses.uses(naming: uses.holders(of: telling), in: project.ownModules)
  }

  // MARK: By trying

  /// The decoders that are worth trying, best first, in the groups that are compiled together.
  func groups(of decoders: [FoundCoder]) -> [[FoundCoder]] {
    let complete = decoders.filter(\.isComplete)
    return complete.map(\.module).uniqued().prefix(Self.moduleLimit).map { module in
      complete.filter { $0.module === module }.prefix(Self.decoderLimit).map(uses.qualified)
    }
  }

  /// If they cannot be compiled together, each is compiled when it is used, and fails by itself.
  func compile(_ group: [FoundCoder]) {
    _ = try? store.jobs.slices.libraries(
      for: BuildRequest(types: Set(types.map(\.identifier)).sorted(), expressions: group.map(\.expression)))
  }

  /// The decoder whose attempt leaves least wrong, if any does better than the plain one. The search ends when the
  /// first number of `wrongs` is zero. A decoder that cannot be compiled or run is no failure of the user's command.
  func best<Attempt>(
    of decoders: [FoundCoder], bettering plain: Attempt, by wrongs: (Attempt) -> (Int, Int),
    attempt: (_ expression: String) throws -> Attempt?
  ) throws -> (decoder: FoundCoder, attempt: Attempt)? {
    var best: (decoder: FoundCoder, attempt: Attempt)?
    var least = wrongs(plain)
    for group in groups(of: decoders) where least.0 > 0 {
      compile(group)
      for decoder in group where least.0 > 0 {
        let made = try? attempt(decoder.expression)
        try store.activity.check()
        guard let made, wrongs(made) < least else { continue }
        best = (decoder, made)
        least = wrongs(made)
      }
    }
    return best
  }
}
