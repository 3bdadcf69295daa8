import ExplorerCore

/// Some types to try on a value.
package struct MatchTask: Codable, Sendable {
  var types: [TypeExpression]
  /// Values to decode one by one, in place of the one at the job's level.
  var selection: [Node]?
  /// How many elements of each array are read.
  var sampleSize: Int
  /// Whether each type's first fault is put into words, and one that fits a sample is tried on all of the value.
  var isThorough: Bool
}

/// Measures how well each of some types fits a value.
struct Matcher {
  let runner: JobRunner
  let job: Job
  let task: MatchTask

  private var document: Document { runner.document }
  private var nodes: [Node] { task.selection ?? [document.node(at: job.level.path) ?? .absent] }

  func run() throws -> JobResult {
    var isSampled = false
    let total = nodes.reduce(0) { $0 + countScalars(in: $1, isSampled: &isSampled) { _ in true } }
    let fits = try task.types.compactMap { type -> TypeFit? in
      guard var fit = try fit(of: type, limit: task.sampleSize) else { return nil }
      fit.totalCount = total
      // A type is only said to fit once it has decoded all of the value.
      guard task.isThorough, isSampled, fit.isClean, fit.readCount * 2 > total else { return fit }
      let whole = try self.fit(of: type, limit: .max)
      fit.faultCount = whole?.faultCount ?? 1
      fit.obstacle = whole?.obstacle
      return fit
    }
    return JobResult(fits: fits, isSampled: isSampled)
  }

  /// Nil for arguments that a generic type does not take.
  private func fit(of expression: TypeExpression, limit: Int) throws -> TypeFit? {
    let identifier = expression.description.stableHash
    guard job.precautions.trappedCandidates[identifier] == nil else { return TypeFit(notRunning: expression) }
    guard let type = try? runner.catalogue.resolve(expression).type else {
      return expression.names.count > 1 ? nil : TypeFit(notRunning: expression)
    }
    runner.page?.pointee.candidate = identifier
    var subject = DecodeSubject(type, at: job.level.path, in: document)
    subject.selection = task.selection
    subject.childLimit = limit
    let decodeRun = runner.decodeRun(of: subject, for: job)
    let pass = try decodeRun.passes.pass()
    var fit = TypeFit(type: expression, identity: String(reflecting: type))
    var isSampled = false
    fit.faultCount = pass.faults.count + pass.syntaxFaults.count
    fit.readCount = nodes.reduce(0) {
      $0 + countScalars(in: $1, isSampled: &isSampled) { pass.session.marks[$0].isRead }
    }
    fit.keys = KeyCounter(pass, over: nodes, sampleSize: task.sampleSize).tally
    fit.obstacle = fit.readCount > 0 && task.isThorough ? decodeRun.firstFault(of: pass) : nil
    fit.isIncomplete = !pass.reaches.isEmpty
    fit.hasNotRun = fit.isIncomplete && fit.keys.found == 0
    fit.throwsAtOnce = fit.keys.found + fit.keys.absent == 0 && pass.faults.contains { $0.kind == .thrown }
    return fit
  }

  private func countScalars(in node: Node, isSampled: inout Bool, where isCounted: (Node) -> Bool) -> Int {
    guard document.isContainer(node) else { return isCounted(node) ? 1 : 0 }
    let limit = document.kind(of: node) == .array ? task.sampleSize : task.sampleSize * 5
    isSampled = isSampled || document.count(of: node) > limit
    return document.children(of: node).prefix(limit).reduce(0) {
      $0 + countScalars(in: $1, isSampled: &isSampled, where: isCounted)
    }
  }
}
