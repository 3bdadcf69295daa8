import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Command {
  static let export: Command = Command(
    name: "export", group: .documents, parameters: [.file, .path],
    options: [
      Option("--keep", "Cut each array to so many elements.", value: .word("N")),
      Option("--redact", "Replace personal values and secrets by others of the same form."),
      Option("--minimal", "Keep only what shows each of this type's faults once.", value: .type), .force,
    ],
    summary: "Write a value as a JSON file, for a fixture or a bug report.",
    details: "A path that reaches many values gives an array. With - for FILE, the JSON is printed.",
    example: ["sample comments", "export comments.json results --keep 2 --redact"]
  ) { arguments, shell in try shell.export(arguments) }
}

extension Shell {
  fileprivate func export(_ arguments: Arguments) throws -> Report {
    let name = arguments[0]?.text ?? ""
    guard name.prefixMatch(of: #/[A-Z_][A-Z0-9_]*=/#) == nil else {
      throw RequestError("`export` writes JSON to a file", hint: "set a variable before json-explorer starts")
    }
    if arguments[1] == nil, name.contains(where: "[$".contains), !name.hasSuffix(".json") {
      throw RequestError("`export` takes the file first, and then the path", hint: "as in `export part.json \(name)`")
    }
    if name != "-" { try Files.checkReplaceable(filePath(name), isAllowed: arguments.has("--force")) }
    let limit = try arguments.number(arguments.values(of: "--keep").last, for: "--keep")
    let (nodes, isMany) = try nodes(at: arguments[1])
    var fixture = try Fixture(of: nodes, asArray: isMany, in: current.document, activity: activity)
    var remarks: [String] = name.hasSuffix(".csv") ? ["it is JSON; `table --output \(name)` writes CSV"] : []
    var shrinker: FixtureShrinker?
    if let type = arguments.type {
      shrinker = try FixtureShrinker(for: type, on: fixture, isSelection: isMany, in: self)
      fixture = try shrinker?.smallest() ?? fixture
      remarks.append("it has \(shrinker?.faultCount.counting("fault") ?? "") as \(type), one of each sort")
      if limit != nil { remarks.append("--keep was not used, since --minimal decides what stays") }
    } else if let limit {
      var changes = JSONPrinter.Changes()
      changes.elementLimit = limit
      fixture = try fixture.applying(changes)
    }
    if shrinker == nil, limit != nil || arguments.has("--redact"), let (request, input) = lastValueRequest,
      try input.document === current.document, input.nodes == nodes
    {
      shrinker = FixtureShrinker(keeping: request, on: fixture, isSelection: isMany, in: self)
      if try shrinker?.isAsExpected == false {
        remarks.append("with its arrays cut, it no longer decodes as the whole did")
        shrinker = nil
      }
    }
    var replaced: [Redactor.Replacement] = []
    if arguments.has("--redact") {
      let wanted = try Redactor.replacements(in: fixture, activity: activity)
      replaced = try shrinker?.harmless(of: wanted, in: fixture) ?? wanted
      remarks += Self.remarks(on: replaced, of: wanted)
      fixture = try fixture.applying(JSONPrinter.Changes(replaced))
    }
    let text = fixture.text
    if name != "-" {
      try Files.write(text, to: filePath(name), replacing: arguments.has("--force"))
      remarks.insert("wrote \(name), \(text.utf8.count.asByteSize)", at: 0)
    }
    var report = Report(name == "-" ? [.verbatim(text)] : [], value: .node(fixture.document, fixture.root))
    report.answer.whole = .text(text)
    report.asides.closingRemarks = remarks
    report.asides.fields = [("replaced", .strings(replaced.map(\.pattern).uniqued()))]
    return report
  }

  private static func remarks(on replaced: [Redactor.Replacement], of wanted: [Redactor.Replacement]) -> [String] {
    let bySort = Dictionary(grouping: replaced, by: \.sort)
    var remarks = PersonalValue.allCases.compactMap { sort in
      bySort[sort].map { "replaced \(sort.counting($0.count)) at \($0.map(\.pattern).uniqued().listed(limit: 4))" }
    }
    let done = Set(replaced.map(\.node))
    let kept = wanted.filter { !done.contains($0.node) }.map(\.pattern).uniqued()
    if !kept.isEmpty {
      remarks.append("did not replace \(kept.listed(limit: 6)), since it would no longer decode as it did")
    }
    if wanted.isEmpty { remarks.append("found nothing to replace") }
    return remarks + ["it goes by keys and forms, and may have missed some; read the file before you share it"]
  }
}
