import ExplorerCore

extension Command {
  static let learningCommands: [Command] = [help, learn, hint, next, explain]

  private static let lessonActions: [String] = ["hint", "solution", "again", "skip", "leave"]

  private static let learn: Command = Command(
    name: "learn", group: .learning,
    parameters: [
      .word("LESSON", isOptional: true) { shell, _ in shell.tutor == nil ? Lesson.builtIn.map(\.name) : lessonActions }
    ],
    summary: "List the lessons, or start one by number, name or file.",
    details:
      "The list marks those that you have finished. During a lesson, `learn hint`, `learn solution`, `learn again` and `learn skip` act on the task. `learn leave` brings back your document, settings and models.",
    example: ["learn 1"]
  ) { arguments, shell in
    let lessons = Lesson.builtIn
    guard let word = arguments[0]?.text else {
      return listing(of: lessons, in: shell)
    }
    var report = Report()
    if lessonActions.contains(word) {
      report.asides.tutoring = try act(word, in: shell)
    } else if let index = lessons.indices.first(where: { Int(word) == $0 + 1 || word == lessons[$0].name }) {
      report.asides.tutoring = try Tutor.start(lessons[index], number: index + 1, in: shell)
    } else if word.contains("/") || word.contains(".") {
      let text = try TextEncoding.text(
        of: ByteBuffer(contentsOf: shell.filePath(word), activity: shell.activity), named: word)
      report.asides.tutoring = try Tutor.start(
        Lesson(parsing: text, named: word), path: shell.filePath(word), in: shell)
    } else {
      throw RequestError.unknown(
        "lesson", word, among: lessons.map(\.name) + lessonActions,
        otherwise: "`learn` lists them; a file is named as in `learn ./file`")
    }
    return report
  }

  private static let hint: Command = Command(
    name: "hint", group: .learning, summary: "Show a hint for the lesson's task.", example: ["learn 1", "hint"]
  ) { _, shell in
    var report = Report()
    report.asides.tutoring = try act("hint", in: shell)
    return report
  }

  private static let next: Command = Command(
    name: "next", group: .learning, summary: "Skip the lesson's task, or start the next lesson.",
    example: ["learn 1", "next"]
  ) { _, shell in
    var report = Report()
    if let tutor = shell.tutor {
      report.asides.tutoring = try tutor.skip(in: shell)
      return report
    }
    let lessons = Lesson.builtIn
    let finished = (try? LessonProgress(host: shell.host).finished) ?? []
    let following = shell.lastLesson?.ending.number.flatMap { $0 < lessons.count ? $0 : nil }
    guard let index = following ?? lessons.firstIndex(where: { !finished.contains($0.name) }) else {
      return Report([.prose("You have finished every lesson. `learn` lists them.")])
    }
    report.asides.tutoring = try Tutor.start(lessons[index], number: index + 1, in: shell)
    return report
  }

  private static func listing(of lessons: [Lesson], in shell: Shell) -> Report {
    var finished: [String] = []
    var remarks: [String] = []
    do {
      finished = try LessonProgress(host: shell.host).finished
    } catch {
      remarks = ["\(error.message), so no lesson is shown as finished"]
    }
    let rows = lessons.enumerated().map { index, lesson in
      let mark = Span(finished.contains(lesson.name) ? "✓" : "", .good)
      return [mark, Span(String(index + 1), .heading), Span(lesson.name, .code), Span(lesson.title)]
    }
    let value = lessons.enumerated().map { index, lesson in
      JSONValue.fields([
        "number": .number(index + 1), "name": .string(lesson.name), "title": .string(lesson.title),
        "tasks": .number(lesson.tasks.count), "finished": .bool(finished.contains(lesson.name)),
      ])
    }
    let onward = lessons.firstIndex { !finished.contains($0.name) }.map {
      "`learn \($0 + 1)` starts the first" + (finished.isEmpty ? "." : " that you have not finished.")
    }
    var report = Report([.columns(rows), .prose(onward ?? "You have finished them all.")], value: .array(value))
    report.asides.remarks = remarks
    return report
  }

  private static func act(_ action: String, in shell: Shell) throws -> [Block] {
    if action == "leave", shell.tutor == nil, let ending = shell.lessonEnding {
      shell.workspace = ending.ownWorkspace
      return [.prose("Your own document and settings are back.")]
    }
    guard let tutor = shell.tutor else { throw RequestError("no lesson is under way", hint: "`learn` lists them") }
    switch action {
    case "hint":
      return [
        .prose(tutor.task.hint.isEmpty ? "This task has no hint; `learn solution` shows the answer." : tutor.task.hint)
      ]
    case "solution":
      return [.prose("From the start of the task (`learn again`), type:")]
        + tutor.task.solution.flatMap(\.lines).map { .line(Span($0, .code), isIndented: true) }
    case "again": return try tutor.beginTask(in: shell)
    case "skip": return try tutor.skip(in: shell)
    default:
      tutor.leave(shell)
      return [.prose("Your own document and settings are back.")]
    }
  }

  private static let explain: Command = Command(
    name: "explain", group: .learning,
    parameters: [.word("CODE", isOptional: true) { _, _ in Code.allCases.map(\.rawValue) }],
    summary: "Explain a fault's or a warning's code, with an example and the ways to mend it.",
    details: "Without a code it lists them all.", example: ["explain quoted-number"]
  ) { arguments, _ in
    let codes = ExplainPage.all.map(\.code)
    guard let code = arguments[0]?.text else {
      return Report(
        [.columns(ExplainPage.all.map { [Span($0.code, .code), Span(String($0.text.split(separator: ". ")[0]))] })],
        value: .strings(codes))
    }
    guard let explanation = ExplainPage.all.first(where: { $0.code == code }) else {
      throw RequestError.unknown(
        "code", code, among: codes,
        otherwise: FaultKind(rawValue: code) == nil
          ? "`explain` lists them"
          : "that is a kind; `learn errors` covers the kinds, and the code follows the kind in a report")
    }
    return explanation.report
  }

  private static let help: Command = Command(
    name: "help", aliases: ["?"], group: .learning,
    parameters: [.word("COMMAND", isOptional: true) { _, _ in ["all"] + all.map(\.name) + Manual.topics.map(\.name) }],
    summary: "List the main commands, or with `all` every one, or explain one.", example: ["help decode"]
  ) { arguments, _ in
    let describe = { (command: Command) in
      JSONValue.fields([
        "name": .string(command.name), "usage": .string(command.usage), "summary": .string(command.summary),
        "example": .strings(command.example),
      ])
    }
    guard let name = arguments[0]?.text, name != "all" else {
      return Report(arguments[0] == nil ? Manual.essentials : Manual.overview, value: .array(all.map(describe)))
    }
    if let command = named(name) { return Report(Manual.page(for: command), value: describe(command)) }
    guard let topic = Manual.topics.first(where: { $0.name == name }) else {
      throw RequestError.unknown(
        "command", name, among: all.map(\.name) + Manual.topics.map(\.name), otherwise: "`help all` lists the commands")
    }
    return Report(Manual.page(for: topic), value: .object(topic.rows.map { ($0.0, .string($0.1)) }))
  }
}
