import ExplorerCore
import ExplorerModels
import ExplorerShell
import Foundation

/// Lines from a pipe or a file, read as they come, so that a program can wait for each answer before its next command.
final class PlainInput: LineSource {
  private let descriptor: Int32
  private let activity: Activity
  private var pending: [UInt8] = []
  private var lines: ArraySlice<String> = []
  private var isAtStart: Bool = true
  private var hasEnded: Bool = false

  init(_ descriptor: Int32, activity: Activity) {
    self.descriptor = descriptor
    self.activity = activity
  }

  func nextLine(isContinuation: Bool) throws -> String? {
    while lines.isEmpty, !hasEnded {
      try activity.check()
      if Files.waitForInput(on: descriptor, milliseconds: 200) { fill() }
    }
    return lines.popFirst()
  }

  func peekLine() -> String? {
    while lines.isEmpty, !hasEnded, Files.waitForInput(on: descriptor, milliseconds: 20) { fill() }
    return lines.first
  }

  private func fill() {
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    let count = read(descriptor, &chunk, chunk.count)
    hasEnded = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN) || pending.count > ByteBuffer.limit
    let searched = pending.count
    pending += chunk.prefix(max(count, 0))
    // UTF-16 cannot be split at a byte, so such a script is read to its end.
    let isWide =
      isAtStart
      && (pending.starts(with: [0xFF, 0xFE]) || pending.starts(with: [0xFE, 0xFF]) || pending.prefix(2).contains(0))
    let endOfLines = isWide ? nil : pending[searched...].lastIndex(of: 0x0A).map { $0 + 1 }
    guard let end = hasEnded ? pending.count : endOfLines, end > 0 else { return }
    let text =
      (isAtStart ? try? Shell.scriptText(of: Data(pending[..<end])) : nil)
      ?? String(decoding: pending[..<end], as: UTF8.self)
    lines = text.lines.dropLast(text.last?.isNewline == true ? 1 : 0)
    pending.removeFirst(end)
    isAtStart = false
  }
}
