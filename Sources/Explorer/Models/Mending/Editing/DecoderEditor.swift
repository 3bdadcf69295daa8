import ExplorerCore
import ExplorerSyntax

/// Puts a strategy into the app's own decoder, or into the settings where we do not have its source.
struct DecoderEditor {
  private let trial: Trial
  private var project: Project { trial.store.directory.project }

  init(_ trial: Trial) {
    self.trial = trial
  }

  /// The location is nil if only the settings have changed.
  func applying(_ proposal: Proposal) throws -> (Draft, SourceLocation?) {
    var draft = trial.draft
    var settings: DecodingSettings?
    if case .setStrategy(let new) = proposal.remedy { settings = new }
    // A setting of the shell would hide what the source says.
    let isOverridden = settings.map(draft.settings.overlaps) ?? (draft.settings.dates != nil)
    let recipe = draft.decoder.map(CoderRecipe.init)
    guard !isOverridden, let setUp = try setUp(of: recipe),
      draft.original.file(named: setUp.file.name)?.reasonNotToEdit == nil
    else {
      guard let settings else {
        throw Objection(untried: "the cure is in the app's decoder, and the source does not show where to set that up")
      }
      draft.settings.override(with: settings)
      return (draft, nil)
    }
    let isOfTests = project.modules.contains { $0.role == .test && $0.files.contains { $0.name == setUp.file.name } }
    guard !isOfTests else {
      throw Objection(untried: "the cure is in the app's decoder, and only the tests' was found")
    }
    let kept = try keeping(
      settings, for: DecoderReaders(recipe: recipe, setUp: setUp, directory: trial.store.directory))
    var code = kept?.swift ?? proposal.edits[0].code
    if project.mayBeForOlderSystems(fileNamed: setUp.file.name) {
      code = kept?.forOlderSystems.swift ?? code
      if case .readDatesEverywhere(let formats) = proposal.remedy {
        code = DateFormat.swift(trying: formats.forOlderSystems)
      }
    }
    let outcome = try CoderEditor(setUp: setUp, recipe: recipe, project: project).assigning(
      Self.property(of: settings), code: code, in: draft)
    draft = outcome.draft
    draft.decoder = outcome.coder?.expression ?? draft.decoder
    return (draft, outcome.location)
  }

  /// A plain decoder is the app's only if every call that may be for the type has that same one.
  private func setUp(of recipe: CoderRecipe?) throws -> CoderSetUp? {
    if let recipe {
      guard let place = try placeAmongTwins(of: recipe) else {
        return try CoderSetUp(of: recipe, .jsonDecoder, in: project)
      }
      return try CoderSetUp(at: place, of: recipe, .jsonDecoder, in: project)
    }
    guard trial.draft.settings == DecodingSettings(), trial.request.decoderKind == .jsonDecoder,
      let place = try CoderChooser(for: trial.request, in: trial.store).onlyPlainPlace()
    else { return nil }
    // Code that is handed it may configure it.
    let decoders = try PlainDecoders(in: trial.store.directory)
    guard try !decoders.all().contains(where: { try $0.location == place && decoders.isHandedOn($0) }) else {
      return nil
    }
    let setUp = try CoderSetUp(
      at: place, of: CoderRecipe(CoderKind.jsonDecoder.plainExpression), .jsonDecoder, in: project)
    return try setUp?.member.map(mayBeReplaced) == true ? nil : setUp
  }

  /// An app may repeat one set-up in each of its services, and only the calls tell those apart. Nil if there is but one.
  private func placeAmongTwins(of recipe: CoderRecipe) throws -> SourceLocation? {
    let chooser = try CoderChooser(for: trial.request, in: trial.store)
    let alike = chooser.coders.filter { recipe.isAlike($0.recipe) && $0.module.role != .test }
    let twins = alike.map(\.location)
    guard recipe.isCopy, twins.count > 1 else { return nil }
    guard let place = try (chooser.possiblePlaces() + chooser.handedOnPlaces()).first(where: twins.contains),
      try !mayGetTwin(of: place, among: alike, for: chooser)
    else {
      throw Objection(untried: "several decoders are set up alike, and the source does not show which one reads it")
    }
    return place
  }

  /// Whether a call may get a twin in place of the one that it is followed to. Until one of them is changed they read
  /// alike, so trying them shows nothing.
  private func mayGetTwin(of place: SourceLocation, among twins: [FoundCoder], for chooser: CoderChooser) throws -> Bool
  {
    let isKept = { (twin: FoundCoder) in try twin.variable == twin.name.lastName || chooser.uses.isHandedOn(twin) }
    guard try twins.contains(where: { try $0.location != place && isKept($0) }) else { return false }
    let replaceable = try trial.store.directory.coding.replaceableNames()
    return try chooser.hasUnfollowedCall()
      || chooser.possibleUses().contains { use in
        guard let found = use.found, found.location == place else { return false }
        return found.hasTwins || found.isOfProtocol || replaceable.has(use)
      }
  }

  /// Whether other code may give a property another decoder without naming it: a wrapper, a subclass, or the caller of a
  /// memberwise initializer.
  private func mayBeReplaced(_ property: Declaration) throws -> Bool {
    guard property.keyword == .var else { return false }
    let directory = trial.store.directory
    let name = property.name
    if try !property.wrapperNames.isEmpty || directory.coding.replaceableNames().isOverridden(name) { return true }
    return try directory.appFiles.contains { source in
      try source.mayContain(name) && source.parsed().tokens.tokens(named: name).contains(where: \.isLabelOfInitializer)
    }
  }

  private static func property(of settings: DecodingSettings?) -> String {
    if settings?.keys != nil { return "keyDecodingStrategy" }
    if settings?.data != nil { return "dataDecodingStrategy" }
    if settings?.floats != nil { return "nonConformingFloatDecodingStrategy" }
    return settings?.json5 == nil ? "dateDecodingStrategy" : "allowsJSON5"
  }

  /// The decoder reads other responses than the samples, so it must go on reading what it does now.
  private func keeping(_ settings: DecodingSettings?, for readers: DecoderReaders) throws -> DecodingSettings? {
    let written = readers.setUp.value(of: Self.property(of: settings))
    let objection = { (reader: String) in Objection(untried: "\(reader) may need the decoder's strategy as it is") }
    let others = objection("other responses")
    guard var settings else {
      guard written == nil || written == ".iso8601" else { throw others }
      if written == nil, let reader = try readers.reasonToKeepForm(unlessSetting: "dateEncodingStrategy") {
        throw objection(reader)
      }
      return nil
    }
    if settings.keys == .snake, readers.hasSnakeCaseKeys { throw others }
    guard let wanted = settings.dates else {
      guard written == nil else { throw others }
      if settings.data != nil, let reader = try readers.reasonToKeepForm(unlessSetting: "dataEncodingStrategy") {
        throw objection(reader)
      }
      return settings
    }
    let reader = try readers.reasonToKeepForm(unlessSetting: written == nil ? "dateEncodingStrategy" : nil)
    guard let present = written ?? (reader == nil ? nil : DateFormat.deferred.strategyName) else {
      return settings
    }
    guard let old = DateFormat.named.first(where: { $0.strategyName == present }) else { throw others }
    // A number cannot be read in two ways.
    let isReplaced = old.isNumeric && wanted.contains { $0.isNumeric && $0 != old }
    if isReplaced, let reader = try reader ?? readers.callForOtherType(than: trial.request, in: trial.store) {
      throw objection(reader)
    }
    if !isReplaced { settings.dates = ([old] + wanted).uniqued() }
    return settings
  }
}
