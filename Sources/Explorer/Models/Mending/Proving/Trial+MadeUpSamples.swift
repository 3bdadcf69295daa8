import ExplorerCore

extension Trial {
  /// Where an API's models all hold each other, it would take many minutes to find every branch of each.
  private static let attemptBudget: Int = 500

  /// Of a type as this trial has it. There are none if none can be made.
  func madeUpDocuments(_ wish: ExampleTask.Wish, of type: DeclaredType) throws -> [Document] {
    let directory = store.directory
    guard directory.isDecodable(type), type.entry.genericParameters.isEmpty else { return [] }
    var task = ExampleTask(wish, of: directory.expression(naming: type))
    task.attemptBudget = Self.attemptBudget
    let decoder = draft.decoder.map(CoderChoice.init(inferred:)) ?? .plain
    let made = (try? store.run(task, settings: draft.settings, decoder: decoder))?.examples
    try store.activity.check()
    return try ([made?.document].compactMap { $0 } + (made?.saved ?? []).map(\.document)).map { try $0.document() }
  }

  /// A full document of one type, to be decoded as another.
  func madeUpSample(of type: DeclaredType, as reader: DeclaredType) throws -> OlderSample? {
    let pair = PairingMemory.Pair(
      trying: store.directory.expression(naming: reader), decoder: draft.decoder, isExcused: false)
    return try madeUpDocuments(.full, of: type).first.map {
      OlderSample(named: "a document of \(type.name) as \(reader.name)", $0, pair: pair)
    }
  }

  /// With the samples' own decoder.
  func decode(_ inputs: [DecodeRequest.Input], as type: DeclaredType) throws -> [DecodeOutcome] {
    guard !inputs.isEmpty else { return [] }
    let request = decoding(of: store.directory.expression(naming: type), wantsValue: true)
    return try store.decode(inputs, with: request).map(\.outcome)
  }

  /// What a type makes of `{}`, which shows the keys that it requires.
  func decodeEmptyObject(as type: DeclaredType) throws -> DecodeOutcome? {
    try Document(json: "{}").map { try decode([DecodeRequest.Input(document: $0)], as: type)[0] }
  }
}

extension ModelDirectory {
  /// With its module, where another has a type of that name.
  func expression(naming type: DeclaredType) -> TypeExpression {
    TypeExpression(name: decodable.first { $0.type.identifier == type.identifier }?.spelling ?? type.name)
  }
}
