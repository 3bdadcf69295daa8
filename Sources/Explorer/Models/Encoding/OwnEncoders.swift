import ExplorerCore
import ExplorerSyntax

/// The encoders that a project may use for some types, as far as its source shows.
struct OwnEncoders {
  /// With nothing in the source to choose between them. There are none if the project is not seen to encode at all.
  private(set) var equals: [EncoderChoice] = []
  /// The one that it does use, if that cannot be made here.
  private(set) var unrunnable: CoderChoice?
  /// Whether a call shows them, so that they are no guess.
  private(set) var isShown: Bool = false

  /// Without a kind it is JSON, unless the types are only seen to be written as property lists.
  init(for types: [DeclaredType], of wanted: CoderKind?, in store: ModelStore, isForSaving: Bool = false) throws {
    let all = try (wanted.map { [$0] } ?? CoderKind.encoders).map { kind in
      let chooser = try CoderChooser(of: kind, for: types, in: store, isForSaving: isForSaving)
      return (kind: kind, chooser: chooser, options: try chooser.options())
    }
    let (kind, chooser, options) = all.first { $0.options.isShown || $0.options.unrunnable != nil } ?? all[0]
    isShown = options.isShown
    unrunnable = options.unrunnable
    let plain = try chooser.plainPlaces()
    let isSeen = { (choice: CoderChoice) in choice.expression != nil || !plain.isEmpty }
    var seen = (options.equals + (isShown ? [] : options.fallbacks)).filter(isSeen)
    // One that only sorts or indents is more likely for a hash or a log than for a request.
    if !isShown, !plain.isEmpty { seen = seen.filter { !$0.onlyFormats } + seen.filter(\.onlyFormats) }
    equals = seen.map { choice in
      var encoder = EncoderChoice(choice, of: kind)
      encoder.location = encoder.location ?? plain.first
      if !options.isShown { encoder.reason = .guessed }
      return encoder
    }
    if !isForSaving, unrunnable == nil, kind == .jsonEncoder { try addGeneralEncoders(by: chooser) }
  }

  /// An API client takes any type. It comes first if the calls that name the type are a test's, or store the value.
  private mutating func addGeneralEncoders(by chooser: CoderChooser) throws {
    let choices = try chooser.generalCoders().map { CoderChoice(chooser.qualified($0.coder)) }.filter {
      !$0.onlyFormats
    }
    let calls = try chooser.tellingUses()
    var general = choices.map { EncoderChoice($0, of: .jsonEncoder) }.filter { own in
      !calls.contains { $0.found.map(chooser.qualified)?.expression == own.source.expression }
    }
    guard !general.isEmpty, !calls.isEmpty else { return }
    for index in general.indices { general[index].reason = .guessed }
    if calls.allSatisfy({ $0.role == .test }) {
      (equals, isShown) = (general, false)
    } else if try chooser.isOnlyStored() {
      (equals, isShown) = ((general + equals).uniqued(by: \.source), false)
    } else {
      equals = (equals + general).uniqued(by: \.source)
    }
  }
}

extension CoderChoice {
  fileprivate var onlyFormats: Bool {
    guard let recipe = expression.map(CoderRecipe.init), recipe.isCopy else { return false }
    return !recipe.code.words.contains { $0.hasSuffix("Strategy") || $0 == "userInfo" }
  }
}
