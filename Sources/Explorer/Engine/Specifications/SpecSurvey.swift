import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// Pairs the response schemas of a specification with types by their keys, and checks each pair.
struct SpecSurvey {
  private struct Candidate {
    let type: String
    let score: Double
    let isEnough: Bool
  }

  private struct Entry {
    let source: SpecifiedSource
    let named: SpecNode?
    /// The best comes first.
    var candidates: [Candidate]
  }

  /// A name that fits is worth so much of a perfect likeness of keys.
  private static let worthOfName: Double = 0.2

  private static let idleWords: Set<String> = ["object", "dto", "model", "schema"]
  private static let requestWords: Set<String> = ["request", "query", "params", "parameters", "input"]

  private static func words(in name: String) -> Set<String> {
    SwiftName.wordSet(of: name).subtracting(idleWords)
  }

  private(set) var engine: Engine
  private(set) var reachedTypes: Set<String> = []
  private var readSchemas: Set<SpecNode> = []
  private var reported: Set<[String]> = []

  init(by engine: Engine) { self.engine = engine }

  private var models: ModelStore { engine.models }

  /// `only` is one schema of it.
  mutating func survey(_ files: SpecificationFiles, only: String?, into result: inout SurveyResult) throws {
    var entries = try entries(of: files, only: only)
    // A type is taken only for the schema that it is most like.
    let best = Dictionary(grouping: entries.flatMap(\.candidates), by: \.type).mapValues {
      $0.map(\.score).sorted(by: >)
    }
    let doubts = entries.map { entry -> SurveyResult.Doubt in
      guard let first = entry.candidates.first, first.isEnough else {
        return .noFit(entry.candidates.prefix(3).map { TypeExpression(name: $0.type) })
      }
      return .noVerdict(
        TypeExpression(name: first.type), reason: "by its keys alone, that may as well be meant for another schema")
    }
    for index in entries.indices {
      entries[index].candidates.removeAll {
        !$0.isEnough || best[$0.type]?.count(where: { [own = $0.score] in $0 >= own }) != 1
      }
    }
    let trials = TypeTrials(in: models, settings: engine.settings)
    try trials.prepare(entries.flatMap { $0.candidates.prefix(1) }.map { TypeExpression(name: $0.type) })
    for (count, entry) in entries.enumerated() {
      models.host.showProgress("surveyed \(count.grouped) of \(entries.count.grouped)")
      let outcome = try outcome(of: entry, by: trials, into: &result) ?? .unpaired(doubts[count])
      result.items.append(
        SurveyResult.Item(
          origin: DocumentSources.Origin(name: entry.source.name, source: .specified(entry.source)), outcome: outcome))
    }
  }

  /// The objects that operations answer with, and then the named ones inside them.
  private func entries(of files: SpecificationFiles, only: String?) throws -> [Entry] {
    let specification = files.specification
    let reader = SchemaReader(of: specification, activity: engine.activity)
    let selectors = only.map { [$0] } ?? specification.selectorsOfResponses
    var pending = try selectors.compactMap { selector -> (id: Schema.FormID, selector: String?)? in
      try (try? specification.schemas(called: selector)).map { (try reader.read($0), selector) }
    }[...]
    let specified = reader.result
    var (seen, entries) = (Set<Schema.FormID>(), [Entry]())
    while let (top, selector) = pending.popFirst() {
      let branches = specified.schema.branches(of: top)
      for id in branches where seen.insert(id).inserted {
        if only == nil { for part in specified.schema.forms[id].parts { pending.append((part, nil)) } }
        guard let note = specified.notes[id], !note.keys.isEmpty,
          note.named != nil || (selector != nil && branches.count == 1)
        else { continue }
        let name = note.named.flatMap(specification.name(of:))
        let isOwn = name.flatMap(specification.schema(named:)) == note.named
        let document = note.named?.document ?? specification.root.document
        let address = SpecifiedSource.Address(
          fileName: document.source.name, path: files.path(of: document),
          selector: (isOwn ? name : note.named?.path.pointer) ?? selector ?? "")
        let source =
          document === specification.root.document
          ? SpecifiedSource(address, in: files, activity: engine.activity)
          : SpecifiedSource(address, activity: engine.activity)
        entries.append(
          Entry(
            source: source, named: note.named,
            candidates: candidates(for: Set(note.keys.keys.map { KeyName($0) }), named: name)))
      }
    }
    return entries.uniqued(by: \.source.name)
  }

