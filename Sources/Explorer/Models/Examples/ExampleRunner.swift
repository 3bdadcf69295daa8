import ExplorerCore
import ExplorerDocuments
import Foundation

/// Runs a model's code on values that are made up. Such a run may trap, and the job is then run again without it.
final class ExampleRunner {
  let options: DecodingOptions
  let isPropertyList: Bool
  private let runner: JobRunner
  private var job: Job

  init(_ runner: JobRunner, job: Job, isPropertyList: Bool) {
    self.runner = runner
    self.job = job
    self.job.precautions.search = .firstFault
    self.isPropertyList = isPropertyList
    let given = DecodingOptions(runner.decoder ?? JSONDecoder(), overriddenBy: job.settings)
    options = isPropertyList ? given.withoutStrategies : given
    runner.holes?.isOutsideDecoding = false
  }

  var catalogue: Catalogue { runner.catalogue }
  var activity: Activity { runner.activity }
  var holes: HoleLog? { runner.holes }
  var trapCount: Int { job.precautions.trappedCandidates.count }

  func trap(called name: String) -> Trap? { job.precautions.trappedCandidates[name.stableHash] }

  /// Leaves word of how far a run has come, in case it traps.
  func noteCalls(_ count: Int) { runner.page?.pointee.callCount = count }

  /// - Throws: The `Trap` that ended an earlier run of this name, or one for a hole that this one has reached.
  func guarded<Value>(_ name: String, _ body: () throws -> Value) throws -> Value {
    if let trap = trap(called: name) { throw trap }
    let vitals = activity.vitals
    let outer = (runner.page?.pointee.candidate ?? 0, holes?.latest, vitals.pointee.isDecoding)
    runner.page?.pointee.candidate = name.stableHash
    noteCalls(0)
    runner.page?.pointee.thrownHole = 0
    holes?.latest = nil
    vitals.pointee.progress &+= 1
    (vitals.pointee.isDecoding, vitals.pointee.isDiagnosing) = (true, false)
    defer {
      runner.page?.pointee.candidate = outer.0
      holes?.latest = outer.1
      (vitals.pointee.isDecoding, vitals.pointee.isDiagnosing) = (outer.2, false)
    }
    let result = Result(catching: body)
    if let hole = holes?.latest { throw Trap(atHole: hole) }
    return try result.get()
  }

  /// Decodes for real. The outcome is worked out only if it is asked for.
  func decode(_ type: any Decodable.Type, from document: Document) throws -> (value: Any, outcome: () -> DecodeOutcome)
  {
    try guarded("\(type) \(document.source.buffer.bytes.stableHash)") {
      let run = runner.decodeRun(of: DecodeSubject(type, in: document), for: job)
      let pass = try run.passes.pass()
      guard let value = pass.value else { throw pass.error ?? Probe.Unmade() }
      return (value, { run.outcome(of: pass) })
    }
  }

  func value(of type: any Decodable.Type, in tree: JSONTree) -> Any? {
    try? decode(type, from: tree.document(isPropertyList: isPropertyList)).value
  }

  /// The key that the decoder's strategy turns into a model's, if one can be found.
  func spelling(of name: String, at codingPath: [any CodingKey]) -> String? {
    guard !options.usesDefaultKeys else { return name }
    let snake = SnakeCase.snakeCased(name)
    guard case .custom(let convert) = options.keys else {
      return [snake, name].first { SnakeCase.camelCased($0) == name }
    }
    let spellings = [name.uppercasedFirst, snake, snake.replacing("_", with: "-"), snake.uppercased(), name]
    // A strategy leaves most keys that are converted already as they are, so the plain spelling comes last.
    return spellings.first { convert(codingPath + [AnyKey($0)]).stringValue == name }
  }
}

extension Schema.Gap {
  /// What stopped a type, as a clause.
  init(_ error: any Error, of type: String, at location: SourceLocation?) {
    if let trap = error as? Trap {
      let reason =
        trap.hole == nil ? "\(type) traps on every value that was tried" : "\(type) needs code that is not here"
      self.init(reason, hole: trap.hole, at: trap.location ?? location)
      return
    }
    let said = FoundationError(error).description.abridged(to: 100)
    self.init("\(type) refuses every value that was tried (\(said.quoted))", at: location)
  }
}
