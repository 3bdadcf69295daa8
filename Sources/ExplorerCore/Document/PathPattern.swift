/// A path that stands for many, as `$.results[*].id`.
package struct PathPattern: Hashable, Codable, Sendable, CustomStringConvertible {
  /// Nil is every element or entry.
  package var steps: [JSONPath.Step?] = []

  package init(steps: [JSONPath.Step?] = []) {
    self.steps = steps
  }

  package var description: String { "$" + steps.map { $0?.description ?? "[*]" }.joined() }
  package var parent: PathPattern { PathPattern(steps: steps.dropLast()) }
  package var lastKey: String? { steps.compactMap { $0?.key }.last }

  /// The rows that its values lie in: all up to its last `[*]`.
  var rows: PathPattern { PathPattern(steps: Array(steps.prefix(steps.lastIndex(of: nil).map { $0 + 1 } ?? 0))) }

  package func appending(_ step: JSONPath.Step?) -> PathPattern { PathPattern(steps: steps + [step]) }

  /// Whether a path is at one of its places, or inside one.
  package func leads(into path: JSONPath) -> Bool {
    steps.count <= path.steps.count && zip(steps, path.steps).allSatisfy { $0 == nil || $0 == $1 }
  }

  /// Whether it is another pattern, or lies below it.
  package func isWithin(_ outer: PathPattern) -> Bool { steps.starts(with: outer.steps) }
}

extension Document {
  package func nodes(at pattern: PathPattern) -> [Node] {
    pattern.steps.reduce([root]) { nodes, step in
      guard let step else { return nodes.flatMap(children(of:)) }
      return nodes.compactMap { child(step, of: $0) }
    }
  }
}