  private func candidates(for keys: Set<KeyName>, named name: String?) -> [Candidate] {
    let all = TypeSuggester.plainTypes(like: keys, in: models.directory).map { type, own in
      let shared = Double(own.intersection(keys).count)
      let (ofSchema, ofType) = (shared / Double(keys.count), shared / Double(own.count))
      // A type that reads all of a schema is likelier than one that has only some of its keys, as a request has.
      let likeness = cbrt(ofSchema * ofSchema * ofType)
      let (ownWords, schemaWords) = (Self.words(in: type.lastName), Self.words(in: name ?? ""))
      let isNamed = ownWords == schemaWords
      let isNamedAlike =
        !ownWords.isDisjoint(with: schemaWords)
        && (ownWords.isSubset(of: schemaWords) || schemaWords.isSubset(of: ownWords))
      // A key or two, such as `id` and `name`, are shared by chance.
      let areKeysEnough = shared >= 3 && (likeness >= 0.75 || (shared >= 5 && ofType >= 0.9 && ofSchema >= 0.3))
      let isEnough = areKeysEnough || (isNamed && likeness >= 0.4) || (isNamedAlike && likeness >= 0.9)
      let isRequest = Self.requestWords.contains(SwiftName.words(in: type).last?.lowercased() ?? "")
      return Candidate(
        type: type, score: likeness + (isNamed ? Self.worthOfName : isNamedAlike ? Self.worthOfName / 10 : 0),
        isEnough: isEnough && (isNamed || !isRequest))
    }
    return all.sorted { $0.score > $1.score }
  }

  /// Nil if no type fits.
  private mutating func outcome(of entry: Entry, by trials: TypeTrials, into result: inout SurveyResult) throws
    -> SurveyResult.Outcome?
  {
    // If a pair has read it already, its type is one of those that the pair has used.
    let isRead = entry.named.map(readSchemas.contains) ?? false
    let candidates = entry.candidates.filter { !isRead || reachedTypes.contains($0.type) }
    let rivals = candidates.prefix { $0.score == candidates[0].score }.map { TypeExpression(name: $0.type) }
    guard let type = rivals.first else { return nil }
    guard rivals.count == 1 else { return .unpaired(.closeCall(rivals)) }
    do {
      guard let fit = try trials.fit(of: type, on: DecodeRequest.Input(document: entry.source.fullDocument())) else {
        return nil
      }
      if let reason = fit.reason { throw RequestError(reason) }
      var decoding = engine.request(toDecode: type)
      decoding.ownDecoder = fit.decoder
      let check = try engine.check(entry.source, as: type, by: decoding)
      guard !check.isMismatched else { return nil }
      var findings = try check.findings()
      let isOK = findings.outcome.faults.isEmpty
      if isOK, let missing = findings.outcome.missing.first { throw RequestError(missing.message) }
      readSchemas.formUnion(check.readSchemas)
      reachedTypes.formUnion(models.directory.withDelegates(of: check.run.usedTypes.sorted()))
      // A type that several others hold is reported once.
      let fresh = (findings.outcome.faults + findings.outcome.warnings).filter {
        reported.insert([$0.property ?? "\(type) \($0.pattern)", $0.code.rawValue]).inserted
      }
      let unchecked = findings.outcome.unchecked.filter { reported.insert([$0]).inserted }
      findings.outcome = DecodeOutcome(mixed: fresh)
      findings.outcome.unchecked = unchecked
      result.notes.assume(check.run.notes.assumed)
      result.batch.add(findings, named: entry.source.name, status: isOK ? .ok : .dataFault)
      return .paired(Pairing(fit: fit, path: .root), isOK: isOK)
    } catch let error as RequestError {
      return .unpaired(.noVerdict(type, reason: error.message))
    }
  }
}
