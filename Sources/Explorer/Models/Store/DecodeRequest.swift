import ExplorerCore

/// A decode, or another call on a container, that can be made on any number of documents.
package struct DecodeRequest {
  /// A place to make it.
  package struct Input {
    package let document: Document
    package let level: Level
    /// Values to decode one by one as if they were an array, in place of the one at `level`.
    package let selection: [Node]?

    package init(document: Document, level: Level = Level(), selection: [Node]? = nil) {
      self.document = document
      self.level = level
      self.selection = selection
    }

    /// The values that are decoded.
    package var nodes: [Node] { selection ?? [document.node(at: level.path) ?? .absent] }
  }

  package let call: ContainerCall
  package let settings: DecodingSettings
  let isLossy: Bool
  package var detail: Job.Detail
  /// An expression for the decoder, in place of the one that is set.
  package var decoder: String?
  package var isDecoderFinal: Bool = false
  /// One that has been chosen for the type already, in place of those two.
  package var ownDecoder: OwnDecoder?
  package var liberties: Liberties = Liberties()
  /// Whether the project's own decoders are tried when none is set.
  package var triesDecoders: Bool = true
  /// Whether the one that helps is then put in the hints.
  package var suggestsDecoder: Bool = true

  package init(
    call: ContainerCall, settings: DecodingSettings = DecodingSettings(), isLossy: Bool = false,
    detail: Job.Detail = Job.Detail(swift: .none), decoder: String? = nil
  ) {
    self.call = call
    self.settings = settings
    self.isLossy = isLossy
    self.detail = detail
    self.decoder = decoder
  }

  fileprivate var job: Job {
    var job = Job(task: .call(call, isLossy: isLossy, detail: detail), settings: settings, decoder: decoder)
    job.isDecoderFinal = isDecoderFinal
    job.liberties = liberties
    return job
  }
}

extension ModelStore {
  /// Gives one result for each input, and compiles once for them all.
  package func decode(_ inputs: [DecodeRequest.Input], with request: DecodeRequest) throws -> [JobResult] {
    let kind = inputs.first?.document.decoderKind ?? .jsonDecoder
    // A project has other decoders for its property lists.
    if case let others = inputs.filter({ $0.document.decoderKind != kind }), !others.isEmpty {
      var own = try decode(inputs.filter { $0.document.decoderKind == kind }, with: request)[...]
      var rest = try decode(others, with: request)[...]
      return inputs.map { $0.document.decoderKind == kind ? own.removeFirst() : rest.removeFirst() }
    }
    let own = try ownDecoder(for: request, on: inputs)
    var job = own.map { request.job.using($0.choice) } ?? request.job
    var results = try run(job, onEach: inputs)
    guard let type = request.call.type else { return results }
    if let own {
      for (index, input) in inputs.enumerated() { results[index].announce(own.choice, of: job, on: input) }
    }
    job = try resolving(job)
    guard request.triesDecoders, request.call.operation.decodesValue, !job.models.isEmpty else { return results }
    if job.decoder == nil, request.suggestsDecoder, results.contains(where: { !$0.outcome.faults.isEmpty }) {
      let hint = DecoderHint(store: self, chooser: try CoderChooser(of: kind, for: type, in: self), call: request.call)
      try hint.add(to: &results, of: inputs)
    }
    // With no answer there is nothing to qualify.
    let answered = results.indices.filter { results[$0].outcome.missing.isEmpty || !results[$0].outcome.faults.isEmpty }
    guard let first = answered.first else { return results }
    let check = DecoderCheck(store: self, request: request, decodes: answered.map { (inputs[$0], results[$0]) })
    // Whoever has set up a decoder has said which one they mean.
    let isUnset = job.decoder == nil && request.settings == DecodingSettings() && !job.isDecoderFinal
    let doubt = try own.flatMap(check.assumption(behind:)) ?? (isUnset ? assumption(by: check, about: type, kind) : nil)
    if let doubt { results[first].assumed.append(doubt) }
    return results
  }

  /// The same request, with the decoder that it has now whatever is set later.
  package func settlingDecoder(of request: DecodeRequest, on input: DecodeRequest.Input) throws -> DecodeRequest {
    var settled = request
    let own = try ownDecoder(for: request, on: [input])
    settled.decoder = try own.map(\.choice.expression) ?? resolving(request.job).decoder
    settled.isDecoderFinal = true
    return settled
  }

  private func ownDecoder(for request: DecodeRequest, on inputs: [DecodeRequest.Input]) throws -> OwnDecoder? {
    guard request.ownDecoder == nil, let type = request.call.type, choosesDecoder(for: request.job) else {
      return request.ownDecoder
    }
    return try ownDecoder(for: type, on: inputs)
  }

  /// The answer stands, whatever goes wrong with the check.
  private func assumption(by check: DecoderCheck, about type: TypeExpression, _ kind: CoderKind) throws -> Assumption? {
    do {
      return try check.assumption(by: CoderChooser(of: kind, for: type, in: self))
    } catch let error as RequestError {
      let message = "the app uses a plain decoder here; the project's own could not be tried: \(error.message)"
      return Assumption(kind: .coder, message: message)
    }
  }

  private func run(_ job: Job, onEach inputs: [DecodeRequest.Input]) throws -> [JobResult] {
    var results: [JobResult] = []
    var sendsMany = true
    while results.count < inputs.count {
      let input = inputs[results.count]
      results.append(try run(job.moved(to: input.level, selection: input.selection), on: input.document))
      guard sendsMany, results.count < inputs.count, case let resolved = try resolving(job), resolved.needsWorker else {
        continue
      }
      do {
        results += try jobs.runAgain(resolved, on: inputs[results.count...])
      } catch is Worker.Death {
        // One by one, a crash is laid at the door of its own document.
        sendsMany = false
      }
    }
    return results
  }
}
