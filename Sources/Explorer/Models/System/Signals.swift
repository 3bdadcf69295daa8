import Foundation

package enum Signals {
  /// The signals with which a trap, an abort or a bad access ends a process.
  package static let crashes: [Int32] = [SIGILL, SIGTRAP, SIGABRT, SIGSEGV, SIGBUS, SIGFPE]

  /// The signals with which a process is asked to end.
  package static let endings: [Int32] = [SIGTERM, SIGHUP, SIGQUIT]
  nonisolated(unsafe) private static var postponed: Int32 = 0

  /// A mask would not do, since any other thread may be given the signal.
  static func postponingEndings(during work: () throws -> Void) rethrows {
    postponed = 0
    let previous = endings.map { number in
      var action = sigaction()
      sigaction(number, nil, &action)
      handle(number) { Signals.postponed = $0 }
      return action
    }
    defer {
      for (number, var action) in zip(endings, previous) { sigaction(number, &action, nil) }
      if postponed != 0 { raise(postponed) }
    }
    try work()
  }

  /// Without `SA_RESTART`, so that a blocked read returns and sees what the handler did.
  package static func handle(_ number: Int32, with handler: @escaping @convention(c) (Int32) -> Void) {
    var action = sigaction()
    action.sa_flags = SA_ONSTACK
    #if os(Linux)
      action.__sigaction_handler.sa_handler = handler
    #else
      action.__sigaction_u.__sa_handler = handler
    #endif
    sigaction(number, &action, nil)
  }

  /// Lets this thread's handlers run when its own stack has overflowed.
  static func reserveStack() {
    let size = 256 * 1024
    var stack = stack_t()
    stack.ss_sp = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: 16)
    stack.ss_size = .init(size)
    sigaltstack(&stack, nil)
  }
}
