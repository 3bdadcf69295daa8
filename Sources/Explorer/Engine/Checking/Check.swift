import ExplorerCore
import ExplorerDocuments
import ExplorerModels

package struct CheckRequest {
  let type: TypeExpression
  var sources: DocumentSources
  /// Where each document is decoded.
  package var path: Word?
  package var isStrict: Bool = false
  /// Whether every finding is wanted, and not only an example of each cause.
  package var listsEverything: Bool = false

  package init(_ type: TypeExpression, sources: DocumentSources) {
    self.type = type
    self.sources = sources
  }
}

package struct CheckResult {
  package var batch: BatchFindings
  package var notes: SideNotes = SideNotes()
}

extension Engine {
  package mutating func check(_ request: CheckRequest) throws -> CheckResult {
    for name in request.type.names { _ = try models.model(named: name) }
    _ = try request.path?.likeliestPath
    var check = Check(request, by: self)
    defer { allowances = check.engine.allowances }
    var sources = request.sources
    try sources.read { origin, content in
      if let specified = origin.source.specified, case .document = content { return try check.take(specified) }
      try check.take(content, named: origin.name)
    }
    try check.decodeWaiting()
    guard !check.result.batch.verdicts.isEmpty else {
      throw RequestError(
        "there is nothing to check", hint: "`responses` lists what a capture has", details: sources.remarks)
    }
    check.result.notes.remarks += sources.remarks
    return check.result
  }
}

/// Decodes documents in groups, as they are read.
private struct Check {
  /// So many documents, or bytes, are decoded in one exchange with the models' process.
  private static let groupLimits: (count: Int, bytes: Int) = (250, 4_000_000)

  var engine: Engine
  var result: CheckResult
  private let request: CheckRequest
  private let decoding: DecodeRequest
  private var waiting: [(name: String, input: DecodeRequest.Input, warnings: [Finding])] = []
  private var waitingBytes: Int = 0

  init(_ request: CheckRequest, by engine: Engine) {
    self.request = request
    self.engine = engine
    decoding = engine.request(toDecode: request.type)
    result = CheckResult(batch: BatchFindings(listsEverything: request.listsEverything, isStrict: request.isStrict))
  }

  mutating func take(_ content: DocumentSources.Content, named name: String) throws {
    var failure = content
    if case .document(let document, let warnings) = content {
      do {
        let input = try DecodeRequest.Input(at: request.path, in: document, activity: engine.activity)
        waiting.append((name, try engine.document(inDataAt: input, for: request.type)?.input ?? input, warnings))
        waitingBytes += document.source.buffer.count
        guard waiting.count >= Self.groupLimits.count || waitingBytes >= Self.groupLimits.bytes else { return }
      } catch {
        guard let findings = Findings(thrown: error) else { throw error }
        failure = .fault(findings)
      }
    }
    // The verdicts keep the order of their sources.
    try decodeWaiting()
    switch failure {
    case .document: break
    case .fault(let findings): result.batch.add(findings, named: name)
    case .unreachable(let error): result.batch.add(unreachable: error, named: name)
    }
  }

  mutating func take(_ source: SpecifiedSource) throws {
    try decodeWaiting()
    let check = try engine.check(source, as: request.type, at: request.path)
    result.notes.remarks += check.run.notes.remarks
    result.notes.assume(check.run.notes.assumed)
    result.batch.add(try check.findings(withUnread: request.isStrict), named: source.name)
  }

  mutating func decodeWaiting() throws {
    for (item, var decoded) in zip(waiting, try engine.models.decode(waiting.map(\.input), with: decoding)) {
      result.notes.add(decoded)
      decoded.outcome.warnings += item.warnings
      let outcome = engine.allowances.filtering(decoded.outcome, in: item.input.document)
      result.batch.add(Findings(outcome, in: item.input.document), named: item.name)
    }
    waiting = []
    waitingBytes = 0
    let count = result.batch.verdicts.count
    engine.models.host.showProgress("checked \(count.grouped) of \(max(request.sources.count, count).grouped)")
  }
}
