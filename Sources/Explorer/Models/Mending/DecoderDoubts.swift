import ExplorerCore

/// What the source shows against a chosen decoder's being the one that the app reads a type with.
struct DecoderDoubts {
  let chooser: CoderChooser
  /// Nil for the plain one.
  let expression: String?

  private var directory: ModelDirectory { chooser.store.directory }
  private var isOfResponses: Bool { chooser.uses.kind == .jsonDecoder && !chooser.isForSaving }

  /// Where a plain decoder is that the app may have in place of a configured one.
  func placeOfPlainRival() throws -> SourceLocation? {
    guard expression != nil else { return nil }
    if let library = try chooser.libraryPlaces().first { return library }
    guard isOfResponses else { return nil }
    let possible = try rivalUses()
    let isShown = possible.contains(where: hasChosen)
    let plain = try (possible + implicitUses()).first {
      try $0.isPlain && (!isShown || !chooser.uses.isGeneral($0) || mayGetType($0))
    }
    if let plain { return plain.location }
    if let early = try possible.filter(hasChosen).first(where: mayComeBeforeSetUp) { return early.location }
    let isUnknown = try chooser.hasUnfollowedCall() && !(isShown && isSettled())
    let own = possible.filter(hasChosen)
    let isOpen = try isUnknown || mayBeConformers(own) || own.contains { $0.found?.isInVariable == true }
    let decoders = try PlainDecoders(in: directory)
    let makings = try decoders.all()
    let names = try namesOfTypeAndHolders(under: makings.flatMap(\.typeNames))
    let suspects = makings.filter { making in
      making.place == .override || (isOpen && making.place == .other) || !names.isDisjoint(with: making.typeNames)
    }
    return try suspects.first(where: decoders.isHandedOn)?.location
  }

  /// Whether some calls get their decoder through a protocol. A conformer or a narrower extension may have another.
  private func mayBeConformers(_ calls: [CoderUses.Use]) throws -> Bool {
    let replaceable = try directory.coding.replaceableNames()
    return calls.contains { call in
      let isOfProtocol = call.found.map { $0.isOfProtocol && $0.name.lastName == call.names.last } == true
      return isOfProtocol || call.names.contains(where: replaceable.isRequired)
    }
  }

  /// Where it may get the rest of its set-up: under the same name, before it is handed in, or from any code that can
  /// reach it.
  func placeOfOtherSetUp() throws -> SourceLocation? {
    let own = chooser.coders.filter { $0.module.role != .test }
    let chosen = try (own + chooser.possibleUses().compactMap(\.found)).filter(isChosen)
    let rest = own.first { other in
      chosen.contains { part in
        let isProperty = part.name == other.name && [part, other].contains { $0.variable == $0.name.lastName }
        return other.identity != part.identity && (isProperty || part.isPartial)
      }
    }
    if let rest { return rest.location }
    guard chooser.uses.kind == .jsonDecoder, try expression != nil || !chooser.hasOnlyFreshDecoders() else {
      return nil
    }
    return try directory.coding.partialSetUps().first { setting in
      isOfApp(setting.module) && !chosen.contains { $0.has(setting.token, in: setting.file) }
    }?.location
  }

  /// The app's other configured decoders. If its calls settle which one reads the type, only those that read a
  /// holder of it, or that a helper for any type is seen to give it to as well.
  func unsettledRivals() throws -> [FoundCoder] {
    guard isOfResponses else { return [] }
    let possible = try rivalUses()
    guard try !isSettled() else {
      // A holder's decoder that cannot be made here, as for its `userInfo`, shows nothing.
      let calls = possible.filter { chooser.uses.isGeneral($0) || $0.found?.isComplete == true }
      let others = try (calls + implicitUses()).filter { !$0.isPlain && !hasChosen($0) }
      return try others.filter { try !chooser.uses.isGeneral($0) || mayGetType($0) }.compactMap(\.found).uniqued(
        by: \.identity)
    }
    let stored = try chooser.storingCalls().subtracting(possible.map(\.location))
    let calls = try Dictionary(grouping: chooser.uses.usesOfApp(), by: \.identity)
    return try chooser.ranked().filter { candidate in
      let coder = candidate.coder
      let isOfCache = calls[coder.identity]?.allSatisfy { stored.contains($0.location) } == true
      guard isOfApp(coder.module), !isOfCache, !isChosen(coder) else { return false }
      guard candidate.evidence == .decodesOthers else { return true }
      // One with a name can be handed on, whatever it is seen to read.
      return try coder.variable == nil
        && (possible.contains { $0.identity == coder.identity }
          || !NamedCoderMentions(of: coder, in: directory).areAllCalls())
    }.map(\.coder)
  }

  /// The calls that may be for the type. One that reads a file is no cache's if it is given the type, while the
  /// chosen decoder is only given others.
  private func rivalUses() throws -> [CoderUses.Use] {
    let possible = try chooser.possibleUses() + usesOfNamesakes()
    let places = Set(possible.map(\.location))
    let others = try chooser.generalUses().filter { !places.contains($0.location) }
    let own = possible.filter(hasChosen)
    guard !others.isEmpty, !own.isEmpty, own.allSatisfy(chooser.uses.isGeneral) else { return possible }
    let reach = try HelperReach(of: chooser.telling, in: directory)
    let seen = try others.filter { try reach.likelihood(of: $0) == .seen }
    guard !seen.isEmpty else { return possible }
    let isChosenForOthers = try own.allSatisfy { try reach.likelihood(of: $0) == .unseen }
    return isChosenForOthers ? possible + seen : possible
  }

