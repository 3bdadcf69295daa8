import ExplorerCore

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
    guard !isOverridden, let recipe = draft.decoder.map(CoderRecipe.init),
      let setUp = try CoderSetUp(of: recipe, .jsonDecoder, in: project),
      draft.original.file(named: setUp.file.name)?.reasonNotToEdit == nil
    else {
      guard let settings else { throw Objection(untried: "the cure is in a decoder whose source we were not given") }
      draft.settings.override(with: settings)
      return (draft, nil)
    }
    let isOfTests = project.modules.contains { $0.role == .test && $0.files.contains { $0.name == setUp.file.name } }
    guard !isOfTests else {
      throw Objection(untried: "the cure is in the app's decoder, and only the tests' was found")
    }
    let code = try self.code(for: settings, of: recipe, in: setUp) ?? proposal.edits[0].code
    let patcher = SourcePatcher(setUp.file)
    let (splice, line) = try setUp.splice(assigning: Self.property(of: settings), code: code, style: patcher.style)
    draft.texts[setUp.file.name] = try patcher.text(splicing: [splice])
    if recipe.isCopy {
      // Its statements have just changed.
      let found = try CoderFinder.coders(of: [.jsonDecoder], in: Project(draft.sources))
      draft.decoder = found.first { $0.location.file == setUp.file.name && $0.location.line >= setUp.line }?.expression
    }
    return (draft, SourceLocation(file: setUp.file.name, line: line))
  }

  private static func property(of settings: DecodingSettings?) -> String {
    if settings?.keys != nil { return "keyDecodingStrategy" }
    if settings?.data != nil { return "dataDecodingStrategy" }
    if settings?.floats != nil { return "nonConformingFloatDecodingStrategy" }
    return settings?.json5 == nil ? "dateDecodingStrategy" : "allowsJSON5"
  }

  /// The decoder reads other responses than the samples, so it must go on reading what it does now.
  private func code(for settings: DecodingSettings?, of recipe: CoderRecipe, in setUp: CoderSetUp) throws -> String? {
    let written = setUp.value(of: Self.property(of: settings))
    let others = Objection(untried: "other responses may need the decoder's strategy as it is")
    let own = Objection(untried: "what the app encodes itself may need the decoder's strategy as it is")
    guard var settings else {
      guard written == nil || written == ".iso8601" else { throw others }
      if written == nil, try readsOwnOutput(recipe, setUp, unlessSetting: "dateEncodingStrategy") { throw own }
      return nil
    }
    if settings.keys == .snake, hasSnakeCaseKeys { throw others }
    guard let wanted = settings.dates else {
      guard written == nil else { throw others }
      if settings.data != nil, try readsOwnOutput(recipe, setUp, unlessSetting: "dataEncodingStrategy") { throw own }
      return settings.swift
    }
    let isNeeded = try readsOwnOutput(recipe, setUp, unlessSetting: written == nil ? "dateEncodingStrategy" : nil)
    guard let present = written ?? (isNeeded ? DateFormat.deferred.strategyName : nil) else { return settings.swift }
    guard let old = DateFormat.named.first(where: { $0.strategyName == present }) else { throw others }
    // A number cannot be read in two ways.
    let isReplaced = old.isNumeric && wanted.contains { $0.isNumeric && $0 != old }
    if isReplaced, isNeeded { throw own }
    if !isReplaced { settings.dates = ([old] + wanted).uniqued() }
    return settings.swift
  }

  /// Whether a file that makes or names the decoder encodes too. An encoder with a strategy of its own does not count.
  private func readsOwnOutput(_ recipe: CoderRecipe, _ setUp: CoderSetUp, unlessSetting property: String?) throws
    -> Bool
  {
    let names = recipe.isCopy ? [] : recipe.code.outermostWords.map(\.text)
    let sources = project.ownModules.flatMap(\.files).uniqued().filter { $0.mayContain("ncode") }
    let near = try sources.filter { $0.name == setUp.file.name || (!names.isEmpty && names.allSatisfy($0.mayContain)) }
      .map { try $0.parsed().tokens }
    guard !near.contains(where: { code in property.map(code.mentions) == true }) else { return false }
    return near.contains { $0.mentions(CoderKind.jsonEncoder.className) || $0.calls.contains(where: \.encodesDocument) }
  }

  /// Whether a model maps a key such as `"first_name"` itself, which `.convertFromSnakeCase` would break.
  private var hasSnakeCaseKeys: Bool {
    let files = project.ownModules.filter { $0.role != .test }.flatMap(\.files)
    return files.lazy.filter { $0.summary.entries.contains { $0.inherited.contains("CodingKey") } }.contains { source in
      guard let file = try? source.parsed() else { return false }
      let cases = file.everyDeclaration.map(\.declaration).filter(\.isKeyEnum).flatMap(\.members).flatMap(\.bindings)
      return cases.contains { ($0.rawText ?? $0.name).dropFirst().contains("_") }
    }
  }
}
