import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// The executable on a real pseudo-terminal, in a session of its own.
final class TerminalSession {
  private var (master, slave, process): (Int32, Int32, pid_t) = (0, 0, 0)
  private var unread = Data()

  init(_ line: String = "exec json-explorer", in scratch: Scratch, _ extra: [String: String] = [:]) throws {
    var size = winsize(ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0)
    var name = [CChar](repeating: 0, count: 256)
    try #require(openpty(&master, &slave, &name, nil, &size) == 0)
    #if os(Linux)
      var (attributes, newSession): (posix_spawnattr_t, Int16) = (posix_spawnattr_t(), 0x80)
    #else
      var (attributes, newSession): (posix_spawnattr_t?, Int16) = (nil, 0x400)
    #endif
    posix_spawnattr_init(&attributes)
    var noSignals = sigset_t()
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    newSession |= Int16(POSIX_SPAWN_SETSIGMASK)
    posix_spawnattr_setflags(&attributes, newSession)
    var environment = testEnvironment.merging(["HOME": scratch.path, "LANG": "C", "NO_COLOR": "1"]) { $1 }.merging(
      extra
    ) { $1 }
    environment["JSON_EXPLORER_HISTORY"] = extra["JSON_EXPLORER_HISTORY"]
    let script =
      "cd \(scratch.path); exec <>\(String(decoding: name.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)) >&0 2>&0; \(line)"
    let pointers = { (words: [String]) in words.map { strdup($0) } + [nil] }
    let status = posix_spawn(
      &process, "/bin/sh", nil, &attributes, pointers(["sh", "-c", script]), pointers(environment.map { "\($0)=\($1)" })
    )
    try #require(status == 0)
    try type("", awaiting: extra["NO_COLOR"] == nil ? "\u{1B}[?2004h" : "$>")
    if extra["NO_COLOR"] == nil { try type("", awaiting: "> ") }
  }

  deinit {
    // On Darwin a process cannot end while its terminal has unread output, unless the other side is closed.
    for descriptor in [master, slave] { close(descriptor) }
    guard process != 0 else { return }
    kill(process, SIGKILL)
    waitpid(process, nil, 0)
  }

  /// Types, and reads up to the text that should answer it.
  @discardableResult func type(
    _ keys: String, awaiting text: String, sourceLocation: Testing.SourceLocation = #_sourceLocation
  ) throws -> String {
    Files.write(keys, to: master)
    while unread.range(of: Data(text.utf8)) == nil {
      try #require(
        Files.waitForInput(on: master, milliseconds: 20_000),
        "no \(text) in \(String(decoding: unread, as: UTF8.self).printable)", sourceLocation: sourceLocation)
      var chunk = [UInt8](repeating: 0, count: 4096)
      let count = read(master, &chunk, chunk.count)
      unread += chunk.prefix(max(0, count))
    }
    let end = unread.range(of: Data(text.utf8))?.upperBound ?? unread.endIndex
    defer { unread = Data(unread[end...]) }
    return String(decoding: unread[..<end], as: UTF8.self)
  }

  /// Returns whether the terminal echoes and edits lines again afterwards.
  func end(by signal: Int32?) -> Bool {
    if let signal { kill(process, signal) } else { Files.write("quit\n", to: master) }
    var (status, modes) = (Int32(0), termios())
    var chunk = [UInt8](repeating: 0, count: 4096)
    while waitpid(process, &status, WNOHANG) == 0 {
      if Files.waitForInput(on: master, milliseconds: 20) { _ = read(master, &chunk, chunk.count) }
    }
    process = 0
    return tcgetattr(master, &modes) == 0 && Int32(modes.c_lflag) & (ECHO | ICANON | ISIG) == ECHO | ICANON | ISIG
  }
}
