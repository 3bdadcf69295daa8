import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct DiffRequest {
  let old: LoadedDocument
  /// Where both documents are compared.
  let path: JSONPath
  var newer: DocumentSources
  /// The type to judge each change by.
  let type: TypeExpression?

  package init(from old: LoadedDocument, at path: JSONPath, to newer: DocumentSources, as type: TypeExpression?) {
    self.old = old
    self.path = path
    self.newer = newer
    self.type = type
  }
}

package enum DiffResult {
  /// Those that break the type come first, and then those that lose a value in silence.
  case changes([StructuralChange], in: Document, SideNotes)
  /// The type reaches code that is missing.
  case noVerdict(JobResult, in: Document)
}

extension Engine {
  package mutating func diff(_ request: DiffRequest) throws -> DiffResult {
    var (document, wrappings) = try soleDocument(of: request.newer)
    if let type = request.type, let source = request.newer.sources.first?.specified, request.path == .root {
      // What the specification leaves open must not seem to break the type.
      document = try check(source, as: type).full?.input.document ?? document
    }
    let inputs = try [request.old.document, document].map {
      try DecodeRequest.Input(at: nil, in: $0, from: request.path, activity: activity)
    }
    var notes = SideNotes()
    var decodes: [ModelEffects.Decode] = []
    for input in inputs {
      guard let type = request.type else { break }
      let strict = try decodeWhole(input, as: type, isLossy: false)
      guard strict.outcome.missing.isEmpty else { return .noVerdict(strict, in: input.document) }
      notes.add(strict)
      let faults = strict.outcome.faults
      if decodes.isEmpty, !faults.isEmpty {
        let count = faults.total.counting("fault")
        notes.remarks.append("\(input.document.source.name) has \(count) already, so the effects may be incomplete")
      }
      // Where a document fails, its good elements still show what is read and what is lost.
      var rest = faults.isEmpty ? strict.outcome : try decodeWhole(input, as: type, isLossy: true).outcome
      rest.warnings = unallowed(rest.warnings, in: input.document)
      decodes.append(ModelEffects.Decode(of: input.document, faults: faults, rest: rest))
    }
    var changes = try StructureComparison.changes(
      from: (request.old.document, inputs[0].nodes[0]), to: (document, inputs[1].nodes[0]),
      dictionaries: Set(decodes.flatMap(\.rest.dictionaries)), activity: activity)
    if let type = request.type {
      let inquiries = ModelEffects.Inquiries(formCount: formCounter(of: type, on: inputs[0])) { [self] pattern in
        let counts = inputs.map { (try? fallbackCount(at: pattern, in: $0, as: type)) ?? 0 }
        return counts[1] > counts[0]
      }
      let effects = ModelEffects(old: decodes[0], new: decodes[1], inquiries: inquiries)
      changes = effects.applied(to: changes)
      try activity.check()
    } else {
      changes.removeAll(where: \.isTentative)
    }
    let wrapped = unallowed(wrappings, in: document).map { StructuralChange(wrapping: $0, isJudged: !decodes.isEmpty) }
    if request.old.wrappings.isEmpty { changes = wrapped + changes }
    let ordered =
      changes.filter { $0.effect == .breaks } + changes.filter { $0.effect == .silent }
      + changes.filter { !$0.isHarmful }
    return .changes(ordered, in: document, notes)
  }

  /// The type is traced when the first place is asked about.
  private func formCounter(of type: TypeExpression, on input: DecodeRequest.Input) -> (PathPattern) -> Int? {
    var known: DocumentMaker??
    return { pattern in
      if known == nil {
        let schema = try? models.schema(of: type, for: models.settlingDecoder(of: request(toDecode: type), on: input))
        known = .some(schema.map { DocumentMaker($0) })
      }
      let steps = pattern.steps.dropFirst(input.level.path.steps.count).map { $0 ?? .index(0) }
      guard let maker = known ?? nil, !maker.values(at: steps.dropLast()).isEmpty else { return nil }
      let count = maker.values(at: steps[...]).count
      return count == 0 && !maker.gaps.isEmpty ? nil : count
    }
  }

  /// Writing a whole value out takes long, so only one element is kept for each string that a place has.
  private func fallbackCount(at pattern: PathPattern, in input: DecodeRequest.Input, as type: TypeExpression) throws
    -> Int
  {
    let document = input.document
    let examples = document.nodes(at: pattern).filter { document.kind(of: $0) == .string }.uniqued(
      by: document.text(at:)
    ).prefix(Self.exampleLimit)
    let paths = examples.flatMap { sequence(first: document.path(to: $0)) { $0 == .root ? nil : $0.parent } }
    let kept = Set(paths.compactMap(document.node(at:)))
    var changes = JSONPrinter.Changes()
    for index in pattern.steps.indices.dropFirst(input.level.path.steps.count) where pattern.steps[index] == nil {
      changes.omitted.formUnion(
        document.nodes(at: PathPattern(steps: Array(pattern.steps[...index]))).filter { !kept.contains($0) })
    }
    guard let few = document.copy(of: input.nodes[0], with: changes, named: document.source.name),
      let json = try decodeWhole(DecodeRequest.Input(document: few), as: type, isLossy: true, wantsValue: true).outcome
        .value?.json,
      let value = Document(json: json)
    else { return 0 }
    var count = 0
    var unseen: [(name: String, node: Node)] = [("", value.root)]
    while let (name, node) = unseen.popLast() {
      let isFallback = value.isNull(node) || value.string(at: node).map(CaseAddition.fallbackNames.contains) == true
      if isFallback, KeyName(name) == KeyName(pattern.lastKey ?? "") { count += 1 }
      let isObject = value.kind(of: node) == .object
      unseen += value.children(of: node).map { (isObject ? value.key(of: $0) : name, $0) }
    }
    return count
  }

  /// No enum has more cases.
  private static let exampleLimit: Int = 500

  private mutating func unallowed(_ warnings: [Finding], in document: Document) -> [Finding] {
    allowances.filtering(DecodeOutcome(warnings: warnings), in: document).warnings
  }

  private func decodeWhole(
    _ input: DecodeRequest.Input, as type: TypeExpression, isLossy: Bool, wantsValue: Bool = false
  ) throws -> JobResult {
    var decoding = request(toDecode: type, isLossy: isLossy)
    decoding.detail = Job.Detail(swift: .none, wantsJSON: wantsValue)
    decoding.triesDecoders = false
    return try models.decode([input], with: decoding)[0]
  }

  private func soleDocument(of given: DocumentSources) throws -> (Document, wrappings: [Finding]) {
    var sources = given
    var sole: (Document, [Finding])?
    try sources.readDocuments { document, wrappings in
      guard sole == nil else {
        throw RequestError("`diff` takes one document, and that is several", hint: "--url picks one from a capture")
      }
      sole = (document, wrappings)
    }
    guard let sole else { throw RequestError("there is nothing to compare", details: sources.remarks) }
    return sole
  }
}
