import ExplorerCore

/// A coder that a type can be decoded or encoded with.
package struct CoderChoice: Codable, Hashable, Sendable, CustomStringConvertible {
  /// Nil for the plain one.
  package let expression: String?
  /// What `set` takes for it.
  package let spelling: String
  package var location: SourceLocation?
  /// Those of one module are compiled together.
  var module: String = ""

  package static let plain: CoderChoice = CoderChoice(expression: nil, spelling: "default")

  package var description: String { description(as: .jsonDecoder) }

  package func description(as kind: CoderKind) -> String {
    guard expression != nil else { return "a plain " + kind.className }
    return spelling.abridged(to: 60) + (location.map { " (\($0))" } ?? "")
  }

  /// As a sentence names it.
  package var mention: String { expression == nil ? "a plain decoder" : "`\(spelling)`" }
}

extension CoderChoice {
  init(_ found: FoundCoder) {
    self.init(
      expression: found.expression, spelling: found.spelling, location: found.location, module: found.module.name)
  }

  package init(inferred expression: String) { self.init(expression: expression, spelling: expression) }
}

/// The coders that a project may use for a type, as far as its source shows.
struct CoderOptions {
  /// With nothing in the source to choose between them. Never empty.
  var equals: [CoderChoice]
  /// Less likely ones, for a document that they fit better.
  var fallbacks: [CoderChoice] = []
  /// The one that the project does use, if that cannot be made here. The plain one then stands in for it.
  var unrunnable: CoderChoice?
  /// Whether a call shows them, so that they are no guess.
  var isShown: Bool = false

  func picking(_ choice: CoderChoice) -> OwnDecoder {
    OwnDecoder(choice: choice, rivals: equals.filter { $0.expression != choice.expression }, unrunnable: unrunnable)
  }
}

/// The decoder that has been chosen for a type, and what could make that the wrong choice.
package struct OwnDecoder: Codable, Equatable, Sendable {
  package let choice: CoderChoice
  /// The others that the source makes at least as likely.
  var rivals: [CoderChoice] = []
  package var unrunnable: CoderChoice?
}

extension OwnDecoder {
  /// So many documents of a batch are enough to choose a decoder by.
  private static let choosingLimit: Int = 5

  /// Where the source shows several for a type, this is the one that fits some values best.
  init(for type: TypeExpression, on inputs: [DecodeRequest.Input], in store: ModelStore) throws {
    let kind = inputs.first?.document.decoderKind ?? .jsonDecoder
    var options = try CoderChooser(of: kind, for: type, in: store).options()
    options.fallbacks = []
    guard options.equals.count > 1 else {
      self = options.picking(options.equals[0])
      return
    }
    let trials = TypeTrials(in: store, settings: DecodingSettings())
    let candidate = TypeTrials.Candidate(type: type, decoders: options)
    let best = try inputs.prefix(Self.choosingLimit).filter { $0.level.container == nil }.compactMap {
      try trials.fits(of: [candidate], on: $0).first?.decoder?.choice
    }
    self = options.picking(options.equals.max { best.count(of: $0) < best.count(of: $1) } ?? .plain)
  }
}

extension CoderChoice {
  /// The configured decoder that the source shows for a type.
  package static func decoder(shownFor type: TypeExpression, in store: ModelStore) throws -> CoderChoice? {
    let choice = try CoderChooser(of: .jsonDecoder, for: type, in: store).options().equals[0]
    return choice.expression == nil ? nil : choice
  }

  /// The configured decoder that most of some types have, or else the only one that the app's own code makes.
  package static func decoder(commonTo types: [TypeExpression], in store: ModelStore) throws -> CoderChoice? {
    let own = try types.compactMap { try decoder(shownFor: $0, in: store) }
    if let commonest = own.max(by: { own.count(of: $0) < own.count(of: $1) }) { return commonest }
    let uses = try store.directory.uses(of: .jsonDecoder)
    let made = uses.coders.filter { $0.isComplete && $0.module.role != .test }.uniqued(by: \.identity)
    return made.count == 1 ? CoderChoice(uses.qualified(made[0])) : nil
  }
}

extension [CoderChoice] {
  fileprivate func count(of choice: CoderChoice) -> Int { count { $0 == choice } }
}

extension JobResult {
  mutating func announce(_ choice: CoderChoice, of job: Job, on input: DecodeRequest.Input) {
    self.decoder = choice
    let settings = job.settings == DecodingSettings() ? "" : " and your settings"
    let decoder = choice.description(as: input.document.decoderKind)
    remarks.append("\(job.type?.mention(at: input.level.path) ?? ""), with \(decoder)\(settings)")
  }
}
