import ExplorerCore
import ExplorerModels
import ExplorerResources

/// A lesson under way.
final class Tutor {
  /// What is remembered once a lesson is over, for `next` and `learn leave`.
  struct Ending {
    let number: Int?
    let ownWorkspace: Workspace
  }

  let lesson: Lesson
  /// The lesson's file, to which its own file names are relative.
  private let path: String?
  /// The number of a built-in lesson.
  private let number: Int?
  private var position: Int = 0
  private var judge: TaskJudge
  private var skippedCount: Int = 0
  private var folder: TemporaryFolder?
  /// The learner's own document, settings and models.
  private let putAside: (workspace: Workspace, models: ModelStore.State, hasModels: Bool)

  private init(_ lesson: Lesson, path: String?, number: Int?, in shell: Shell) throws {
    self.lesson = lesson
    self.path = path
    self.number = number
    judge = TaskJudge(lesson.tasks[0])
    folder = lesson.files.isEmpty ? nil : try TemporaryFolder(host: shell.host)
    for (name, text) in lesson.files { try folder?.write(text, named: name) }
    let hasModels = !shell.models.isEmpty
    putAside = (
      shell.lessonEnding?.ownWorkspace ?? shell.workspace, shell.models.exchange(nil), hasModels
    )
  }

  static func start(_ lesson: Lesson, path: String? = nil, number: Int? = nil, in shell: Shell) throws -> [Block] {
    shell.tutor?.leave(shell)
    let tutor = try Tutor(lesson, path: path, number: number, in: shell)
    shell.tutor = tutor
    let title = Block.text((number.map { "Lesson \($0): " } ?? "") + lesson.title, .heading)
    let help = Block.prose(
      "Answer with ordinary commands. `hint` helps, and `next` skips a task. There are also `learn solution`, "
        + "`learn again` and `learn leave`.")
    return [title, .blank] + lesson.introduction + [.blank, help, .blank] + (try tutor.beginTask(in: shell))
  }

  var task: Lesson.Task { lesson.tasks[position] }
  var promptPrefix: String {
    "[\(lesson.name.isEmpty ? "task" : lesson.name.printable) \(position + 1)/\(lesson.tasks.count)] "
  }

  /// The place of a name that means one of the lesson's own files, or a folder of them.
  func path(ofFile name: String) -> String? {
    let first = { (path: String) in path.trimmingPrefix("./").prefix { $0 != "/" } }
    guard lesson.files.keys.contains(where: { first($0) == first(name) }) else { return nil }
    return folder.map { "\($0.path)/\(name)" }
  }

  /// Every task starts from the lesson's document and default settings, so that none depends on the way taken before.
  func beginTask(in shell: Shell) throws -> [Block] {
    let draft = judge.task.line == task.line ? shell.workspace.draft : nil
    judge = TaskJudge(task)
    shell.workspace = Workspace()
    try shell.models.setDecoder(nil)
    try shell.models.setEncoder(.plain)
    try setUp(in: shell)
    shell.workspace.undoable = []
    shell.workspace.draft = task.draft.map { DeclarationDraft(text: $0) } ?? (task.kind == .plain ? nil : draft)
    let buffer = try shell.current.document.source.buffer
    let isNew = position == 0 || task.setUp.contains { ["paste", "sample", "load"].contains(where: $0.hasPrefix) }
    let lines =
      buffer.count < 700 && (isNew || task.kind == .writing) ? buffer.text(0..<buffer.count).trimmed.lines : []
    return [.text(heading, .heading)] + lines.map { .line(Span($0, .faint), isIndented: true) } + task.blocks
  }

  private var heading: String {
    switch task.kind {
    case .plain: "Task \(position + 1) of \(lesson.tasks.count)"
    case .writing: "Task \(position + 1) of \(lesson.tasks.count): write Swift"
    case .extra: "Extra (needs swiftc; `next` passes it by)"
    }
  }

  private func setUp(in shell: Shell) throws {
    let fetch = shell.fetch
    let scripts = shell.scripts
    shell.fetch = nil
    shell.scripts = path.map { [$0] } ?? []
    defer {
      shell.fetch = fetch
      shell.scripts = scripts
    }
    for command in [lesson.opening] + task.setUp {
      let report = shell.executeUnseen(command)
      guard report.status != .ok else { continue }
      leave(shell)
      throw RequestError(
        "\(path ?? lesson.name):\(task.line): `\(command.abridged(to: 60))` fails, so this task cannot start",
        details: [report.error?.message ?? report.outcome.faults.first?.explanation.message ?? ""])
    }
  }

