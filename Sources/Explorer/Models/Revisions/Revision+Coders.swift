import ExplorerCore
import ExplorerDocuments

/// An encoder that a revision may save a type with, and the decoder that it reads that with.
package struct SavingCoders {
  package var encoder: EncoderChoice?
  package var decoder: CoderChoice
  package var isPropertyList: Bool
}

/// The decoders that a revision may read one kind of document with.
package struct ReadingCoders {
  package var choices: [CoderChoice]
  /// Set if the source shows only the other kind of decoder for the type.
  package var otherKind: CoderKind?
  package var assumed: [Assumption] = []
}

extension Revision {
  /// Each costs a round of documents.
  private static let encoderLimit: Int = 3

  func models(in type: TypeExpression) throws -> [DeclaredType] {
    try type.names.compactMap { try store.model(named: $0) }
  }

  /// A typealias gives way to the types that it names.
  private func declarations(of type: DeclaredType, depth: Int = 0) -> [DeclaredType] {
    guard type.entry.keyword == .typealias, depth < Project.aliasLimit else { return [type] }
    let named = type.entry.members.compactMap { store.directory.project.lookUp($0, from: type).first }
    return named.flatMap { declarations(of: $0, depth: depth + 1) }
  }

  package func isEncodable(_ type: TypeExpression) throws -> Bool {
    try models(in: type).flatMap { declarations(of: $0) }.allSatisfy { model in
      store.directory.conforms(model, to: "Encodable")
        || store.directory.project.ownModules.contains { module in
          store.directory.project.extensions(of: model, in: module).contains {
            Set($0.entry.inherited).includesEncodable
          }
        }
    }
  }

  /// The user's own setting, or else those that the source shows, or else those that it may use.
  package func decoders(of type: TypeExpression, forPropertyLists isList: Bool, settings: DecodingSettings) throws
    -> ReadingCoders
  {
    if let written = store.writtenDecoder { return ReadingCoders(choices: [written]) }
    if settings != DecodingSettings(), !store.isDecoderAutomatic { return ReadingCoders(choices: [.plain]) }
    let (kind, other): (CoderKind, CoderKind) =
      isList ? (.propertyListDecoder, .jsonDecoder) : (.jsonDecoder, .propertyListDecoder)
    let chooser = try CoderChooser(of: kind, for: type, in: store, isForSaving: true)
    let options = try chooser.options()
    // A plain decoder that the app does not make would hide a change of its own one.
    let hasPlain = try !chooser.plainPlaces().isEmpty
    let others = options.isShown ? [] : options.fallbacks.filter { $0.expression != nil || hasPlain }
    var found = ReadingCoders(choices: options.equals + others)
    for index in found.choices.indices where found.choices[index].expression == nil {
      found.choices[index].location = try chooser.plainPlaces().first
    }
    if !options.isShown, options.unrunnable == nil,
      try CoderChooser(of: other, for: type, in: store, isForSaving: true).options().isShown
    {
      found.otherKind = other
    }
    if let unrunnable = options.unrunnable { found.assumed = [assumption(thatPlainStandsFor: unrunnable)] }
    return found
  }

  private func assumption(thatPlainStandsFor coder: CoderChoice) -> Assumption {
    Assumption(
      kind: .coder, message: "the app's \(coder.mention), which cannot be made here, does the same in both revisions",
      location: coder.location)
  }

  /// For each encoder that the revision may use, the pairs to try in turn.
  package func coders(saving type: TypeExpression, settings: DecodingSettings) throws -> (
    pairs: [[SavingCoders]], assumed: [Assumption]
  ) {
    var assumed: [Assumption] = []
    var encoders: [EncoderChoice?] = [nil]
    let isListDecoder = try store.decoderExpression.map {
      try TypedExpression($0, in: store).coderKind(among: CoderKind.decoders) == .propertyListDecoder
    }
    let readsLists =
      try isListDecoder ?? (decoders(of: type, forPropertyLists: false, settings: settings).otherKind != nil)
    if try isEncodable(type) {
      let kind: CoderKind? = readsLists ? .propertyListEncoder : isListDecoder == nil ? nil : .jsonEncoder
      let own = try OwnEncoders(for: models(in: type), of: kind, in: store, isForSaving: true)
      let isSet = store.decoderExpression != nil || settings != DecodingSettings()
      let fallback = readsLists ? EncoderChoice.plain(.propertyListEncoder, because: .byDefault) : .derived
      let unset =
        own.equals.isEmpty || (isSet && !own.isShown)
        ? [EncoderChoice.named(like: store.decoderExpression, in: store) ?? fallback] : own.equals
      encoders =
        try EncoderChoice.written(in: store).map { [$0] } ?? Array(unset.prefix(Self.encoderLimit)) + [fallback]
      if let unrunnable = own.unrunnable, store.encoderSetting != .plain || !isSet,
        try EncoderChoice.written(in: store) == nil
      {
        assumed = [assumption(thatPlainStandsFor: unrunnable)]
      }
    }
    let pairs = try encoders.uniqued(by: { $0?.source }).map { encoder in
      let isList = encoder.map { $0.kind == .propertyListEncoder } ?? readsLists
      return try decoders(of: type, forPropertyLists: isList, settings: settings).choices.map {
        SavingCoders(encoder: encoder, decoder: $0, isPropertyList: isList)
      }
    }
    return (pairs, assumed)
  }

  package func save(_ type: TypeExpression, with coders: SavingCoders, settings: DecodingSettings, seeds: Seeds) throws
    -> JobResult
  {
    var task = ExampleTask(.saved(by: coders.encoder?.source), of: type, seeds: seeds)
    task.isPropertyList = coders.isPropertyList
    return try store.run(task, settings: settings, decoder: coders.decoder)
  }

  package func schema(of type: TypeExpression, with coders: SavingCoders, settings: DecodingSettings) throws -> Schema?
  {
    var task = ExampleTask(.schema, of: type)
    task.isPropertyList = coders.isPropertyList
    return try store.run(task, settings: settings, decoder: coders.decoder).examples?.schema
  }
}

extension EncoderChoice {
  /// Whether no source or setting names it, so that it is only for when no other can be used.
  package var isFallback: Bool { reason == .byDefault }
  package var isGuess: Bool { reason == .guessed && source.expression != nil }
}
