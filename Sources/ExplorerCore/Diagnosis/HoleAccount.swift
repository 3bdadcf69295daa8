/// Says where a pass reached holes, and what went unchecked because of them.
struct HoleAccount {
  private let pass: DecodeRun.Pass
  private let knowledge: ModelKnowledge
  private var document: Document { pass.session.document }

  init(_ pass: DecodeRun.Pass, knowledge: ModelKnowledge) {
    self.pass = pass
    self.knowledge = knowledge
  }

  private func path(of reach: HoleLog.Reach) -> JSONPath {
    reach.site.map(pass.session.path(of:)) ?? document.path(to: reach.node == .absent ? document.root : reach.node)
  }

  var reachedHoles: [ReachedHole] {
    let counts = Dictionary(grouping: pass.reaches, by: \.hole).mapValues(\.count)
    return pass.reaches.uniqued(by: \.hole).map { reach in
      let property = reach.site.flatMap { FaultContext(at: $0, session: pass.session, knowledge: knowledge).location }
      return ReachedHole(hole: reach.hole, path: path(of: reach), count: counts[reach.hole] ?? 1, property: property)
    }
  }

  /// One sentence for each place, with the elements of an array counted as one.
  var uncheckedSentences: [String] {
    let doubted = pass.doubted.filter { !($0.failure.origin.error is HoleLog.Stopped) }.map { fault in
      (
        pass.session.path(of: fault.failure.origin.call.site), "",
        "what is read there may depend on code that is missing"
      )
    }
    let unread = pass.reaches.uniqued { "\($0.node.index) \($0.site?.key?.stringValue ?? "")" }.compactMap {
      reach -> (JSONPath, String, String)? in
      let reason = "the code that reads it is missing"
      guard reach.site == nil, document.kind(of: reach.node) == .object else { return (path(of: reach), "", reason) }
      let keys = document.children(of: reach.node).filter { !pass.session.marks[$0].isTouched }.map(document.key(of:))
      return keys.isEmpty
        ? nil : (path(of: reach), keys.listed(limit: 6) + " in ", "some of the code that reads there is missing")
    }
    let places = unread + doubted
    let counts = Dictionary(grouping: places) { $0.0.pattern.description + $0.2 }.mapValues(\.count)
    return places.uniqued { $0.0.pattern.description + $0.2 }.map { path, keys, reason in
      let others = (counts[path.pattern.description + reason] ?? 1) - 1
      return "\(keys)\(path), because \(reason)" + (others > 0 ? " (and in \(others.grouped) more like it)" : "")
    }
  }
}
