import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  static let example: Command = Command(
    name: "example", group: .types, parameters: [.type],
    options: [
      Option("--minimal", "Leave out every optional, and leave every collection empty."),
      Option("--each", "Make an array that has every enum case and branch."),
      Option(
        "--also", "Take values that cannot be guessed from these documents.",
        value: Parameter(name: "SOURCE", kind: .file, isRepeated: true)),
      .all,
    ],
    yieldsToVariable: true,
    summary: "Make up a document that a type decodes, and open it.",
    details:
      "It runs the type's own init(from:), under the decoder that is set. Its values are the same on every run. A place that could not be filled is named.",
    example: ["example Song"]
  ) { arguments, shell in
    guard !arguments.has("--minimal") || !arguments.has("--each") else {
      throw RequestError("--minimal and --each do not go together")
    }
    let wish: ExampleTask.Wish = arguments.has("--each") ? .each : arguments.has("--minimal") ? .minimal : .full
    let sources = try shell.sources(arguments.values(of: "--also"), of: arguments)
    let example = try shell.engine.example(wish, of: arguments.requiredType, also: sources)
    var report = Report(Findings(unplaced: example.outcome))
    report.asides.add(example.notes)
    guard let document = example.document else { return report }
    shell.workspace.replaceDocuments(with: OpenDocument(loaded: LoadedDocument(document), origin: .fixed))
    report.answer = Answer(blocks: [.json(document, document.root, depth: nil)], value: .node(document, document.root))
    report.asides.closingRemarks = ["This document is made up. It is open, and decodes as \(example.type)."]
    return report
  }
}
