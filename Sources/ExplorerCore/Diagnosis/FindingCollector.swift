/// Gathers findings. Once there are many, one that differs from an earlier one only in its place becomes its repeat.
struct FindingCollector {
  private(set) var findings: [Finding] = []
  private var sites: [Site?] = []
  private var positions: [Int: Int] = [:]
  private let limit: Int

  init(limits: FaultLimits) {
    limit = limits.unfolded
  }

  var isFolding: Bool { findings.count >= limit }

  /// `likeness` is a hash of all that the finding's words depend on, apart from the value's own text.
  mutating func add(at node: Node, rank: Int, likeness: Int?, _ make: () -> (finding: Finding, site: Site?)?) {
    if let position = likeness.flatMap({ positions[$0] }) {
      findings[position].repeats.append(node, rank: rank)
      return
    }
    guard case (var finding, let site)? = make() else { return }
    finding.rank = rank
    if let likeness { positions[likeness] = findings.count }
    findings.append(finding)
    sites.append(site)
  }

  /// The findings in the order of their ranks, each with its property's remedy.
  func withRemedies(by advisor: Advisor) -> [Finding] {
    let mended = advisor.triesSettings ? RemedyPlanner.prescribe(for: findings, at: sites, by: advisor) : findings
    return mended.indices.sorted { (mended[$0].rank, $0) < (mended[$1].rank, $1) }.map { mended[$0] }
  }
}

extension DecodingSession {
  /// A hash of the calls that lead to a value, and of its outline.
  func likeness(of site: Site) -> Int {
    var hasher = Hasher()
    for level in site.ancestry {
      hasher.combine(ObjectIdentifier(level.owner))
      if level.parent?.owner.isDictionary != true { hasher.combine(level.key?.stringValue) }
    }
    hasher.combine(site.node == .absent)
    hasher.combine(document.outline(of: site.anchor))
    return hasher.finalize()
  }
}
