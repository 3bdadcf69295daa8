import ExplorerCore
import Foundation

/// From the names in a job to the code that it needs.
extension ModelStore {
  /// Runs a job here, or in the worker if it names a model or the app's decoder is in use.
  package func run(_ job: Job, on document: Document) throws -> JobResult {
    var job = try resolving(job)
    var remarks: [String] = []
    if case .match = job.task {
      let candidates = try MatchCandidates(directory, at: document.node(at: job.level.path) ?? .absent, in: document)
      job.models = candidates.identifiers
      job.hiddenTemplates = BuiltInTypes.templateNames.filter { directory.declares($0) || !typeNames.contains($0) }
      remarks = candidates.remarks
    }
    guard job.needsWorker else {
      return try JobRunner(document: document, catalogue: Catalogue(job), activity: activity).run(job)
    }
    do {
      return try runInWorker(job, on: document, after: remarks)
    } catch let error as RequestError {
      // A broken file stops only the types that need it, so `match` goes on with the others.
      guard case .match = job.task else { throw error }
      let usable = try job.models.filter { try files(neededBy: $0.value).isDisjoint(with: error.sourceFiles) }
      guard usable.count < job.models.count else { throw error }
      remarks.append(
        "passed over \((job.models.count - usable.count).counting("type")): \(error.details.first ?? error.message)")
      job.models = usable
      return try runInWorker(job, on: document, after: remarks)
    }
  }

  /// The job with the models that its names mean, and its decoder.
  func resolving(_ job: Job) throws -> Job {
    var job = job
    for name in job.type?.names ?? [] { job.models[name] = try model(named: name)?.identifier }
    let inferred = job.type?.names.lazy.compactMap { self.sources.inferredCoders[$0.rootName] }.first
    if !job.isDecoderFinal {
      job.decoder = job.decoder ?? decoderExpression ?? inferred.map(Self.expression(forInferred:))
    }
    return job
  }

  private func files(neededBy type: TypeID) throws -> Set<String> {
    Set(try compiler().measure(BuildRequest(types: [type])).state.union([type]).map(\.file))
  }

  private func runInWorker(_ job: Job, on document: Document, after earlierRemarks: [String]) throws -> JobResult {
    var remarks = earlierRemarks
    var request = BuildRequest(types: Set(job.models.values).sorted(), decoders: job.decoder.map { [$0] } ?? [])
    request.areDecodersStrict = job.decoder != nil && job.decoder == decoderExpression
    if case .encode = job.task { request.includesEncoding = true }
    let started = Date()
    let runs = try compiler().modules.runCount
    var result = try jobs.run(job, for: request, on: document)
    if try compiler().modules.runCount > runs,
      let slice = jobs.slices.knownSlice(for: BuildRequest(types: request.types)),
      slice.failure == nil,
      !request.types.isEmpty,
      sources.batches.contains(where: { $0.files.contains { $0.origin == .found } })
    {
      remarks.insert(
        Self.announcement(of: slice, jobs.slices.subject(of: request), requested: request.types.count, since: started),
        at: 0)
    }
    result.remarks = remarks + result.remarks
    return result
  }

  private static func announcement(of slice: CompiledModels, _ subject: String, requested: Int, since start: Date)
    -> String
  {
    let others = slice.facts.values.count { !$0.inherited.contains { $0.hasSuffix("CodingKey") } } - requested
    let isWidened = slice.request.types.count > requested
    let rest =
      isWidened
      ? " and \(others.counting("other type"))"
      : " and \(others.counting("type")) that \(requested == 1 ? "it needs" : "they need")"
    return "compiled \(subject)\(others > 0 ? rest : "") (\(String(format: "%.1f", -start.timeIntervalSinceNow)) s)"
  }

  /// Compiles an expression, and runs it once.
  package func checkDecoder(_ expression: String) throws {
    let request = BuildRequest(decoders: [expression], areDecodersStrict: true)
    guard let document = Document(json: "null") else { return }
    let outcome = try jobs.run(Job(task: .makeDecoder, decoder: expression), for: request, on: document).outcome
    if let missing = outcome.missing.first {
      throw RequestError(
        "`\(expression.abridged(to: 80))` cannot be run", hint: missing.hint,
        details: ["\(missing.location): \(missing.message)"])
    }
    if let fault = outcome.faults.first { throw RequestError("the decoder cannot be made: \(fault.advice.message)") }
  }

}