  func skip(in shell: Shell) throws -> [Block] {
    if task.kind != .extra { skippedCount += 1 }
    return try advance(in: shell)
  }

  private func advance(in shell: Shell) throws -> [Block] {
    let hasCompiler = Toolchain.isInstalled(on: shell.host)
    let later = lesson.tasks.indices.dropFirst(position + 1)
    guard let next = later.first(where: { hasCompiler || lesson.tasks[$0].kind == .plain }) else {
      return finish(in: shell, hasCompiler: hasCompiler)
    }
    position = next
    return try beginTask(in: shell)
  }

  private func finish(in shell: Shell, hasCompiler: Bool) -> [Block] {
    let skipped = skippedCount > 0 ? ", with \(skippedCount.counting("task")) skipped" : ""
    var blocks: [Block] = [.text("Lesson complete" + skipped, .good), .blank]
    if !hasCompiler, lesson.tasks.contains(where: { $0.kind == .writing }) {
      blocks += [.prose("With swiftc installed, this lesson also has you write a model."), .blank]
    }
    if case .swift? = lesson.ending.first { blocks += [.prose("Here is the same in Swift, to keep:"), .blank] }
    var closing = [stepOut(of: shell)]
    if let number {
      if number < Embedded.lessons.count { closing.append("`next` starts lesson \(number + 1).") }
      do throws(RequestError) {
        if skippedCount == 0 { try LessonProgress(host: shell.host).addFinished(lesson.name) }
      } catch {
        closing.append("Your progress was not saved: \(error.message).")
      }
    }
    return blocks + lesson.ending + [.blank, .prose(closing.joined(separator: " "))]
  }

  /// Ends the lesson with its document still open, and says so.
  private func stepOut(of shell: Shell) -> String {
    let own = putAside.workspace
    // Scripts rely on a lesson of the first format giving their document back.
    guard lesson.format > 1 || own.openDocuments.isEmpty else {
      leave(shell)
      return "Your own document and settings are back."
    }
    var last = shell.workspace
    if putAside.hasModels || !own.openDocuments.isEmpty || own.settings != DecodingSettings() {
      last = own
      last.replaceDocuments(with: shell.workspace.openDocuments[0])
      last.openDocuments = shell.workspace.openDocuments
      last.lastDecode = shell.workspace.lastDecode
    }
    if putAside.hasModels { _ = shell.models.exchange(putAside.models) }
    shell.tutor = nil
    shell.workspace = last
    shell.lastLesson = (Ending(number: number, ownWorkspace: own), last.openDocuments[0].document)
    return "The document stays open" + (own.openDocuments.isEmpty ? "." : "; `learn leave` brings back your own.")
  }

  func leave(_ shell: Shell) {
    shell.workspace = putAside.workspace
    _ = shell.models.exchange(putAside.models)
    shell.tutor = nil
  }

  /// Adds the tutor's answer to the report of an entry.
  func observe(_ report: inout Report, of entry: String, named name: String, in shell: Shell) {
    let isAside = ["learn", "hint", "next", "help", "explain", "expect", "quit", "source"].contains(name)
    guard !isAside, report.status <= .dataFault else { return }
    let verdict = judge.verdict(on: report, of: entry, in: shell)
    guard case .passed = verdict else {
      if case .notYet(let text) = verdict { report.asides.tutoring = [.prose(text)] }
      return report.asides.fields.append(("taskPassed", .bool(false)))
    }
    // A task may ask for a failure, which then must not end a script.
    report.invocation.isAbsorbed = true
    let praise: [Block] =
      [.text("✓ Done.", .good)] + (task.afterword.isEmpty ? [] : [.prose(task.afterword)]) + [.blank]
    do {
      report.asides.tutoring = praise + (try advance(in: shell))
    } catch {
      report.asides.lessonFailure = error as? RequestError
    }
    report.asides.fields.append(("taskPassed", .bool(true)))
  }
}

extension Shell {
  /// The lesson that has just ended, while its document is still the open one.
  var lessonEnding: Tutor.Ending? {
    lastLesson.flatMap { $0.document === workspace.openDocuments.first?.document ? $0.ending : nil }
  }
}
