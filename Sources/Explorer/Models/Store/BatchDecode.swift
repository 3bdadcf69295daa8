import ExplorerCore

/// One request on documents of one format, from the choice of its decoder to the doubts about that choice.
struct BatchDecode {
  private let request: DecodeRequest
  private let inputs: [DecodeRequest.Input]
  private let store: ModelStore
  private let dispatcher: JobDispatcher
  /// The decoder that has been chosen for the type, if that is left to the project.
  private let own: OwnDecoder?
  private let job: Job

  init(_ request: DecodeRequest, on inputs: [DecodeRequest.Input], in store: ModelStore) throws {
    self.request = request
    self.inputs = inputs
    self.store = store
    dispatcher = JobDispatcher(store: store)
    if request.ownDecoder == nil, let type = request.call.type, dispatcher.choosesDecoder(for: request.job) {
      own = try OwnDecoder(for: type, on: inputs, in: store)
    } else {
      own = request.ownDecoder
    }
    job = own.map { request.job.using($0.choice) } ?? request.job
  }

  private var kind: CoderKind { inputs.first?.document.decoderKind ?? .jsonDecoder }

  /// The same request, with the decoder that it has now whatever is set later.
  func settledRequest() throws -> DecodeRequest {
    var settled = request
    settled.decoder = try dispatcher.resolving(job).decoder
    settled.isDecoderFinal = true
    return settled
  }

  func run() throws -> [JobResult] {
    var results = try runOnEach()
    guard let type = request.call.type else { return results }
    if let own {
      for (index, input) in inputs.enumerated() { results[index].announce(own.choice, of: job, on: input) }
    }
    let resolved = try dispatcher.resolving(job)
    guard request.triesDecoders, request.call.operation.decodesValue, !resolved.models.isEmpty else { return results }
    if resolved.decoder == nil, request.suggestsDecoder, results.contains(where: { !$0.outcome.faults.isEmpty }) {
      let hint = DecoderHint(
        store: store, chooser: try CoderChooser(of: kind, for: type, in: store), call: request.call)
      try hint.add(to: &results, of: inputs)
    }
    // With no answer there is nothing to qualify.
    let answered = results.indices.filter { results[$0].outcome.missing.isEmpty || !results[$0].outcome.faults.isEmpty }
    guard let first = answered.first else { return results }
    let check = DecoderCheck(store: store, request: request, decodes: answered.map { (inputs[$0], results[$0]) })
    // Whoever has set up a decoder has said which one they mean.
    let isUnset = resolved.decoder == nil && request.settings == DecodingSettings() && !resolved.isDecoderFinal
    let doubt = try own.flatMap(check.assumption(behind:)) ?? (isUnset ? assumption(by: check, about: type) : nil)
    if let doubt { results[first].assumed.append(doubt) }
    return results
  }

  /// The answer stands, whatever goes wrong with the check.
  private func assumption(by check: DecoderCheck, about type: TypeExpression) throws -> Assumption? {
    do {
      return try check.assumption(by: CoderChooser(of: kind, for: type, in: store))
    } catch let error as RequestError {
      let message = "the app uses a plain decoder here; the project's own could not be tried: \(error.message)"
      return Assumption(kind: .coder, message: message)
    }
  }

  private func runOnEach() throws -> [JobResult] {
    var results: [JobResult] = []
    var sendsMany = true
    while results.count < inputs.count {
      let input = inputs[results.count]
      results.append(try dispatcher.run(job.moved(to: input.level, selection: input.selection), on: input.document))
      guard sendsMany, results.count < inputs.count else { continue }
      let resolved = try dispatcher.resolving(job)
      guard resolved.needsWorker else { continue }
      do {
        results += try store.jobs.runAgain(resolved, on: inputs[results.count...])
      } catch is Worker.Death {
        // One by one, a crash is laid at the door of its own document.
        sendsMany = false
      }
    }
    return results
  }
}
