import ExplorerCore
import ExplorerEngine
import ExplorerModels

extension Command {
  static let survey: Command = Command(
    name: "survey", group: .scripts,
    parameters: [Parameter(name: "SOURCE", kind: .file, isOptional: true, isRepeated: true)],
    options: [Option("--output", "Write the checks as a script.", value: .file), .force, .url, .header, .all],
    yieldsToVariable: true, summary: "Pair each fixture with its type and decoder, and check it.",
    details:
      "Without a source it takes the JSON files under the models' folders, and the JSON literals in their tests. An OpenAPI document stands for its response schemas. A document whose type is in doubt gets none.",
    example: ["struct Lamp: Decodable { let id: Int }", "survey response.json"]
  ) { arguments, shell in
    let output = arguments.values(of: "--output").last?.text
    if let output { try Files.checkReplaceable(shell.filePath(output), isAllowed: arguments.has("--force")) }
    var request = SurveyRequest(
      of: arguments.words.isEmpty ? nil : try shell.sources(arguments.words, of: arguments),
      named: arguments.words.map(\.text))
    request.listsEverything = shell.presentation.isJSON || arguments.has("--all")
    let result = try shell.engine.survey(request)
    let answer = Answer(
      blocks: result.blocks(limit: shell.abridges(arguments) ? rowLimit : .max),
      value: .array(result.items.map(\.fields)))
    var report = Report(result.batch, answer: answer)
    report.asides.add(result.notes)
    report.asides.fields = [("untested", .strings(result.untested))]
    report.asides.closingRemarks = result.summary(isWhole: arguments.has("--all"))
    guard let output else { return report }
    let script = SurveyScript(for: result, at: shell.absolutePath(output), in: shell)
    try Files.write(script.text, to: shell.filePath(output), replacing: arguments.has("--force"))
    report.asides.closingRemarks.append("wrote \(output); `json-explorer --keep-going -f \(output)` runs it")
    return report
  }
}

extension SurveyResult.Item {
  fileprivate var fields: JSONValue {
    switch outcome {
    case .paired(let pairing, let isOK):
      .fields([
        "source": .string(origin.name), "type": .string(pairing.fit.type.description),
        "at": .string(pairing.path.description), "decoder": .string(pairing.decoder.spelling), "ok": .bool(isOK),
      ])
    case .unpaired(let doubt):
      .fields([
        "source": .string(origin.name), "message": .string(doubt.message),
        "candidates": doubt.candidates.isEmpty ? nil : .strings(doubt.candidates.map(\.description)),
      ])
    }
  }
}

extension SurveyResult {
  fileprivate func blocks(limit: Int) -> [Block] {
    var paired: [(isOK: Bool, row: [Span])] = []
    var unpaired: [[Span]] = []
    for item in items {
      let name = Span(item.origin.name, .key)
      switch item.outcome {
      case .unpaired(let doubt): unpaired.append([name, Span(doubt.message)])
      case .paired(let pairing, let isOK):
        let verdict = isOK ? Span("ok", .good) : Span("fails", .error)
        let decoder = pairing.decoder.expression == nil ? "" : pairing.decoder.spelling.abridged(to: 40)
        paired.append(
          (isOK, [name, Span(pairing.fit.type.mention(at: pairing.path), .type), verdict, Span(decoder, .faint)]))
      }
    }
    let section = { (heading: String, rows: [[Span]]) -> [Block] in
      guard !rows.isEmpty else { return [] }
      let shown = Array(rows.prefix(limit))
      return [.text(heading, .heading), .columns(shown, isIndented: true)] + Command.moreRows(rows.count - shown.count)
    }
    return section("Paired", (paired.filter { !$0.isOK } + paired.filter(\.isOK)).map(\.row))
      + section("No type", unpaired)
  }

  fileprivate func summary(isWhole: Bool) -> [String] {
    let failed = batch.verdicts.count { $0.status != .ok }
    let counts = [
      (batch.verdicts.count - failed, "ok"), (failed, "failing"), (items.count - batch.verdicts.count, "with no type"),
    ]
    let passed = passedOverCount > 0 ? " Passed over \(passedOverCount.counting("file")) of other tools." : ""
    let isOfSchemas = items.allSatisfy { $0.origin.source.specified != nil }
    let types =
      "no \(isOfSchemas ? "schema" : "fixture") reaches \(untested.count.counting("type")): \(untested.listed(limit: isWhole ? .max : 8))"
    let parts = counts.filter { $0.0 > 0 }.map { "\($0.grouped) \($1)" }
    return (untested.isEmpty ? [] : [types]) + [
      "\(items.count.counting(isOfSchemas ? "schema" : "document")): \(parts.listed()).\(passed)"
    ]
  }
}
