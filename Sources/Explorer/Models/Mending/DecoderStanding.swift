import ExplorerCore

/// Which decoder a patch is for, and how sure that is. No model should be changed for what the app's decoder reads.
struct DecoderStanding {
  private static let notShown: String =
    "the source does not show which decoder reads it; name that with `set decoder`, from those that `decoders` lists"

  /// The one to start with. Nil for the plain one.
  private(set) var expression: String?
  /// Whether another may be tried, once a finding suggests that one is needed.
  private(set) var isOpen: Bool = false
  private var doubtOfChoice: String?
  private var assumptionOfChoice: Assumption?
  /// With half of its strategies, a key would be mapped that the other half converts.
  private var otherSetUp: SourceLocation?
  /// Whether the user has named it, or the source has a call that may decode the type. A setting of the shell changes
  /// neither.
  private(set) var isOfApp: Bool = false
  /// Where the decoders are made that the app may have for the type. Empty if the user has said which it is.
  private(set) var places: [SourceLocation] = []
  private var rivalExpressions: [String] = []
  private var chooser: CoderChooser?
  private var doubts: DecoderDoubts? { chooser.map { DecoderDoubts(chooser: $0, expression: expression) } }

  init(for request: MendRequest, in store: ModelStore) throws {
    expression = store.decoderExpression
    isOfApp = expression != nil
    guard expression == nil else { return }
    let chooser = try CoderChooser(for: request, in: store)
    // Whoever has set a strategy has said what their decoder does.
    guard request.settings == DecodingSettings() || store.isDecoderAutomatic else {
      isOfApp = try !chooser.possibleUses().isEmpty || chooser.hasUnfollowedCall()
      assumptionOfChoice = try chooser.placeOfFreshPlain().map {
        Assumption(kind: .coder, message: "this plain decoder is given the strategies that you have set", location: $0)
      }
      return
    }
    self.chooser = chooser
    let options = try chooser.options()
    places = try (chooser.possiblePlaces() + chooser.handedOnPlaces()).uniqued()
    if let other = options.unrunnable {
      doubtOfChoice = "the app's decoder, \(other), cannot be made here; give `set decoder` one that can"
      assumptionOfChoice = Assumption(
        kind: .coder,
        message: "the app's \(other.mention), which cannot be made here, would read it as a plain decoder does",
        location: other.location)
      return
    }
    let rivals = try chooser.rivals()
    let isShown = try options.isShown || chooser.hasOnlyOne(options, rivals: rivals)
    if request.formerKeys != nil, let only = options.equals.only, isShown {
      expression = only.expression
    } else if isShown || store.isDecoderAutomatic {
      expression = try OwnDecoder(for: request.type, on: request.samples, in: store).choice.expression
    }
    isOpen = expression == nil && !(options.isShown && options.fallbacks.isEmpty)
    isOfApp = try isShown || !chooser.generalUses().isEmpty || chooser.hasUnfollowedCall()
    let isUnsure = options.isShown ? options.equals.count > 1 : rivals.count > 1 || rivals.contains { !$0.isComplete }
    if isUnsure { doubtOfChoice = Self.notShown }
    rivalExpressions = rivals.map { chooser.qualified($0).expression }
    // A cache's decoder that fits a response may hide the fault of the one that reads it.
    if isUnsure, request.formerKeys == nil, let place = try chooser.placeOfStoringCoder(expression) {
      assumptionOfChoice = Assumption(
        kind: .coder, message: "it is a document that the app has stored, and so is read by this decoder",
        location: place)
    }
    try yieldToApp(from: options, with: chooser)
    otherSetUp = try doubts?.placeOfOtherSetUp()
  }

  /// Set if it is only a guess, so that no edit may depend on it.
  var doubt: String? {
    otherSetUp.map { "its decoder may be set up at \($0) too; give `set decoder` one with all of its strategies" }
      ?? doubtOfChoice
  }

  /// Set if the app may use one that has not been run here.
  var assumption: Assumption? {
    otherSetUp.map {
      Assumption(kind: .coder, message: "this strategy, which was not run, is for another decoder", location: $0)
    }
      ?? assumptionOfChoice
  }

  /// Where the app may leave the type to a library's own decoder. Empty if the user has said which it is.
  func libraryPlaces() throws -> [SourceLocation] { try chooser?.libraryPlaces() ?? [] }

  /// Set if a configured decoder has been chosen while the app may have a plain one for the type.
  func assumptionAgainstPlain() throws -> Assumption? {
    guard let place = try doubts?.placeOfPlainRival() else { return nil }
    return Assumption(
      kind: .coder,
      message: "that the type is not read here, where the decoder may be a plain one; `set decoder` settles it",
      location: place)
  }

  /// Set if another decoder that the app may have for the type reads the samples otherwise than a trial has.
  func assumptionAgainstRivals(to trial: Trial) throws -> Assumption? {
    guard let doubts, let place = try RivalDecoders(doubts: doubts, trial: trial).placeOfDissent() else { return nil }
    return Assumption(
      kind: .coder,
      message: "that the type is not read with this decoder, which may read it otherwise; `set decoder` settles it",
      location: place)
  }

