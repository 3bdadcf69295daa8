/// Gathers findings. Once there are many, one that differs from an earlier one only in its place becomes its repeat.
struct FindingCollector {
  private(set) var findings: [PlacedFinding] = []
  private var positions: [Int: Int] = [:]
  private let limit: Int

  init(limits: FaultLimits) {
    limit = limits.unfolded
  }

  var isFolding: Bool { findings.count >= limit }

  /// `likeness` is a hash of all that the finding's words depend on, apart from the value's own text.
  mutating func add(at node: Node, rank: Int, likeness: Int?, _ make: () -> PlacedFinding?) {
    if let position = likeness.flatMap({ positions[$0] }) {
      findings[position].finding.repeats.append(node, rank: rank)
      return
    }
    guard var placed = make() else { return }
    placed.finding.rank = rank
    if let likeness { positions[likeness] = findings.count }
    findings.append(placed)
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
