import ExplorerCore

/// Says why each finding that a patch leaves has been left.
struct Leftovers {
  private var reasons: [Finding.Identity: String] = [:]
  private var droppedPatterns: Set<PathPattern> = []

  /// The first remedy is the one that reports name, so its reason stays.
  mutating func note(_ objection: Objection, to finding: Finding, remedy: Remedy? = nil) {
    guard reasons[finding.identity] == nil else { return }
    let name = (remedy ?? finding.explanation.remedy)?.name ?? ""
    reasons[finding.identity] = (objection.wasTried ? "the remedy \(name) was tried, and " : "") + objection.reason
  }

  mutating func noteDropping(by proposal: Proposal) {
    droppedPatterns.formUnion(proposal.findings.map(\.finding.pattern))
  }

  func explainingOutcomes(of trial: Trial) -> [DecodeOutcome] {
    let usable = Set(trial.usableSamples)
    return trial.outcomes.enumerated().map { explaining($1, isInErrorReport: !usable.contains($0)) }
  }

  func explaining(_ outcome: DecodeOutcome, isInErrorReport: Bool) -> DecodeOutcome {
    let explained = { self.explained($0, isInErrorReport: isInErrorReport) }
    var left = DecodeOutcome(faults: outcome.faults.map(explained), warnings: outcome.warnings.map(explained))
    left.missing = outcome.missing
    left.unchecked = outcome.unchecked
    return left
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
