/// A fault before it has been put into words. There may be millions, so it is kept small.
package struct RawFault {
  package let failure: Failure
  var surroundings: Surroundings
  /// Set when `failure` is only an example: the value that has the same fault, or the object that lacks the same key.
  var repeatedAt: Node = .absent

  package var kind: FaultKind { surroundings.wrappedAs ?? FaultKind(failure.origin.error) }
  var anchor: Node { repeatedAt == .absent ? failure.origin.call.site.anchor : repeatedAt }
}

extension RawFault {
  init(_ loop: DecodingSession.StuckLoop, surroundings: Surroundings) {
    let call = loop.swallowed?.call ?? Call(operation: .isAtEnd, site: loop.element)
    let failure = Failure(
      call, error: loop.swallowed?.error ?? Interrupted(), cause: loop.swallowed?.cause ?? .thrown(after: []))
    failure.stuckLoop = loop
    self.init(failure: failure, surroundings: surroundings)
  }
}

/// What the values around a fault say about it.
struct Surroundings {
  struct Element {
    let container: Node
    let value: Node
    /// The key that goes with the value, in a dictionary that is written as a flat array.
    var key: Node = .absent
  }

  /// The innermost element or entry that a lossy decode could leave out.
  var droppable: Element?
  /// The kind of the error that an outer initializer throws in place of this one.
  var wrappedAs: FaultKind?

  func inside(_ container: Node, _ value: Node) -> Surroundings {
    Surroundings(droppable: Element(container: container, value: value), wrappedAs: wrappedAs)
  }
}

/// A value of which only part could be checked.
struct Gap {
  enum Reason: Hashable {
    /// The stand-in for this key chose what to read next.
    case steered(by: String)
    case stopped
    /// The initializer threw an error of its own, which a stand-in may have led to.
    case rejectedStandIn(String)
    case keepsState
    case secondDecoder
    /// Its first error was caught, and another thrown in its place.
    case caught
  }

  let site: Site
  /// Empty when what went unchecked is the initializer's own checks.
  let keys: [String]
  let reason: Reason
}
