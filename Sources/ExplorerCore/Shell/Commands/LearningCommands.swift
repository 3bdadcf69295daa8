extension Command {
  static let learningCommands: [Command] = [help]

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
