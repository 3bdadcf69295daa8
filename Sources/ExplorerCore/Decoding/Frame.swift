/// The state of a session when an initializer began, from which its own calls can be told apart.
struct Frame {
  private let outer: QuickReader.State

  @inline(__always) init(_ reader: QuickReader) {
    outer = reader.state.pointee
    reader.state.pointee.frameStart = outer.failureCount
  }

  /// Returns whether the initializer read anything.
  @inline(__always) func succeed(at node: Node, _ reader: QuickReader, in session: @autoclosure () -> DecodingSession)
    -> Bool
  {
    if _slowPath(reader.hasOwnFailures) { keepSwallowedFailures(in: session()) }
    let state = reader.state
    state.pointee.frameStart = outer.frameStart
    let hasRead = state.pointee.readCount > outer.readCount
    reader.marks.noteDecoded(node, whole: hasRead && state.pointee.swallowedCount == outer.swallowedCount)
    // A type that reads nothing, used to step over an element, does not make up for a failure.
    guard hasRead else { return false }
    state.pointee.lastDecoded = node
    if _slowPath(reader.hasOwnFailures) { session().forgiveFailures(at: node) }
    return true
  }

  @inline(never) private func keepSwallowedFailures(in session: DecodingSession) {
    session.swallowed += session.failures[session.frameStart...]
    session.failures.removeSubrange(session.frameStart...)
  }

  @inline(never) func fail(_ call: Call, with error: any Error, in session: DecodingSession) {
    // A slice would make the removal below copy every failure of the frames around this one.
    let own = Array(session.failures[session.frameStart...])
    let cause = own.last { $0.isSource(of: error) }.map(Failure.Cause.escaped) ?? .thrown(after: own)
    if case .escaped(let last) = cause {
      let node = last.call.site.node
      last.earlierAttempts =
        (call.site.abandonedAttempts ?? []) + own.filter { $0 !== last && node != .absent && $0.call.site.node == node }
      last.failuresJustBefore = own.filter {
        $0 !== last && $0.moment == last.moment && (node == .absent || $0.call.site.node != node)
      }
    }
    session.failures.removeSubrange(session.frameStart...)
    session.swallowed.removeSubrange(outer.swallowedCount...)
    session.suspects.removeSubrange(outer.suspectCount...)
    session.frameStart = outer.frameStart
    session.reader.state.pointee.lastDecoded = outer.lastDecoded
    let failure = Failure(call, error: error, cause: cause, readCount: session.readCount - outer.readCount)
    failure.followsSuccess = outer.lastDecoded == call.site.node
    session.record(failure)
  }
}
