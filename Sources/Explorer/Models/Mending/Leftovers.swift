import ExplorerCore

/// Says why each finding that a patch leaves has been left.
struct Leftovers {
  private var reasons: [Finding.Identity: String] = [:]
  private var droppedPatterns: Set<PathPattern> = []

  /// The first remedy is the one that reports name, so its reason stays.
  mutating func note(_ reason: String, for proposal: Proposal) {
    for (_, finding) in proposal.findings where reasons[finding.identity] == nil { reasons[finding.identity] = reason }
  }

  mutating func noteDropping(by proposal: Proposal) {
    droppedPatterns.formUnion(proposal.findings.map(\.finding.pattern))
  }

  func explainingOutcomes(of trial: Trial) -> [DecodeOutcome] {
    let usable = Set(trial.usableSamples)
    return trial.outcomes.indices.map { index in
      let outcome = trial.outcomes[index]
      let explained = { self.explained($0, isInErrorReport: !usable.contains(index)) }
      var left = DecodeOutcome(faults: outcome.faults.map(explained), warnings: outcome.warnings.map(explained))
      left.missing = outcome.missing
      left.unchecked = outcome.unchecked
      return left
    }
  }

  private func explained(_ finding: Finding, isInErrorReport: Bool) -> Finding {
    var finding = finding
    if isInErrorReport || finding.code.traits.contains(.isOfData) {
      finding.reasonLeft = Finding.faultOfData
    } else if finding.code == .swallowedError, droppedPatterns.contains(finding.pattern) {
      finding.reasonLeft = "the patch drops this element, as --lossy allows"
    } else {
      finding.reasonLeft =
        "it needs a person: " + (reasons[finding.identity] ?? "there is no edit that is sure to be right")
    }
    return finding
  }
}

extension Finding {
  package static let faultOfData: String = "the data is at fault"
}
