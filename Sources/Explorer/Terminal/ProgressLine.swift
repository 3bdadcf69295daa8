import ExplorerCore
import ExplorerModels
import Foundation

/// Shows on a terminal that a command is still at work, once it has taken half a second.
final class ProgressLine: @unchecked Sendable {
  private let condition: NSCondition = NSCondition()
  private var started: Date?
  private var label: String = ""
  private var isDrawn: Bool = false
  private var hasThread: Bool = false

  func start() {
    guard isatty(STDERR_FILENO) == 1, ProcessInfo.processInfo.environment["TERM"] != "dumb" else { return }
    condition.withLock {
      started = Date()
      label = "working"
      if !hasThread { Thread.detachNewThread { self.draw() } }
      hasThread = true
      condition.signal()
    }
  }

  func describe(_ text: String) { condition.withLock { label = text } }

  func stop() {
    condition.withLock {
      if isDrawn { Files.write("\r\u{1B}[K", to: STDERR_FILENO) }
      started = nil
      isDrawn = false
    }
  }

  private func draw() {
    // Signals belong to the main thread, where they interrupt its reads.
    var all = sigset_t()
    sigfillset(&all)
    pthread_sigmask(SIG_BLOCK, &all, nil)
    condition.lock()
    while true {
      guard let started else {
        condition.wait()
        continue
      }
      let elapsed = -started.timeIntervalSinceNow
      if elapsed >= 0.5 {
        let line = "\(label.printable)… \(String(format: "%.1f", elapsed)) s (Ctrl-C stops it)"
        Files.write(
          "\r\u{1B}[K" + line.fitted(to: (Terminal.size(of: STDERR_FILENO)?.columns ?? 80) - 1), to: STDERR_FILENO)
        isDrawn = true
      }
      _ = condition.wait(until: Date(timeIntervalSinceNow: 0.1))
    }
  }
}
