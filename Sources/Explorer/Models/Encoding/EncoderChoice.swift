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

extension EncoderChoice {
  /// The encoder for what `set encoder` is given. It is compiled and run once, unless its kind is known.
  package static func spelled(_ text: String, in store: ModelStore) throws -> EncoderChoice {
    try spelled(text, of: nil, in: store)
  }

  private static func spelled(_ text: String, of known: CoderKind?, in store: ModelStore) throws -> EncoderChoice {
    // That needs no compiler.
    if let kind = CoderKind.encoders.first(where: Snippet(text).isPlain) { return .plain(kind, because: .set) }
    let named = store.directory.coder(shortNamed: text, among: CoderKind.encoders)
    let expression = named?.expression ?? (text.hasPrefix(".") ? "JSONEncoder" + text : text)
    let kind = try known ?? TypedExpression(expression, in: store).coderKind(among: CoderKind.encoders)
    let location =
      try named?.location ?? CoderLocator(of: kind, in: store.directory.project).location(of: CoderRecipe(expression))
    return EncoderChoice(source: .expression(expression), kind: kind, spelling: text, location: location)
  }

  static func written(in store: ModelStore) throws -> EncoderChoice? {
    guard case .written(let text) = store.encoderSetting else { return nil }
    return try spelled(text, of: store.encoderKind, in: store)
  }

  /// `JSONEncoder.api`, for the decoder `JSONDecoder.api`.
  static func named(like decoder: String?, in store: ModelStore) -> EncoderChoice? {
    guard let expression = decoder.flatMap({ try? SwiftExpression($0, in: store.directory.project) }) else {
      return nil
    }
    let name = expression.code.lastName.withoutBackticks
    let declaring = expression.modules.first {
      ($0.extensions["JSONEncoder"] ?? []).contains { $0.entry.members.contains(name) }
    }
    guard let declaring else { return nil }
    let spelling = "JSONEncoder." + SwiftName.escaped(name)
    let isAmbiguous = (try? SwiftExpression(spelling, in: store.directory.project)) == nil
    var choice = try? spelled(isAmbiguous ? "\(declaring.name).\(spelling)" : spelling, of: .jsonEncoder, in: store)
    choice?.reason = .namedLikeDecoder
    return choice
  }
}
