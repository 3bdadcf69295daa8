import ExplorerCore
import Foundation

/// A program that we started, in a process group of its own, so that stopping it stops its children too.
package final class ChildProcess {
  package enum Ending: Equatable {
    case exited(Int32)
    case signalled(Int32)
  }

  private let identifier: pid_t
  private var ending: Ending?

  /// The groups that are running, where a signal handler can read them.
  private nonisolated(unsafe) static let running: UnsafeMutableBufferPointer<pid_t> = {
    let slots = UnsafeMutableBufferPointer<pid_t>.allocate(capacity: 64)
    slots.initialize(repeating: 0)
    return slots
  }()
  private static let lock: NSLock = NSLock()

  /// Starts a program. `descriptors` maps each of the child's descriptors to one of ours; the rest of 0, 1 and 2 stay
  /// shared. A program that uses the terminal must stay in our group.
  package init(
    _ arguments: [String], environment: [String: String], descriptors: [Int32: Int32], usesTerminal: Bool = false
  ) throws {
    #if os(macOS) || os(Linux)
      #if os(macOS)
        var actions: posix_spawn_file_actions_t?
        var attributes: posix_spawnattr_t?
      #else
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
      #endif
      posix_spawn_file_actions_init(&actions)
      posix_spawnattr_init(&attributes)
      // Copies with high numbers keep one mapping from overwriting the source of another.
      let copies = descriptors.mapValues { fcntl($0, F_DUPFD_CLOEXEC, 20) }
      for (target, source) in copies { posix_spawn_file_actions_adddup2(&actions, source, target) }
      var signals = sigset_t()
      for signal in [SIGPIPE, SIGINT] { sigaddset(&signals, signal) }
      posix_spawnattr_setsigdefault(&attributes, &signals)
      posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF | (usesTerminal ? 0 : POSIX_SPAWN_SETPGROUP)))
      let words = arguments.map { strdup($0) } + [nil]
      let variables = environment.map { strdup("\($0)=\($1)") } + [nil]
      defer {
        for pointer in words + variables { free(pointer) }
        for copy in copies.values { close(copy) }
        posix_spawn_file_actions_destroy(&actions)
        posix_spawnattr_destroy(&attributes)
      }
      var identifier: pid_t = 0
      let code = posix_spawn(&identifier, arguments[0], &actions, &attributes, words, variables)
      guard code == 0 else { throw RequestError.system("cannot start \(arguments[0])", code: code) }
      self.identifier = identifier
      if !usesTerminal { Self.replace(0, with: identifier) }
    #else
      throw RequestError("this system cannot start \(arguments[0])")
    #endif
  }

  deinit { stop() }

  private static func replace(_ old: pid_t, with new: pid_t) {
    lock.withLock { if let slot = running.firstIndex(of: old) { running[slot] = new } }
  }

  /// Safe to call from a signal handler, once it has been called outside one.
  package static func stopAll() {
    for group in running where group != 0 {
      interrupt(group)
      kill(-group, SIGKILL)
    }
  }

  /// `swiftc` runs its jobs in groups of their own, and passes on an interrupt, but cannot pass on a kill. This
  /// gives it two seconds to end.
  private static func interrupt(_ group: pid_t) {
    kill(-group, SIGINT)
    var status = siginfo_t()
    for _ in 0..<200 {
      guard waitid(P_PID, id_t(group), &status, WEXITED | WNOHANG | WNOWAIT) == 0, status.si_signo == 0 else { return }
      usleep(10_000)
    }
  }

  @discardableResult package func stop() -> Ending {
    if ending == nil { kill(-identifier, SIGKILL) }
    return wait()
  }

  @discardableResult package func wait() -> Ending {
    if let ending { return ending }
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    Self.replace(identifier, with: 0)
    let result: Ending = status & 0x7F == 0 ? .exited(status >> 8 & 0xFF) : .signalled(status & 0x7F)
    ending = result
    return result
  }

  struct TimedOut: Error {}

  /// Runs a program to its end, and returns all that it wrote. Ctrl-C stops it.
  package static func output(
    of arguments: [String], environment: [String: String], timeLimit: Double = .infinity, activity: Activity
  ) throws -> (text: String, succeeded: Bool) {
    let (bytes, succeeded) = try bytes(
      of: arguments, environment: environment, timeLimit: timeLimit, activity: activity)
    return (String(decoding: bytes, as: UTF8.self), succeeded)
  }

  /// `input` is the path of a file to read. With one for `errors`, those go there and not among the bytes.
  static func bytes(
    of arguments: [String], environment: [String: String], input: String = "/dev/null", errors: String? = nil,
    timeLimit: Double = .infinity, activity: Activity
  ) throws -> (bytes: Data, succeeded: Bool) {
    let started = Date()
    let pipe = try Channel()
    let source = open(input, O_RDONLY | O_CLOEXEC)
    let log = errors.map { open($0, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600) }
    defer { for descriptor in [source, log].compactMap({ $0 }) { close(descriptor) } }
    let child = try ChildProcess(
      arguments, environment: environment, descriptors: [0: source, 1: pipe.writer, 2: log ?? pipe.writer])
    pipe.closeWriter()
    defer { if child.ending == nil { interrupt(child.identifier) } }
    var output = Data()
    while !Files.waitForInput(on: pipe.reader, milliseconds: 50) || pipe.read(into: &output) {
      try activity.check()
      if -started.timeIntervalSinceNow > timeLimit { throw TimedOut() }
    }
    return (output, child.wait() == .exited(0))
  }

  /// Runs a program with this text as its input.
  @discardableResult
  package static func feed(_ text: String, to arguments: [String], environment: [String: String], usesTerminal: Bool)
    throws -> Ending
  {
    let pipe = try Channel()
    let nothing = open("/dev/null", O_WRONLY | O_CLOEXEC)
    defer { close(nothing) }
    let descriptors: [Int32: Int32] = usesTerminal ? [0: pipe.reader] : [0: pipe.reader, 1: nothing, 2: nothing]
    let child = try ChildProcess(
      arguments, environment: environment, descriptors: descriptors, usesTerminal: usesTerminal)
    pipe.closeReader()
    Files.write(text, to: pipe.writer)
    pipe.closeWriter()
    return child.wait()
  }
}
