import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Command {
  static let check: Command = Command(
    name: "check", group: .scripts, parameters: [.type, Parameter(name: "SOURCE", kind: .file, isRepeated: true)],
    options: [
      Option("--at", "Decode the value at this path of each document.", value: .path), .url, .header,
      Option("--strict", "Fail on warnings and unread keys too."), .all,
    ],
    summary: "Decode many documents, and report each cause once.",
    details: "A source is a file, a folder with .json files, a glob, a URL or a HAR capture. The open document stays.",
    example: ["check [String: Int] capture.har --url '*/bins/*'"]
  ) { arguments, shell in
    var check = Check(arguments, in: shell)
    return try check.run()
  }

  static let allow: Command = Command(
    name: "allow", group: .scripts,
    parameters: [
      .word("CODE", isOptional: true) { _, _ in ["unread"] + Code.warnings.map(\.rawValue) },
      Parameter(name: "at PATH", kind: .rest, isOptional: true),
    ],
    summary: "Accept a known warning from here on, or with `unread`, keys that nothing reads.",
    details: "PATH starts at the document's root, and may have [*]. Faults cannot be allowed. Alone, it lists what is.",
    example: ["allow swallowed-error at $.results[*].cover"]
  ) { arguments, shell in
    guard let name = arguments[0]?.text else {
      let texts = shell.workspace.allowances.all.map(\.text)
      return Report(texts.map { .text($0) }, value: .strings(texts))
    }
    let code = Code(rawValue: name)
    guard name == "unread" || code.map(Code.warnings.contains) == true else {
      if code != nil || FaultKind(rawValue: name) != nil {
        throw RequestError(
          "\(name) is a fault, and cannot be allowed", hint: "the app would fail on it; `fix` may mend it")
      }
      throw RequestError.unknown(
        "warning", name, among: ["unread"] + Code.warnings.map(\.rawValue),
        otherwise: "a report gives its code in brackets")
    }
    guard arguments.rest.isEmpty || arguments.rest.hasPrefix("at ") else {
      throw RequestError("after the code comes `at PATH`, or nothing")
    }
    let path = arguments.rest.isEmpty ? nil : try PathQuery(parsing: arguments.rest.dropFirst(3).trimmed)
    shell.workspace.allowances.add(.init(code: code, path: path, text: "allow \(name) \(arguments.rest)".trimmed))
    return Report()
  }
}

/// One run of `check`.
private struct Check {
  /// So many documents, or bytes, are decoded in one exchange with the models' process.
  private static let groupLimits: (count: Int, bytes: Int) = (250, 4_000_000)

  private let arguments: Arguments
  private let shell: Shell
  private var request: DecodeRequest
  private var batch: BatchFindings
  private var waiting: [(name: String, input: DecodeRequest.Input, warnings: [Finding])] = []
  private var waitingBytes: Int = 0
  private var asides: Asides = Asides()

  init(_ arguments: Arguments, in shell: Shell) {
    self.arguments = arguments
    self.shell = shell
    request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: arguments.type), settings: shell.workspace.settings)
    let listsEverything = shell.presentation.isJSON || arguments.has("--all")
    batch = BatchFindings(listsEverything: listsEverything, isStrict: arguments.has("--strict"))
  }

  mutating func run() throws -> Report {
    for name in arguments.type?.names ?? [] { _ = try shell.models.model(named: name) }
    let path = arguments.values(of: "--at").last
    _ = try path?.likeliestPath
    var sources = try DocumentSources(arguments.words, of: arguments, in: shell)
    let total = sources.count
    try sources.read { name, content in try take(content, named: name, at: path, of: total) }
    try decodeWaiting(of: total)
    guard !batch.verdicts.isEmpty else {
      throw RequestError(
        "there is nothing to check", hint: "`responses` lists what a capture has", details: sources.remarks)
    }
    let items = batch.verdicts
    var report = Report(batch, answer: Answer(value: .list(items, Self.fields)))
    report.asides = asides
    report.asides.remarks = asides.remarks.uniqued() + sources.remarks
    report.asides.closingRemarks = shell.remarksOnIdleAllowances() + summary
    return report
  }

  private static func fields(of verdict: BatchFindings.Verdict) -> JSONValue {
    .fields([
      "source": .string(verdict.name), "ok": .bool(verdict.status == .ok),
      "message": verdict.complaint.map(JSONValue.string),
    ])
  }

  private mutating func take(_ content: DocumentSources.Content, named name: String, at path: Word?, of total: Int)
    throws
  {
    var failure = content
    if case .document(let document, let warnings) = content {
      do {
        waiting.append((name, try shell.input(at: path, in: document), warnings))
        waitingBytes += document.source.buffer.count
        guard waiting.count >= Self.groupLimits.count || waitingBytes >= Self.groupLimits.bytes else { return }
      } catch let failed as FailedCommand {
        failure = failed.report.findings.map(DocumentSources.Content.fault) ?? failure
      }
    }
    // The verdicts keep the order of their sources.
    try decodeWaiting(of: total)
    switch failure {
    case .document: break
    case .fault(let findings): batch.add(findings, named: name)
    case .unreachable(let error): batch.add(unreachable: error, named: name)
    }
  }

  private mutating func decodeWaiting(of total: Int) throws {
    let results = try shell.models.decode(waiting.map(\.input), with: request)
    for (item, var result) in zip(waiting, results) {
      if !result.outcome.faults.isEmpty { request.suggestsDecoder = false }
      asides.remarks += result.remarks
      asides.assumed = (asides.assumed + result.assumed).withoutRepeats
      if asides.printed.utf8.count < 1 << 16 { asides.printed += result.printed }
      result.outcome.warnings += item.warnings
      let outcome = shell.workspace.allowances.filtering(result.outcome, in: item.input.document)
      batch.add(Findings(outcome, in: item.input.document), named: item.name)
    }
    waiting = []
    waitingBytes = 0
    shell.host.showProgress("checked \(batch.verdicts.count.grouped) of \(max(total, batch.verdicts.count).grouped)")
  }

  private var summary: [String] {
    let outcome = batch.outcome
    let failed = batch.verdicts.filter { $0.status != .ok }.map(\.name)
    let unread =
      outcome.unread.isEmpty
      ? [] : ["not read: " + outcome.unread.map(\.pattern.description).listed(limit: arguments.has("--all") ? .max : 6)]
    let counts = [(outcome.faults.total, "fault"), (outcome.warnings.total, "warning")].filter { $0.0 > 0 }.map {
      $0.counting($1)
    }
    let findings = counts.isEmpty ? "" : " \(counts.listed()), of \(batch.causes.count.counting("cause"))."
    let total = batch.verdicts.count
    let type = arguments.type?.description ?? ""
    guard !failed.isEmpty else { return unread + ["\(total.counting("document")) decoded as \(type)." + findings] }
    let names = failed.listed(limit: arguments.has("--all") ? .max : 4)
    return unread + ["\(failed.count.grouped) of \(total.counting("document")) failed as \(type): \(names)." + findings]
  }
}

extension Shell {
  /// Each is mentioned once, after a `check` or at the end of a script.
  package func remarksOnIdleAllowances() -> [String] {
    let idle = workspace.allowances.all.filter { !$0.hasMatched && mentionedAllowances.insert($0.text).inserted }
    return idle.map { "`\($0.text)` has matched nothing" }
  }
}
