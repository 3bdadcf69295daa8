import ExplorerCore

/// A path that leads nowhere: the last value that exists, and the step that fails there.
package struct MissingPath: Error {
  package let node: Node
  package let step: JSONPath.Step
  /// Whether the step was tried at every depth below the value.
  package var isAtAnyDepth: Bool = false
}

extension Document {
  /// The values that a query reaches. After `[*]`, elements without the rest of the path are passed over.
  /// - Throws: `MissingPath` if a key or an index is in none of them, `Interrupted`, or a `RequestError` past a limit.
  package func nodes(matching query: PathQuery, from start: Node, activity: Activity = Activity()) throws -> [Node] {
    try QueryEvaluator(document: self, activity: activity).nodes(matching: query, from: start)
  }
}

/// Follows queries over a document's index. One may serve many, and then works out what they share only once.
package final class QueryEvaluator {
  /// Of more children than this, most are not in the processor's cache.
  private static let prefetchingThreshold: Int = 1000

  let document: Document
  let activity: Activity
  /// Whether patterns that come from the document must be plain I-Regexp.
  let isStrict: Bool
  /// A query such as `$..*..*..*` reaches the same values again and again.
  private let resultLimit: Int
  /// What queries from the root have reached inside filters, where they would be followed for each element.
  private var absoluteResults: [(query: PathQuery, nodes: [Node])] = []
  /// By the pattern's bytes and whether it must cover the whole text. Nil is a pattern that cannot be read.
  var matchers: [PatternKey: PatternMatcher?] = [:]

  var lastMatcher: (owner: Document, node: Node, isWhole: Bool, matcher: PatternMatcher?)?

  struct PatternKey: Hashable {
    let bytes: [UInt8]
    let isWhole: Bool
  }

  package init(document: Document, activity: Activity, isStrict: Bool = false) {
    self.document = document
    self.activity = activity
    self.isStrict = isStrict
    resultLimit = max(2 * document.wordCount, 10_000_000)
  }

  package func nodes(matching query: PathQuery, from start: Node) throws -> [Node] {
    var nodes = [query.isAbsolute ? document.root : start]
    for step in query.steps {
      let next = try follow(step, from: nodes)
      if next.isEmpty, let miss = nodes.lazy.compactMap({ self.miss(of: step, at: $0) }).first { throw miss }
      nodes = next
    }
    return nodes
  }

  /// The same, but a path that leads nowhere just reaches nothing.
  package func nodes(reachedBy query: PathQuery, from start: Node) throws -> [Node] {
    guard query.isAbsolute else { return try query.steps.reduce([start]) { try follow($1, from: $0) } }
    if let known = absoluteResults.first(where: { $0.query == query }) { return known.nodes }
    let nodes = try nodes(reachedBy: PathQuery(steps: query.steps), from: document.root)
    absoluteResults.append((query, nodes))
    return nodes
  }

  /// The value that a query reaches, if it reaches exactly one. Most paths in filters need no list.
  func onlyNode(reachedBy query: PathQuery, from start: Node) throws -> Node? {
    guard !query.matchesMany else {
      let nodes = try nodes(reachedBy: query, from: start)
      return nodes.count == 1 ? nodes[0] : nil
    }
    var node = query.isAbsolute ? document.root : start
    for step in query.steps {
      guard let next = target(of: step, at: node) else { return nil }
      node = next
    }
    return node
  }

  private func follow(_ step: PathQuery.Step, from nodes: [Node]) throws -> [Node] {
    var found: [Node] = []
    for node in nodes {
      switch step {
      case .every: try select([.every], from: node, into: &found)
      case .children(let selectors): try select(selectors, from: node, into: &found)
      case .descendants(let selectors): try select(selectors, fromAllOf: node, into: &found)
      case .name, .key, .index, .parent: if let target = target(of: step, at: node) { found.append(target) }
      }
    }
    return step == .parent ? found.uniqued() : found
  }

  /// For a step that reaches at most one value.
  private func target(of step: PathQuery.Step, at node: Node) -> Node? {
    switch step {
    case .key(let key): return document.value(forKey: key, in: node)
    case .index(let index): return element(at: index, of: node)
    case .name(let name):
      guard document.kind(of: node) == .array else { return document.value(forKey: name, in: node) }
      return Int(name).flatMap { element(at: $0, of: node) }
    case .parent: return document.node(at: document.path(to: node).parent)
    case .children(let selectors): return target(of: selectors[0], at: node)
    case .every, .descendants: return nil
    }
  }

  private func target(of selector: PathQuery.Selector, at node: Node) -> Node? {
    switch selector {
    case .index(let index): return element(at: index, of: node)
    case .key(let key):
      guard let value = document.value(forKey: key, in: node) else { return nil }
      guard document.hasOddKeys(node) else { return key.utf8.allSatisfy { $0 < 0x80 } ? value : nil }
      return document.members(of: node).first { document.text(at: $0.key).utf8.elementsEqual(key.utf8) }?.value
    case .every, .slice, .filter: return nil
    }
  }

  private func element(at index: Int, of node: Node) -> Node? {
    document.child(.index(index < 0 ? index + document.count(of: node) : index), of: node)
  }

  /// The index is in document order, so a pass over it meets each container before those inside.
  private func select(_ selectors: [PathQuery.Selector], fromAllOf node: Node, into found: inout [Node]) throws {
    let tape = document.tape
    let end = tape.successor(of: node)
    var cursor = node
    while cursor < end {
      guard tape.isContainer(cursor) else {
        cursor = cursor.advanced(by: 1)
        continue
      }
      try select(selectors, from: cursor, into: &found)
      cursor = tape.firstChild(of: cursor)
    }
  }

  private func select(_ selectors: [PathQuery.Selector], from node: Node, into found: inout [Node]) throws {
    try activity.check()
    for selector in selectors {
      switch selector {
      case .key, .index: if let target = target(of: selector, at: node) { found.append(target) }
      case .every: found.append(contentsOf: document.children(of: node))
      case .slice(let start, let end, let stride):
        guard document.kind(of: node) == .array else { continue }
        let indexes = Self.indexes(from: start, to: end, by: stride, count: document.count(of: node))
        found += indexes.compactMap { document.child(at: $0, of: node) }
      case .filter(let filter) where document.count(of: node) > Self.prefetchingThreshold:
        let children = Array(document.children(of: node))
        for child in Prefetching(children, in: document) where try passes(child, filter) { found.append(child) }
      case .filter(let filter):
        for child in document.children(of: node) where try passes(child, filter) { found.append(child) }
      }
      guard found.count <= resultLimit else {
        throw RequestError(
          "the path reaches more than \(resultLimit.grouped) values", hint: "each `..` reaches the same ones again")
      }
    }
  }

  private static func indexes(from start: Int?, to end: Int?, by step: Int, count: Int) -> StrideTo<Int> {
    guard step != 0 else { return stride(from: 0, to: 0, by: 1) }
    let (low, high) = step > 0 ? (0, count) : (-1, count - 1)
    let clamped = { (index: Int) in min(max(index < 0 ? index + count : index, low), high) }
    let first = start.map(clamped) ?? (step > 0 ? low : high)
    return stride(from: first, to: end.map(clamped) ?? (step > 0 ? high : low), by: step)
  }

  /// Why a step reached nothing, unless nothing is a fair answer, as it is from a filter or an empty array.
  private func miss(of step: PathQuery.Step, at node: Node) -> MissingPath? {
    switch step {
    case .parent: return nil
    case .key(let key): return MissingPath(node: node, step: .key(key))
    case .index(let index): return MissingPath(node: node, step: .index(index))
    case .name(let name):
      let index = document.kind(of: node) == .array ? Int(name) : nil
      return MissingPath(node: node, step: index.map { .index($0) } ?? .key(name))
    case .every: return document.isContainer(node) ? nil : MissingPath(node: node, step: .index(0))
    case .children(let selectors):
      switch selectors[0] {
      case .key(let key): return miss(of: .key(key), at: node)
      case .index(let index): return miss(of: .index(index), at: node)
      case .slice: return document.kind(of: node) == .array ? nil : miss(of: .index(0), at: node)
      case .every, .filter: return miss(of: .every, at: node)
      }
    case .descendants(let selectors):
      guard case .key(let key) = selectors[0] else { return nil }
      return MissingPath(node: node, step: .key(key), isAtAnyDepth: true)
    }
  }
}
