import ExplorerCore
import ExplorerModels

extension Command {
  static let containerCommands: [Command] = [
    call(.keyed, "Open a keyed container: container(keyedBy:).", after: []),
    call(.unkeyed, "Open an unkeyed container: unkeyedContainer().", after: ["cd results"]),
    call(.single, "Open a single-value container: singleValueContainer().", after: ["cd count"]),
    call(
      .nested, [.key], "Open the object under a key or the cursor: nestedContainer.",
      after: ["cd results[0]", "keyed"], with: "commenter"),
    call(.nestedUnkeyed, [.key], "Open the array under a key or the cursor: nestedUnkeyedContainer.", with: "results"),
    call(.superDecoder, [.key], "Get a decoder for the value under a key or the cursor.", with: "results"),
    call(
      .decodeIfPresent, [.type, .key], "Decode a value, or give nil for null and for an absent key.", with: "Int total"),
    call(.decodeNil, [.key], "Say whether a value is null; a cursor moves only if it is.", with: "count"),
    call(
      .contains, [Parameter(name: "KEY", kind: .key)], "Say whether the container has a key, even a null one.",
      with: "results"),
    call(.allKeys, "List the container's keys, after the key strategy."),
    call(.count, "Give the number of elements, read or not.", after: inResults),
    call(.currentIndex, "Give the position of the cursor.", after: inResults),
    call(.isAtEnd, "Say whether the cursor has passed the last element.", after: inResults),
    call(.codingPath, "Give the keys that lead here, as a model sees them.", after: inResults),
    call(.skip, "Step over an element, and show the Swift idiom for it.", after: inResults),
    up, undo, code,
  ]

  private static let inResults: [String] = ["keyed", "nestedUnkeyed results"]

  private static func call(
    _ operation: Call.Operation, _ parameters: [Parameter] = [], _ summary: String, after setUp: [String] = ["keyed"],
    with example: String = ""
  ) -> Command {
    Command(
      name: operation.rawValue, group: .containers, parameters: parameters, summary: summary,
      example: ["sample comments"] + setUp + ["\(operation) \(example)".trimmed]
    ) { arguments, shell in
      try shell.perform(ContainerCall(operation: operation, type: arguments.type, key: arguments[0]?.text))
    }
  }

  private static func call(_ operation: Call.Operation, _ summary: String, after setUp: [String] = ["keyed"]) -> Command
  { call(operation, [], summary, after: setUp) }

  private static let up: Command = Command(
    name: "up", group: .containers, summary: "Close the container, or go to the parent.",
    example: ["sample comments", "cd results", "up"]
  ) { _, shell in
    var current = try shell.current
    guard current.stack != [OpenDocument.Entry(level: Level())] || shell.workspace.openDocuments.count > 1 else {
      return Report(remark: "already at the root")
    }
    shell.move { openDocuments in
      if current.top.level.container != nil, current.top.decoderName != nil {
        current.top = OpenDocument.Entry(
          level: Level(path: current.top.level.path), decoderName: current.top.decoderName,
          decoderCall: current.top.decoderCall)
      } else if current.stack.count > 1 {
        current.stack.removeLast()
      } else if current.top.level.path != .root {
        current.move(to: current.top.level.path.parent)
      } else {
        openDocuments.removeLast()
        return
      }
      openDocuments[openDocuments.count - 1] = current
    }
    return Report(value: shell.workspace.openDocuments.last.map { .string($0.top.level.path.description) })
  }

  private static let undo: Command = Command(
    name: "undo", group: .containers,
    summary: "Take back the last move, container call, load, change or written patch.",
    details: "A cursor goes back too. A patch is taken back only if its files have not changed since.",
    example: ["sample comments", "cd results", "undo"]
  ) { _, shell in
    var remarks: [String] = []
    switch shell.workspace.undoable.last {
    case nil: throw RequestError("there is nothing to undo")
    case .patch(let patch): return try shell.takeBack(patch)
    case .move(let openDocuments): shell.workspace.openDocuments = openDocuments
    case .load(let openDocuments, let literalFile, let lastDecode):
      shell.workspace.literalFile = literalFile
      shell.workspace.openDocuments = openDocuments
      shell.workspace.lastDecode = lastDecode
      remarks = ["back to \(openDocuments.last?.document.source.name ?? literalFile?.name ?? "")"]
    }
    shell.workspace.undoable.removeLast()
    var report = Report(value: shell.workspace.openDocuments.last.map { .string($0.top.level.path.description) })
    report.asides.remarks = remarks
    return report
  }
}
