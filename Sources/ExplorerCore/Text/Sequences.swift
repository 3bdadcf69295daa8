extension Sequence where Element: Hashable {
  /// The first occurrence of each element, in order.
  @inlinable package func uniqued() -> [Element] { uniqued { $0 } }
}

extension Sequence {
  /// The first element with each key, in order.
  @inlinable package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}

extension Array {
  /// The index of the first element that passes a test, or else the count. Those that fail it must all come first.
  @inlinable package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

/// Two values as one key, since a tuple cannot be hashed.
package struct Pair<First: Hashable, Second: Hashable>: Hashable {
  package let first: First
  package let second: Second

  package init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }
}