  /// Those of a holder whose name other types have too, as `GetOrder.Response`.
  private func usesOfNamesakes() throws -> [CoderUses.Use] {
    let known = try chooser.telling.union(chooser.uses.holders(of: chooser.telling))
    let stored = try chooser.storingCalls()
    let reach = try HelperReach(of: chooser.telling, in: directory)
    return try chooser.uses.usesOfApp().filter { use in
      guard known.isDisjoint(with: use.typeNames), !stored.contains(use.location) else { return false }
      return try reach.leadsToType(use.typeNames, within: use.scopes)
    }
  }

  /// Those that are for the type, for one that holds it, or for any.
  private func implicitUses() throws -> [CoderUses.Use] {
    let all = try directory.coding.decoderArguments().compactMap(\.implicitUse)
    let names = try namesOfTypeAndHolders(under: all.flatMap(\.typeNames))
    return all.filter { !names.isDisjoint(with: $0.typeNames) || chooser.uses.isGeneral($0) }
  }

  private func namesOfTypeAndHolders(under roots: [String]) throws -> Set<String> {
    try chooser.telling.union(chooser.uses.holders(of: chooser.telling, under: Set(roots), within: []))
  }

  /// Whether the calls that name the type all have it, and no other code can replace it. Those of the tests will do.
  private func isSettled() throws -> Bool {
    // A test may use a plain one only to read back what it has encoded.
    let named = try chooser.tellingUses().filter { expression == nil || $0.role != .test || !$0.isPlain }
    // One plain call says little of what an injected decoder is given.
    guard try (expression != nil && !named.isEmpty) || !chooser.hasUnfollowedCall() else { return false }
    if named.contains(where: { $0.role != .test }), try isSeenWithUnknownDecoder() { return false }
    let calls = try named.isEmpty ? chooser.possibleUses() : named
    if try mayBeConformers(calls.filter { $0.role != .test }) { return false }
    let replaceable = try directory.coding.replaceableNames()
    return !calls.isEmpty && calls.allSatisfy { hasChosen($0) && ($0.role == .test || !replaceable.has($0)) }
  }

  /// Whether the app is seen to give the type to a call whose decoder cannot be followed. A caller that hands in the
  /// chosen decoder does not count.
  private func isSeenWithUnknownDecoder() throws -> Bool {
    let arguments = try directory.coding.decoderArguments()
    let isChosen = { (argument: DecoderArgument) in argument.coder?.found.map(self.isChosen) == true }
    let reach = try HelperReach(
      of: chooser.telling, in: directory, ignoring: Set(arguments.filter(isChosen).map(\.location)))
    let needed: HelperReach.Likelihood = try isNamedOnlyForShow() ? .possible : .seen
    return try chooser.unfollowedCalls().contains { call in
      let given = arguments.filter { $0.isGiven(to: call.code, inFileNamed: call.location.file) }
      guard given.isEmpty || !given.allSatisfy(isChosen) else { return false }
      return try !chooser.uses.isGeneral(naming: call.typeNames)
        || reach.likelihood(ofCallAt: call.location, naming: call.typeNames) >= needed
    }
  }

  /// Whether a helper for any type may be given this one. Against a call that names the type with the chosen decoder,
  /// that must be seen.
  private func mayGetType(_ helper: CoderUses.Use) throws -> Bool {
    let reach = try HelperReach(of: chooser.telling, in: directory)
    guard let named = try chooser.tellingUses().first(where: hasChosen), try !isNamedOnlyForShow() else {
      return try reach.likelihood(of: helper) >= .possible
    }
    guard try reach.likelihood(of: helper) == .seen else { return false }
    // The witnesses of a protocol all have its callers, and the tests show which of them is meant.
    return try named.role != .test
      || !chooser.generalUses().filter(hasChosen).contains { try reach.likelihood(of: $0) == .seen }
  }

  /// Whether the app's calls that name the type are all in previews or mocks, so that the real one must be elsewhere.
  private func isNamedOnlyForShow() throws -> Bool {
    let named = try chooser.tellingUses().filter { $0.role != .test }
    return try !named.isEmpty && named.allSatisfy { try $0.isForShow(in: directory.project) }
  }

  /// A method that sets up a property and then decodes with it does so for its own call, and need not have run.
  private func mayComeBeforeSetUp(_ use: CoderUses.Use) throws -> Bool {
    guard let coder = use.found, coder.variable != nil,
      let file = try directory.project.sources.file(named: coder.location.file)?.parsed(),
      let method = file.declaration(onLine: coder.location.line)?.declaration, method.keyword == .func
    else { return false }
    let isInside = { (call: CoderUses.Use) in
      call.location.file == file.name && method.tokens.lines.contains(call.location.line)
    }
    return try !isInside(use) && chooser.uses.usesOfApp().contains { $0.identity == use.identity && isInside($0) }
  }

  private func isChosen(_ coder: FoundCoder) -> Bool { chooser.qualified(coder).expression == expression }

  private func hasChosen(_ use: CoderUses.Use) -> Bool { use.found.map(isChosen) ?? (expression == nil) }

  /// Files that no target has, such as examples, count only for their own types.
  private func isOfApp(_ module: Module) -> Bool {
    module.role == .own || (module.role != .test && chooser.types.contains { $0.module === module })
  }
}
