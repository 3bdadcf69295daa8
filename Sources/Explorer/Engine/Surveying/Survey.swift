import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct SurveyRequest {
  /// Nil for the JSON files under the models' folders, and the literals in their tests.
  let sources: DocumentSources?
  /// The files that were named by themselves, which are never passed over.
  let named: Set<String>
  package var listsEverything: Bool = false

  package init(of sources: DocumentSources?, named: [String] = []) {
    self.sources = sources
    self.named = Set(named)
  }
}

extension Engine {
  package func survey(_ request: SurveyRequest) throws -> SurveyResult {
    guard !models.directory.decodable.isEmpty else {
      throw RequestError("there are no models to pair documents with", hint: "`models FOLDER`, or -m, loads a project")
    }
    var survey = try Survey(request, by: self)
    try survey.gather()
    try survey.pairSchemas()
    guard !survey.result.items.isEmpty else {
      throw RequestError(
        "there are no documents to survey", hint: "name their folder, as in `survey Fixtures`",
        details: survey.result.notes.remarks)
    }
    try survey.pair()
    return survey.result
  }

  /// The project's own documents that are wanted, as `survey` pairs them. Each is paired only once.
  func olderSamples(where isWanted: @escaping (Document) -> Bool) throws -> OlderSamples {
    var survey = try Survey(SurveyRequest(of: nil), by: self)
    survey.isWanted = isWanted
    try survey.gather()
    return try survey.olderSamples()
  }
}

private struct Survey {
  private struct Entry {
    let position: Int
    let question: Pairer.Question
    let mention: TestReader.Mention
    let isLiteral: Bool
  }

  private static let leastKeysOfLiteral: Int = 2

  private(set) var result: SurveyResult
  private let request: SurveyRequest
  private let engine: Engine
  private var entries: [Entry] = []
  private var reached: Set<String> = []
  private var specifications: [(files: SpecificationFiles, only: String?)] = []
  /// The wanted literals that only a running test can complete.
  private var unfinished: OlderSamples = OlderSamples()
  private var memory: PairingMemory
  private var helperDecoders: [CoderChoice] = []
  /// If set, only some documents are looked at, and one that cannot be read is no error.
  var isWanted: ((Document) -> Bool)?

  private var models: ModelStore { engine.models }

  init(_ request: SurveyRequest, by engine: Engine) throws {
    memory = try PairingMemory(of: engine.models, settings: engine.settings)
    self.request = request
    self.engine = engine
    result = SurveyResult(batch: BatchFindings(listsEverything: request.listsEverything))
  }

  // MARK: Finding the documents

  mutating func gather() throws {
    models.host.showProgress("reading the tests")
    var given =
      try request.sources?.sources ?? models.documentsBesideModels().map { .file(name: $0.name, path: $0.path) }
    if let isWanted { given = try wanted(among: given, by: isWanted) }
    let tests = try TestReader(in: models, naming: given.compactMap(\.filePath))
    let literals = tests.literals.map { DocumentSources.Source.literal($0.literal, path: $0.path) }
    var sources = request.sources ?? DocumentSources(given + literals, responsesMatching: [], activity: engine.activity)
    helperDecoders = tests.helperDecoders
    unfinished.incomplete += tests.fragments.filter { isWanted?($0.sketch) == true }.map(\.name)
    try sources.read { origin, content in try take(content, from: origin, mention: tests.mention(of: origin.source)) }
    result.notes.remarks += sources.remarks
  }

  /// What the tests say of a file takes longer to find out than what is in it.
  private func wanted(among files: [DocumentSources.Source], by isWanted: (Document) -> Bool) throws -> [DocumentSources
    .Source]
  {
    var wanted: [DocumentSources.Source] = []
    var sources = DocumentSources(files, responsesMatching: [], activity: engine.activity)
    try sources.read { origin, content in
      if case .document(let document, _) = content, isWanted(document) { wanted.append(origin.source) }
    }
    return wanted
  }

