import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// The loaded types that `infer --reuse` may use in place of new ones. Each is tried on the very values.
final class ReusableTypes {
  /// A generic type, and where its argument's values are.
  struct Wrapper {
    let name: String
    let key: String
    /// How many collections the argument lies in there.
    let depth: Int
  }

  /// Nil if the new models need one of their own.
  let decoder: LoadedDecoder?
  /// The names that a new type at the top level cannot have.
  let takenNames: Set<String>
  private(set) var usedNames: [String] = []
  private(set) var caveats: [String] = []

  private let models: ModelStore
  private let style: ModelStyle
  private let document: Document
  private let settings: DecodingSettings
  private let trials: TypeTrials
  private let suggester: TypeSuggester
  private var choice: CoderChoice { decoder?.choice ?? .plain }

  init(for samples: InferenceSamples, style: ModelStyle, by engine: Engine) throws {
    models = engine.models
    settings = engine.settings
    self.style = style
    document = samples.document
    trials = TypeTrials(in: models, settings: settings)
    suggester = TypeSuggester(models.directory, in: document)
    takenNames = Set(models.sources.batches.flatMap(\.typeNames))
    let shape = try ShapeBuilder(document: document, activity: engine.activity).shape(of: samples.values)
    let alike = Self.columns(in: shape).flatMap { [suggester] in suggester.plainTypes(for: $0) }.uniqued()
    let newest = models.sources.inferredDecoders.last.map(CoderChoice.init(inferred:))
    let known = try models.writtenDecoder ?? CoderChoice.decoder(commonTo: alike, in: models) ?? newest
    decoder = try known.map { try LoadedDecoder($0, by: engine) }
    try trials.prepare(alike, using: choice)
  }

  private static func columns(in shape: Shape) -> [[Node]] {
    var inner = (shape.objects?.records.flatMap(\.fields).map(\.shape) ?? []) + [shape.elements].compactMap { $0 }
    if case .map(_, _, _, let values) = shape.objects { inner.append(values) }
    return [shape.nodes(of: .object), shape.nodes(of: .string)].filter { !$0.isEmpty } + inner.flatMap(columns(in:))
  }

  // MARK: Objects

  func type(forObjects nodes: [Node], at place: Inference.Place) throws -> InferredType? {
    let input = DecodeRequest.Input(document: document, selection: nodes)
    let fits = try trials.fits(of: plainTypes(for: nodes), using: choice, on: input)
    let meant = fits.filter { isMeant($0, at: place) }.sorted {
      ($0.keys.merit, isNamed($0.type, like: place) ? 1 : 0) > ($1.keys.merit, isNamed($1.type, like: place) ? 1 : 0)
    }
    var refusal: String?
    for type in meant.map(\.type) {
      let outcome = try decode(input, as: type)
      guard let obstacle = Self.obstacle(in: outcome) else {
        let unread = outcome.unread.compactMap(\.pattern.lastKey).uniqued()
        if !unread.isEmpty { note("\(type) does not read \(unread.listed(limit: 4)) at \(key(of: nodes))") }
        return try use(type.description)
      }
      refusal = refusal ?? "\(type) does not fit \(key(of: nodes)) (\(obstacle)), so that has a type of its own"
    }
    if let refusal { note(refusal) }
    return nil
  }

  /// The root is what the user has asked for models of, so a type that reads only some of it will not do.
  private func isMeant(_ fit: TypeFit, at place: Inference.Place) -> Bool {
    let keys = fit.keys
    guard keys.found > 0, keys.shareOfType >= 0.5, keys.unread == 0 || place.depth > 0 else { return false }
    return isNamed(fit.type, like: place) || (keys.found >= 2 && keys.unread == 0 && keys.absent == 0)
      || (keys.found >= 3 && keys.shareOfValue >= 0.6)
  }

  private func isNamed(_ type: TypeExpression, like place: Inference.Place) -> Bool {
    SwiftName.words(in: place.name).last == SwiftName.words(in: type.names[0].lastName).last
  }

