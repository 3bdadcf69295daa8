import ExplorerCore
import ExplorerSyntax

/// The encoder that a value is encoded with, and how it has come to be that one.
package struct EncoderChoice: Codable, Equatable, Sendable, CustomStringConvertible {
  enum Reason: Codable { case set, chosen, guessed, namedLikeDecoder, byDefault }

  let source: EncodeTask.Encoder
  let kind: CoderKind
  /// What `set encoder` takes for it, or `derived`.
  package let spelling: String
  package var location: SourceLocation?
  var reason: Reason = .set

  static let derived: EncoderChoice = EncoderChoice(
    source: .derived, kind: .jsonEncoder, spelling: "derived", reason: .byDefault)

  static let xml: EncoderChoice = EncoderChoice(
    source: .xml, kind: .propertyListEncoder, spelling: CoderKind.propertyListEncoder.plainExpression,
    reason: .byDefault)

  static func plain(_ kind: CoderKind, because reason: Reason) -> EncoderChoice {
    EncoderChoice(source: .plain(kind), kind: kind, spelling: kind.plainExpression, reason: reason)
  }

  /// As a sentence names it.
  package var mention: String {
    source == .derived ? "an encoder that is derived from the decoder's settings" : "`\(shortSpelling)`"
  }

  private var shortSpelling: String {
    spelling.lines.count > 1 ? "the encoder of the prompt" : spelling.abridged(to: 60)
  }

  package var description: String {
    guard source != .derived else { return mention }
    let reasons: [Reason: String] = [
      .namedLikeDecoder: ", which is named like the decoder",
      .guessed: ", although no call is seen to give it this type",
    ]
    return shortSpelling + (location.map { " (\($0))" } ?? "") + reasons[reason, default: ""]
  }
}

extension EncoderChoice {
  init(_ choice: CoderChoice, of kind: CoderKind) {
    guard let expression = choice.expression else {
      self = .plain(kind, because: .chosen)
      location = choice.location
      return
    }
    self.init(
      source: .expression(expression), kind: kind, spelling: choice.spelling, location: choice.location, reason: .chosen
    )
  }
}

extension ModelStore {
  /// The encoder for what `set encoder` is given. It is compiled and run once, unless its kind is known.
  package func encoder(spelled text: String) throws -> EncoderChoice { try encoder(spelled: text, of: nil) }

  private func encoder(spelled text: String, of known: CoderKind?) throws -> EncoderChoice {
    // That needs no compiler.
    if let kind = CoderKind.encoders.first(where: Snippet(text).isPlain) { return .plain(kind, because: .set) }
    let named = directory.coder(shortNamed: text, among: CoderKind.encoders)
    let expression = named?.expression ?? (text.hasPrefix(".") ? "JSONEncoder" + text : text)
    let kind = try known ?? check(expression, gives: CoderKind.encoders)
    let location =
      try named?.location ?? CoderLocator(of: kind, in: directory.project).location(of: CoderRecipe(expression))
    return EncoderChoice(source: .expression(expression), kind: kind, spelling: text, location: location)
  }

  func writtenEncoder() throws -> EncoderChoice? {
    guard case .written(let text) = encoderSetting else { return nil }
    return try encoder(spelled: text, of: encoderKind)
  }

  /// `JSONEncoder.api`, for the decoder `JSONDecoder.api`.
  func encoder(namedLike decoder: String?) -> EncoderChoice? {
    guard let expression = decoder.flatMap({ try? SwiftExpression($0, in: directory.project) }) else { return nil }
    let name = expression.code.lastName.withoutBackticks
    let declaring = expression.modules.first {
      ($0.extensions["JSONEncoder"] ?? []).contains { $0.entry.members.contains(name) }
    }
    guard let declaring else { return nil }
    let spelling = "JSONEncoder." + SwiftName.escaped(name)
    let isAmbiguous = (try? SwiftExpression(spelling, in: directory.project)) == nil
    var choice = try? encoder(spelled: isAmbiguous ? "\(declaring.name).\(spelling)" : spelling, of: .jsonEncoder)
    choice?.reason = .namedLikeDecoder
    return choice
  }
}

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
