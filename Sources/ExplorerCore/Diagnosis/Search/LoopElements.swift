/// Tells from an initializer's calls which of its containers it loops over. Only those can lose an element: taking
/// one out of `[latitude, longitude]` would shift the other into its place.
struct LoopElements {
  private var loops: Set<Node> = []
  private let document: Document

  init(_ calls: [Call], in document: Document) {
    self.document = document
    guard calls.contains(where: { [.isAtEnd, .count, .allKeys].contains($0.operation) }) else { return }
    var polls: [Node: Int] = [:]
    var elements: [Node: Set<Node>] = [:]
    var counted: Set<Node> = []
    for call in calls {
      if call.operation == .allKeys { loops.insert(call.site.node) }
      if call.operation == .isAtEnd { polls[call.site.node, default: 0] += 1 }
      if call.operation == .count { counted.insert(call.site.node) }
      if case .index = call.site.step, let array = call.site.parent?.node {
        elements[array, default: []].insert(call.site.node)
      }
    }
    for (array, read) in elements {
      let isPolled = polls[array, default: 0] * 2 > read.count + 1 || polls[array, default: 0] >= read.count
      if isPolled || (counted.contains(array) && read.count == document.count(of: array) && read.count > 3) {
        loops.insert(array)
      }
    }
  }

  /// Gives a fault the innermost element around it that can be dropped, unless it has one further in.
  func placing(_ fault: RawFault, reachedBy call: Call, outer: Surroundings, owner: TypeRecord) -> RawFault {
    guard fault.surroundings.droppable == nil else { return fault }
    var surroundings = Surroundings(droppable: outer.droppable, wrappedAs: fault.surroundings.wrappedAs)
    let element = call.site.ancestry.first { site in
      site.node != .absent && !site.isSameValue && site.parent.map { loops.contains($0.node) } == true
    }
    if let element, let container = element.parent?.node, !(EnumCases.isEnum(owner.type) && element.key != nil) {
      surroundings.droppable = Surroundings.Element(container: container, value: element.node)
      // A dictionary whose keys are not strings is a flat array, in which a key and its value go together.
      if owner.type is any DictionaryType.Type, case .index(let index) = element.step {
        let key = document.child(at: index & ~1, of: container) ?? element.node
        let value = document.child(at: index | 1, of: container)
        surroundings.droppable = Surroundings.Element(
          container: container, value: value ?? key, key: value == nil ? .absent : key)
      }
    }
    return RawFault(failure: fault.failure, surroundings: surroundings, repeatedAt: fault.repeatedAt)
  }
}
