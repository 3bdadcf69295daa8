import ExplorerCore
import ExplorerDocuments
import ExplorerEngine

extension Command {
  private static let target: Parameter = Parameter(name: "PATH", kind: .path)

  static let put: Command = Command(
    name: "put", group: .documents, parameters: [target, Parameter(name: "JSON", kind: .rest)],
    yieldsToVariable: true, summary: "Change or add a value, in the open document only.",
    details:
      "With [*] it does so in every match. An index just past the end adds an element. `undo` takes it back, and `export` writes the result.",
    example: ["sample songs", "put [0].name null"]
  ) { arguments, shell in
    try shell.edit(at: arguments.words[0]) { current in
      try DocumentEdit(
        putting: arguments.rest, at: arguments.words[0], from: current.node, in: current.document,
        activity: shell.activity)
    } saying: { edit in
      let counts = [("changed", edit.changedCount), ("added", edit.addedCount)].filter { $0.1 > 0 }
      return counts.map { "\($0) \($1.counting("value"))" }.listed()
    }
  }

  static let drop: Command = Command(
    name: "drop", group: .documents, parameters: [target], yieldsToVariable: true,
    summary: "Remove a value, from the open document only.",
    details: "With [*] it removes every match. `undo` takes it back, and `export` writes the result.",
    example: ["sample songs", "drop [*].genre"]
  ) { arguments, shell in
    try shell.edit(at: arguments.words[0]) { current in
      try DocumentEdit(dropping: shell.nodes(at: arguments[0]).nodes, in: current.document)
    } saying: { edit in
      "dropped \(edit.changedCount.counting("value"))"
    }
  }
}

extension Shell {
  fileprivate func edit(
    at path: Word, making make: (OpenDocument) throws -> DocumentEdit, saying say: (DocumentEdit) -> String
  ) throws -> Report {
    let current = try current
    let edit: DocumentEdit
    do {
      edit = try make(current)
    } catch let miss as MissingPath {
      throw Findings(miss, in: current.document)
    }
    guard !edit.isEmpty else { throw RequestError("\(path.raw) matches no values", hint: "`select` may say why") }
    // Its lines may no longer be the file's, and its name says so.
    let changed = try edit.result(named: "\(current.name) (changed)", activity: activity)
    workspace.replaceCurrent(with: current.moved(to: LoadedDocument(changed)))
    var report = Report(value: .number(edit.changedCount + edit.addedCount))
    report.asides.remarks = [say(edit)]
    return report
  }
}
