import ExplorerCore
import Foundation

/// Compiled models in the worker's process, with the hooks that their holes call.
final class LoadedModels {
  private typealias TypeLookUp = (String, [Any.Type]) -> Any.Type?
  private typealias ExpressionLookUp = (Int) throws -> Any?

  private let libraries: [CompiledModels]
  private let activity: Activity
  private let page: UnsafeMutablePointer<WorkerPage>
  /// For each library: the look-ups of its modules' types and expressions.
  private var types: [[TypeLookUp]] = []
  private var expressions: [[ExpressionLookUp]] = []
  private var holes: HoleLog = HoleLog()
  private var skippedLogCalls: Set<Int> = []
  /// The log calls that are under way. A logger may log.
  private var logCalls: [Int] = []

  init(_ libraries: [CompiledModels], page: UnsafeMutablePointer<WorkerPage>, activity: Activity) throws(RequestError) {
    self.libraries = libraries
    self.activity = activity
    self.page = page
    for library in libraries {
      var tables: [[String: Any]] = []
      for module in library.moduleNames { tables.append(try attach(module, of: library)) }
      let lookUps = tables.compactMap { $0["types"] as? TypeLookUp }
      guard lookUps.count == tables.count else {
        throw RequestError("the compiled models do not share this program's Swift runtime")
      }
      types.append(lookUps)
      expressions.append(tables.compactMap { $0["expressions"] as? ExpressionLookUp })
    }
  }

  private func attach(_ module: String, of library: CompiledModels) throws(RequestError) -> [String: Any] {
    guard let handle = dlopen(library.libraryPath, RTLD_NOW | RTLD_LOCAL),
      let symbol = dlsym(handle, Bridge.entryPoint(ofModule: module))
    else {
      throw RequestError(
        "cannot load the compiled models",
        hint: "swiftc must be no newer than the Swift runtime that json-explorer uses",
        details: [dlerror().map { String(cString: $0) } ?? ""])
    }
    var table = hooks
    withUnsafeMutablePointer(to: &table) {
      unsafeBitCast(symbol, to: (@convention(c) (UnsafeMutableRawPointer) -> Void).self)($0)
    }
    return table
  }

  /// What the functions of `HoleCode.support` call.
  private var hooks: [String: Any] {
    let stop: (Int) -> any Error = { [unowned self] in self.stop(at: $0) }
    let trap: (Int) -> Never = { [unowned self] in self.trap(at: $0) }
    let pass: (Int, Any) throws -> Void = { [unowned self] in try holes.pass($0, decoder: $1) }
    let empty: (Int, Any.Type) throws -> Any = { [unowned self] in try holes.pass($0, giving: $1) }
    let note: (Int) -> Void = { [unowned self] in self.note($0) }
    let log: (Int) -> Bool = { [unowned self] in noteLogCall($0) }
    return ["stop": stop, "trap": trap, "pass": pass, "empty": empty, "note": note, "log": log]
  }

  private func stop(at hole: Int) -> any Error {
    guard logCalls.isEmpty else { return trap(at: hole) }
    page.pointee.thrownHole = hole
    return holes.stop(hole)
  }

  /// Code that cannot throw has no way back, so the worker ends, and the shell runs the job again around the hole.
  private func trap<Value>(at hole: Int) -> Value {
    page.pointee.hole = hole
    page.pointee.logCall = logCalls.first ?? 0
    fflush(nil)
    _exit(1)
  }

  /// What only a log's message depends on cannot change the answer.
  private func note(_ assumption: Int) {
    guard logCalls.isEmpty else { return }
    let position = holes.assumptions.count
    holes.assume(assumption)
    if holes.assumptions.count > position, position < page.pointee.assumptions.scalarCount {
      page.pointee.assumptions[position] = assumption
    }
  }

  /// Zero ends a log call. Returns whether one that begins is to be made.
  private func noteLogCall(_ number: Int) -> Bool {
    guard !skippedLogCalls.contains(number) else {
      note(number)
      return false
    }
    if number == 0 { _ = logCalls.popLast() } else { logCalls.append(number) }
    return true
  }

  func run(_ job: Job, on document: Document) throws -> JobResult {
    page.pointee.thrownHole = 0
    page.pointee.assumptions = .zero
    holes = HoleLog()
    holes.standsInAtHoles = job.precautions.standsInAtHoles
    holes.passesStandInTypes = job.passesStandInTypes
    skippedLogCalls = job.precautions.skippedLogCalls
    var runner = JobRunner(document: document, catalogue: catalogue(for: job), activity: activity)
    runner.holes = holes
    runner.page = page
    var result = JobResult()
    do {
      runner.evaluate = value(of:)
      if let expression = job.decoder { try runner.useDecoder(expression) }
      if holes.outside.isEmpty { result = try runner.run(job) }
    } catch  where !holes.outside.isEmpty {}
    if !holes.outside.isEmpty {
      let reached = holes.outside.uniqued().map { ReachedHole(hole: $0, path: job.level.path) }
      result = JobResult(outcome: DecodeOutcome(reachedHoles: reached), cursor: job.level.cursor)
    }
    result.outcome.reachedHoles += holes.passedTypes.map { ReachedHole(hole: $0, path: job.level.path) }
    result.holeNumbers = holes.numbers
    result.assumptionNumbers = holes.assumptions
    result.usedTypes = holes.usedTypes.union(result.usedTypes).sorted()
    result.hasReadUserInfo = holes.hasReadUserInfo
    return result
  }

  private func value(of expression: String) throws -> Any? {
    for (library, lookUps) in zip(libraries, expressions).reversed() {
      guard let index = library.request.expressions.firstIndex(of: expression) else { continue }
      return try lookUps.compactMap { try $0(index) }.first
    }
    return nil
  }

  /// The first library has the types.
  private func catalogue(for job: Job) -> Catalogue {
    var catalogue = Catalogue()
    catalogue.formatters = libraries.flatMap(\.formatters)
    guard let library = libraries.first, let lookUps = types.first else { return catalogue }
    catalogue.compiledFacts = library.facts
    catalogue.models = job.models.mapValues { identifier in
      Catalogue.Model(facts: library.runtimeNames[identifier].flatMap { library.facts[$0] }) { arguments in
        lookUps.lazy.compactMap { $0(identifier.description, arguments) }.first
      }
    }
    return catalogue
  }
}
