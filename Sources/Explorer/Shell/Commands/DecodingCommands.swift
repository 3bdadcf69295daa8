import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  static let decodingCommands: [Command] = [decode, fix, match, faults, goto, unread, why, trace, encode, set]

  private static let faults: Command = Command(
    name: "faults", group: .decoding, options: [.all], summary: "List the last decode's faults again, numbered.",
    details: "After a decode that succeeded, it lists the faults of dropped elements and the warnings.",
    example: ["sample lossy", "try? decode [Song]", "faults"]
  ) { arguments, shell in
    let findings = try shell.lastFindings()
    let shown = findings.prefix(shell.abridges(arguments) ? rowLimit : .max)
    let rows = shown.enumerated().map { index, finding in
      [
        Span(String(index + 1), .heading), Span("\(finding.position.line):\(finding.position.column)", .faint),
        Span(finding.path.description, .key),
        Span(finding.code.rawValue, finding.kind == nil ? .warning : .error), Span(finding.explanation.message),
      ]
    }
    let table = [Block.columns(rows)] + moreRows(findings.count - shown.count)
    let blocks = findings.isEmpty ? [.text("the last decode had no faults", .good)] : table
    var report = Report(blocks, value: .list(findings, JSONRenderer.finding))
    guard shell.presentation.isJSON else { return report }
    // Programs get them under the usual names too.
    report = Report(Findings(DecodeOutcome(mixed: Array(findings)), source: nil), answer: report.answer)
    report.status = .ok
    return report
  }

  private static let goto: Command = Command(
    name: "goto", group: .decoding, parameters: [.word("N")], summary: "Move to the Nth fault, and show it.",
    details: "For a missing key, it moves to the object that lacks it.",
    example: ["sample lossy", "try? decode [Song]", "goto 2"]
  ) { arguments, shell in
    let findings = try shell.lastFindings()
    guard let number = try arguments.number(arguments[0], for: "goto"), findings.indices.contains(number - 1) else {
      throw RequestError(
        "the last decode had \(findings.count.counting("fault"))", hint: "`faults` lists them with their numbers")
    }
    guard let document = shell.workspace.lastDecode?.document,
      let depth = shell.workspace.openDocuments.firstIndex(where: { $0.document === document })
    else {
      throw RequestError("those faults are in a document that is no longer open")
    }
    let finding = findings[number - 1]
    let path = document.existingPrefix(of: finding.path)
    shell.move { openDocuments in
      openDocuments.removeSubrange((depth + 1)...)
      openDocuments[depth].move(to: path)
    }
    let shown = Findings(DecodeOutcome(mixed: [finding]), in: document)
    return Report(shown, answer: Answer(value: .string(path.description)), occasion: .revisited(number: number))
  }

  private static let unread: Command = Command(
    name: "unread", group: .decoding, summary: "List the keys that the last decode did not read.",
    example: ["sample articles", "decode [Article]", "unread"]
  ) { _, shell in
    _ = try shell.lastFindings()
    let unread = shell.workspace.lastDecode?.outcome.unread ?? []
    let rows = unread.map { [Span($0.pattern.description, .key), Span($0.count.counting("time"), .faint)] }
    return Report(
      rows.isEmpty ? [.text("the last decode left no key unread")] : [.columns(rows)],
      value: .strings(unread.map(\.pattern.description)))
  }

  private static let why: Command = Command(
    name: "why", group: .decoding, parameters: [Parameter(name: "TEXT", kind: .rest, isOptional: true)],
    options: [
      Option(
        "--from-models", "Go by the models, and open a made-up document that fails in that way. It comes before TEXT.")
    ],
    summary: "Show the place that a pasted DecodingError or EncodingError is about.",
    details:
      "It reads what print(error) gives in any version of Swift, the NSError form, Vapor's reply and lldb's tree, and maps keys that were converted from snake case back to the document's. With - for TEXT, or with none after -c, it reads standard input. With no document open, it goes by the models.",
    example: [
      "sample comments",
      "why DecodingError.keyNotFound: Key 'id' not found in keyed decoding container. Path: results[1].",
    ]
  ) { arguments, shell in try shell.explainPastedError(arguments.rest, fromModels: arguments.has("--from-models")) }

  private static let trace: Command = Command(
    name: "trace", group: .decoding, parameters: [.type, .path], options: [.all],
    summary: "Show every container call that init(from:) makes, as a tree.",
    example: ["sample lossy", "trace LossyArray<Song>"]
  ) { arguments, shell in
    let document = try shell.current.document
    let limit =
      if arguments.has("--all") {
        1_000_000
      } else if shell.presentation.width == nil {
        10_000
      } else {
        200
      }
    let result = try shell.run(
      .trace(arguments.requiredType, limit: limit), at: shell.level(at: arguments[0]))
    var report = Report(result, in: document, occasion: .otherDecode)
    report.answer.blocks = result.trace.map { line in
      let cursor =
        line.cursor.map { $0[0] == $0[1] ? "  [cursor stays at \($0[0])]" : "  [cursor \($0[0]) → \($0[1])]" } ?? ""
      let outcome =
        line.ending == .returned
        ? (line.result.isEmpty ? "" : " → \(line.result)")
        : " ✗ \(line.ending == .swallowed ? "swallowed" : "throws") \(line.result)"
      return .text(
        String(repeating: "  ", count: line.depth) + line.call + outcome + cursor,
        line.ending == .returned ? .plain : line.ending == .threw ? .error : .warning)
    }
    report.answer.blocks += moreRows(result.omittedCalls)
    report.answer.value = .array(
      result.trace.map { line in
        .fields([
          "depth": .number(line.depth), "call": .string(line.call), "path": .string(line.path),
          "ending": .string(line.ending.rawValue),
          "result": line.result.isEmpty ? nil : .string(line.result),
          "cursor": line.cursor.map { .array($0.map(JSONValue.number)) },
        ])
      })
    return report
  }
}

extension Shell {
  fileprivate func lastFindings() throws(RequestError) -> FindingList {
    guard let outcome = workspace.lastDecode?.outcome else {
      throw RequestError("nothing has been decoded yet", hint: "try `decode TYPE`, or `match` to find a type")
    }
    return FindingList(outcome.faults, outcome.dropped.faults, outcome.warnings, in: workspace.lastDecode?.document)
  }
}
