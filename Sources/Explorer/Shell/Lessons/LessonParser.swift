import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import ExplorerResources

/// Reads a lesson file, and names the line of any mistake in it.
struct LessonParser {
  private enum Section { case introduction, task, ending }

  let file: String
  private var lesson: Lesson = Lesson()
  private var section: Section = .introduction
  private var paragraph: [String] = []
  private var line: Int = 0

  private static let lessonFields: [String] = ["format", "name", "sample", "load"]
  private static let taskFields: [String] = ["setup", "check", "nudge", "hint", "solution", "wrong", "after", "unseen"]

  init(file: String) {
    self.file = file
  }

  private func mistake(_ message: String, hint: String? = nil, at other: Int? = nil) -> RequestError {
    RequestError("\(file):\(other ?? line): \(message)", hint: hint)
  }

  mutating func parse(_ text: String) throws(RequestError) -> Lesson {
    var lines = text.lines[...]
    while let current = lines.popFirst() {
      line += 1
      let word = String(current.prefix { $0.isLowercase })
      let isField =
        !word.isEmpty && current.dropFirst(word.count).hasPrefix(":") && !current.dropFirst(word.count).hasPrefix("://")
      if isField || current.trimmed.isEmpty || current.hasPrefix("#") || current.hasPrefix("```") { endParagraph() }
      if current.hasPrefix("```") {
        guard let end = lines.firstIndex(where: { $0.hasPrefix("```") }) else {
          throw mistake("this code block is never closed")
        }
        try addCode(lines[..<end].joined(separator: "\n"), language: current.dropFirst(3).trimmed)
        line += end - lines.startIndex + 1
        lines = lines[(end + 1)...]
      } else if current.hasPrefix("#") {
        try beginSection(current.trimmed)
      } else if isField {
        try addField(word, current.dropFirst(word.count + 1).trimmed)
      } else if !current.trimmed.isEmpty {
        paragraph.append(current.trimmed)
      }
    }
    endParagraph()
    try checkCompleteness()
    return lesson
  }

  private mutating func beginSection(_ heading: String) throws(RequestError) {
    switch heading {
    case "## Task", "## Extra", "## Write":
      let kinds: [String: Lesson.Task.Kind] = ["## Extra": .extra, "## Write": .writing]
      lesson.tasks.append(Lesson.Task(line: line, kind: kinds[heading] ?? .plain))
      section = .task
    case "## Keep": section = .ending
    case _ where heading.hasPrefix("# ") && lesson.title.isEmpty: lesson.title = heading.dropFirst(2).trimmed
    default:
      throw mistake(
        "unknown heading \(heading.quoted)",
        hint: "after the title come `## Task`, `## Write`, `## Extra` and `## Keep`")
    }
  }

  private mutating func add(_ block: Block) {
    switch section {
    case .introduction: lesson.introduction += (lesson.introduction.isEmpty ? [] : [.blank]) + [block]
    case .task: lesson.tasks[lesson.tasks.count - 1].blocks.append(block)
    case .ending: lesson.ending += (lesson.ending.isEmpty ? [] : [.blank]) + [block]
    }
  }

  private mutating func endParagraph() {
    if !paragraph.isEmpty { add(.prose(paragraph.joined(separator: " "))) }
    paragraph = []
  }

  private mutating func addCode(_ code: String, language: String) throws(RequestError) {
    if lesson.format > 1, language.hasPrefix("json ") { return try addFile(language.dropFirst(5).trimmed, text: code) }
    if lesson.format > 1, section == .task, language == "swift solution" {
      return lesson.tasks[lesson.tasks.count - 1].solution.append(code)
    }
    if lesson.format > 1, section == .task, language == "swift wrong" {
      return lesson.tasks[lesson.tasks.count - 1].wrong.append(code)
    }
    if lesson.format > 1, section == .task, language == "swift draft" {
      lesson.tasks[lesson.tasks.count - 1].draft = code
      return add(.swift(code))
    }
    if lesson.format > 2, language.hasPrefix("swift "), language.hasSuffix(".swift") {
      let name = language.dropFirst(6).trimmed
      try addFile(name, text: code)
      return add(.swift("// \(name)\n" + code))
    }
    guard language == "json" else {
      if language.hasPrefix("swift") { lesson.snippets.append((code, language.hasSuffix("apple-only"))) }
      return add(
        .swift(
          (language.hasSuffix("apple-only") ? "// Apple systems only; not run by this project's tests.\n" : "") + code))
    }
    guard Document(json: code) != nil else { throw mistake("this block is not one JSON value") }
    if section == .task {
      lesson.tasks[lesson.tasks.count - 1].setUp.append("paste " + code)
    } else {
      lesson.opening = "paste " + code
    }
  }

  private mutating func addFile(_ name: String, text: String) throws(RequestError) {
    guard name.wholeMatch(of: #/([\w-]+/)*[\w-]+\.(json|swift)/#) != nil else {
      throw mistake("a file is named as in `json fixtures/a.json` or `swift v1/Order.swift`")
    }
    lesson.files[name] = text + "\n"
  }

