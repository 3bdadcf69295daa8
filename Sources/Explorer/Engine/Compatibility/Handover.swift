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

  private(set) var changes: [SavedChange] = []
  /// Why some of it could not be compared.
  private(set) var missing: [MissingCode] = []
  private(set) var notes: SideNotes = SideNotes()
  /// The fullest document that has been saved.
  private(set) var firstSaved: Document?
  /// For each property, the key that the writer has for it, if the reader passes that over.
  private(set) var formerKeys: [String: [String]] = [:]
  private(set) var renames: [(old: String, new: String)] = []

  private var writer: Revision { direction == .oldToNew ? pair.old : pair.new }
  private var reader: Revision { direction == .oldToNew ? pair.new : pair.old }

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

  private mutating func account(for result: JobResult) {
    notes.assume(result.assumed)
    missing += result.outcome.missing
    for gap in result.examples?.gaps ?? [] where gap.cause.hole == nil {
      fail(gap.cause.reason, hint: Engine.supplyHint, at: gap.path)
    }
    if let crash = result.outcome.faults.first { fail(crash.advice.message, hint: crash.advice.hint) }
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

  private func decode(_ documents: [Document], with decoder: CoderChoice) throws -> [JobResult] {
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: settings, decoder: decoder.expression)
    (request.isDecoderFinal, request.triesDecoders, request.detail.wantsSnapshot) = (true, false, true)
    return try reader.store.decode(documents.map { DecodeRequest.Input(document: $0) }, with: request)
  }

  private mutating func read(
    _ documents: [Document], _ saved: [Examples.Saved], with coders: SavingCoders, effect: SavedChange.Effect
  ) throws {
    var results = try decode(documents, with: coders.decoder)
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
    let read = try seePastFaults(in: &results, of: documents, with: coders)
    for index in results.indices {
      guard let value = results[index].snapshot else { continue }
      let outcome = results[index].outcome
      let passedOver = Set(outcome.unread.map(\.pattern) + outcome.warnings.filter(\.isOfUnreadKey).map(\.pattern))
      var losses = ValueLosses(
        from: writer, to: reader, in: read[index], unread: passedOver.subtracting(saved[index].unread))
      for loss in losses.between(saved[index].value, and: value) {
        note(
          loss, in: documents[index], isBroken: loss.read.map { broken.contains($0.name) } == true,
          coder: coders.decoder.location)
      }
    }
  }

  /// Gives each faulty place a value that the reader takes, so that what is lost beside it shows too.
  private func seePastFaults(in results: inout [JobResult], of documents: [Document], with coders: SavingCoders) throws
    -> [Document]
  {
    var documents = documents
    guard results.contains(where: { !$0.outcome.faults.isEmpty }),
      let maker = try reader.schema(of: type, with: coders, settings: settings).map({ DocumentMaker($0) })
    else { return documents }
    var values: [JSONPath: JSONTree?] = [:]
    for _ in 0..<Self.mendingRounds {
      let faulty = results.indices.filter { !results[$0].outcome.faults.isEmpty }
      for index in faulty {
        var tree = JSONTree(documents[index].root, in: documents[index])
        for path in results[index].outcome.faults.map(\.path) {
          let value =
            values[path]
            ?? maker.routes(along: path.steps[...], from: maker.schema.root).first.flatMap { $0.tree[$0.path.steps] }
          values[path] = value
          if let value { tree[path.steps] = value }
        }
        documents[index] = try tree.document(isPropertyList: coders.isPropertyList)
      }
      for (index, result) in zip(faulty, try decode(faulty.map { documents[$0] }, with: coders.decoder)) {
        results[index] = result
      }
    }
    return documents
  }

  // MARK: Wording

  private func change(
    _ effect: SavedChange.Effect, at path: JSONPath, property: String?, model: SourceLocation?, _ message: String,
    _ example: Document, coder: SourceLocation?
  ) -> SavedChange {
    let own = property.flatMap { name in name.enclosingName.flatMap { pair.new.property(named: name.lastName, of: $0) }
    }
    let declared = (property?.enclosingName ?? type.names.last).flatMap { pair.new.lineage(of: $0).first?.location }
    var change = SavedChange(
      type: type, base: pair.old.name, direction: direction, effect: effect, path: path, property: property,
      model: (direction == .oldToNew ? model : nil) ?? own?.location ?? declared, message: message, example: example)
    let isKnown = changes.contains { $0.property == property && property != nil }
    let line =
      isKnown
      ? changes.first { $0.property == property }?.changedLine
      : pair.changedLine(for: property, orIn: type, coder: direction == .oldToNew ? coder : nil)
    change.changedLine = line ?? change.model
    return change
  }

  private func change(
    _ effect: SavedChange.Effect, for fault: Finding, in document: Document, isBare: Bool, coder: SourceLocation?
  ) -> SavedChange {
    let subject = fault.property ?? type.description
    let (now, verb) = (direction == .oldToNew ? "now " : "", effect == .narrower ? "takes" : "saves")
    let reading = direction == .oldToNew ? subject : "in \(reader.name), \(subject)"
    let value = document.node(at: fault.path).map { document.preview($0) } ?? ""
    let isCase = [.unknownEnumValue, .unknownTag, .noAlternativeFits].contains(fault.code)
    let message =
      switch fault.kind {
      case .keyNotFound where effect == .narrower: "\(reading) is \(now)required, and \(writer.name) can do without it"
      case .keyNotFound where isBare: "\(reading) is \(now)required, and \(writer.name) leaves it out when it is nil"
      case .keyNotFound:
        "\(reading) is \(now)required, and \(writer.name) does not save it"
          + (fault.code == .defaultIgnored
            ? "; a synthesized init(from:) ignores its default" : fault.code == .missingKey ? "" : " under that key")
      case _ where isCase: "\(reading) \(now)refuses \(value), which \(writer.name) \(verb)"
      default: "\(reading) \(now)refuses what \(writer.name) \(verb): \(fault.advice.message)"
      }
    var change = change(
      effect, at: fault.path, property: fault.property, model: fault.model, message, document, coder: coder)
    // A type that has become an enum refuses any number of made-up strings, and that is one change.
    if isCase, !value.contains(" ") { change.detail = value }
    return change
  }

  private mutating func note(_ loss: ValueLosses.Loss, in example: Document, isBroken: Bool, coder: SourceLocation?) {
    let subject = loss.read?.name ?? loss.written?.name ?? type.description
    if let key = loss.unreadKey, let read = loss.read, read.name.enclosingName == loss.written?.name.enclosingName,
      read.declaration.name == loss.written?.declaration.name
        || read.declaration.swiftType.unwrapped == loss.written?.declaration.swiftType.unwrapped
    {
      formerKeys[read.name] = (formerKeys[read.name, default: []] + [key]).uniqued()
      if let old = loss.written?.name, old != read.name, !renames.contains(where: { $0.new == read.name }) {
        renames.append((old, read.name))
      }
    }
    let message: String
    switch loss.cause {
    case .removed:
      let remark = "\(subject) is gone, so the value that \(writer.name) saves for it is dropped"
      if direction == .oldToNew, !notes.remarks.contains(remark) { notes.remarks.append(remark) }
      return
    case .renamed(let heir):
      message =
        "\(writer.name) saves \(loss.written?.name ?? "") under \((loss.unreadKey ?? "").quoted), which \(reader.name) does not read; \(heir.name) may have taken its place"
    case .changed(let before, let after):
      let key = loss.unreadKey.map { ", since \($0.quoted) is not read" } ?? ""
      message = "\(writer.name) saves \(subject) as \(before), and \(reader.name) reads that as \(after)" + key
    }
    guard !isBroken else { return }
    let property = (direction == .oldToNew ? loss.read ?? loss.written : loss.written ?? loss.read)?.name
    var change = change(
      .silent, at: loss.path, property: property, model: loss.read?.location, message, example, coder: coder)
    change.detail = loss.detail
    changes.append(change)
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
