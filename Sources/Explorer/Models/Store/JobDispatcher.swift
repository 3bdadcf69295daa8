import ExplorerCore
import Foundation

/// Gets from the names in a job to the code that it needs.
struct JobDispatcher {
  let store: ModelStore

  /// Runs a job here, or in the worker if it names a model or the app's decoder is in use.
  func run(_ job: Job, on document: Document) throws -> JobResult {
    if let type = job.type, choosesDecoder(for: job) {
      let input = DecodeRequest.Input(document: document, level: job.level)
      let own = try OwnDecoder(for: type, on: [input], in: store)
      var result = try run(job.using(own.choice), on: document)
      result.announce(own.choice, of: job, on: input)
      return result
    }
    let job = try resolving(job)
    guard job.needsWorker else {
      return try JobRunner(document: document, catalogue: Catalogue(), activity: store.activity).run(job)
    }
    return try runInWorker(job, on: document)
  }

  /// Whether `set decoder auto` decides the decoder of a job.
  func choosesDecoder(for job: Job) -> Bool {
    guard store.isDecoderAutomatic, job.decoder == nil, !job.isDecoderFinal else { return false }
    return job.typeNames.contains { (try? store.model(named: $0)) != nil }
  }

  /// The job with the models that its names mean, and its decoder.
  func resolving(_ job: Job) throws -> Job {
    var job = job
    let types = try job.typeNames.compactMap { name in try store.model(named: name).map { (name, $0) } }
    for (name, type) in types { job.models[name] = type.identifier }
    if !job.isDecoderFinal {
      job.decoder = job.decoder ?? store.decoderExpression ?? store.sources.inferredDecoder(of: types.map(\.1))
    }
    return job
  }

  private func runInWorker(_ job: Job, on document: Document) throws -> JobResult {
    var request = BuildRequest(types: Set(job.models.values).sorted(), expressions: job.expressions)
    request.areExpressionsStrict = job.decoder != nil && job.decoder == store.decoderExpression
    if case .encode(let task) = job.task {
      request.includesEncoding = true
      if task.type == nil, task.rival == nil { request.areExpressionsStrict = true }
    }
    if case .example(let task) = job.task { request.includesEncoding = task.encoder != nil }
    let started = Date()
    let runs = try store.compiler().modules.runCount
    var result = try store.jobs.run(job, for: request, on: document)
    if try store.compiler().modules.runCount > runs,
      let slice = store.jobs.slices.knownSlice(for: BuildRequest(types: request.types)),
      slice.failure == nil,
      !request.types.isEmpty,
      store.sources.batches.contains(where: { $0.files.contains { $0.origin == .found } })
    {
      result.remarks.insert(
        Self.announcement(
          of: slice, store.jobs.slices.subject(of: request), requested: request.types.count, since: started),
        at: 0)
    }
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
}
