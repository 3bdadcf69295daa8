import ExplorerCore
import ExplorerModels
import ExplorerResources
import Foundation

extension Command {
  static let edit: Command = Command(
    name: "edit", group: .types, parameters: [.word("NAME", isOptional: true) { shell, _ in shell.models.typeNames }],
    summary: "Open a typed declaration or a model's file in $EDITOR, and load the result.",
    details: """
      Without a name it opens the last declaration that you typed, even if that did not compile. A template is opened \
      as a copy, which then hides it.
      """,
    example: ["edit Song"]
  ) { arguments, shell in try shell.edit(arguments[0].map { String($0.text.prefix { $0 != "<" }) }) }
}

extension Shell {
  /// These take `+LINE` before a file.
  private static let editorsWithLines: Set<String> = ["vi", "vim", "nvim", "nano", "pico", "emacs", "micro"]

  fileprivate func edit(_ name: String?) throws -> Report {
    guard Toolchain.isInstalled(on: host) else {
      throw RequestError("an edited type has to be compiled, and there is no swiftc on the PATH")
    }
    guard let name else { return try edit(workspace.draft ?? DeclarationDraft(text: "")) }
    if let draft = workspace.draft, draft.declares(name.rootName), draft.replaced.map(isLoaded) != false {
      return try edit(draft)
    }
    guard let type = try models.model(named: name) else {
      guard let source = EmbeddedTemplates.sources[name] else {
        throw RequestError("\(name) is a standard type, and has no source to edit")
      }
      return try edit(DeclarationDraft(text: source.trimmed))
    }
    guard type.file.path.isEmpty else { return try edit(file: type.file, line: type.location.line) }
    let origin = models.sources.batches.last { $0.files.contains(type.file) }?.origin ?? .typed
    return try edit(DeclarationDraft(text: type.file.parsed().text, origin: origin, replaced: type.file))
  }

  private func isLoaded(_ file: SourceFile) -> Bool { models.sources.file(named: file.name) === file }

  private func edit(_ given: DeclarationDraft) throws -> Report {
    var draft = given
    // `fix` or a pasted hint may have changed it since it was typed.
    if let old = draft.replaced, !isLoaded(old), let new = models.sources.file(named: old.name) {
      draft = DeclarationDraft(text: try new.parsed().text, origin: draft.origin, replaced: new)
    }
    let folder = try TemporaryFolder(host: host)
    let path = try folder.write(draft.text.trimmed + "\n", named: "Model.swift")
    let (before, run) = (draft.text.trimmed, Result { try runEditor(on: path, line: nil) })
    draft.text = try withExtendedLifetime(folder) {
      try TextEncoding.text(of: ByteBuffer(contentsOf: path, activity: activity), named: "the edited text").trimmed
    }
    if case .failure(var error as RequestError) = run, !draft.text.isEmpty, draft.text != before {
      workspace.draft = draft
      error.hint = "what it saved is kept, and `edit` opens that again"
      throw error
    }
    try run.get()
    guard !draft.text.isEmpty else { return Report(remark: "the text is empty, so nothing has changed") }
    let report = try declare(draft)
    transcript.record(draft.text, files: [], status: .ok)
    return report
  }

  private func edit(file: SourceFile, line: Int) throws -> Report {
    try runEditor(on: file.path, line: line)
    guard try models.reload() else { return Report(remark: "\(file.name) has not changed") }
    var report = modelsReport
    report.asides.remarks += remarksOnKeyEnums(of: try models.sources.file(named: file.name)?.parsed().typeNames ?? [])
    return report
  }

  private func runEditor(on path: String, line: Int?) throws {
    let chosen = ["EDITOR", "VISUAL"].compactMap { host.environment[$0] }.first { !$0.trimmed.isEmpty }
    guard let editor = chosen ?? (lendTerminal == nil ? nil : "vi") else {
      throw RequestError("there is no editor", hint: "set $EDITOR, as in `EDITOR=nano json-explorer`")
    }
    let place = line.flatMap { Self.editorsWithLines.contains(Files.name(of: editor)) ? ["+\($0)"] : nil } ?? []
    let nothing = Foundation.open("/dev/null", O_RDONLY | O_CLOEXEC)
    defer { Foundation.close(nothing) }
    // The variable may hold arguments, as `code --wait` does. The file's name is never read as a part of the command.
    let run = { [host] (input: Int32) in
      try ChildProcess(
        ["/bin/sh", "-c", editor + " \"$@\"", "sh"] + place + [path], environment: host.environment,
        descriptors: [0: input], usesTerminal: true
      ).wait()
    }
    let ending = try lendTerminal.map { try $0(run) } ?? run(isatty(STDIN_FILENO) == 1 ? STDIN_FILENO : nothing)
    // Ctrl-C in an editor was meant for the editor.
    activity.isInterrupted = false
    guard ending == .exited(0) else {
      throw RequestError("the editor `\(editor.abridged(to: 40))` failed, so nothing was loaded", hint: "check $EDITOR")
    }
  }
}
