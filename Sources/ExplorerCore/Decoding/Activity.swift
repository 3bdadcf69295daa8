import Foundation

/// What a running command shares with the outside: a flag that stops it, and how far it has come.
///
/// The values live in plain memory so that a signal handler can set the flag, and so that a worker process can keep
/// them in a shared page that is still readable after it has crashed.
package final class Activity: @unchecked Sendable {
  package struct Vitals {
    package var isInterrupted: Bool = false
    /// Whether a model's own code may be running, so that a lack of progress means a hang.
    package var isDecoding: Bool = false
    /// Whether the plain decode has already failed, and the search for further faults is under way.
    package var isDiagnosing: Bool = false
    /// The value that was last asked for.
    package var node: UInt32 = 0
    /// The value whose `init(from:)` is running.
    package var initializerNode: UInt32 = 0
    /// A hash of the type whose initializer is running on stand-ins, when a trap says nothing about the document.
    package var standInFrame: UInt64 = 0
    /// Whether a hole has been answered with a stand-in, so that a crash may be no fault of the document's.
    package var hasStoodInAtHole: Bool = false
    /// Grows whenever something new is read.
    package var progress: UInt64 = 0

    package init() {}
  }

  package let vitals: UnsafeMutablePointer<Vitals>
  private let ownsVitals: Bool

  package init() {
    vitals = .allocate(capacity: 1)
    vitals.initialize(to: Vitals())
    ownsVitals = true
  }

  package init(sharing vitals: UnsafeMutablePointer<Vitals>) {
    self.vitals = vitals
    ownsVitals = false
  }

  deinit {
    if ownsVitals { vitals.deallocate() }
  }

  package var isInterrupted: Bool {
    @inline(never) get { vitals.pointee.isInterrupted }
    set { vitals.pointee.isInterrupted = newValue }
  }

  package func check() throws(Interrupted) {
    if isInterrupted { throw Interrupted() }
  }
}

/// The user pressed Ctrl-C.
package struct Interrupted: Error {
  package init() {}
}
