import Foundation

/// Diagnosis needs several times the stack that `JSONDecoder` does, and Apple's worker threads have only 512 kB.
enum LargeStack {
  private static let size: Int = 32 << 20

  /// Twice what a level with a fault was measured to take in a debug build.
  private static let bytesPerLevel: Int = 16_000

  private static var sizeOfThisStack: Int {
    #if canImport(Darwin)
      pthread_get_stacksize_np(pthread_self())
    #else
      Thread.current.stackSize
    #endif
  }

  private final class Work<Value>: @unchecked Sendable {
    let body: () throws -> Value
    var result: Result<Value, any Error> = .failure(Interrupted())

    init(_ body: @escaping () throws -> Value) {
      self.body = body
    }
  }

  /// Stays on the caller's thread where it can, since a model may rely on its actor, its queue or its task.
  static func run<Value>(ifNeededFor document: Document, _ body: @escaping () throws -> Value) throws -> Value {
    guard document.nests(deeperThan: sizeOfThisStack / bytesPerLevel, in: document.root) else { return try body() }
    let work = Work(body)
    let finished = DispatchSemaphore(value: 0)
    let thread = Thread {
      work.result = Result(catching: work.body)
      finished.signal()
    }
    thread.stackSize = size
    thread.start()
    finished.wait()
    return try work.result.get()
  }
}

extension Document {
  fileprivate func nests(deeperThan depth: Int, in node: Node) -> Bool {
    guard isContainer(node) else { return false }
    return depth == 0 || children(of: node).contains { nests(deeperThan: depth - 1, in: $0) }
  }
}
