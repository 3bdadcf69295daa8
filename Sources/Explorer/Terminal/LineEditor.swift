import CEdit
import ExplorerCore
import ExplorerModels
import ExplorerShell
import Foundation

/// The prompt, on libedit.
final class LineEditor: LineSource {
  /// libedit's callbacks are C functions, which cannot capture.
  private nonisolated(unsafe) static var current: LineEditor?

  private let editor: OpaquePointer
  private let entries: OpaquePointer
  private let input: Int32
  private let shell: Shell
  private var history: HistoryFile?
  private var promptText: UnsafeMutablePointer<CChar>? = strdup("")
  private var wasCancelled: Bool = false
  /// Large pastes, by the short text that stands for each in the line: libedit draws a tall line wrongly.
  private var pastes: [(placeholder: String, text: String)] = []
  /// The same for the history's tall entries.
  private var tallEntries: [(placeholder: String, text: String)] = []
  private var pendingLines: ArraySlice<String> = []

  init?(input: Int32, shell: Shell, history: HistoryFile?) {
    Self.useUTF8()
    Terminal.willEdit(on: input)
    guard let editor = cedit_open("json-explorer", input), let entries = history_init() else { return nil }
    self.editor = editor
    self.entries = entries
    self.input = input
    self.shell = shell
    self.history = history
    Self.current = self
    cedit_configure(editor, entries, Int32(HistoryFile.capacity)) { _ in LineEditor.current?.promptText }
    for entry in history?.entries() ?? [] { offer(entry) }
    // The user's file comes first, because `bind -v` in it would wipe our bindings.
    el_source(editor, nil)
    bindKeys()
    // Ctrl-C is a key while editing, and input that arrives during a command is neither echoed nor cut at 4 kB.
    for (mode, flag) in [("-d", "-isig"), ("-x", "-icanon"), ("-x", "-echo")] { cedit_set_terminal(editor, mode, flag) }
    Terminal.prepareForFirstLine()
  }

  func close() {
    el_end(editor)
    history_end(entries)
    Self.current = nil
  }

  /// libedit silently drops everything outside ASCII unless the locale is UTF-8.
  private static func useUTF8() {
    for name in ["", "C.UTF-8", "en_US.UTF-8", "UTF-8"]
    where setlocale(LC_CTYPE, name) != nil && cedit_locale_is_utf8() != 0 { return }
  }

  private func bindKeys() {
    let actions: [(keys: String, name: String, action: cedit_action)] = [
      ("^I", "explorer-complete", { _, _ in UInt8(LineEditor.current?.complete() ?? CC_ERROR) }),
      ("^C", "explorer-cancel", { _, _ in UInt8(LineEditor.current?.cancel() ?? CC_EOF) }),
      ("\\e[200~", "explorer-paste", { _, _ in UInt8(LineEditor.current?.takePaste() ?? CC_ERROR) }),
    ]
    for (keys, name, action) in actions {
      cedit_add_action(editor, strdup(name), action)
      cedit_bind(editor, keys, name)
    }
    let builtIn = [
      ("^R", "em-inc-search-prev"), ("^W", "ed-delete-prev-word"), ("^U", "vi-kill-line-prev"),
      ("\\e[3~", "ed-delete-next-char"),
      ("\\e[1;5D", "ed-prev-word"), ("\\e[1;5C", "em-next-word"), ("\\e[1~", "ed-move-to-beg"),
      ("\\e[H", "ed-move-to-beg"),
      ("\\e[4~", "ed-move-to-end"), ("\\e[F", "ed-move-to-end"),
    ]
    for (keys, name) in builtIn { cedit_bind(editor, keys, name) }
  }

  func peekLine() -> String? { pendingLines.first }

  func discardPendingLines() { pendingLines = [] }

  func nextLine(isContinuation: Bool) throws -> String? {
    if let line = pendingLines.popFirst() { return line }
    guard var line = try readLine(after: isContinuation ? "… " : shell.prompt) else { return nil }
    let isPasted = pastes.contains { line.contains($0.placeholder) }
    let isRecalled = tallEntries.contains { line.contains($0.placeholder) }
    if !isContinuation, !isPasted, !isRecalled, !Self.isSwift(line) { remember(line) }
    for paste in pastes + tallEntries { line = line.replacing(paste.placeholder, with: paste.text) }
    // A pasted document or error is one entry even if it looks like several, as JSON Lines does.
    if !isContinuation, Shell.isOneEntry(line) { return line }
    pendingLines = line.lines[...]
    return pendingLines.popFirst()
  }

  func askYesOrNo() throws -> Bool {
    while let answer = try readLine(after: "y or n: ")?.trimmed.lowercased() {
      if ["y", "yes", "n", "no"].contains(answer) { return answer.hasPrefix("y") }
    }
    throw Interrupted()
  }

  private func readLine(after prompt: String) throws -> String? {
    setPrompt(prompt)
    wasCancelled = false
    pastes = []
    shell.activity.isInterrupted = false
    var count: Int32 = 0
    let read = el_gets(editor, &count).map { String(cString: $0) }
    guard let line = read, !wasCancelled else {
      let isCancelled = wasCancelled || shell.activity.isInterrupted || (count < 0 && errno == EINTR)
      Files.write(isCancelled ? "^C\n" : "\n", to: STDOUT_FILENO)
      if isCancelled { throw Interrupted() }
      return nil
    }
    return line.hasSuffix("\n") ? String(line.dropLast()) : line
  }