  /// A decoder that a test makes may take what the app's does not.
  private mutating func yieldToApp(from options: CoderOptions, with chooser: CoderChooser) throws {
    let isOfTests = chooser.coders.contains {
      $0.module.role == .test && chooser.qualified($0).expression == expression
    }
    guard isOfTests, case let general = try chooser.generalUses().compactMap(\.found), let own = general.first else {
      return
    }
    if general.uniqued(by: \.identity).count == 1, own.isComplete {
      expression = chooser.qualified(own).expression
      return
    }
    // The one of several that fits best is the likeliest to hide the fault.
    if options.equals.count > 1 { (expression, doubtOfChoice) = (nil, Self.notShown) }
    assumptionOfChoice = Assumption(
      kind: .coder,
      message: "the app's own decoder reads it as \(expression == nil ? "a plain one" : "that of its tests") does",
      location: own.location)
  }

  /// Takes one that has been found by trying. If the source uses that only for other types, it is a guess.
  mutating func adopt(_ found: String) throws {
    expression = found
    otherSetUp = try doubts?.placeOfOtherSetUp()
    guard !rivalExpressions.contains(found) else { return }
    doubtOfChoice = Self.notShown
    assumptionOfChoice = Assumption(
      kind: .coder,
      message: "the app reads it with `\(found.abridged(to: 60))`, which the source shows only for other types")
  }
}

extension CoderChooser {
  /// Among the decoders for the type that is being mended.
  init(for request: MendRequest, in store: ModelStore) throws {
    try self.init(of: request.decoderKind, for: request.type, in: store, isForSaving: request.formerKeys != nil)
  }

  /// Where a plain decoder is made, if the app is seen to have no other for the type.
  fileprivate func placeOfFreshPlain() throws -> SourceLocation? {
    try hasOnlyFreshDecoders() ? possibleUses().first?.placeOfCoder : nil
  }

  /// The configured decoders that may be the type's. The tests' count only if the app has none.
  fileprivate func rivals() throws -> [FoundCoder] {
    let possible = try ranked().filter { $0.evidence != .decodesOthers && $0.nearness != .unrelated }.map(\.coder)
    let own = possible.filter { $0.module.role != .test }
    return own.isEmpty ? possible : own
  }

  /// Whether every call that may be for any type has the one decoder that is likeliest for this type.
  fileprivate func hasOnlyOne(_ options: CoderOptions, rivals: [FoundCoder]) throws -> Bool {
    guard let rival = rivals.only, options.equals.map(\.expression) == [qualified(rival).expression] else {
      return false
    }
    return try Set(generalUses().map(\.identity)) == [rival.identity]
  }
}

extension Trial {
  var suggestsOwnDecoder: Bool { draft.decoder == nil && signCount > 0 }

  /// Nil if none of the project's decoders does better than the plain one.
  func ownDecoder() throws -> String? {
    let chooser = try CoderChooser(of: request.decoderKind, for: request.type, in: store)
    // One that reaches missing code may still be the right one, but yields to one that can be seen to fit.
    let wrongs = { (trial: Trial) in
      (trial.signCount * 2 + (trial.missingCount > missingCount ? 1 : 0), trial.outcomes.flatMap(\.faults).total)
    }
    let rivals = try chooser.rivals()
    // A call that is generic may have been missed, so the rest are tried too, but must leave no sign at all.
    let all = try (rivals + chooser.ranked().map(\.coder).filter { $0.module.role != .test }).uniqued(by: \.identity)
    let best = try chooser.best(of: all, bettering: self, by: wrongs) { expression in
      let other = try using(expression)
      let (hasNoSign, isRival) = (
        wrongs(other).0 == 0, rivals.contains { chooser.qualified($0).expression == expression }
      )
      // The app's decoder may find a key that a plain one passes over, and then fail on its value.
      let isSound = Baseline(self).brokenSamples(in: other).isEmpty
      return (isSound ? hasNoSign || isRival : hasNoSign && isRival) ? other : nil
    }
    return best?.decoder.expression
  }

  private var missingCount: Int { outcomes.flatMap(\.missing).count }

  /// Of the findings that a missing strategy, or a missing `userInfo`, would give.
  private var signCount: Int {
    let telling = usableSamples.flatMap { outcomes[$0].findings }.filter { finding in
      finding.code.traits.contains(.suggestsOwnDecoder) || finding.kind == .thrown || finding.kind == .crash
        || finding.explanation.edits.contains { $0.place == .decoder }
    }
    // A decoder that finds a key has come further, even if it then cannot read the value.
    return telling.total + telling.filter { $0.kind == .keyNotFound }.total
  }
}

extension Proposal {
  /// Whether it would be another under another decoder. A blank is no value, whatever the strategies are.
  var dependsOnDecoder: Bool {
    let isOfBlanks =
      reading.map { $0.newKeys.isEmpty && $0.changes.allSatisfy { $0.forms.isEmpty && $0.newType == nil } } == true
    return isOfDecoder || (!isOfBlanks && findings.contains { $0.finding.code.traits.contains(.suggestsOwnDecoder) })
  }
}
