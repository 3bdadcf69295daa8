import ExplorerCore
import ExplorerEngine
import ExplorerModels
import ExplorerShell
import Foundation

/// Joins the shell to the process: its arguments, its terminal, and its exit code.
final class Application {
  private let options: LaunchOptions
  private let shell: Shell
  private let console: Console
  private var editor: LineEditor?

  init(_ options: LaunchOptions) {
    let activity = Activity()
    var host = HostProgram(environment: ProcessInfo.processInfo.environment)
    let console = Console(options, environment: host.environment, activity: activity)
    let progress = console.progress
    host.executablePath = Files.resolved("/proc/self/exe") ?? Bundle.main.executablePath
    host.showProgress = { progress.describe($0) }
    self.options = options
    self.console = console
    shell = Shell(host: host, activity: activity)
    shell.fetch = { try HTTPClient.fetch($0, activity: $1) { progress.describe($0) } }
    shell.keepsGoing = options.keepsGoing
    Terminal.installSignalHandlers(interrupting: activity)
  }

  private var readsCommands: Bool { options.steps.isEmpty || options.goesOn }

  func run() -> Never {
    console.onClosedOutput = { [self] in finish($0) }
    shell.output = { [self] in console.show($0, scripts: shell.scripts) }
    shell.willRun = { [self] prompt, command in
      console.echo(prompt: prompt, command: command)
      prepareForCommand()
    }
    if options.source == "-" || !readsCommands {
      shell.readStandardInput = { try ByteBuffer(reading: STDIN_FILENO, named: "standard input", activity: $0) }
    }
    // When the document came through standard input, the keyboard is still on the terminal.
    let input: Int32 =
      if !readsCommands {
        -1
      } else if options.source == "-" {
        Terminal.openKeyboard()
      } else {
        STDIN_FILENO
      }
    if input < 0, options.steps.isEmpty {
      console.show(
        Report(
          refusing: RequestError(
            "standard input holds the document, and there is no terminal for commands", hint: "give them with -c or -f")
        ))
      finish(Status.badRequest.rawValue)
    }
    let hasPrompt = input >= 0 && isatty(input) == 1 && isatty(STDOUT_FILENO) == 1
    console.isInteractive = hasPrompt && options.steps.isEmpty
    var status = runArguments(hasPrompt: hasPrompt)
    shell.readStandardInput = nil
    if hasPrompt, !shell.hasQuit {
      status = interact(on: input)
    } else if input >= 0, status == .ok || (options.keepsGoing && status != .interrupted) {
      status = max(status, shell.run(PlainInput(input, activity: shell.activity), named: "stdin"))
    }
    finish(status.rawValue)
  }

  private func prepareForCommand() {
    shell.presentation = console.presentation
    console.progress.start()
  }

  private func runArguments(hasPrompt: Bool) -> Status {
    var steps: [() -> Status] = []
    for (command, names) in [("load", options.source.map { [$0] } ?? []), ("models", options.models)]
    where !names.isEmpty {
      steps.append { [self] in
        prepareForCommand()
        return shell.runArgument(command, names, isQuiet: !hasPrompt)
      }
    }
    let setUpCount = steps.count
    for (index, step) in options.steps.enumerated() {
      steps.append { [self] in
        switch step {
        case .command(let text): shell.run(TextLines(text), named: "-c", firstLine: index + 1)
        case .script(let path): shell.runScript(at: path)
        }
      }
    }
    var worst = Status.ok
    for (index, step) in steps.enumerated() where !shell.hasQuit && worst != .interrupted {
      // At the prompt, a document that fails to load is no reason to go without the models.
      if worst == .ok || options.keepsGoing || (hasPrompt && index < setUpCount) { worst = max(worst, step()) }
    }
    return worst
  }

  private func interact(on input: Int32) -> Status {
    console.isInteractive = true
    shell.presentation = console.presentation
    if options.source == nil, options.steps.isEmpty, !options.isJSON { console.show(Manual.welcome) }
    guard
      let editor = LineEditor(
        input: input, shell: shell, history: options.keepsHistory ? HistoryFile(host: shell.host) : nil)
    else {
      return shell.run(PlainInput(input, activity: shell.activity), named: "stdin")
    }
    self.editor = editor
    shell.confirm = { [console] question in
      console.write(.results, Array((question + "\n").utf8))
      return try editor.askYesOrNo()
    }
    shell.lendTerminal = { [console] run in
      console.progress.stop()
      defer { console.progress.start() }
      var result: Result<ChildProcess.Ending, any Error> = .failure(Interrupted())
      Terminal.withOriginalSettings { result = Result { try run(input) } }
      return try result.get()
    }
    var reader = EntryReader(editor)
    while !shell.hasQuit {
      do {
        guard let entry = try reader.next() else { break }
        editor.remember(swift: entry.text)
        shell.activity.isInterrupted = false
        prepareForCommand()
        let report = shell.execute(entry.text)
        let wasInterrupted = shell.activity.isInterrupted
        shell.activity.isInterrupted = false
        console.show(report)
        if shell.activity.isInterrupted { console.write(.results, [0x0A]) }
        if wasInterrupted || shell.activity.isInterrupted { editor.discardPendingLines() }
      } catch {
        editor.discardPendingLines()
      }
    }
    return .ok
  }

  private func finish(_ code: Int32) -> Never {
    let isComplete = code == Status.ok.rawValue && !console.isInteractive
    console.finish(remarks: isComplete ? shell.remarksOnIdleAllowances() : [])
    shell.close()
    editor?.close()
    Terminal.restore()
    // Freeing a large document and a decoded value would only delay the end.
    _exit(code)
  }
}
