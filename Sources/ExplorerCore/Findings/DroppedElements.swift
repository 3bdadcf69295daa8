/// The elements and entries that a lossy decode left out, and why.
package struct DroppedElements: Codable, Equatable, Sendable {
  package struct Element {
    package let path: JSONPath
    package let faults: [Finding]
  }

  package internal(set) var faults: [Finding] = []
  /// In document order, and none inside another.
  private var elements: PackedNumbers = PackedNumbers()
  /// The innermost element around each fault, by the fault's rank.
  private var holders: PackedNumbers = PackedNumbers()

  package init() {}

  package var count: Int { elements.values.count }
  package var isEmpty: Bool { count == 0 }
  var nextRank: Int { holders.values.count }

  /// `faults` are ranked from `nextRank`, and `holders` has an element for each rank.
  mutating func add(_ faults: [Finding], heldBy holders: [Node], dropping nodes: [Node], in document: Document) {
    self.faults += faults
    self.holders.values += holders.map(\.index)
    elements.values = document.outermost(of: elements.values.map(Node.init(index:)) + nodes).map(\.index)
  }

  /// Whether a node is one of them, or lies inside one.
  package func contains(_ node: Node, in document: Document) -> Bool {
    let after = elements.values.partitionPoint { $0 > node.index }
    return after > 0 && document.contains(node, within: Node(index: elements.values[after - 1]))
  }

  /// The lengths of their paths.
  package func depths(in document: Document) -> Set<Int> {
    Set(elements.values.lazy.map { document.path(to: Node(index: $0)).steps.count })
  }

  /// Each is spelled out when it is asked for.
  package func list(in document: Document) -> LazyMapCollection<Range<Int>, Element> {
    let all = FindingList(faults, in: document)
    let holder = { (position: Int) in holders.values[all.rank(at: position)] }
    let positions = all.indices.sorted { (holder($0), $0) < (holder($1), $1) }
    var ends: [Int] = [0]
    for index in elements.values {
      let limit = document.successor(of: Node(index: index)).index
      ends.append(positions[ends[ends.count - 1]...].firstIndex { holder($0) >= limit } ?? positions.count)
    }
    return (0..<count).lazy.map { [ends, elements] number in
      Element(
        path: document.path(to: Node(index: elements.values[number])),
        faults: positions[ends[number]..<ends[number + 1]].map { all[$0] })
    }
  }
}

/// How far a lossy decode has come. A model that keeps state gets a new process for each pass, and starts from this.
package struct LossyProgress: Codable, Equatable, Sendable {
  var hidden: [Node: Set<Node>] = [:]
  var dropped: DroppedElements = DroppedElements()
  var foundation: FoundationError?
}