  private mutating func take(
    _ content: DocumentSources.Content, from origin: DocumentSources.Origin, mention: TestReader.Mention
  ) throws {
    let mayBeTooling = origin.source.filePath != nil && mention.clues.isEmpty && !request.named.contains(origin.name)
    let doubt: SurveyResult.Doubt
    if case .document(let document, _) = content, request.named.contains(origin.name) {
      if let source = origin.source.specified {
        return specifications.append((try source.openFiles(), source.address.selector))
      }
      if let path = origin.source.filePath, Specification.describesAPI(document) {
        return specifications.append((SpecificationFiles(document, at: path, activity: engine.activity), nil))
      }
    }
    switch content {
    case _ where mayBeTooling && ToolingFile.isInToolsFolder(origin.name):
      result.passedOverCount += 1
      return
    case .document(let document, _) where mayBeTooling && ToolingFile.hasToolsKeys(document):
      result.passedOverCount += 1
      return
    case .document(let document, _):
      guard isWanted?(document) != false else { return }
      var question = Pairer.Question(about: document, named: origin.source.filePath ?? "", clues: mention.clues)
      question.helperDecoders = helperDecoders
      entries.append(
        Entry(
          position: result.items.count, question: question, mention: mention,
          isLiteral: origin.source.isLiteral && !document.isPropertyList))
      doubt = .noFit([])
    case .fault(let findings):
      doubt = .unreadable(reason: "not JSON: \(findings.outcome.faults[0].explanation.message)")
    case .unreachable(let error):
      if case .literal(let literal, _) = origin.source, let sketch = literal.sketch, isWanted?(sketch) == true {
        let name = String(origin.name.trimmingPrefix("./"))
        unfinished.incomplete.append(name)
        if mention.mayExpectFailure {
          unfinished.loose.append(OlderSamples.Loose(named: name, sketch, isExcused: true))
        }
      }
      guard isWanted == nil else { return }
      guard case .literal(let literal, _) = origin.source, let obstacle = literal.obstacle else { throw error }
      doubt = .unreadable(reason: obstacle)
    }
    result.items.append(SurveyResult.Item(origin: origin, outcome: .unpaired(doubt)))
  }

  // MARK: Pairing

  mutating func pairSchemas() throws {
    var survey = SpecSurvey(by: engine)
    for (files, only) in specifications { try survey.survey(files, only: only, into: &result) }
    reached.formUnion(survey.reachedTypes)
  }

  mutating func pair() throws {
    let pairer = Pairer(in: models, settings: engine.settings)
    try pairer.prepare(for: entries.map(\.question))
    for (count, entry) in entries.enumerated() {
      models.host.showProgress("surveyed \(count.grouped) of \(entries.count.grouped)")
      remember(nil, for: entry)
      result.items[entry.position].outcome = try outcome(of: pairer.answer(entry.question), for: entry)
    }
    try memory.save()
    let own = models.directory.decodable.filter { $0.type.module.role != .test && $0.type.entry.keyword != .typealias }
    result.untested = own.filter { !reached.contains($0.type.name) }.map(\.spelling)
  }

  mutating func olderSamples() throws -> OlderSamples {
    let all = entries
    entries = all.filter { memory[name(of: $0), $0.question.document] == nil }
    if !entries.isEmpty { try pair() }
    var found = unfinished
    for entry in all {
      let (name, document) = (name(of: entry), entry.question.document)
      let sample = memory[name, document]?.map { OlderSample(named: name, document, pair: $0) }
      if let sample { found.paired.append(sample) }
      if sample?.isWhole != true {
        found.loose.append(OlderSamples.Loose(named: name, document, isExcused: entry.mention.mayExpectFailure))
      }
    }
    return found
  }

  private func name(of entry: Entry) -> String { String(result.items[entry.position].origin.name.trimmingPrefix("./")) }

  private mutating func remember(_ pair: PairingMemory.Pair?, for entry: Entry) {
    memory[name(of: entry), entry.question.document] = .some(pair)
  }

