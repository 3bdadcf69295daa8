/// The state of a session when an initializer began, from which its own calls can be told apart.
struct Frame {
  private let outerStart: Int
  private let swallowedCount: Int
  private let suspectCount: Int
  private let readCount: Int
  private let lastDecoded: Node

  @inline(__always) init(_ session: DecodingSession) {
    outerStart = session.frameStart
    swallowedCount = session.swallowed.count
    suspectCount = session.suspects.count
    readCount = session.readCount
    lastDecoded = session.lastDecoded
    session.frameStart = session.failures.count
  }

  @inline(__always) func succeed(at node: Node, in session: DecodingSession) {
    if _slowPath(session.failures.count > session.frameStart) { keepSwallowedFailures(in: session) }
    session.frameStart = outerStart
    session.marks.noteDecoded(node)
    // A type that reads nothing, used to step over an element, does not make up for a failure.
    guard session.readCount > readCount else { return }
    session.lastDecoded = node
    if _slowPath(session.failures.count > outerStart) { session.forgiveFailures(at: node) }
  }

  @inline(never) private func keepSwallowedFailures(in session: DecodingSession) {
    session.swallowed += session.failures[session.frameStart...]
    session.failures.removeSubrange(session.frameStart...)
  }

  @inline(never) func fail(_ call: Call, with error: any Error, in session: DecodingSession) {
    let own = session.failures[session.frameStart...]
    let cause = own.last { $0.isSource(of: error) }.map(Failure.Cause.escaped) ?? .thrown(after: Array(own))
    session.failures.removeSubrange(session.frameStart...)
    session.swallowed.removeSubrange(swallowedCount...)
    session.suspects.removeSubrange(suspectCount...)
    session.frameStart = outerStart
    session.lastDecoded = lastDecoded
    let failure = Failure(call, error: error, cause: cause, readCount: session.readCount - readCount)
    failure.followsSuccess = lastDecoded == call.site.node
    session.record(failure)
  }
}
