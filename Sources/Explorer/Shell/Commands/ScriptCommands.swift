import ExplorerCore
import ExplorerModels

extension Command {
  static let scriptCommands: [Command] = [survey, check, diff, compat, allow, tryCommand, expect, source, save, quit]

  private static let tryCommand: Command = Command(
    name: "try?", group: .scripts, parameters: [Parameter(name: "COMMAND", kind: .command)],
    summary: "Run a command, and let a script go on if the data is at fault.",
    details: "It absorbs exit code 1 only. The report keeps \"ok\": false.",
    example: ["sample lossy", "try? decode [Song]"]
  ) { arguments, shell in shell.execute("try? " + arguments.rest) }

  private static let expect: Command = Command(
    name: "expect", group: .scripts,
    parameters: [
      .word("WHAT") { _, _ in Expectation.subjects + FaultKind.allCases.map(\.rawValue) },
      Parameter(name: "...", kind: .rest, isOptional: true),
    ],
    summary: "Assert on the last command that was not an expect.",
    details: """
      The forms are `expect ok`, `expect value JSON`, `expect KIND [at PATH]` and `expect faults|warnings|dropped|unread N`. KIND \
      is a fault's kind or any finding's code, and PATH may have [*]. Values are equal whatever the order of their keys.
      """,
    example: ["sample lossy", "try? decode [Song]", "expect typeMismatch at $[2].id"]
  ) { arguments, shell in
    guard let last = shell.lastReport else { throw RequestError("there is no command to expect anything of") }
    guard let complaint = try Expectation(last, in: shell).complaint(about: arguments[0]?.text ?? "", arguments.rest)
    else { return Report() }
    return Report(unmetExpectation: "after `\(last.invocation.command.abridged(to: 60))`, \(complaint)")
  }

  private static let source: Command = Command(
    name: "source", group: .scripts, parameters: [.file], summary: "Run a script. File names in it are relative to it.",
    example: ["source checks.explore"]
  ) { arguments, shell in
    shell.sourceDepth += 1
    defer { shell.sourceDepth -= 1 }
    var report = Report()
    report.status = try shell.source(arguments[0]?.text ?? "")
    return report
  }

  private static let save: Command = Command(
    name: "save", group: .scripts, parameters: [.file], options: [.force],
    summary: "Write what was typed as a script that replays.",
    details:
      "Commands that met a data fault get `try?`, mistyped ones are left out, a literal secret in a header or a URL becomes an environment variable, and a request's body becomes @request-body.",
    example: ["sample songs", "save songs.explore"]
  ) { arguments, shell in
    let name = arguments[0]?.text ?? ""
    if name.lowercased().hasSuffix(".json"), shell.scripts.isEmpty, !shell.workspace.openDocuments.isEmpty,
      try shell.confirm?("`save` writes your commands as a script.\nDid you mean `export`, which writes JSON?") == true
    {
      return try Command.export.run(arguments, shell)
    }
    let folder = Files.folder(of: shell.absolutePath(name))
    try Files.write(
      shell.transcript.script(in: Files.resolved(folder) ?? folder, environment: shell.host.environment),
      to: shell.filePath(name),
      replacing: arguments.has("--force"))
    return Report(remark: "saved \(shell.transcript.count.counting("command")) to \(name)")
  }

  private static let quit: Command = Command(
    name: "quit", aliases: ["exit"], group: .scripts, summary: "Leave the shell, or end a script. So does Ctrl-D.",
    example: ["quit"]
  ) { _, shell in
    shell.hasQuit = true
    return Report()
  }
}
