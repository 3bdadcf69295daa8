import ExplorerCore
import Foundation

/// Runs a job in this process. It reopens the job's container from values, so the shell keeps no live one.
package struct JobRunner {
  package var document: Document
  let catalogue: Catalogue
  package let activity: Activity
  /// The app's own configuration, if the user has named one.
  var decoder: JSONDecoder?
  var makeDecoder: (() -> JSONDecoder?)?
  /// Set when that is a `PropertyListDecoder`, whose `userInfo` the other then has.
  private var listDecoder: PropertyListDecoder?
  /// Runs one of the job's expressions.
  var evaluate: (String) throws -> Any? = { _ in nil }
  /// Set when the user's models are loaded.
  var holes: HoleLog?
  var page: UnsafeMutablePointer<WorkerPage>?

  package init(document: Document, catalogue: Catalogue, activity: Activity) {
    self.document = document
    self.catalogue = catalogue
    self.activity = activity
  }

  mutating func useDecoder(_ expression: String) throws {
    let made = try evaluate(expression)
    listDecoder = made as? PropertyListDecoder
    decoder = Self.strategies(of: made)
    makeDecoder = { [evaluate] in Self.strategies(of: try? evaluate(expression)) }
    guard decoder != nil else { throw RequestError("`\(expression.abridged(to: 80))` does not give a decoder") }
  }

  private static func strategies(of decoder: Any?) -> JSONDecoder? {
    guard let list = decoder as? PropertyListDecoder else { return decoder as? JSONDecoder }
    let plain = JSONDecoder()
    plain.userInfo = list.userInfo
    return plain
  }

  package func run(_ job: Job) throws -> JobResult {
    if case .encode(let task) = job.task,
      let result = try EncodeRun(runner: self, job: job, task: task).runWithoutDecoding()
    {
      return result
    }
    guard let expression = job.type else { return try run(job, on: ContainerCaller.Skip.self) }
    let (type, unions) = try catalogue.resolve(expression)
    return try unions.bound { try run(job, on: type) }
  }

  private func run(_ job: Job, on type: any Decodable.Type) throws -> JobResult {
    if let listDecoder, job.decodes, let result = result(ofGiving: job, to: listDecoder) { return result }
    if let decoder, decoder.overridesDecode, job.decodes, !document.isPropertyList {
      return try OverriddenDecode(runner: self, decoder: decoder, job: job).run(type)
    }
    return switch job.task {
    case .call(let call, let isLossy, let detail): try run(call, on: type, isLossy: isLossy, detail: detail, for: job)
    case .match(let task): try Matcher(runner: self, job: job, task: task).run()
    case .trace(_, let limit): try trace(type, limit: limit, for: job)
    case .encode(let task): try EncodeRun(runner: self, job: job, task: task).run(decoding: type)
    case .example(let task): try makeExamples(task, of: type, for: job)
    case .evaluate(let expression, let detail): try show(expression, detail)
    case .search(let search): JobResult(matches: try search.matches(in: document, activity: activity))
    }
  }

  private func makeExamples(_ task: ExampleTask, of type: any Decodable.Type, for job: Job) throws -> JobResult {
    let isSubclass = listDecoder.map { Swift.type(of: $0) != PropertyListDecoder.self } ?? decoder?.overridesDecode
    guard isSubclass != true else { return JobResult(isBeyondOverride: true) }
    var run = try ExampleRun(
      task, of: type, by: self, for: job, isPropertyList: task.isPropertyList || listDecoder != nil)
    return try run.run()
  }

  /// Nil if our own decoder can stand for it.
  private func result(ofGiving job: Job, to decoder: PropertyListDecoder) -> JobResult? {
    guard type(of: decoder) == PropertyListDecoder.self else {
      return JobResult(cursor: job.level.cursor, isBeyondOverride: true)
    }
    guard !document.isPropertyList else { return nil }
    let explanation = Explanation(
      code: .propertyListForm, message: "the decoder that is set is a PropertyListDecoder, and this is JSON",
      hint: "read it with a JSONDecoder, as after `set decoder default`")
    let fault = Finding(.dataCorrupted, explanation, at: document.root, in: document)
    return JobResult(outcome: DecodeOutcome(faults: [fault]), cursor: job.level.cursor)
  }

  private func show(_ expression: String, _ detail: Job.Detail) throws -> JobResult {
    var result = JobResult()
    guard let value = try evaluate(expression) else { return result }
    result.outcome.value = try write(value, detail)
    result.valueType = ValueType(of: value)
    return result
  }

  func decodeRun(of subject: DecodeSubject, for job: Job) -> DecodeRun {
    let knowledge = ModelKnowledge(tolerances: job.precautions.tolerances, facts: catalogue.facts(of:))
    knowledge.formatters = catalogue.formatters
    knowledge.traps = job.precautions.traps
    knowledge.holes = holes
    knowledge.formerKeys = job.liberties.formerKeys
    knowledge.trustsSamples = job.liberties.trustsSamples
    let options = OptionSource(
      DecodingOptions(decoder ?? JSONDecoder(), overriddenBy: job.settings),
      fresh: makeDecoder.map { make in { make().map { DecodingOptions($0, overriddenBy: job.settings) } } })
    var decodeRun = DecodeRun(
      PassRunner(subject, options: options, knowledge: knowledge, search: job.precautions.search, activity: activity))
    decodeRun.liberties = job.liberties
    if case .call(_, _, let detail) = job.task { decodeRun.alwaysFindsDictionaries = detail.wantsDictionaries }
    return decodeRun
  }

  func decodeRun(of type: any Decodable.Type, for job: Job) -> DecodeRun {
    decodeRun(of: DecodeSubject(type, at: job.level.path, in: document), for: job)
  }

  private func run(_ call: ContainerCall, on type: any Decodable.Type, isLossy: Bool, detail: Job.Detail, for job: Job)
    throws -> JobResult
  {
    let lossy = isLossy ? LossyDecode(canRestart: page != nil, after: job.precautions.lossyProgress) : nil
    if let nodes = call.selection {
      var subject = DecodeSubject(type, in: document)
      subject.selection = nodes
      var (value, outcome) = try decodeRun(of: subject, for: job).run(lossy: lossy)
      outcome.value = try value.map { try write($0, detail) }
      return JobResult(outcome: outcome)
    }
    let caller = ContainerCaller(call: call, type: type, level: job.level)
    var subject = DecodeSubject(at: job.level.path, in: document, call: caller.make(on:))
    subject.checksSyntax = call.operation.decodesValue
    let (value, outcome) = try decodeRun(of: subject, for: job).run(lossy: lossy)
    var result = JobResult(outcome: outcome, cursor: job.level.cursor)
    guard let answer = value as? ContainerCaller.Answer else { return result }
    result.cursor = answer.cursor
    result.target = answer.target
    if !call.operation.decodesValue {
      result.outcome.warnings = []
      result.outcome.unread = []
    }
    if detail.wantsTally { result.tally = answer.value.map(ValueTally.init) }
    if detail.wantsSnapshot { result.snapshot = answer.value.map { Snapshot($0) } }
    result.outcome.value = try answer.value.map { try write($0, detail) }
    return result
  }

  package func write(_ whole: Any, _ detail: Job.Detail) throws -> DecodedValue {
    let value = try ValueMember.value(at: detail.members, in: whole)
    var written = DecodedValue()
    if detail.swift != .none {
      (written.swift, written.isAbridged) = ValueWriter.swift(
        of: value, abridged: detail.swift == .abridged, activity: activity)
      if detail.isPrinted { written.swift = ValueMember.printed(value, written: written.swift) }
    }
    if detail.wantsJSON || (detail.swift == .abridged && !written.isAbridged) {
      written.json = ValueWriter.json(of: value, activity: activity)
    }
    try activity.check()
    return written
  }

  private func trace(_ type: any Decodable.Type, limit: Int, for job: Job) throws -> JobResult {
    let decodeRun = decodeRun(of: type, for: job)
    var tracer: Tracer?
    _ = try decodeRun.passes.pass { session in
      let made = Tracer(session: session, limit: limit)
      tracer = made
      return made
    }
    return JobResult(
      outcome: try decodeRun.run().outcome, trace: tracer?.lines ?? [], omittedCalls: tracer?.omittedCount ?? 0)
  }
}
