import ExplorerCore
import ExplorerDocuments

/// The ways in for work that runs a model's code.
extension ModelStore {
  package func run(_ job: Job, on document: Document) throws -> JobResult {
    try JobDispatcher(store: self).run(job, on: document)
  }

  /// Gives one result for each input, and compiles once for them all.
  package func decode(_ inputs: [DecodeRequest.Input], with request: DecodeRequest) throws -> [JobResult] {
    let kind = inputs.first?.document.decoderKind
    // A project has other decoders for its property lists.
    let others = inputs.filter { $0.document.decoderKind != kind }
    var own = try BatchDecode(request, on: inputs.filter { $0.document.decoderKind == kind }, in: self).run()[...]
    var rest = try others.isEmpty ? [] : decode(others, with: request)[...]
    return inputs.map { $0.document.decoderKind == kind ? own.removeFirst() : rest.removeFirst() }
  }

  /// The same request, with the decoder that it has now whatever is set later.
  package func settlingDecoder(of request: DecodeRequest, on input: DecodeRequest.Input) throws -> DecodeRequest {
    try BatchDecode(request, on: [input], in: self).settledRequest()
  }

  package func encode(_ request: EncodeRequest) throws -> JobResult {
    var job = try EncodeJob(request, in: self)
    return try job.result()
  }

  /// Runs a task with a decoder, or for nil with the one that is set.
  package func run(_ task: ExampleTask, settings: DecodingSettings, decoder: CoderChoice? = nil) throws -> JobResult {
    let job = Job(task: .example(task), settings: settings)
    return try run(decoder.map(job.using) ?? job, on: Document.null())
  }

  /// What the type of a decode takes, under that decode's decoder.
  package func schema(of type: TypeExpression, for request: DecodeRequest) throws -> Schema? {
    var job = Job(task: .example(ExampleTask(.schema, of: type)), settings: request.settings, decoder: request.decoder)
    job.isDecoderFinal = request.isDecoderFinal
    return try run(request.ownDecoder.map { job.using($0.choice) } ?? job, on: Document.null()).examples?.schema
  }

  /// Compiles some types as one slice. What cannot be compiled so is compiled when it is used, and fails by itself.
  package func prepare(_ types: [TypeExpression], decoders: [String] = [], forEncoding: Bool = false) throws {
    let identifiers = Set(types.flatMap(\.names).compactMap { try? model(named: $0)?.identifier }).sorted()
    guard !identifiers.isEmpty, types.count > 1 || !decoders.isEmpty else { return }
    let all = Set(decoders).sorted()
    let homes = all.compactMap { try? SwiftExpression($0, in: directory.project).home }.uniqued()
    for group in homes.count <= 1 ? [all] : all.map({ [$0] }) {
      let request = BuildRequest(types: identifiers, expressions: group, includesEncoding: forEncoding)
      _ = try? jobs.slices.libraries(for: request)
      try activity.check()
    }
  }
}
