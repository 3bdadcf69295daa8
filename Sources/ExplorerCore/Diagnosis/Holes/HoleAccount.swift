/// Says where a pass reached holes, and what went unchecked because of them.
struct HoleAccount {
  let evidence: Evidence
  private var pass: Pass { evidence.pass }
  private var document: Document { evidence.document }

  private func path(of reach: HoleLog.Reach) -> JSONPath {
    reach.site.map(pass.session.path(of:)) ?? document.path(to: reach.node == .absent ? document.root : reach.node)
  }

  var reachedHoles: [ReachedHole] {
    let counts = Dictionary(grouping: pass.reaches, by: \.hole).mapValues(\.count)
    return pass.reaches.uniqued(by: \.hole).map { reach in
      let property = reach.site.flatMap { evidence.context(at: $0).location }
      return ReachedHole(hole: reach.hole, path: path(of: reach), count: counts[reach.hole] ?? 1, property: property)
    }
  }

  var unchecked: [UncheckedPlace] {
    let unread = pass.reaches.uniqued { Pair($0.node, $0.site?.key?.stringValue) }.compactMap(unchecked(at:))
    let doubted = pass.doubted.map(\.failure.origin).filter { !($0.error is HoleLog.Stopped) }.map {
      UncheckedPlace(
        path: pass.session.path(of: $0.call.site), reason: "what is read there may depend on code that is missing")
    }
    return unread + doubted
  }

  private func unchecked(at reach: HoleLog.Reach) -> UncheckedPlace? {
    guard reach.site == nil, document.kind(of: reach.node) == .object else {
      return UncheckedPlace(path: path(of: reach), reason: "the code that reads it is missing")
    }
    let keys = document.children(of: reach.node).filter { !pass.session.marks[$0].isTouched }.map(document.key(of:))
    guard !keys.isEmpty else { return nil }
    return UncheckedPlace(
      path: path(of: reach), part: keys.listed(limit: 6), reason: "some of the code that reads there is missing")
  }
}
