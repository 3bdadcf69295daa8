import ExplorerCore

extension Trial {
  /// A full document of a type as this trial has it, to be decoded as that or as another. Nil if none can be made.
  func madeUpSample(of type: DeclaredType, as reader: DeclaredType) throws -> OlderSample? {
    let directory = store.directory
    guard directory.isDecodable(type), type.entry.genericParameters.isEmpty else { return nil }
    let name = "a document of \(type.name) as \(reader.name)"
    let task = ExampleTask(.full, of: directory.expression(naming: type))
    let decoder = draft.decoder.map(CoderChoice.init(inferred:)) ?? .plain
    let made = try? store.run(task, settings: draft.settings, decoder: decoder)
    try store.activity.check()
    let pair = PairingMemory.Pair(
      trying: directory.expression(naming: reader), decoder: draft.decoder, isExcused: false)
    return try made?.examples?.document.map { OlderSample(named: name, try $0.document(named: name), pair: pair) }
  }

  /// With the samples' own decoder.
  func decode(_ input: DecodeRequest.Input, as type: DeclaredType) throws -> DecodeOutcome {
    try store.decode([input], with: decoding(of: store.directory.expression(naming: type), wantsValue: true))[0].outcome
  }

  /// What a type makes of `{}`, which shows the keys that it requires.
  func decodeEmptyObject(as type: DeclaredType) throws -> DecodeOutcome? {
    try Document(json: "{}").map { try decode(DecodeRequest.Input(document: $0), as: type) }
  }
}

extension ModelDirectory {
  /// With its module, where another has a type of that name.
  func expression(naming type: DeclaredType) -> TypeExpression {
    TypeExpression(name: decodable.first { $0.type.identifier == type.identifier }?.spelling ?? type.name)
  }
}
