import Foundation

/// The user's models as the shell holds them: their sources, what they compiled to, and the worker that runs them.
final class ModelStore {
  private let host: Host
  private let activity: Activity
  private(set) var sources: ModelSources = ModelSources()
  private(set) var compiled: CompiledModels?
  private var cache: ModelCache?
  private var worker: Worker?

  init(host: Host, activity: Activity) {
    self.host = host
    self.activity = activity
  }

  var catalogue: Catalogue { Catalogue(models: compiled?.index ?? ModelIndex()) }

  /// Compiles and loads other sources. If that fails, the present models stay.
  func replaceSources(with new: ModelSources) throws {
    guard !new.isEmpty else {
      (sources, compiled, worker) = (new, nil, nil)
      return
    }
    let toolchain = try Toolchain(host: host)
    let cache = try cache ?? ModelCache(host: host)
    self.cache = cache
    var models = try ModelCompiler(sources: new, toolchain: toolchain, cache: cache, host: host, activity: activity)
      .compile()
    let fresh = try Worker(models: models, host: host, folder: cache.folder)
    do {
      let names = try fresh.run(Job(task: .listModels), on: nil, activity: activity).modelNames
      models.index.decodable = names.filter { models.index.facts[$0]?.isTemplate == false }
      fresh.update(models)
    } catch let death as Worker.Death {
      throw RequestError(
        "the models crashed while loading: \(Autopsy(death, fileNames: models.fileNames).trap.advice.message)")
    }
    (sources, compiled, worker) = (new, models, fresh)
  }

  /// Models that are put aside, ready to come back without compiling.
  struct State {
    fileprivate var sources: ModelSources = ModelSources()
    fileprivate var compiled: CompiledModels?
  }

  func exchange(_ state: State) -> State {
    defer { (sources, compiled, worker) = (state.sources, state.compiled, nil) }
    return State(sources: sources, compiled: compiled)
  }

  func stopWorker() {
    worker = nil
    cache = nil
  }

  /// Runs a job here, or in the worker if it names a model or the app's decoder is in use.
  func run(_ job: Job, on document: Document) throws -> JobResult {
    let catalogue = catalogue
    var namesModel = job.type?.names.contains(where: catalogue.models.declares) ?? false
    if case .match = job.task { namesModel = !catalogue.models.decodable.isEmpty }
    guard namesModel || sources.decoderExpression != nil else {
      return try JobRunner(document: document, catalogue: catalogue, activity: activity).run(job)
    }
    var job = job
    if job.inferredCoder == nil, sources.decoderExpression == nil {
      job.inferredCoder =
        job.type?.names.lazy.compactMap { [sources] in sources.inferredCoders[String($0.prefix { $0 != "." })] }.first
    }
    for attempt in 1...40 {
      do {
        return try readyWorker().run(job, on: document, activity: activity)
      } catch let death as Worker.Death {
        worker = nil
        let autopsy = Autopsy(death, fileNames: compiled?.fileNames ?? [])
        guard autopsy.learn(into: &job.caution, isLastChance: attempt >= 12) else {
          return try autopsy.result(of: job, in: document)
        }
      } catch let interrupted as Interrupted {
        worker = nil
        throw interrupted
      }
    }
    throw RequestError("the models keep crashing")
  }

  private func readyWorker() throws -> Worker {
    if let worker, !worker.hasEnded { return worker }
    // Another shell may have trimmed the cache, so the library is looked up, and if need be built, again.
    try replaceSources(with: sources)
    guard let worker else { throw RequestError("no models are loaded") }
    return worker
  }
}