  private func setPrompt(_ text: String) {
    free(promptText)
    #if os(macOS)
      // Apple's libedit sends colour codes ahead of the prompt's text, where they cancel out.
      promptText = strdup(text)
    #else
      // A reset code that comes last is dropped, so the final space follows it.
      let colour = Canvas.colour(of: .key) ?? ""
      promptText = strdup(
        shell.presentation.coloursResults ? "\u{1}\u{1B}[1;\(colour)m\u{1}\(text.dropLast())\u{1}\u{1B}[0m\u{1} " : text
      )
    #endif
  }

  private static func isSwift(_ text: String) -> Bool {
    let start = text.trimmed
    return start.looksLikeSwift || (EntryKind(start) == .declaration && !start.hasPrefix("//"))
  }

  /// Swift is remembered once all its lines have been read, so that Up brings it back whole.
  func remember(swift entry: String) {
    if Self.isSwift(entry) { remember(entry.trimmed) }
  }

  private func offer(_ entry: String) {
    let lines = entry.lines
    guard lines.count > (Terminal.size(of: STDOUT_FILENO)?.rows ?? 24) - 4, lines.count > 1 else {
      cedit_remember(entries, entry)
      return
    }
    let placeholder = "⟨\(tallEntries.count + 1): \(lines[0].printable.abridged(to: 40)) \(lines.count) lines⟩"
    tallEntries.append((placeholder, entry))
    cedit_remember(entries, placeholder)
  }

  /// Documents and long lines may hold secrets, and stay off the disk.
  private static func byteLimit(of entry: String) -> Int {
    switch EntryKind(entry.trimmed) {
    case .json: 200
    case .declaration: 20_000
    case .command: entry.looksLikeSwift && entry.contains("{\"") || entry.contains("\"\"\"") ? 200 : 1000
    }
  }

  private func remember(_ line: String) {
    guard !line.trimmed.isEmpty else { return }
    offer(line)
    guard line.utf8.count <= Self.byteLimit(of: line) else { return }
    let redacted = RedactedLine(line, environment: shell.host.environment)
    guard redacted.isWhole, !redacted.isMasked else { return }
    do {
      try history?.append(redacted.text)
    } catch {
      Files.write("note: \(error.message.printable); going on without\n", to: STDERR_FILENO)
      history = nil
    }
  }

  private func cancel() -> Int32 {
    wasCancelled = true
    return CC_EOF
  }

  private func complete() -> Int32 {
    // More input already waiting means a paste that the terminal has not marked, in which a tab is a tab.
    if Files.waitForInput(on: input, milliseconds: 0) { return el_insertstr(editor, "\t") == 0 ? CC_REFRESH : CC_ERROR }
    guard let line = el_line(editor)?.pointee, let start = line.buffer, let cursor = line.cursor else {
      return CC_ERROR
    }
    let before = String(decoding: UnsafeRawBufferPointer(start: start, count: cursor - start), as: UTF8.self)
    let completion = shell.completion(for: before)
    if let replacement = completion.replacement {
      el_deletestr(editor, Int32(completion.typed.unicodeScalars.count))
      el_insertstr(editor, replacement)
      return CC_REFRESH
    }
    guard !completion.candidates.isEmpty else { return CC_REFRESH_BEEP }
    list(completion.candidates.map(\.printable))
    cedit_redraw(editor)
    return CC_NORM
  }

  private func list(_ candidates: [String]) {
    let shown = candidates.prefix(100)
    let screen = Terminal.size(of: STDOUT_FILENO)?.columns ?? 80
    let width = min((shown.map(\.displayWidth).max() ?? 0) + 2, screen - 1)
    let perRow = max(1, (screen - 1) / max(width, 1))
    var text = "\n"
    for (index, candidate) in shown.enumerated() {
      let cell = candidate.fitted(to: width)
      text +=
        cell
        + ((index + 1) % perRow == 0 || index == shown.count - 1
          ? "\n" : String(repeating: " ", count: max(0, width - cell.displayWidth)))
    }
    cedit_flush()
    Files.write(text + (shown.count < candidates.count ? "… and more\n" : ""), to: STDOUT_FILENO)
  }

  /// Reads a bracketed paste straight from the terminal, in steps so small that they take nothing after its end.
  private func takePaste() -> Int32 {
    let end = Array("\u{1B}[201~".utf8)
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: end.count)
    while !bytes.reversed().starts(with: end.reversed()), Files.waitForInput(on: input, milliseconds: 3000) {
      let matched = (0..<end.count).last { bytes.reversed().starts(with: end[..<$0].reversed()) } ?? 0
      let count = read(input, &chunk, end.count - matched)
      guard count > 0 else { break }
      bytes += chunk.prefix(count)
    }
    if bytes.reversed().starts(with: end.reversed()) { bytes.removeLast(end.count) }
    let lines = String(decoding: bytes, as: UTF8.self).lines
    let text = lines.joined(separator: "\n")
    if text.trimmed.lines.count == 1, bytes.count <= 1000, text.trimmed == text.trimmed.printable {
      el_insertstr(editor, lines.joined())
    } else {
      let placeholder = "⟨paste \(pastes.count + 1): \(lines.count.grouped) lines, \(bytes.count.asByteSize)⟩"
      pastes.append((placeholder, text))
      el_insertstr(editor, placeholder)
    }
    return CC_REFRESH
  }
}
