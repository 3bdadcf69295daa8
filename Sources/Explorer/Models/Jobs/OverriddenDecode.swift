import ExplorerCore
import Foundation

/// Runs a job with a decoder whose class overrides `decode(_:from:)`.
///
/// The real call gives the verdict and the value. Our own decoder, which finds every fault, imitates it from the place
/// and with the strategies that the override gives a type, and is believed only if it comes to the same end.
struct OverriddenDecode {
  /// Decodes from anything, and tells where it was asked to.
  private struct Probe: Decodable {
    let codingPath: [JSONPath.Step]
    let userInfo: [CodingUserInfoKey: Any]

    init(from decoder: any Decoder) {
      codingPath = FoundationError.steps(of: decoder.codingPath)
      userInfo = decoder.userInfo
    }
  }

  let runner: JobRunner
  let decoder: JSONDecoder
  let job: Job

  private var document: Document { runner.document }
  private var noVerdict: JobResult { JobResult(cursor: job.level.cursor, isBeyondOverride: true) }

  func run(_ type: any Decodable.Type) throws -> JobResult {
    if case .match = job.task { return try match() }
    guard decodesOneWholeValue, let start = start() else { return noVerdict }
    let real = call(on: start) { decoder, data -> Any in try decoder.decode(type, from: data) }
    try runner.activity.check()
    guard runner.holes?.outside.isEmpty != false else { return JobResult() }
    if let (imitator, imitated) = imitation(from: start) {
      let pass = try imitator.decodeRun(of: type, for: imitated).passes.pass()
      var fresh = imitator
      fresh.decoder = imitator.makeDecoder?() ?? imitator.decoder
      if agrees(pass, with: real, from: start) { return try fresh.run(imitated) }
    }
    guard case .call(_, let isLossy, let detail) = job.task else { return noVerdict }
    var result = JobResult(cursor: job.level.cursor, target: job.level.path)
    switch real {
    case .success(let value): result.outcome.value = try runner.write(value, detail)
    case .failure where isLossy: return noVerdict
    case .failure(let error): result.outcome = outcome(of: error, from: start)
    }
    return result
  }

  /// The imitation can rank the types, but only the real call could give a verdict on one.
  private func match() throws -> JobResult {
    guard let (imitator, imitated) = start().flatMap(imitation(from:)) else { return noVerdict }
    var result = try imitator.run(imitated)
    for index in result.fits.indices { result.fits[index].isIncomplete = true }
    return result
  }

  /// Only that is a call of `decode(_:from:)`.
  private var decodesOneWholeValue: Bool {
    switch job.task {
    case .call(let call, _, _): call.operation == .decode && call.selection == nil && job.level.container == nil
    case .trace, .encode: true
    case .match, .example, .evaluate, .search: false
    }
  }

  /// The value whose text the override is given. A user who has gone into its envelope means the whole document.
  private func start() -> Node? {
    guard !document.isSequence else { return job.level.path == .root ? nil : document.node(at: job.level.path) }
    let isInEnvelope = job.level.path != .root && probe(from: document.root)?.path == job.level.path
    return isInEnvelope ? document.root : document.node(at: job.level.path)
  }

  /// The decoder may be a shared one, so what the user has set, and what the override sets, is taken back afterwards.
  private func call<Value>(on node: Node, _ body: (JSONDecoder, Data) throws -> Value) -> Result<Value, any Error> {
    let decoder = runner.makeDecoder?() ?? decoder
    let original = DecodingOptions(decoder)
    DecodingOptions(decoder, overriddenBy: job.settings).configure(decoder)
    runner.activity.vitals.pointee.isDecoding = true
    defer {
      runner.activity.vitals.pointee.isDecoding = false
      original.configure(decoder)
    }
    return Result { try body(decoder, Data(document.source.buffer.bytes[document.extent(of: node)])) }
  }

  /// Where the override has a type decoded, and a plain decoder with the strategies that it leaves set.
  private func probe(from start: Node) -> (path: JSONPath, decoder: JSONDecoder)? {
    // An override may trap on a type that it does not know. That counts as a crash in the search for more faults.
    guard job.precautions.search == .everyFault else { return nil }
    runner.activity.vitals.pointee.isDiagnosing = true
    defer { runner.activity.vitals.pointee.isDiagnosing = false }
    return try? call(on: start) { decoder, data in
      let probe = try decoder.decode(Probe.self, from: data)
      var options = DecodingOptions(decoder)
      options.userInfo = probe.userInfo
      let plain = JSONDecoder()
      options.configure(plain)
      return (document.path(to: node(at: probe.codingPath, from: start)), plain)
    }.get()
  }

  private func imitation(from start: Node) -> (JobRunner, Job)? {
    guard let (path, plain) = probe(from: start) else { return nil }
    var imitator = runner
    imitator.decoder = plain
    imitator.makeDecoder = { probe(from: start)?.decoder }
    var imitated = job
    imitated.level = Level(path: path)
    imitated.settings = DecodingSettings()
    return (imitator, imitated)
  }

  private func agrees(_ pass: Pass, with real: Result<Any, any Error>, from start: Node) -> Bool {
    switch real {
    case .success(let value):
      let json = { (value: Any) in ValueWriter.json(of: value, activity: runner.activity) }
      return pass.succeeded && pass.value.map(json) == json(value)
    case .failure(let error):
      guard let ours = pass.error.map(FoundationError.init) else { return false }
      let theirs = FoundationError(error)
      let ourPath = Array(ours.codingPath.dropFirst(document.path(to: start).steps.count))
      return (ours.kind, ours.key, ourPath) == (theirs.kind, theirs.key, theirs.codingPath)
    }
  }

  private func outcome(of error: any Error, from start: Node) -> DecodeOutcome {
    let thrown = FoundationError(error)
    let explanation = Explanation(
      code: .rejectedByModel, message: "\(type(of: decoder)).decode(_:from:) threw: \(thrown.description)",
      hint: "the decoder's class overrides that method, so only its first error is known")
    let fault = Finding(thrown.kind, explanation, at: node(at: thrown.codingPath, from: start), in: document)
    return DecodeOutcome(faults: [fault], foundation: thrown)
  }

  /// As far as a coding path leads. Its keys may have been converted, and the override may have changed the text.
  private func node(at codingPath: [JSONPath.Step], from start: Node) -> Node {
    document.follow(codingPath: codingPath, from: start).node
  }
}
