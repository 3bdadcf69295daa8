/// A value as a model reached it: the link in a coding path, which holds the caller's own key.
package final class Site {
  package enum Step {
    /// The same value again, as through a single-value container.
    case same
    case key(any CodingKey)
    case index(Int)
  }

  package let parent: Site?
  package let step: Step
  /// `Node.absent` for a missing key, or an index past the end.
  package let node: Node
  /// The type whose initializer works on this value. A nested container keeps its parent's.
  @exclusivity(unchecked) package unowned(unsafe) var owner: TypeRecord
  /// Set when a type is decoded here, which tells a recursive type's value from a nested container.
  @exclusivity(unchecked) var operation: Call.Operation?
  /// Whether this stands in for a container that could not be opened, or lies inside one that does.
  let isImagined: Bool
  /// How often the cursor of an unkeyed container here has been looked at without moving, and where it stands.
  @exclusivity(unchecked) var polls: (count: Int, index: Int) = (0, 0)
  /// Why types whose `init(from:)` was tried on this value directly did not fit.
  @exclusivity(unchecked) var abandonedAttempts: [Failure]?
  /// Whether that container has been asked for its `count`.
  @exclusivity(unchecked) var isCounted: Bool = false
  /// Set for a nested container in OpenStep, whose key Foundation leaves out of the paths of the values in it.
  @exclusivity(unchecked) var isLeftOutOfPaths: Bool = false

  @inline(__always) package init(_ parent: Site, _ step: Step, node: Node) {
    self.parent = parent
    self.step = step
    self.node = node
    owner = parent.owner
    isImagined = parent.isImagined
  }

  init(root node: Node, owner: TypeRecord, isImagined: Bool = false) {
    parent = nil
    step = .same
    self.node = node
    self.owner = owner
    self.isImagined = isImagined
  }

  init(imagining site: Site) {
    parent = site.parent
    step = site.step
    node = .absent
    owner = site.owner
    isImagined = true
  }

  package var key: (any CodingKey)? {
    if case .key(let key) = step { key } else { nil }
  }

  var isSameValue: Bool {
    if case .same = step { true } else { false }
  }

  /// This site and those above it, innermost first.
  package var ancestry: some Sequence<Site> { sequence(first: self, next: \.parent) }

  /// The site that stepped to this value, before any single-value containers.
  package var entry: Site { ancestry.first { !$0.isSameValue } ?? self }

  /// The nearest value that is in the document.
  var anchor: Node { ancestry.first { $0.node != .absent }?.node ?? .absent }

  package var codingPath: [any CodingKey] {
    ancestry.compactMap { site -> (any CodingKey)? in
      guard site === self || !site.isLeftOutOfPaths else { return nil }
      return if case .index(let index) = site.step { AnyKey(index: index) } else { site.key }
    }.reversed()
  }
}
