/// Gives findings their remedies: one that follows from the cause, or else a setting that works, or else a change to
/// how the property is read.
struct RemedyPlanner {
  private let evidence: Evidence
  private let liberties: Liberties

  init(_ evidence: Evidence, _ liberties: Liberties) {
    self.evidence = evidence
    self.liberties = liberties
  }

  /// The findings in the order of their ranks.
  func addingRemedies(for found: [PlacedFinding]) -> [Finding] {
    var placed = found
    let direct = DirectRemedies(evidence: evidence, mayChangeTypes: liberties.changesTypes)
    let settings = SettingPlanner(evidence)
    for index in placed.indices where !liberties.dropsElements || placed[index].finding.kind == nil {
      placed[index].finding.explanation.remedyPlan = direct.remedyPlan(for: placed[index])
      if liberties.changesSettings { settings.advise(&placed[index]) }
    }
    let findings = PropertyPlanner.addingRemedies(for: placed, in: evidence, liberties)
    return findings.indices.sorted { (findings[$0].rank, $0) < (findings[$1].rank, $1) }.map { findings[$0] }
  }
}
