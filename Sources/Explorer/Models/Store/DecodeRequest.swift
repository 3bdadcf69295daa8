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
  let settings: DecodingSettings
  let isLossy: Bool
  package var detail: Job.Detail
  /// An expression for the decoder, in place of the one that is set.
  package var decoder: String?
  package var isDecoderFinal: Bool = false
  var liberties: Liberties = Liberties()
  /// Whether the project's own decoders are tried when none is set.
  package var triesDecoders: Bool = true
  /// Whether the one that helps is then put in the hints of the first input that fails.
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
}

extension ModelStore {
  /// Gives one result for each input, and compiles once for them all.
  package func decode(_ inputs: [DecodeRequest.Input], with request: DecodeRequest) throws -> [JobResult] {
    var job = Job(
      task: .call(request.call, isLossy: request.isLossy, detail: request.detail), settings: request.settings,
      decoder: request.decoder)
    job.isDecoderFinal = request.isDecoderFinal
    job.liberties = request.liberties
    var results = try run(job, onEach: inputs)
    guard request.triesDecoders, request.call.operation.decodesValue, let type = request.call.type else {
      return results
    }
    job = try resolving(job)
    guard job.decoder == nil, !job.models.isEmpty else { return results }
    if request.suggestsDecoder, let failed = results.firstIndex(where: { !$0.outcome.faults.isEmpty }) {
      let chooser = try DecoderChooser(for: type, in: self)
      let hint = DecoderHint(store: self, chooser: chooser, call: request.call, input: inputs[failed])
      try hint.add(to: &results[failed].outcome)
    }
    // Whoever has set up a decoder has said which one they mean. With no answer there is nothing to qualify.
    let answered = results.indices.filter { results[$0].outcome.missing.isEmpty || !results[$0].outcome.faults.isEmpty }
    guard request.settings == DecodingSettings(), !request.isDecoderFinal, let first = answered.first else {
      return results
    }
    let decodes = answered.map { (inputs[$0], results[$0]) }
    if let doubt = try coderAssumption(behind: decodes, of: type, request) { results[first].assumed.append(doubt) }
    return results
  }

  /// The answer stands, whatever goes wrong with the check.
  private func coderAssumption(behind decodes: [DecoderCheck.Decode], of type: TypeExpression, _ request: DecodeRequest)
    throws -> Assumption?
  {
    do {
      let chooser = try DecoderChooser(for: type, in: self)
      return try DecoderCheck(store: self, chooser: chooser, request: request, decodes: decodes).assumption()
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