  private mutating func outcome(of answer: Pairer.Answer, for entry: Entry) throws -> SurveyResult.Outcome {
    if case .paired(let pairing) = answer, pairing.clue != nil { return try confirm(pairing, for: entry) }
    if let name = entry.mention.localType { return .unpaired(.localType(name)) }
    switch answer {
    // A test has many small literals that are no document of the API's.
    case .paired(let pairing) where entry.isLiteral && pairing.fit.keys.found < Self.leastKeysOfLiteral:
      // A patch must not break it all the same.
      do { _ = try decode(pairing, for: entry) } catch is RequestError {}
      return .unpaired(.noFit([pairing.fit.type]))
    case .paired(let pairing): return try confirm(pairing, for: entry)
    case .closeCall(let rivals): return .unpaired(.closeCall(rivals.map(\.fit.type)))
    case .unpaired(let nearest): return .unpaired(.noFit(nearest.map(\.fit.type)))
    }
  }

  /// The keys have only chosen the type. This is the decode that `check` would make, and its pair is remembered.
  private mutating func decode(_ pairing: Pairing, for entry: Entry) throws -> JobResult {
    if let reason = pairing.fit.reason { throw RequestError(reason) }
    var request = engine.request(toDecode: pairing.fit.type)
    request.ownDecoder = pairing.fit.decoder
    let input = DecodeRequest.Input(document: entry.question.document, level: Level(path: pairing.path))
    var decoded = try models.decode([input], with: request)[0]
    decoded.usedTypes = models.directory.withDelegates(of: decoded.usedTypes)
    remember(PairingMemory.Pair(pairing, giving: decoded), for: entry)
    return decoded
  }

  private mutating func confirm(_ pairing: Pairing, for entry: Entry) throws -> SurveyResult.Outcome {
    let type = pairing.fit.type
    let document = entry.question.document
    var decoded: JobResult
    do {
      decoded = try decode(pairing, for: entry)
    } catch let error as RequestError {
      return .unpaired(.noVerdict(type, reason: error.message))
    }
    let faults = decoded.outcome.faults
    if faults.isEmpty, let missing = decoded.outcome.missing.first {
      return .unpaired(.noVerdict(type, reason: missing.message))
    }
    if !faults.isEmpty, let doubt = doubt(aboutFailureOf: pairing, for: entry) { return .unpaired(doubt) }
    // A crash leaves no record of the types that it has used.
    reached.formUnion(decoded.usedTypes + type.names)
    decoded.remarks = []
    result.notes.add(decoded)
    result.batch.add(
      Findings(DecodeOutcome(faults: faults), in: document), named: result.items[entry.position].origin.name)
    return .paired(pairing, isOK: faults.isEmpty)
  }

  private func doubt(aboutFailureOf pairing: Pairing, for entry: Entry) -> SurveyResult.Doubt? {
    let type = pairing.fit.type
    if let decoder = pairing.fit.decoder?.unrunnable {
      let place = decoder.location.map { " at \($0)" } ?? ""
      return .noVerdict(type, reason: "the decoder\(place), which may be its own, cannot be run here")
    }
    if let clue = pairing.clue { return clue.excuse.map { .excused(type, reason: $0) } }
    // A literal is as likely to be what a test expects an encoder to write.
    let excuse = entry.mention.excuse ?? (entry.isLiteral ? "no test is seen to decode it as that" : nil)
    return excuse.map { .excused(type, reason: $0) }
  }
}

extension DocumentSources.Source {
  fileprivate var isLiteral: Bool { if case .literal = self { true } else { false } }

  fileprivate var filePath: String? {
    if case .file(_, let path) = self { path } else { nil }
  }
}

extension TestReader {
  func mention(of source: DocumentSources.Source) -> Mention {
    switch source {
    case .file(_, let path): mention(ofFileAt: path)
    case .literal(let literal, let path): mention(of: literal, inFileAt: path)
    case .reply, .specified: Mention()
    }
  }
}
