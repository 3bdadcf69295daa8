import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct ChildProcessTests {
  /// The compiler's driver needs the interrupt to stop jobs that a kill of its group does not reach.
  @Test func aProgramIsInterruptedBeforeItIsKilled() throws {
    let scratch = try Scratch()
    let activity = Activity()
    let script = "cd \(scratch.path); trap 'echo yes >told; exit' INT; : >ready; while :; do sleep 1; done"
    Thread.detachNewThread { [ready = scratch.path + "/ready"] in
      while !FileManager.default.fileExists(atPath: ready) { usleep(5_000) }
      activity.isInterrupted = true
    }
    #expect(throws: Interrupted.self) {
      try ChildProcess.output(of: ["/bin/sh", "-c", script], environment: testEnvironment, activity: activity)
    }
    #expect(try contents(of: scratch.path + "/told") == "yes\n")
  }
}