  private mutating func addField(_ name: String, _ value: String) throws(RequestError) {
    let known: [String] =
      if section == .task {
        Self.taskFields
      } else if section == .introduction {
        Self.lessonFields
      } else {
        []
      }
    guard known.contains(name) else {
      let hint =
        Spelling.nearest(to: name, in: known).map { "did you mean `\($0):`?" }
        ?? "a lesson has \(Self.lessonFields.listed()); a task has \(Self.taskFields.listed())"
      throw mistake("`\(name):` does not belong here", hint: hint)
    }
    guard !value.isEmpty else { throw mistake("`\(name):` needs a value") }
    switch name {
    case "format":
      guard let format = Int(value), Lesson.formats.contains(format) else {
        throw mistake("this program reads lesson formats up to \(Lesson.formats.upperBound), not \(value)")
      }
      lesson.format = format
    case "name": lesson.name = value
    case "sample":
      guard Embedded.samples[value] != nil else {
        throw mistake("there is no sample \(value.quoted)", hint: "`sample` lists them")
      }
      lesson.opening = "sample " + value
    case "load": lesson.opening = "load " + value
    default: try addTaskField(name, value)
    }
  }

  private mutating func addTaskField(_ name: String, _ value: String) throws(RequestError) {
    var task = lesson.tasks.removeLast()
    defer { lesson.tasks.append(task) }
    switch name {
    case "setup":
      // A lesson may come from anyone, so by itself it only looks at documents.
      let allowed = [
        "sample", "load", "paste", "cd", "set", "keyed", "unkeyed", "single", "nested", "nestedUnkeyed", "skip",
        "unwrap",
      ]
      let words = Word.words(in: value).map(\.text)
      guard allowed.contains(words.first ?? ""), !words.starts(with: ["set", "decoder"]) else {
        throw mistake("`setup:` cannot run this", hint: "it can run \(allowed.listed())")
      }
      task.setUp.append(value)
    case "check": task.checks.append(try check(value))
    case "nudge":
      guard let arrow = value.firstRange(of: " => ") else {
        throw mistake("a nudge is written `nudge: CONDITION => text`")
      }
      task.nudges.append((try check(String(value[..<arrow.lowerBound])), String(value[arrow.upperBound...])))
    case "unseen":
      let parts = value.split(separator: " => ", maxSplits: 2).map(String.init)
      guard parts.count == 3, Document(json: parts[0]) != nil else {
        throw mistake("this is written `unseen: JSON => CONDITION => text`")
      }
      task.unseen.append(Lesson.Unseen(json: parts[0], check: try check(parts[1]), text: parts[2]))
    case "hint": task.hint = value
    case "solution": task.solution.append(value)
    case "wrong": task.wrong.append(value)
    default: task.afterword = value
    }
  }

  private func check(_ text: String) throws(RequestError) -> Lesson.Check {
    let subject = String(text.prefix { $0 != " " })
    let rest = text.dropFirst(subject.count).trimmed
    let isWellFormed: Bool
    switch subject {
    case "ok", "decoded", "own", "sorted": isWellFormed = rest.isEmpty
    case "value": isWellFormed = Document(json: rest) != nil
    case "faults", "warnings", "dropped", "unread", "cursor": isWellFormed = Int(rest).map { $0 >= 0 } ?? false
    case "at": isWellFormed = (try? PathQuery(parsing: rest))?.isAbsolute == true
    case "container": isWellFormed = rest == "none" || Level.Container(rawValue: rest) != nil
    case "says", "shows", "called", "ran": isWellFormed = !rest.isEmpty
    default:
      guard FaultKind(rawValue: subject) != nil || Code(rawValue: subject) != nil else {
        throw mistake(
          "unknown check \(subject.quoted)",
          hint:
            "a check is any form of `expect`, or decoded, own, sorted, at, container, cursor, called, ran, says or shows"
        )
      }
      isWellFormed =
        rest.isEmpty || (rest.hasPrefix("at ") && (try? PathQuery(parsing: rest.dropFirst(3).trimmed)) != nil)
    }
    guard isWellFormed else {
      throw mistake("`\(subject)` cannot be followed by \(rest.isEmpty ? "nothing" : rest.quoted)")
    }
    return Lesson.Check(subject: subject, rest: rest, line: line)
  }

  private func checkCompleteness() throws(RequestError) {
    guard !lesson.title.isEmpty else {
      throw mistake("the lesson has no title", hint: "start it with `# Title`", at: 1)
    }
    guard !lesson.opening.isEmpty else {
      throw mistake("the lesson has no document", hint: "give `sample: NAME`, `load: FILE` or a json block", at: 1)
    }
    guard !lesson.tasks.isEmpty else { throw mistake("the lesson has no `## Task`") }
    for task in lesson.tasks {
      let missing = [
        ("text", task.blocks.isEmpty), ("`check:`", task.checks.isEmpty), ("`solution:`", task.solution.isEmpty),
      ].filter(\.1).map(\.0)
      guard missing.isEmpty else { throw mistake("this task has no \(missing.listed("or"))", at: task.line) }
    }
  }
}
