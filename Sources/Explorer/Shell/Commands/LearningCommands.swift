import ExplorerCore

extension Command {
  static let learningCommands: [Command] = [help, learn, explain]

  private static let lessonActions: [String] = ["hint", "solution", "again", "skip", "leave"]

  private static let learn: Command = Command(
    name: "learn", group: .learning,
    parameters: [
      .word("LESSON", isOptional: true) { shell, _ in shell.tutor == nil ? Lesson.builtIn.map(\.name) : lessonActions }
    ],
    summary: "List the lessons, or start one by number, name or file.",
    details:
      "During a lesson, `learn hint`, `learn solution`, `learn again`, `learn skip` and `learn leave` act on the task. Leaving brings back your document, settings and models.",
    example: ["learn 1"]
  ) { arguments, shell in
    let lessons = Lesson.builtIn
    guard let word = arguments[0]?.text else {
      let rows = lessons.enumerated().map { [Span(String($0 + 1), .heading), Span($1.name, .code), Span($1.title)] }
      let value = lessons.enumerated().map {
        JSONValue.fields([
          "number": .number($0 + 1), "name": .string($1.name), "title": .string($1.title),
          "tasks": .number($1.tasks.count),
        ])
      }
      return Report([.columns(rows), .prose("`learn 1` starts the first.")], value: .array(value))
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

  private static func act(_ action: String, in shell: Shell) throws -> [Block] {
    guard let tutor = shell.tutor else { throw RequestError("no lesson is under way", hint: "`learn` lists them") }
    switch action {
    case "hint":
      return [
        .prose(tutor.task.hint.isEmpty ? "This task has no hint; `learn solution` shows the answer." : tutor.task.hint)
      ]
    case "solution":
      return [.prose("From the start of the task (`learn again`), type:")]
        + tutor.task.solution.map { .line(Span($0, .code), isIndented: true) }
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
    let codes = Explanation.all.map(\.code)
    guard let code = arguments[0]?.text else {
      return Report(
        [.columns(Explanation.all.map { [Span($0.code, .code), Span(String($0.text.split(separator: ". ")[0]))] })],
        value: .strings(codes))
    }
    guard let explanation = Explanation.all.first(where: { $0.code == code }) else {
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
    parameters: [.word("COMMAND", isOptional: true) { _, _ in all.map(\.name) + Manual.topics.map(\.name) }],
    summary: "List the commands, or explain one.", example: ["help decode"]
  ) { arguments, _ in
    let describe = { (command: Command) in
      JSONValue.fields([
        "name": .string(command.name), "usage": .string(command.usage), "summary": .string(command.summary),
        "example": .strings(command.example),
      ])
    }
    guard let name = arguments[0]?.text else { return Report(Manual.overview, value: .array(all.map(describe))) }
    if let command = named(name) { return Report(Manual.page(for: command), value: describe(command)) }
    guard let topic = Manual.topics.first(where: { $0.name == name }) else {
      throw RequestError.unknown(
        "command", name, among: all.map(\.name) + Manual.topics.map(\.name), otherwise: "`help` lists the commands")
    }
    return Report(Manual.page(for: topic), value: .object(topic.rows.map { ($0.0, .string($0.1)) }))
  }
}
