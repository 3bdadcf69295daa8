import ExplorerCore
import Foundation

/// Running jobs: compiling what they need, opening the holes that they reach, and outliving the worker.
extension ModelStore {
  private static let crashLimit: Int = 100
  private static let openingLimit: Int = 40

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
    guard !job.models.isEmpty || job.decoder != nil else {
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

  /// Runs a job that has just run on more documents, in one exchange. It stops before one that needs more than that.
  func runInPresentWorker(_ job: Job, on inputs: ArraySlice<DecodeRequest.Input>) throws -> [JobResult] {
    let job = try resolving(job)
    guard !job.models.isEmpty || job.decoder != nil, let present = worker, !present.hasEnded else { return [] }
    worker = nil
    let results = try present.run(job, onEach: Array(inputs), activity: activity)
    if results.count == inputs.count { worker = present }
    return results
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
    var result = try run(job, for: request, on: document)
    if try compiler().modules.runCount > runs, let slice = knownSlice(for: BuildRequest(types: request.types)),
      slice.failure == nil,
      !request.types.isEmpty,
      sources.batches.contains(where: { $0.files.contains { $0.origin == .found } })
    {
      remarks.insert(
        Self.announcement(of: slice, subject(of: request), requested: request.types.count, since: started), at: 0)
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
    let outcome = try run(Job(task: .makeDecoder, decoder: expression), for: request, on: document).outcome
    if let missing = outcome.missing.first {
      throw RequestError(
        "`\(expression.abridged(to: 80))` cannot be run", hint: missing.hint,
        details: ["\(missing.location): \(missing.message)"])
    }
    if let fault = outcome.faults.first { throw RequestError("the decoder cannot be made: \(fault.advice.message)") }
  }

  package func run(_ job: Job, for request: BuildRequest, on document: Document) throws -> JobResult {
    var job = job
    try expect(document)
    var libraries = try libraries(for: request)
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
        if death.page.logCall == 0, try open([death.page.hole, death.page.thrownHole], in: &libraries, for: request) {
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
      guard try !open(result.holeNumbers, in: &libraries, for: request) else {
        openings += 1
        continue
      }
      describeHoles(in: &result, of: job, libraries)
      if result.isBeyondOverride { result.outcome.missing = [try missingOverride(of: job)] }
      // A hole that could not be opened must not pass for a success.
      guard result.outcome.reachedHoles.isEmpty || !result.outcome.missing.isEmpty else { break }
      return result
    }
    throw RequestError(
      crashes < Self.crashLimit ? "the decode keeps reaching code that was not compiled" : "the models keep crashing",
      hint: crashes < Self.crashLimit ? "`models --build` has SwiftPM build a package whole" : nil)
  }

  private var missingCode: MissingCodeAdvisor { MissingCodeAdvisor(project: directory.project, host: host) }

  private func missingOverride(of job: Job) throws -> MissingCode {
    let expression = job.decoder ?? ""
    let location = try DecoderLocator(in: directory.project).location(of: expression)
    return MissingCode(
      symbol: "decode(_:from:)", path: job.level.path, count: 1,
      location: location ?? SourceLocation(file: SourceID.decoder.name, line: 1),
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

  /// Compiles some decoders together, so that each can then be used without compiling.
  func prepare(_ request: BuildRequest) throws { _ = try libraries(for: request) }

  private func libraries(for request: BuildRequest) throws -> Libraries {
    if let joint = knownSlice(for: request) { return Libraries(types: joint) }
    guard !request.types.isEmpty, !request.decoders.isEmpty else { return Libraries(types: try slice(for: request)) }
    if let joint = try compiler().cached(request) {
      add(joint)
      return Libraries(types: joint)
    }
    let types = BuildRequest(types: request.types, includesEncoding: request.includesEncoding)
    var decoders = request
    decoders.types = []
    let typeState = try knownSlice(for: types)?.state ?? compiler().measure(types).state
    let alone = slices.last { slice in
      // A part of what could not be built may well build alone.
      let hasAll = slice.failure == nil && request.decoders.allSatisfy(slice.request.decoders.contains)
      return slice.request.types.isEmpty && (hasAll || slice.request.decoders == request.decoders)
        && slice.request.includesEncoding == request.includesEncoding
    }
    let decoderState = try alone?.state ?? compiler().measure(decoders).state
    guard typeState.isDisjoint(with: decoderState) else {
      return Libraries(types: try slice(for: request))
    }
    let libraries = Libraries(types: try slice(for: types), decoders: try alone ?? compiledAlone(decoders))
    return try libraries.areSeparable ? libraries : Libraries(types: slice(for: request))
  }

  private func compiledAlone(_ request: BuildRequest) throws -> CompiledModels {
    let slice = try compile(request, subject: subject(of: request))
    add(slice)
    return slice
  }

  /// Compiles again with the code behind those of some holes that were only unopened. Returns whether any were.
  private func open(_ numbers: Set<Int>, in libraries: inout Libraries, for request: BuildRequest) throws -> Bool {
    let reopened = { [self] (slice: CompiledModels) -> CompiledModels in
      var request = slice.request
      for number in numbers {
        if case .unopened(let declaration)? = slice.holes[number] { request.opened.append(declaration) }
      }
      guard request != slice.request else { return slice }
      let fresh = try compile(request, subject: "more of what \(subject(of: request)) needs")
      add(fresh, replacing: slice)
      return fresh
    }
    let before = libraries.all.map(\.libraryKey)
    libraries = Libraries(types: try libraries.types.map(reopened), decoders: try libraries.decoders.map(reopened))
    if !libraries.areSeparable { libraries = Libraries(types: try slice(for: request)) }
    return libraries.all.map(\.libraryKey) != before
  }

  private func worker(for libraries: inout Libraries) throws -> Worker {
    if let worker, !worker.hasEnded, worker.libraries.map(\.libraryKey) == libraries.all.map(\.libraryKey) {
      return worker
    }
    // Another shell may have trimmed the cache, so each library is looked up, and if need be built, again.
    let present = { [self] (slice: CompiledModels) in
      let isThere = try cache().value(ModuleCompiler.Result.self, for: slice.libraryKey) != nil
      return isThere ? slice : try compiler().compile(slice.request, subject: subject(of: slice.request))
    }
    libraries = Libraries(types: try libraries.types.map(present), decoders: try libraries.decoders.map(present))
    let fresh = try Worker(libraries: libraries.all, host: host, folder: cache().folder)
    worker = fresh
    return fresh
  }
}
