import CEdit
import ExplorerCore
import ExplorerModels
import Foundation

/// The terminal's modes and the process's signals. Signal handlers cannot capture, so the state is static.
enum Terminal {
  private nonisolated(unsafe) static var interruptFlag: UnsafeMutablePointer<Activity.Vitals>?
  /// The terminal that the editor has changed, and its settings before.
  private nonisolated(unsafe) static var descriptor: Int32 = -1
  private nonisolated(unsafe) static var original: termios = termios()

  private static let pasteMarksOn: StaticString = "\u{1B}[?2004h"
  private static let pasteMarksOff: StaticString = "\u{1B}[?2004l"

  static func size(of descriptor: Int32) -> (columns: Int, rows: Int)? {
    guard isatty(descriptor) == 1 else { return nil }
    var (columns, rows): (Int32, Int32) = (0, 0)
    cedit_window_size(descriptor, &columns, &rows)
    return (columns > 0 ? Int(columns) : 80, rows > 0 ? Int(rows) : 24)
  }

  /// A closed pipe and a file size limit then show as errors of `write`, where they can be handled.
  static func ignoreBrokenPipes() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  static func installSignalHandlers(interrupting activity: Activity) {
    ignoreBrokenPipes()
    interruptFlag = activity.vitals
    ChildProcess.stopAll()
    Signals.handle(SIGINT) { _ in Terminal.interruptFlag?.pointee.isInterrupted = true }
    for fatal in Signals.endings { Signals.handle(fatal, with: endBySignal) }
  }

  private static let endBySignal: @convention(c) (Int32) -> Void = { number in
    Terminal.restore()
    ChildProcess.stopAll()
    signal(number, SIG_DFL)
    raise(number)
  }

  /// Remembers a terminal's settings, to put them back however the process ends.
  static func willEdit(on input: Int32) {
    guard tcgetattr(input, &original) == 0 else { return }
    descriptor = input
    for crash in Signals.crashes { Signals.handle(crash, with: endBySignal) }
    Signals.handle(SIGTSTP) { _ in Terminal.withOriginalSettings { raise(SIGSTOP) } }
    write(pasteMarksOn)
  }

  /// Apple's libedit only records the modes that it is given, and applies them when it sees that the terminal has
  /// changed. Without a change, Ctrl-C would stay a signal there, and the abandoned text would run with the next line.
  static func prepareForFirstLine() {
    var modes = termios()
    guard descriptor >= 0, tcgetattr(descriptor, &modes) == 0 else { return }
    modes.c_lflag |= tcflag_t(ICANON)
    modes.c_lflag &= ~tcflag_t(ECHO)
    tcsetattr(descriptor, TCSANOW, &modes)
  }

  /// The keyboard, for when standard input holds the document.
  static func openKeyboard() -> Int32 {
    // Darwin's `poll` refuses /dev/tty, so the device's own name comes first.
    let device = ttyname(STDOUT_FILENO).map { open($0, O_RDWR | O_CLOEXEC | O_NOCTTY) } ?? -1
    return device >= 0 ? device : open("/dev/tty", O_RDWR | O_CLOEXEC)
  }

  /// Safe in a signal handler.
  static func restore() {
    guard descriptor >= 0 else { return }
    write(pasteMarksOff)
    tcsetattr(descriptor, TCSANOW, &original)
  }

  /// Lends the terminal to another program.
  static func withOriginalSettings(_ body: () -> Void) {
    var current = termios()
    guard descriptor >= 0, tcgetattr(descriptor, &current) == 0 else { return body() }
    restore()
    body()
    tcsetattr(descriptor, TCSANOW, &current)
    write(pasteMarksOn)
  }

  private static func write(_ code: StaticString) {
    _ = Foundation.write(STDOUT_FILENO, code.utf8Start, code.utf8CodeUnitCount)
  }
}
