import ExplorerCore
import ExplorerModels

extension Command {
  private static let tableKey: Parameter.Kind = .word { shell, words in Table.keys(after: words, in: shell) }

  static let table: Command = Command(
    name: "table", group: .looking,
    parameters: [.path, Parameter(name: "KEY", kind: tableKey, isOptional: true, isRepeated: true)],
    options: [
      Option("--sort", "Put the rows in the order of a key.", value: Parameter(name: "KEY", kind: tableKey)),
      Option("--reverse", "Turn the order round."),
      Option("--csv", "Print every row as CSV."),
      Option("--output", "Write the CSV to a file.", value: .file), .force, .all,
    ],
    summary: "Show an array of objects as aligned columns, or as CSV.",
    details: """
      A KEY may be a path inside each row. Without any, the columns are the rows' own keys. In CSV, a text that a \
      spreadsheet would take for a formula gets an apostrophe in front.
      """,
    example: ["sample comments", "table results id commenter.name --sort id --reverse"]
  ) { arguments, shell in
    let output = arguments.values(of: "--output").last?.text
    let isCSV = arguments.has("--csv") || output != nil
    let table = try Table(arguments, isWhole: isCSV, in: shell)
    guard isCSV else {
      let limit = shell.presentation.isJSON ? 0 : shell.abridges(arguments) ? rowLimit : .max
      var report = Report(
        try table.blocks(limit: limit, cellWidth: shell.presentation.width == nil ? 200 : 48), value: table.value)
      if shell.presentation.isJSON { report.asides.closingRemarks = try table.remarksOnOmissions() }
      return report
    }
    let csv = try CSVText(table, activity: shell.activity)
    var report = Report(output == nil ? [.verbatim(csv.text)] : [], value: table.value)
    report.answer.whole = .text(csv.text)
    report.asides.fields = [("csv", .string(csv.text))]
    report.asides.closingRemarks = try table.remarksOnOmissions()
    if csv.guardedCount > 0 {
      report.asides.closingRemarks += [
        "put ' before \(csv.guardedCount.counting("text")) that could be read as a formula"
      ]
    }
    if let output {
      try Files.write(csv.text, to: shell.filePath(output), replacing: arguments.has("--force"))
      report.asides.closingRemarks.append("wrote \(table.rows.count.counting("row")) to \(output)")
    }
    return report
  }
}
