import ExplorerCore

/// Says whether a query leads to the place of a finding.
///
/// A missing key has a place that is not in the document, so steps are compared by their spelling. Only what spelling
/// cannot settle, such as a filter, is followed in the document.
package struct PlaceMatcher {
  private let document: Document?
  /// What the query reaches up to its last step that needs the document. Nil if it has no such step.
  private var anchors: Set<Node>?
  private var tail: ArraySlice<PathQuery.Step> = []

  package init(_ query: PathQuery, in document: Document?) {
    self.document = document
    var steps: [PathQuery.Step] = []
    for step in query.steps {
      if step == .parent { _ = steps.popLast() } else { steps.append(step) }
    }
    tail = steps[...]
    guard let last = steps.lastIndex(where: \.needsDocument) else { return }
    let head = PathQuery(steps: Array(steps[...last]))
    anchors = Set(document.flatMap { try? $0.nodes(matching: head, from: $0.root) } ?? [])
    tail = steps[(last + 1)...]
  }

  package func leads(to path: JSONPath) -> Bool {
    let texts: [String?] = path.steps.map(\.text)
    guard let anchors else { return spells(texts[...]) }
    var node = document?.root
    for (position, step) in path.steps.enumerated() {
      node = node.flatMap { document?.child(step, of: $0) }
      if let node, anchors.contains(node), spells(texts[(position + 1)...]) { return true }
    }
    return false
  }

  /// Whether it leads to every place that a pattern such as `$.rows[*].id` stands for.
  package func covers(_ pattern: PathPattern) -> Bool {
    if anchors == nil, spells(pattern.steps.map { $0?.text }[...]) { return true }
    guard let document, anchors != nil else { return false }
    let nodes = document.nodes(at: pattern)
    return !nodes.isEmpty && nodes.allSatisfy { leads(to: document.path(to: $0)) }
  }

  /// In `texts`, nil stands for every child.
  private func spells(_ texts: ArraySlice<String?>) -> Bool {
    var positions = [texts.startIndex]
    for step in tail {
      if case .descendants = step, let first = positions.first { positions = Array(first..<texts.endIndex) }
      positions = positions.filter { position in
        position < texts.endIndex && step.selectors.contains { $0 == .every || $0.text == texts[position] }
      }.map { $0 + 1 }
    }
    return positions.last == texts.endIndex
  }
}

extension JSONPath.Step {
  fileprivate var text: String {
    switch self {
    case .key(let key): key
    case .index(let index): String(index)
    }
  }
}

extension PathQuery.Step {
  fileprivate var selectors: [PathQuery.Selector] {
    switch self {
    case .name(let key), .key(let key): [.key(key)]
    case .index(let index): [.index(index)]
    case .every: [.every]
    case .parent: []
    case .children(let selectors), .descendants(let selectors): selectors
    }
  }

  fileprivate var needsDocument: Bool {
    selectors.contains { selector in
      switch selector {
      case .key, .every: false
      case .index(let index): index < 0
      case .slice, .filter: true
      }
    }
  }
}
