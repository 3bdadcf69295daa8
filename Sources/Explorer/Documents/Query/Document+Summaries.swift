import ExplorerCore

/// Counting and sorting values.
extension Document {
  /// Each distinct value, as it is first written, with how often it occurs. The commonest come first.
  package func tally(_ nodes: [Node], activity: Activity) throws(Interrupted) -> [(value: Node, count: Int)] {
    var counts: [(value: Node, count: Int)] = []
    var positions: [[UInt8]: Int] = [:]
    var identity: [UInt8] = []
    for node in nodes {
      try activity.check()
      identity.removeAll(keepingCapacity: true)
      appendIdentity(of: node, to: &identity)
      if let position = positions[identity] {
        counts[position].count += 1
      } else {
        positions[identity] = counts.count
        counts.append((node, 1))
      }
    }
    return counts.sorted { $0.count > $1.count }
  }

  /// The rows in the order of their keys: numbers, strings, Booleans, then containers by size.
  /// A column of numbers in quotes is in their order.
  /// Rows whose key is null or absent come last in either direction, and equal rows keep their order.
  package func sorted(_ rows: [(row: Node, key: Node)], isReversed: Bool, activity: Activity) throws -> [Node] {
    let present = rows.filter { !isNull($0.key) }
    let quotedNumbers = present.map { string(at: $0.key).flatMap(NumberLiteral.init)?.floatingPoint(Double.self) }
    let areQuotedNumbers = !quotedNumbers.contains(nil)
    let order = try present.indices.sorted { one, other in
      try activity.check()
      let (first, second) = isReversed ? (other, one) : (one, other)
      if areQuotedNumbers, let low = quotedNumbers[first], let high = quotedNumbers[second], low != high {
        return low < high
      }
      return precedes(present[first].key, present[second].key)
    }
    return order.map { present[$0].row } + rows.filter { isNull($0.key) }.map(\.row)
  }

  private func precedes(_ first: Node, _ second: Node) -> Bool {
    if let order = order(of: first, and: second, in: self) { return order == .orderedAscending }
    return rank(of: first) < rank(of: second)
  }

  private func rank(of node: Node) -> (kind: Int, size: Int) {
    switch kind(of: node) {
    case .number: (0, order(of: node, and: node, in: self) == nil ? 1 : 0)
    case .string: (1, 0)
    case .bool: (2, isTrue(node) ? 1 : 0)
    case .array, .object, .null: (3, count(of: node))
    }
  }
}
