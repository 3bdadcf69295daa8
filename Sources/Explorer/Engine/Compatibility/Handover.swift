import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// One type, saved by one revision and read by another.
struct Handover {
  /// A fault may hide another behind it, and real models have few in a row.
  private static let mendingRounds: Int = 3

  let type: TypeExpression
  let pair: RevisionPair
  let direction: SavedChange.Direction
  let settings: DecodingSettings
  let seeds: Seeds

  var changes: [SavedChange] = []
  /// Why some of it could not be compared.
  private(set) var missing: [MissingCode] = []
  var notes: SideNotes = SideNotes()
  /// The fullest document that has been saved.
  private(set) var firstSaved: Document?
  /// For each property, the key that the writer has for it, if the reader passes that over.
  var formerKeys: [String: [String]] = [:]
  var renames: [(old: String, new: String)] = []

  var writer: Revision { direction == .oldToNew ? pair.old : pair.new }
  var reader: Revision { direction == .oldToNew ? pair.new : pair.old }

  init(
    of type: TypeExpression, between pair: RevisionPair, _ direction: SavedChange.Direction, settings: DecodingSettings,
    seeds: Seeds
  ) {
    self.type = type
    self.pair = pair
    self.direction = direction
    self.settings = settings
    self.seeds = seeds
  }

  mutating func run() throws {
    do {
      for (coders, saved) in try save() { try read(saved, savedWith: coders) }
    } catch let error as RequestError {
      fail(
        ([error.message] + error.details.prefix(1)).joined(separator: ": "),
        hint: error.hint ?? "mend that, and compare again")
    }
    changes = changes.uniqued(by: \.identity)
  }

  private mutating func fail(_ reason: String, hint: String, at path: JSONPath = .root) {
    let location = type.names.lazy.compactMap { [pair] in try? pair.new.store.model(named: $0)?.location }.first
    missing.append(
      MissingCode(
        symbol: type.description, path: path, count: 1, location: location ?? SourceLocation(file: "", line: 1),
        message: "\(type) could not be compared with \(pair.old.name): \(reason)", hint: hint))
  }

  /// With each encoder that the writer may use, and the first of its decoders that reads that.
  mutating func save() throws -> [(SavingCoders, [Examples.Saved])] {
    let (candidates, assumed) = try writer.coders(saving: type, settings: settings)
    notes.assume(assumed)
    var found: [(SavingCoders, [Examples.Saved])] = []
    var failure: JobResult?
    let seeds = try seedsWithVersions()
    for pairs in candidates where found.isEmpty || pairs.first?.encoder?.isFallback != true {
      for coders in pairs {
        let result = try writer.save(type, with: coders, settings: settings, seeds: seeds)
        guard let saved = result.examples?.saved, !saved.isEmpty else {
          failure = failure ?? result
          continue
        }
        account(for: result)
        found.append((coders, saved))
        firstSaved = try firstSaved ?? saved[0].document.document(named: writer.name)
        break
      }
    }
    if found.isEmpty, let failure { account(for: failure) }
    if found.isEmpty, missing.isEmpty { fail("no value of it could be made", hint: Engine.supplyHint) }
    return found
  }

  private mutating func seedsWithVersions() throws -> Seeds {
    var all = seeds
    for version in try writer.formatVersions(in: type) where seeds.values(under: version.key).isEmpty {
      if let value = version.value {
        all.add(value, under: version.key)
      } else if reader.lineage(of: version.owner).contains(where: { $0.isSteered(by: version.key) }) {
        fail(
          "\(version.owner) goes by \(version.key.quoted), and the source does not show which one \(writer.name) saves",
          hint: Engine.supplyHint)
      }
    }
    return all
  }

  private mutating func account(for result: JobResult) {
    notes.assume(result.assumed)
    missing += result.outcome.missing
    for gap in result.examples?.gaps ?? [] where gap.cause.hole == nil {
      fail(gap.cause.reason, hint: Engine.supplyHint, at: gap.path)
    }
    if let crash = result.outcome.faults.first { fail(crash.explanation.message, hint: crash.explanation.hint) }
  }

  // MARK: Reading

