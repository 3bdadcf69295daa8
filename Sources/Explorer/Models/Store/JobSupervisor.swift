import ExplorerCore
import Foundation

/// Runs jobs in the worker: compiles what they need, opens the holes that they reach, and outlives the worker.
final class JobSupervisor {
  private static let crashLimit: Int = 100
  private static let openingLimit: Int = 40

  let slices: SliceStore
  private var worker: Worker?
  private var directory: ModelDirectory { slices.directory }
  private var host: HostProgram { slices.supply.host }
  private var activity: Activity { slices.supply.activity }

  init(_ slices: SliceStore) {
    self.slices = slices
  }

  /// The next job gets a new process, and so sees nothing that earlier ones have changed.
  func stopWorker() { worker = nil }

  /// Does some work that the user has not asked for, in a process of its own and with only so many lines compiled.
  func aside<Value>(lineBudget: Int?, _ work: () throws -> Value) rethrows -> Value {
    let own = worker
    worker = nil
    slices.lineBudget = lineBudget
    defer {
      worker = own
      slices.lineBudget = nil
    }
    return try work()
  }

  /// Runs a job that has just run on more documents, in one exchange. It stops before one that needs more than that.
  func runAgain(_ job: Job, on inputs: ArraySlice<DecodeRequest.Input>) throws -> [JobResult] {
    guard let present = worker, !present.hasEnded else { return [] }
    worker = nil
    var results = try present.run(job, onEach: Array(inputs), activity: activity)
    for (index, input) in zip(results.indices, inputs) { results[index].outcome.place(in: input.document.source) }
    if results.count == inputs.count { worker = present }
    return results
  }

  func run(_ job: Job, for request: BuildRequest, on document: Document) throws -> JobResult {
    var job = job
    _ = try slices.compiler()
    slices.supply.expect(job.decodes ? document : nil)
    var libraries = try slices.libraries(for: request)
    var crashes = 0
    var openings = 0
    while crashes < Self.crashLimit, openings < Self.openingLimit {
      if let failure = libraries.all.compactMap(\.failure).first {
        let missing = missingCode.missing([(failure, ReachedHole(hole: 0, path: job.level.path))])
        var result = JobResult(cursor: job.level.cursor)
        result.outcome.missing = missing
        return result
      }
      if job.type != nil, let error = job.models.values.sorted().compactMap({ libraries.types?.ownErrors[$0] }).first {
        throw error
      }
      var result: JobResult
      do {
        result = try worker(for: &libraries).run(job, on: document, activity: activity)
      } catch let death as Worker.Death {
        worker = nil
        crashes += 1
        let analysis = CrashAnalysis(death, in: libraries)
        if death.page.logCall == 0,
          try slices.open([death.page.hole, death.page.thrownHole], in: &libraries, for: request)
        {
          openings += 1
          continue
        }
        if analysis.learn(into: &job.precautions, in: document, crashCount: crashes) { continue }
        result = try analysis.result(of: job, in: document)
      } catch let interrupted as Interrupted {
        worker = nil
        throw interrupted
      }
      if let progress = result.outcome.unfinished {
        job.precautions.lossyProgress = progress
        worker = nil
        crashes += 1
        continue
      }
      if result.outcome.leavesState { worker = nil }
      // A static value that was made around a hole must not outlive the job, since the next would not reach the hole.
      if !result.holeNumbers.isEmpty || !result.assumptionNumbers.isEmpty { worker = nil }
      guard try !slices.open(result.holeNumbers, in: &libraries, for: request) else {
        openings += 1
        continue
      }
      describeHoles(in: &result, of: job, libraries)
      result.outcome.place(in: document.source)
      if result.isBeyondOverride { result.outcome.missing = [try missingOverride(of: job)] }
      // A hole that could not be opened must not pass for a success.
      guard result.outcome.reachedHoles.isEmpty || !result.outcome.missing.isEmpty else { break }
      return result
    }
    throw RequestError(
      crashes < Self.crashLimit ? "the decode keeps reaching code that was not compiled" : "the models keep crashing",
      hint: crashes < Self.crashLimit ? "`models --build` has SwiftPM build a package whole" : nil)
  }

  private var missingCode: MissingCodeHints { MissingCodeHints(project: directory.project, host: host) }

  private func missingOverride(of job: Job) throws -> MissingCode {
    let expression = job.decoder ?? ""
    let location = try CoderLocator(of: .jsonDecoder, in: directory.project).location(of: CoderRecipe(expression))
    return MissingCode(
      symbol: "decode(_:from:)", path: job.level.path, count: 1,
      location: location ?? SourceLocation(file: SourceID.expressions(1).name, line: 1),
      message: "the class of `\(expression.abridged(to: 60))` overrides decode(_:from:), which this cannot go through",
      hint: "`decode TYPE` calls it on one whole value; for the rest, set a decoder that has only its strategies")
  }

  private func describeHoles(in result: inout JobResult, of job: Job, _ libraries: Libraries) {
    let reached = result.outcome.reachedHoles.compactMap { hole in libraries.cause(of: hole.hole).map { ($0, hole) } }
    result.outcome.missing = missingCode.missing(reached)
    // With no answer there is nothing to qualify.
    guard reached.isEmpty || !result.outcome.faults.isEmpty else { return }
    let requested = job.type == nil ? [] : job.models.values.compactMap { directory.type(withIdentifier: $0)?.name }
    result.assumed = libraries.assumptions(behind: result, requested: requested)
  }

  private func worker(for libraries: inout Libraries) throws -> Worker {
    // One that also has a library of decoders will do for a job that needs none.
    if let worker, !worker.hasEnded, worker.libraries.map(\.libraryKey).starts(with: libraries.all.map(\.libraryKey)) {
      return worker
    }
    libraries = Libraries(
      types: try libraries.types.map(slices.present), decoders: try libraries.decoders.map(slices.present))
    let fresh = try Worker(libraries: libraries.all, host: host, folder: slices.supply.cache().folder)
    worker = fresh
    return fresh
  }
}
