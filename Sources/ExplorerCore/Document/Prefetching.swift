/// Goes through values that lie far apart, touching a batch of them first so that their cache misses overlap.
package struct Prefetching: Sequence, IteratorProtocol {
  private let nodes: [Node]
  private let tape: Tape
  private var position: Int = 0

  package init(_ nodes: [Node], in document: Document) {
    self.nodes = nodes
    tape = document.tape
  }

  @inline(__always) package mutating func next() -> Node? {
    guard position < nodes.count else { return nil }
    if position % 32 == 0 { Self.keep(touchBatch()) }
    position += 1
    return nodes[position - 1]
  }

  @inline(never) private func touchBatch() -> UInt8 {
    nodes[position..<Swift.min(position + 32, nodes.count)].reduce(0) { sum, node in
      let last = tape.isContainer(node) ? Node(index: tape.successor(of: node).index - 1) : node
      return sum &+ tape.bytes[tape.offset(of: node)] &+ tape.bytes[tape.offset(of: node) + 24]
        &+ UInt8(truncatingIfNeeded: tape.words[Int(last.index)])
    }
  }

  /// Keeps the optimiser from dropping the loads.
  @_optimize(none) private static func keep(_ sum: UInt8) {}
}
