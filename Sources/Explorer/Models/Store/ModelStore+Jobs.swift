import ExplorerCore
import Foundation

/// From the names in a job to the code that it needs.
extension ModelStore {
  /// Runs a job here, or in the worker if it names a model or the app's decoder is in use.
  package func run(_ job: Job, on document: Document) throws -> JobResult {
    if let type = job.type, choosesDecoder(for: job) {
      let input = DecodeRequest.Input(document: document, level: job.level)
      let own = try ownDecoder(for: type, on: [input])
      var result = try run(job.using(own.choice), on: document)
      result.announce(own.choice, of: job, on: input)
      return result
    }
    let job = try resolving(job)
    guard job.needsWorker else {
      return try JobRunner(document: document, catalogue: Catalogue(), activity: activity).run(job)
    }
    return try runInWorker(job, on: document)
  }

  /// Whether `set decoder auto` decides the decoder of a job.
  func choosesDecoder(for job: Job) -> Bool {
    guard isDecoderAutomatic, job.decoder == nil, !job.isDecoderFinal else { return false }
    return job.typeNames.contains { (try? model(named: $0)) != nil }
  }

  /// The job with the models that its names mean, and its decoder.
  func resolving(_ job: Job) throws -> Job {
    var job = job
    let types = try job.typeNames.compactMap { name in try model(named: name).map { (name, $0) } }
    for (name, type) in types { job.models[name] = type.identifier }
    if !job.isDecoderFinal { job.decoder = job.decoder ?? decoderExpression ?? inferredDecoder(of: types.map(\.1)) }
    return job
  }

  /// The decoder that `infer` has checked some types with. Of several, the newest has seen the others' types too.
  func inferredDecoder(of types: [DeclaredType]) -> String? {
    sources.batches.last { batch in batch.inferredDecoder != nil && types.contains { batch.files.contains($0.file) } }?
      .inferredDecoder
  }

  private func runInWorker(_ job: Job, on document: Document) throws -> JobResult {
    var request = BuildRequest(types: Set(job.models.values).sorted(), expressions: job.expressions)
    request.areExpressionsStrict = job.decoder != nil && job.decoder == decoderExpression
    if case .encode(let task) = job.task {
      request.includesEncoding = true
      if task.type == nil, task.rival == nil { request.areExpressionsStrict = true }
    }
    if case .example(let task) = job.task { request.includesEncoding = task.encoder != nil }
    let started = Date()
    let runs = try compiler().modules.runCount
    var result = try jobs.run(job, for: request, on: document)
    if try compiler().modules.runCount > runs,
      let slice = jobs.slices.knownSlice(for: BuildRequest(types: request.types)),
      slice.failure == nil,
      !request.types.isEmpty,
      sources.batches.contains(where: { $0.files.contains { $0.origin == .found } })
    {
      result.remarks.insert(
        Self.announcement(of: slice, jobs.slices.subject(of: request), requested: request.types.count, since: started),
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

  /// Compiles an expression, and runs it once.
  package func evaluate(_ expression: String, called name: String? = nil, detail: Job.Detail = Job.Detail(swift: .none))
    throws -> JobResult
  {
    let request = BuildRequest(expressions: [expression], areExpressionsStrict: true)
    var job = Job(task: .evaluate(expression, detail))
    job.isDecoderFinal = true
    let quoted = name ?? "`\(expression.abridged(to: 80))`"
    let result: JobResult
    do {
      result = try jobs.run(job, for: request, on: Document.null())
    } catch let error as RequestError where error.isOfExpression {
      var named = error
      named.message = "\(quoted) does not compile"
      throw named
    }
    if let missing = result.outcome.missing.first {
      throw RequestError(
        "\(quoted) cannot be run", hint: missing.hint, details: ["\(missing.location): \(missing.message)"])
    }
    if let fault = result.outcome.faults.first {
      throw RequestError("\(quoted) cannot be made: \(fault.explanation.message)")
    }
    return result
  }

  /// Returns which of some kinds of coder an expression gives.
  @discardableResult package func check(_ expression: String, gives kinds: [CoderKind]) throws -> CoderKind {
    let refusal = { (details: [String]) in
      RequestError(
        "`\(expression.abridged(to: 80))` does not give a \(kinds[0].className)",
        hint: "`decoders` lists those that the models have", details: details)
    }
    let type: ValueType?
    do {
      type = try evaluate(expression).valueType
    } catch let error as RequestError where error.isOfExpression {
      throw refusal(error.details)
    }
    guard let kind = type?.coder, kinds.contains(kind) else { throw refusal(["it gives \(type?.name ?? "nothing")"]) }
    return kind
  }
}

extension Document {
  /// For a job that reads none.
  package static func null() throws(RequestError) -> Document {
    guard let document = Document(json: "null") else { throw RequestError("out of memory") }
    return document
  }
}