  private mutating func read(_ saved: [Examples.Saved], savedWith coders: SavingCoders) throws {
    let options = try reader.decoders(of: type, forPropertyLists: coders.isPropertyList, settings: settings)
    notes.assume(options.assumed)
    let documents = try saved.map { try $0.document.document(named: writer.name) }
    let effect: SavedChange.Effect = coders.encoder == nil ? .narrower : .breaks
    if let other = options.otherKind,
      try writer.decoders(of: type, forPropertyLists: coders.isPropertyList, settings: settings).otherKind == nil
    {
      let form = coders.isPropertyList ? "a property list" : "JSON"
      let message = "\(writer.name) saves \(type) as \(form), and \(reader.name) reads it with a \(other.className)"
      let place = try pair.new.decoders(
        of: type, forPropertyLists: direction == .oldToNew ? !coders.isPropertyList : coders.isPropertyList,
        settings: settings
      ).choices[0].location
      return changes.append(change(effect, at: .root, property: nil, model: place, message, documents[0], coder: place))
    }
    // Where several may be meant, a change counts only if it is one with each of them.
    let attempts = try counterparts(of: coders.decoder, among: options.choices).map { decoder in
      var attempt = self
      var reading = coders
      reading.decoder = decoder
      try attempt.read(documents, saved, with: reading, effect: effect)
      return attempt
    }
    let count = changes.count
    self = attempts.min { $0.changes.count < $1.changes.count } ?? self
    if changes.count > count, let encoder = coders.encoder, encoder.isGuess {
      let message = "the app saves \(type) with \(encoder.mention), although no call is seen to do so"
      notes.assume([Assumption(kind: .coder, message: message, location: encoder.location)])
    }
  }

  /// The reader's own version of a decoder goes by the same name, or is made in the same file.
  private func counterparts(of decoder: CoderChoice, among choices: [CoderChoice]) -> [CoderChoice] {
    let named = choices.filter { $0.spelling == decoder.spelling }
    let near = choices.filter { $0.location != nil && $0.location?.file == decoder.location?.file }
    return [named, near].first { !$0.isEmpty } ?? choices
  }

  private func decode(_ documents: [Document], with coders: SavingCoders) throws -> [JobResult] {
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: settings, decoder: coders.decoder.expression)
    (request.isDecoderFinal, request.triesDecoders) = (true, false)
    request.detail.wantsSnapshot = coders.encoder != nil
    return try reader.store.decode(documents.map { DecodeRequest.Input(document: $0) }, with: request)
  }

  private mutating func read(
    _ documents: [Document], _ saved: [Examples.Saved], with coders: SavingCoders, effect: SavedChange.Effect
  ) throws {
    var results = try decode(documents, with: coders)
    for index in results.indices {
      notes.assume(results[index].assumed)
      missing += results[index].outcome.missing
      for fault in results[index].outcome.faults {
        changes.append(
          change(effect, for: fault, in: documents[index], isBare: saved[index].isBare, coder: coders.decoder.location))
      }
    }
    guard effect == .breaks else { return }
    let broken = Set(changes.compactMap(\.property))
    let (read, replaced) = try seePastFaults(in: &results, of: documents, with: coders)
    for index in results.indices {
      guard let written = saved[index].value, let value = results[index].snapshot else { continue }
      let outcome = results[index].outcome
      let passedOver = Set(outcome.unread.map(\.pattern) + outcome.warnings.filter(\.isOfUnreadKey).map(\.pattern))
      var losses = ValueLosses(
        from: writer, to: reader, in: read[index], unread: passedOver.subtracting(saved[index].unread))
      for loss in losses.between(written, and: value)
      where !replaced[index].contains(where: loss.mayComeOfValue(at:)) {
        note(
          loss, in: documents[index], isBroken: loss.read.map { broken.contains($0.name) } == true,
          coder: coders.decoder.location)
      }
    }
  }

  /// Gives each faulty place a value that the reader takes, so that what is lost beside it shows too.
  private func seePastFaults(in results: inout [JobResult], of documents: [Document], with coders: SavingCoders) throws
    -> (documents: [Document], replaced: [[JSONPath]])
  {
    var documents = documents
    var replaced = documents.map { _ in [JSONPath]() }
    guard results.contains(where: { !$0.outcome.faults.isEmpty }),
      let maker = try reader.schema(of: type, with: coders, settings: settings).map({ DocumentMaker($0) })
    else { return (documents, replaced) }
    var values: [JSONPath: JSONTree?] = [:]
    for _ in 0..<Self.mendingRounds {
      let faulty = results.indices.filter { !results[$0].outcome.faults.isEmpty }
      for index in faulty {
        var tree = JSONTree(documents[index].root, in: documents[index])
        for path in results[index].outcome.faults.map(\.path) {
          let value = values[path] ?? maker.values(at: path.steps[...]).first
          values[path] = value
          replaced[index].append(path)
          if let value { tree[path.steps] = value }
        }
        documents[index] = try tree.document(isPropertyList: coders.isPropertyList)
      }
      for (index, result) in zip(faulty, try decode(faulty.map { documents[$0] }, with: coders)) {
        results[index] = result
      }
    }
    return (documents, replaced)
  }
}

extension Finding {
  /// Whether it stands in the place of a key that would otherwise be listed as unread.
  fileprivate var isOfUnreadKey: Bool {
    [
      .nearMissKey, .snakeCaseKey, .acronymKey, .snakeCaseCodingKey, .punctuatedKey, .dottedKey, .observableKeys,
      .envelope, .propertyNotDecoded, .superclassNotDecoded, .keyReadTwice,
    ].contains(code)
  }
}