  /// Its argument is not written yet, so it is tried with one that is wrong there and nowhere else.
  func wrapper(forObjects record: Shape.Record) throws -> Wrapper? {
    let input = DecodeRequest.Input(document: document, selection: record.nodes)
    for name in suggester.wrapperNames(for: record.nodes) where isVisible(name) {
      guard let wrapper = try wrapper(named: name, around: record) else { continue }
      let trial = TypeExpression(name: name, TypeExpression(name: "Bool"))
      guard let keys = try trials.fits(of: [trial], using: choice, on: input).first?.keys,
        keys.found == record.fields.count, keys.missing == 0, keys.faulty == 1
      else { continue }
      _ = try use(name)
      return wrapper
    }
    return nil
  }

  private func wrapper(named name: String, around record: Shape.Record) throws -> Wrapper? {
    guard let type = try models.model(named: name) else { return nil }
    let facts = try models.directory.facts(of: type)
    let constraints = try models.directory.parts(of: type)[0].declaration.genericParameters[0].constraints
    guard Set(style.conformances + ["Decodable"]).isSuperset(of: constraints) else {
      note("\(name) is not used, since its argument must be \(constraints.listed())")
      return nil
    }
    let holding = record.fields.compactMap { field -> Wrapper? in
      guard let written = facts.property(forKey: field.key)?.swiftType,
        written.core.description == facts.genericParameters[0]
      else { return nil }
      return Wrapper(
        name: name, key: field.key, depth: sequence(first: written, next: \.element).count { _ in true } - 1)
    }
    return holding.count == 1 ? holding[0] : nil
  }

  // MARK: Strings

  /// An enum with a case for each value. One value alone could be any enum's, unless its key says which.
  func type(forStrings nodes: [Node], values: [String], at place: Inference.Place) throws -> InferredType? {
    for type in plainTypes(for: nodes) where values.count > 1 || isNamed(type, like: place) {
      guard let model = try models.model(named: type.description), suggester.hasCases(model, for: values),
        try Self.obstacle(in: decode(DecodeRequest.Input(document: document, selection: nodes), as: type)) == nil
      else { continue }
      return try use(type.description)
    }
    return nil
  }

  // MARK: Both

  private func plainTypes(for nodes: [Node]) -> [TypeExpression] {
    suggester.plainTypes(for: nodes).filter { $0.names.allSatisfy(isVisible) }
  }

  /// Whether another file can name it.
  private func isVisible(_ name: String) -> Bool {
    sequence(first: name, next: \.enclosingName).allSatisfy { (try? models.model(named: $0))?.entry.isPrivate != true }
  }

  private func decode(_ input: DecodeRequest.Input, as type: TypeExpression) throws -> DecodeOutcome {
    try models.decode([input], with: DecodeRequest(valueOf: type, with: choice, settings: settings))[0].outcome
  }

  private static func obstacle(in outcome: DecodeOutcome) -> String? {
    let finding = outcome.faults.first ?? outcome.warnings.first { $0.code == .swallowedError }
    return finding.map { "\($0.path.steps.last?.key.map { $0 + ": " } ?? "")\($0.explanation.message)" }
      ?? outcome.missing.first?.message
  }

  private func use(_ name: String) throws -> InferredType {
    let wanted = (style.isCodable ? ["Encodable"] : []) + (style.isHashable ? ["Hashable"] : [])
    if let type = try models.model(named: name),
      let lacking = wanted.first(where: { !models.directory.conforms(type, to: $0) })
    {
      throw RequestError(
        "\(name) is not \(lacking), so a type that holds it cannot be",
        hint:
          "add the conformance at \(type.location), or leave out --\(lacking == "Hashable" ? "hashable" : "codable")")
    }
    if style.isSendable, let type = try models.model(named: name),
      let part = try models.directory.unsendablePart(in: type)
    {
      throw RequestError(
        "\(part.name) is not Sendable, so a type that holds it cannot be",
        hint: "make it Sendable at \(part.location), or leave out --sendable")
    }
    if style.isPublic, let type = try models.model(named: name),
      try models.directory.facts(of: type).modifiers.allSatisfy({ !["public", "open"].contains($0) })
    {
      throw RequestError(
        "\(name) is not public, so a type that holds it cannot be",
        hint: "make it public at \(type.location), or leave out --public")
    }
    usedNames = (usedNames + [name]).uniqued()
    return .named(.loaded(name))
  }

  private func note(_ caveat: String) { caveats = (caveats + [caveat]).uniqued() }

  private func key(of nodes: [Node]) -> String {
    document.path(to: nodes[0]).pattern.lastKey.map(JSONPath.spelling(ofKey:)) ?? "the root"
  }
}
