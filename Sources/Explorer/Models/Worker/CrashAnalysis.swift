import ExplorerCore
import Foundation

/// Turns the death of a worker into a fault at the value that it was decoding, or into a lesson for another try.
struct CrashAnalysis {
  private let death: Worker.Death
  /// The user's name for each compiled copy.
  private let fileNames: [String: String]
  /// The hole that ended the worker, or that the model may have trapped because of; zero for a crash of its own.
  private let hole: Int

  init(_ death: Worker.Death, in libraries: Libraries) {
    self.death = death
    fileNames = libraries.all.reduce(into: [:]) { $0.merge($1.fileNames) { $1 } }
    let page = death.page
    // A trap on a made-up value is put down to that value first.
    guard case .ended = death.cause, !page.vitals.hasStoodInAtHole else {
      hole = page.hole
      return
    }
    hole = [page.hole, page.thrownHole, libraries.appState(among: page.assumptionNumbers)].first { $0 != 0 } ?? 0
  }

  /// The runtime's last words: "UserModels/Model0.swift:12: Fatal error: …".
  private var trapLine: (index: Int, message: String, location: SourceLocation?)? {
    let lines = death.output.lines
    let marks = ["Fatal error", "Precondition failed", "Assertion failed"]
    guard let index = lines.lastIndex(where: { marks.contains(where: $0.contains) }),
      let mark = marks.compactMap({ lines[index].range(of: $0) }).first
    else { return nil }
    let place = lines[index][..<mark.lowerBound].split(separator: ":")
    let file = place.first.flatMap { fileNames[Files.name(of: String($0))] }
    let location = file.flatMap { file in
      place.dropFirst().first.flatMap { Int($0) }.map { SourceLocation(file: file, line: $0) }
    }
    return (
      index, lines[index][mark.lowerBound...].replacing(Module.looseName + ".", with: "").abridged(to: 400), location
    )
  }

  var trap: Trap {
    let crash = { (message: String, hint: String) in
      Trap(
        kind: .crash, explanation: Explanation(code: .modelCrash, message: message, hint: hint),
        location: trapLine?.location)
    }
    if hole != 0 {
      var trap = Trap(atHole: hole, location: trapLine?.location)
      trap.isInPlainDecode = death.page.vitals.isDecoding && !death.page.vitals.isDiagnosing
      return trap
    }
    switch death.cause {
    case .madeNoProgress(let seconds):
      let explanation = Explanation(
        code: .modelHang,
        message: "the model read nothing new for \(String(format: "%g", seconds)) seconds, and was stopped",
        hint: "look for a loop in init(from:) that does not end; if it is only slow, raise JSON_EXPLORER_MODEL_SECONDS")
      return Trap(kind: .hang, explanation: explanation)
    case .ranOutOfMemory:
      return crash(
        "the model's memory grew past \(death.page.memoryLimit.asByteSize), and it was stopped",
        "look for a loop in init(from:) that appends without end; if it needs that much, raise JSON_EXPLORER_MODEL_MEGABYTES"
      )
    case .ended(let ending):
      if let trapLine {
        return crash(
          "the model crashed: \(trapLine.message)",
          "throw a DecodingError instead of trapping, so that bad data cannot end the app")
      }
      if ending == .signalled(SIGSEGV) || ending == .signalled(SIGBUS) {
        return crash(
          "the model crashed with a stack overflow or a bad memory access",
          "look for an init(from:) that decodes its own type from the same value")
      }
      let how = if case .signalled(let signal) = ending { "was ended by signal \(signal)" } else { "called exit" }
      return crash("the model's process \(how)", "the shell and the document are unharmed; run the command again")
    }
  }

  /// After this many crashes, no more is tried than the plain decode.
  private static let patientCrashCount: Int = 12
  /// After this many, a hole that cannot throw is taken to be reached by every value at its place.
  private static let singleHoleCount: Int = 40

  /// Returns whether the job is worth running again: what ended it was a hole, or the search for more faults.
  func learn(into precautions: inout Job.Precautions, in document: Document, crashCount: Int) -> Bool {
    let vitals = death.page.vitals
    if death.page.logCall != 0 { return precautions.skippedLogCalls.insert(death.page.logCall).inserted }
    let node = Node(index: vitals.initializerNode)
    if hole != 0, death.page.candidate == 0 {
      // Stand-ins are looked for among the document's other scalars, whose holes are no fault of a made-up value.
      let isOfDocument = vitals.standInFrame == 0 || (node != .absent && !document.isContainer(node))
      if isOfDocument, avoidHole(at: node, in: document, &precautions, isOften: crashCount > Self.singleHoleCount) {
        return true
      }
      guard vitals.standInFrame != 0 else { return false }
    }
    if vitals.hasStoodInAtHole, precautions.standsInAtHoles, hole == 0 {
      precautions.standsInAtHoles = false
      return true
    }
    let isLastChance = crashCount - precautions.traps.values.count { $0.hole != nil } >= Self.patientCrashCount
    if death.page.candidate != 0, !vitals.isDiagnosing || isLastChance {
      var trap = trap
      trap.callCount = death.page.callCount
      return precautions.trappedCandidates.updateValue(trap, forKey: death.page.candidate) == nil
    }
    guard vitals.isDiagnosing, precautions.search == .everyFault else { return false }
    if isLastChance || (vitals.standInFrame == 0 && precautions.traps[node] != nil) {
      precautions.search = .firstFaultAfterCrashes
    } else if vitals.standInFrame != 0 {
      let tolerance = precautions.tolerances[vitals.standInFrame] ?? .anyValue
      precautions.tolerances[vitals.standInFrame] =
        ModelKnowledge.Tolerance(rawValue: tolerance.rawValue + 1) ?? tolerance
    } else {
      precautions.traps[node] = trap
    }
    return true
  }

  private func avoidHole(at node: Node, in document: Document, _ precautions: inout Job.Precautions, isOften: Bool)
    -> Bool
  {
    guard node != .absent, precautions.traps[node] == nil else { return false }
    let others = isOften ? document.nodes(at: document.path(to: node).pattern) : []
    let trap = trap
    for node in [node] + others.filter({ $0 > node && !document.isNull($0) }) { precautions.traps[node] = trap }
    return true
  }

  func result(of job: Job, in document: Document) throws(RequestError) -> JobResult {
    guard
      death.page.vitals.initializerNode != 0 || death.page.vitals.isDecoding
        || death.cause != .ended(.signalled(SIGKILL))
    else {
      throw RequestError(
        "the models' process was killed", hint: "the shell and the document are unharmed; run the command again")
    }
    let start = document.node(at: job.level.path) ?? document.root
    let node = Node(index: death.page.vitals.initializerNode)
    if hole != 0 {
      let reached = ReachedHole(hole: hole, path: document.path(to: node == .absent ? start : node))
      return JobResult(outcome: DecodeOutcome(reachedHoles: [reached]), cursor: job.level.cursor)
    }
    var finding = Finding(trap.kind, trap.explanation, at: node == .absent ? start : node, in: document)
    let last = Node(index: death.page.vitals.node)
    if node != .absent, last != node, document.contains(last, within: node) {
      finding.explanation.note("the last value that it asked for is \(document.path(to: last))")
    }
    finding.model = trap.location
    let printed = death.output.lines.prefix(trapLine?.index ?? .max).joined(separator: "\n")
    return JobResult(
      outcome: DecodeOutcome(faults: [finding]), cursor: job.level.cursor,
      assumptionNumbers: death.page.assumptionNumbers, printed: printed)
  }
}
