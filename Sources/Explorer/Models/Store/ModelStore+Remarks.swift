import ExplorerCore

/// Saying what a job reached that is missing, and what was left out of the code that it ran.
extension ModelStore {
  func describeHoles(in result: inout JobResult, of job: Job, _ libraries: Libraries) {
    let reached = result.outcome.reachedHoles.compactMap { reached -> (MissingCause, ReachedHole)? in
      if case .missing(let cause)? = libraries.hole(reached.hole) { (cause, reached) } else { nil }
    }
    result.outcome.missing = MissingCodeAdvisor(project: directory.project, host: host).missing(reached)
    let used = Set(result.usedTypes)
    let omissions = libraries.all.flatMap { slice in
      slice.omissions.filter { omission in
        // What belongs to another model has no bearing on this decode.
        let isOfModel = slice.facts.values.contains { $0.name == omission.type && directory.isModel(named: $0.name) }
        return omission.type.map(used.contains) == true || (!isOfModel && omission.kind != .conformance)
      }
    }
    var logCalls = omissions.filter { $0.kind == .logCall }.compactMap(\.location)
    for number in job.precautions.skippedLogCalls.sorted() {
      if case .logCall(let location)? = libraries.hole(number) { logCalls.append(location) }
    }
    result.remarks += Self.remarks(on: omissions, logCalls: logCalls.uniqued())
  }

  /// What may make this decode differ from the app's.
  private static func remarks(on omissions: [Omission], logCalls: [SourceLocation]) -> [String] {
    let names = { (kind: Omission.Kind) in omissions.filter { $0.kind == kind }.map(\.name).uniqued() }
    var remarks: [String] = []
    if !logCalls.isEmpty {
      let calls = logCalls.count == 1 ? "a log call" : "\(logCalls.count) log calls"
      remarks.append("left out \(calls) that cannot run here, at \(logCalls.map(\.description).listed(limit: 3))")
    }
    if !names(.conformance).isEmpty {
      let count = names(.conformance).count
      remarks.append(
        "left out the conformance\(count == 1 ? "" : "s") \(names(.conformance).listed(limit: 3)), which cannot be compiled here"
      )
    }
    if !names(.conditional).isEmpty { remarks.append(Omission.remark(onConditionals: names(.conditional))) }
    return remarks
  }
}

extension Omission {
  package static func remark(onConditionals names: [String]) -> String {
    "\(names.listed(limit: 4)): under an #if that is judged for this system, so the app may decode differently"
  }
}
