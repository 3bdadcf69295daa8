/// Says which faults of a pass the app would meet too, whatever the code behind its holes does.
struct HoleDoubts {
  private let document: Document
  private let knowledge: ModelKnowledge
  private let nodes: [Node]

  init(_ reaches: [HoleLog.Reach], in document: Document, knowledge: ModelKnowledge) {
    self.document = document
    self.knowledge = knowledge
    nodes = reaches.map(\.node).sorted()
  }

  /// How many holes were reached in a value.
  private func count(in node: Node) -> Int {
    guard node != .absent else { return 0 }
    return position(of: document.successor(of: node)) - position(of: node)
  }

  private func position(of node: Node) -> Int {
    nodes.partitionPoint { $0 >= node }
  }

  func believes(_ fault: RawFault) -> Bool {
    let origin = fault.failure.origin
    // An error of the model's own may be about the stand-in.
    if origin.refusal == nil, count(in: origin.call.site.anchor) > 0 { return false }
    for site in origin.call.site.ancestry {
      guard let parent = site.parent, count(in: parent.anchor) > (site.isSameValue ? 0 : count(in: site.node)) else {
        continue
      }
      // A hand-written initializer may have asked for this value only because of what a hole gave it.
      let facts =
        site.key.map { knowledge.facts(declaring: $0, in: parent.owner.type) } ?? knowledge.facts(of: parent.owner.type)
      guard let facts, facts.initializer != nil, !site.isSameValue || count(in: site.node) == ownCount(at: site.node)
      else { continue }
      guard let key = site.key?.stringValue, facts.alwaysNames(key) else {
        return false
      }
    }
    return true
  }

  private func ownCount(at node: Node) -> Int { position(of: node.advanced(by: 1)) - position(of: node) }
}
