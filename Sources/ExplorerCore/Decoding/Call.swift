/// One request that an initializer makes of a decoder or a container.
package struct Call {
  package enum Operation: String, Codable, CaseIterable {
    case keyed, unkeyed, single, nested, nestedUnkeyed, superDecoder
    case decode, decodeIfPresent, decodeNil, contains
    case allKeys, count, currentIndex, isAtEnd, codingPath, skip

    package var opensContainer: Bool { [.keyed, .unkeyed, .nested, .nestedUnkeyed].contains(self) }
    package var decodesValue: Bool { self == .decode || self == .decodeIfPresent }
  }

  package let operation: Operation
  package let site: Site
  /// What `decode` and `decodeIfPresent` ask for.
  package var record: TypeRecord?
}

/// Stands between an initializer and its containers, to record their calls or to answer them differently.
package protocol CallSupervisor: AnyObject {
  /// A call that opens a container returns a `Bool`; false makes the container an imagined one.
  func answer<Value>(_ call: Call, otherwise real: () throws -> Value) throws -> Value
}

/// A call that threw, and why.
package final class Failure {
  package enum Cause {
    /// The decoder refused the value.
    case refusal(Refusal)
    /// The value's initializer let the error of one of its own calls escape.
    case escaped(Failure)
    /// The value's initializer threw the error itself, after these calls had failed.
    case thrown(after: [Failure])
  }

  package let call: Call
  package let error: any Error
  package let cause: Cause
  /// How many scalars the call read before it failed, which says how close the type came to fitting.
  package let readCount: Int
  /// The session's `readCount` when it failed. Two failures with the same one had no read between them.
  var moment: Int = 0
  /// Whether the same value had just been decoded as another type, so that nothing is lost by this failure.
  var followsSuccess: Bool = false
  /// Other ways of reading the same value, which the initializer tried and gave up before this call.
  var earlierAttempts: [Failure] = []
  /// Calls on other values that failed and were swallowed, with no read between them and this one.
  var failuresJustBefore: [Failure] = []
  /// Set when the fault is a loop that never ends, in which case this is only the error that it swallows.
  var stuckLoop: DecodingSession.StuckLoop?
  /// The type of the keys of the container that was called.
  package var keyType: Any.Type? { call.site.key.map { type(of: $0) } }

  init(_ call: Call, error: any Error, cause: Cause, readCount: Int = 0) {
    self.call = call
    self.error = error
    self.cause = cause
    self.readCount = readCount
  }

  /// The failed call whose error escaped from this one's initializer.
  package var inner: Failure? {
    if case .escaped(let inner) = cause { inner } else { nil }
  }

  /// This failure and those inside it, down to where the error began.
  var chain: some Sequence<Failure> { sequence(first: self, next: \.inner) }

  package var origin: Failure { chain.reduce(self) { $1 } }

  /// The failed call that an initializer answered by throwing an error of its own kind, as a `catch` that wraps does.
  package var wrapped: Failure? {
    guard case .thrown(let attempts) = cause, let last = attempts.last, last.moment == moment, !(error is DecodingError)
    else { return nil }
    return last
  }

  package var refusal: Refusal? {
    if case .refusal(let refusal) = cause { refusal } else { nil }
  }

  /// Whether an error that left an initializer is the one that this call threw.
  func isSource(of other: any Error) -> Bool {
    // An error that is merely passed on keeps its box. One that is caught as a `DecodingError` gets a new one.
    // Comparing boxes first saves about a fifth of a lossy decode in which every row fails.
    let box = { (error: any Error) in unsafeBitCast(error as any Error, to: UnsafeRawPointer.self) }
    if box(error) == box(other) { return true }
    return type(of: error) == type(of: other) && FoundationError(error) == FoundationError(other)
  }
}
