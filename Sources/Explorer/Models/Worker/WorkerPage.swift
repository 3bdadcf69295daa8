import ExplorerCore
import Foundation

/// Memory that the shell shares with its worker, and can still read after the worker has crashed.
struct WorkerPage {
  /// First, so that a pointer to the page is one to these too.
  var vitals: Activity.Vitals = Activity.Vitals()
  /// How many bytes the worker may use, and whether it has been ended for using more.
  var memoryLimit: Int = .max
  var isOutOfMemory: Bool = false
  /// Which of the types that `match` tries, or of the runs that make an example, is under way.
  var candidate: UInt64 = 0
  /// How many calls such a run has had answered.
  var callCount: Int = 0
  /// The hole that ended the worker, and the log call that was under way.
  var hole: Int = 0
  var logCall: Int = 0
  /// The last hole that has thrown. A `try!` or a `catch` may turn that into a trap.
  var thrownHole: Int = 0
  /// The first places that the job has passed where something is assumed, and then zeros.
  var assumptions: SIMD16<Int> = .zero
  /// The signal that would have ended the worker, had it not caught it and exited.
  var fatalSignal: Int32 = 0

  var assumptionNumbers: [Int] { assumptions.indices.map { assumptions[$0] }.filter { $0 != 0 } }

  static func map(_ descriptor: Int32) -> UnsafeMutablePointer<WorkerPage>? {
    let page = mmap(nil, MemoryLayout<WorkerPage>.stride, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
    return page == MAP_FAILED ? nil : page?.assumingMemoryBound(to: WorkerPage.self)
  }
}
