import ExplorerCore
import ExplorerEngine
import ExplorerModels

extension Command {
  static let export: Command = Command(
    name: "export", group: .documents, parameters: [.file, .path],
    options: [
      Option("--keep", "Cut each array to so many elements.", value: .word("N")),
      Option("--redact", "Replace personal values and secrets by others of the same form."),
      Option("--redact-all", "Replace every string and number, and the keys of dictionaries."),
      Option("--as", "With --redact-all, keep what this type needs in order to decode as before.", value: .type),
      Option("--minimal", "Keep only what shows each of this type's faults once.", value: .type), .force,
    ],
    summary: "Write a value as a JSON file, for a fixture or a bug report.",
    details: "A path that reaches many values gives an array. With - for FILE, the JSON is printed.",
    example: ["sample comments", "export comments.json results --keep 2 --redact"]
  ) { arguments, shell in try shell.export(arguments) }
}

extension Shell {
  /// About 200 lines.
  private static let readableBytes: Int = 8000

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
    let document = try current.document
    let level = isMany ? Level() : Level(path: document.path(to: nodes[0]))
    var request = ExportRequest(
      of: DecodeRequest.Input(document: document, level: level, selection: isMany ? nodes : nil))
    request.elementLimit = limit
    request.minimalFor = arguments.has("--minimal") ? arguments.type : nil
    request.decodedAs = arguments.has("--as") ? arguments.type : nil
    request.redactsAll = arguments.has("--redact-all")
    guard request.decodedAs == nil || request.redactsAll else { throw RequestError("--as goes with --redact-all") }
    request.redacts = arguments.has("--redact")
    if let (decode, input) = lastValueRequest, input.document === document, input.nodes == nodes {
      request.passedDecode = decode
    }
    let result = try engine.export(request)
    var remarks: [String] = name.hasSuffix(".csv") ? ["it is JSON; `table --output \(name)` writes CSV"] : []
    if let type = arguments.type, let count = result.faultCount {
      remarks.append("it has \(count.counting("fault")) as \(type), one of each sort")
      if limit != nil { remarks.append("--keep was not used, since --minimal decides what stays") }
    }
    if result.decodesOtherwise { remarks.append("with its arrays cut, it no longer decodes as the whole did") }
    remarks +=
      result.wholeRedaction.map(Self.remarks(on:)) ?? (request.redacts ? Self.remarks(onRedacting: result) : [])
    let text = result.fixture.text
    if request.redacts, !request.redactsAll, text.utf8.count > Self.readableBytes {
      remarks.append("that is a lot to read through; `--redact-all` replaces every value, and `--keep N` shortens it")
    }
    if name != "-" {
      try Files.write(text, to: filePath(name), replacing: arguments.has("--force"))
      remarks.insert("wrote \(name), \(text.utf8.count.asByteSize)", at: 0)
    }
    var report = Report(
      name == "-" ? [.verbatim(text)] : [], value: .node(result.fixture.document, result.fixture.root))
    report.answer.whole = .text(text)
    report.asides.closingRemarks = remarks
    report.asides.fields = [
      ("replaced", .strings(result.wholeRedaction?.replaced ?? result.replaced.patterns))
    ]
    return report
  }

  private static func remarks(on redaction: WholeRedaction) -> [String] {
    let kept = redaction.kept.isEmpty ? [] : ["kept what the decode needs at \(redaction.kept.listed(limit: 8))"]
    return ["replaced the values at \(redaction.replaced.count.counting("place"))"] + kept
      + ["keys were kept unless they are seen to be a dictionary's; read them before you share the file"]
  }

  private static func remarks(onRedacting result: ExportResult) -> [String] {
    let bySort = Dictionary(grouping: result.replaced, by: \.sort)
    var remarks = PersonalValue.allCases.compactMap { sort in
      bySort[sort].map { "replaced \(sort.counting($0.count)) at \($0.patterns.listed(limit: 4))" }
    }
    let kept = result.unreplaced.patterns
    if !kept.isEmpty {
      remarks.append("did not replace \(kept.listed(limit: 6)), since it would no longer decode as it did")
    }
    if result.replaced.isEmpty, kept.isEmpty { remarks.append("found nothing to replace") }
    return remarks + ["it goes by keys and forms, and may have missed some; read the file before you share it"]
  }
}
