import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels
import Foundation

/// Takes a line and returns a report. It knows no terminal, and never prints.
package final class Shell {
  package var host: HostProgram
  package var fetch: ((HTTPRequest, Activity) throws -> HTTPReply)?
  /// Reads all of standard input, for the source `-`. Nil while commands come from there.
  package var readStandardInput: ((Activity) throws -> ByteBuffer)?
  /// Asks the person at the prompt a question. Nil when there is no one.
  /// - Throws: `Interrupted` if they give no answer.
  package var confirm: ((String) throws -> Bool)?
  /// Runs a program that needs the terminal, and gives it the keyboard's descriptor. Nil when there is no prompt.
  package var lendTerminal: (((Int32) throws -> ChildProcess.Ending) throws -> ChildProcess.Ending)?
  package let activity: Activity
  package var presentation: Presentation = Presentation()
  /// Receives every report of a script as it is made, and each command before it runs.
  package var output: (Report) -> Void = { _ in }
  package var willRun: (_ prompt: String, _ command: String) -> Void = { _, _ in }
  package var keepsGoing: Bool = false
  package internal(set) var hasQuit: Bool = false

  var workspace: Workspace = Workspace()
  package let models: ModelStore
  /// The last report that was not an `expect`.
  var lastReport: Report?
  /// What `copy` takes.
  var lastAnswer: Answer?
  /// What made the last decoded value, for when all of it is wanted.
  var lastValueRequest: (DecodeRequest, DecodeRequest.Input)?
  var transcript: Transcript = Transcript()
  /// The scripts that are running, innermost last. File names are relative to its folder.
  package internal(set) var scripts: [String] = []
  /// How many `source` commands are under way. `save` keeps the command, and not what it ran.
  var sourceDepth: Int = 0
  /// Imports typed on their own, which the declarations after them get.
  var typedImports: [String] = []
  var tutor: Tutor?
  var lastLesson: (ending: Tutor.Ending, document: Document)?
  /// The allowances that have been reported as matching nothing.
  var mentionedAllowances: Set<String> = []

  package init(host: HostProgram, activity: Activity = Activity()) {
    self.host = host
    self.activity = activity
    models = ModelStore(host: host, activity: activity)
  }

  /// Ends the worker, and removes anything temporary.
  package func close() { models.close() }

  package var prompt: String {
    guard let current = workspace.openDocuments.last else { return "> " }
    let level = current.top.level
    var parts = workspace.openDocuments.map { $0.top.level.path.description }
    if let container = level.container {
      parts[parts.count - 1] +=
        container == .unkeyed ? " unkeyed \(level.cursor)/\(current.document.count(of: current.node))" : " \(container)"
    }
    let text = parts.joined(separator: " → ").printable
    return (tutor?.promptPrefix ?? "") + String(String(text.reversed()).fitted(to: 60).reversed()) + "> "
  }

  /// Runs one whole entry: a command, a JSON text or Swift declarations.
  package func execute(_ entry: String) -> Report {
    let (command, isTried) = Self.withoutTry(entry.trimmed)
    let kind = EntryKind(command)
    let hasOwnSyntax =
      command.hasPrefix("why") || command.curlArguments != nil || command.hasSwiftHash
      || (command.hasPrefix("encode ") && command.contains("#\""))
    let text = kind == .command && !hasOwnSyntax ? Word.removingComment(from: command) : command
    var files: [Word] = []
    let wasInLesson = tutor != nil
    var report = reporting { try dispatch(text, kind, files: &files) }
    let redacted = RedactedLine(kind == .json ? "paste" : text, environment: host.environment)
    let shown = redacted.text
    if case .refusal(let error) = report.payload { report.replace(refusal: redacted.scrubbing(error)) }
    report.accept(&workspace.allowances)
    report.invocation.command = isTried ? "try? " + shown : shown
    report.invocation.isAbsorbed = (isTried || report.invocation.isAbsorbed) && report.status == .dataFault
    let name = Word.words(in: shown.lines[0]).first?.text ?? ""
    if name != "expect" && name != "source" { lastReport = report }
    if report.status == .ok, !["copy", "expect", "source"].contains(name), report.answer.canBeCopied {
      lastAnswer = report.answer
    }
    if let findings = report.findings, report.occasion.isRemembered { workspace.lastDecode = findings }
    if sourceDepth == 0, !wasInLesson, !["save", "quit", "exit", "learn", "edit", "hint", "next"].contains(name) {
      transcript.record(
        text,
        files: files.filter { !Self.isRemote($0.text) && $0.text != "-" }.map { ($0.range, absolutePath($0.text)) },
        status: report.status)
    }
    tutor?.observe(&report, of: text, named: name, in: self)
    return report
  }

  /// Runs a command that leaves no trace in the transcript or in a lesson.
  func executeUnseen(_ command: String) -> Report {
    var files: [Word] = []
    return reporting { try dispatch(command, EntryKind(command), files: &files) }
  }

  private static func withoutTry(_ entry: String) -> (command: String, isTried: Bool) {
    var command = entry[...]
    while command.hasPrefix("try? ") { command = command.dropFirst(5).drop(while: \.isWhitespace) }
    return (String(command), command.count < entry.count)
  }

  private func dispatch(_ text: String, _ kind: EntryKind, files: inout [Word]) throws -> Report {
    if kind == .declaration || text.looksLikeSwift || !workspace.playground.pastedHint.isEmpty,
      let report = try takeHint(in: text)
    {
      return report
    }
    switch kind {
    case .json: return try paste(text)
    case .declaration: return try declare(DeclarationDraft(text: text))
    case .command: break
    }
    var cursor = TextCursor(text.curlArguments.map { "curl " + $0 } ?? text)
    let name = cursor.take { !Word.isSeparator($0) }
    if let command = Command.named(name), !isVariable(command, in: text) {
      let arguments = try Arguments(&cursor, for: command)
      files = arguments.files
      var report = try command.run(arguments, self)
      report.invocation.showsEverything = arguments.has("--all")
      report.invocation.type = arguments.type ?? report.invocation.type
      return report
    }
    if let report = try run(swift: text) { return report }
    let isMistypedCommand = !text.contains { "(:".contains($0) }
    if let pasted = PastedError(text), pasted.isLocalized || !isMistypedCommand { return try explainPastedError(text) }
    if text.hasPrefix("$") || text.hasPrefix(".") {
      throw RequestError("a path is not a command", hint: "try `select \(text.abridged(to: 60))`, `show` or `cd`")
    }
    throw RequestError.unknown(
      "command", name.abridged(to: 40), among: Command.all.flatMap { [$0.name] + $0.aliases },
      otherwise: "`help all` lists the commands")
  }

  private func isVariable(_ command: Command, in text: String) -> Bool {
    guard command.yieldsToVariable else { return false }
    return workspace.playground.variables[text] != nil || text.looksLikeSwift
  }

  /// Turns whatever a command throws into its report.
  func reporting(_ body: () throws -> Report) -> Report {
    do {
      return try body()
    } catch let failed as FailedCommand {
      return failed.report
    } catch is Interrupted {
      var report = Report(refusing: RequestError("interrupted"))
      report.status = .interrupted
      return report
    } catch {
      if let findings = Findings(thrown: error) { return Report(findings) }
      return Report(refusing: error as? RequestError ?? RequestError(String(describing: error)))
    }
  }

  func text(toCopy answer: Answer) throws -> String {
    switch answer.whole {
    case .text(let text): return text
    case .decodedValue: return JSONRenderer.text(of: try wholeValue(of: answer) ?? .null)
    case nil:
      var bare = Report(answer.blocks)
      bare.answer.echo = answer.blocks.isEmpty ? answer.echo : nil
      return TextRenderer.plainText(of: bare)
    }
  }

  // MARK: What commands share

  var engine: Engine {
    get { Engine(models: models, settings: workspace.settings, allowances: workspace.allowances) }
    set { workspace.allowances = newValue.allowances }
  }

  /// The document and the place in it.
  var current: OpenDocument {
    get throws(RequestError) {
      guard let current = workspace.openDocuments.last else {
        if let file = workspace.literalFile { throw file.requestToChoose }
        throw RequestError("no document is loaded", hint: "`load FILE`, `sample comments`, or paste some JSON")
      }
      return current
    }
  }

  /// Changes the position in a way that `undo` can take back.
  func move(_ change: (inout [OpenDocument]) throws -> Void) rethrows {
    let before = workspace.openDocuments
    try change(&workspace.openDocuments)
    guard
      before.map(\.stack) != workspace.openDocuments.map(\.stack)
        || before.last?.calls != workspace.openDocuments.last?.calls
    else { return }
    workspace.remember(.move(from: before))
  }

  package func run(_ task: Job.Task, at level: Level) throws -> JobResult {
    try models.run(Job(task: task, level: level, settings: workspace.settings), on: current.document)
  }

  /// Whether long results are cut short, which they are only for a person at a terminal.
  func abridges(_ arguments: Arguments) -> Bool { presentation.width != nil && !arguments.has("--all") }

  static func isRemote(_ source: String) -> Bool {
    source.lowercased().hasPrefix("http://") || source.lowercased().hasPrefix("https://")
  }

  /// A file name as the system needs it: `~` expanded, and relative to the running script.
  func filePath(_ name: String) -> String {
    if let path = tutor?.path(ofFile: name) { return path }
    if name == "~" || name.hasPrefix("~/"), let home = host.home { return home + name.dropFirst() }
    if name.hasPrefix("file://"), let path = URL(string: name)?.path { return path }
    guard !name.hasPrefix("/"), let folder = scripts.last.map(Files.folder(of:)), !folder.isEmpty else { return name }
    return "\(folder)/\(name)"
  }

  func absolutePath(_ name: String) -> String {
    let path = filePath(name)
    return path.hasPrefix("/") ? path : "\(FileManager.default.currentDirectoryPath)/\(path)"
  }
}

/// Ends a command early with a report of what is wrong with the data.
struct FailedCommand: Error, @unchecked Sendable {
  let report: Report
}
