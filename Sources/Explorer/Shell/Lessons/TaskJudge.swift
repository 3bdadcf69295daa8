import ExplorerCore
import ExplorerDocuments

/// Judges the commands of one attempt at a task by what they did, never by how they were typed.
struct TaskJudge {
  enum Verdict {
    case passed
    case notYet(String)
    /// Looking around, or a step on the way.
    case pending
  }

  let task: Lesson.Task
  /// The Swift of the container calls that have succeeded, and the names of the commands that have.
  private var calls: [String] = []
  private var commands: Set<String> = []

  init(_ task: Lesson.Task) {
    self.task = task
  }

  mutating func verdict(on report: Report, of entry: String, in shell: Shell) -> Verdict {
    let name = report.occasion.isDecodeCommand ? "decode" : Self.name(of: entry)
    if report.status == .ok {
      calls += [report.answer.echo].compactMap { $0 }
      commands.insert(name)
    }
    let judge = self
    guard let complaint = task.checks.lazy.compactMap({ judge.complaint($0, about: report, in: shell) }).first else {
      return unseenComplaint(about: entry, in: shell).map(Verdict.notYet) ?? .passed
    }
    let steps = task.solution.dropLast()
    guard name != "undo", report.status != .ok || !steps.contains(entry) else { return .pending }
    let isLastStep = name == Self.name(of: task.solution[task.solution.count - 1])
    let isAttempt = isLastStep || report.occasion.isRemembered
    let nudge = task.nudges.first { nudge in
      (isAttempt || nudge.when.subject != "ok") && self.complaint(nudge.when, about: report, in: shell) == nil
    }
    if let nudge { return .notYet("Not yet. " + nudge.text) }
    // Where the solution uses its last command on the way too, one that succeeds may be such a step.
    let awaitsCommand = task.checks.contains { $0.subject == "ran" && !commands.contains($0.rest) }
    let mayBeStep = awaitsCommand || steps.contains { Self.name(of: $0) == name }
    guard report.status == .ok ? isLastStep && !mayBeStep : isAttempt else { return .pending }
    return .notYet("Not yet: \(complaint). `hint` helps, and `learn again` starts the task over.")
  }

  private static func name(of entry: String) -> String {
    let word = Word.words(in: String(entry.prefix(100))).first?.text ?? ""
    return word == "decodeIfPresent" ? "decode" : Command.named(word)?.name ?? word
  }

  /// Runs the command again on each document that the learner has not seen, from the same position.
  private func unseenComplaint(about entry: String, in shell: Shell) -> String? {
    let before = (workspace: shell.workspace, lastValueRequest: shell.lastValueRequest)
    defer { (shell.workspace, shell.lastValueRequest) = before }
    for unseen in task.unseen {
      shell.workspace = before.workspace
      _ = shell.executeUnseen("paste " + unseen.json)
      if let stack = before.workspace.openDocuments.first?.stack { shell.workspace.openDocuments[0].stack = stack }
      let report = shell.executeUnseen(entry)
      if report.outcome.faults.contains(where: { $0.kind == .crash }) {
        return "Not yet. That works here, but crashes on another response. " + unseen.text
      }
      guard complaint(unseen.check, about: report, in: shell) != nil else { continue }
      return "Not yet. That works here, but not on another response. " + unseen.text
    }
    return nil
  }

  private func complaint(_ check: Lesson.Check, about report: Report, in shell: Shell) -> String? {
    guard let current = try? shell.current else { return "no document is open" }
    let level = current.top.level
    switch check.subject {
    case "decoded": return report.occasion.isDecodeCommand ? nil : "the task is to decode"
    case "own":
      let names = report.invocation.type?.names ?? []
      return names.contains { (try? shell.models.model(named: $0)) != nil } ? nil : "this takes a type of your own"
    case "sorted":
      let value = report.answer.value.flatMap { Document(json: JSONRenderer.text(of: $0)) }
      let keys = value.map { $0.keys(of: $0.root) } ?? []
      return keys == keys.sorted() ? nil : "the keys are not in order"
    case "called":
      return calls.contains { $0.contains(check.rest) }
        ? nil : "the result is right, but the task is to get it another way"
    case "ran": return commands.contains(check.rest) ? nil : "the task is to use `\(check.rest)` on the way"
    case "at":
      let wanted = try? current.document.nodes(matching: PathQuery(parsing: check.rest), from: current.document.root)
      return wanted == [current.node] ? nil : "you are at \(level.path)"
    case "container":
      return (level.container?.rawValue ?? "none") == check.rest
        ? nil : "this takes \(check.rest == "none" ? "no open" : "an open " + check.rest) container"
    case "cursor":
      return level.container == .unkeyed && level.cursor == Int(check.rest)
        ? nil : "the cursor should end at \(check.rest)"
    case "says", "shows":
      // Lesson files may rely on `shows` for words that only the layout has.
      let texts = check.subject == "says" ? report.phrases : [TextRenderer.plainText(of: report)]
      return texts.contains { $0.contains(check.rest) } ? nil : "that did not show what the task asks for"
    case "value" where report.status == .ok:
      // Saying which value was expected would give the answer away.
      return (try? Expectation(report, in: shell).complaint(about: check.subject, check.rest) == nil) == true
        ? nil : "that is not the value that the task asks for"
    case "faults", "warnings", "dropped":
      return (try? Expectation(report, in: shell).complaint(about: check.subject, check.rest)).map { _ in
        "that is not the outcome that the task asks for"
      }
    default:
      return (try? Expectation(report, in: shell).complaint(about: check.subject, check.rest)).map {
        ["ok", "value"].contains(check.subject) ? "that failed" : $0
      }
    }
  }
}
