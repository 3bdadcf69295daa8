import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command {
  static let check: Command = Command(
    name: "check", group: .scripts, parameters: [.type, Parameter(name: "SOURCE", kind: .file, isRepeated: true)],
    options: [
      Option("--at", "Decode the value at this path of each document.", value: .path), .url, .header,
      Option("--strict", "Fail on warnings and unread keys too."), .all,
    ],
    summary: "Decode many documents, and report each cause once.",
    details:
      "A source is a file, a folder with .json files, a glob, a URL, a HAR capture, the JSON literals of a Swift file or of FILE.swift:LINE, or FILE#SCHEMA for the documents that a specification allows. The open document stays.",
    example: ["check [String: Int] capture.har --url '*/bins/*'"]
  ) { arguments, shell in
    var request = CheckRequest(arguments.requiredType, sources: try shell.sources(arguments.words, of: arguments))
    request.path = arguments.values(of: "--at").last
    request.isStrict = arguments.has("--strict")
    request.listsEverything = shell.presentation.isJSON || arguments.has("--all")
    let result = try shell.engine.check(request)
    var report = Report(result.batch, answer: Answer(value: .list(result.batch.verdicts, \.fields)))
    report.asides.add(result.notes)
    report.asides.closingRemarks =
      shell.remarksOnIdleAllowances()
      + result.batch.summary(as: arguments.requiredType, isWhole: arguments.has("--all"))
    return report
  }

  static let allow: Command = Command(
    name: "allow", group: .scripts,
    parameters: [
      .word("CODE", isOptional: true) { _, _ in ["unread", "breaks", "silent"] + Code.warnings.map(\.rawValue) },
      Parameter(name: "at PATH", kind: .rest, isOptional: true),
    ],
    summary: "Accept a known warning from here on, or with `unread`, keys that nothing reads.",
    details:
      "PATH starts at the document's root, and may have [*]. Faults cannot be allowed. `allow breaks at Type.property`, or `silent`, accepts a change for `compat` alone. Alone, it lists what is.",
    example: ["allow swallowed-error at $.results[*].cover"]
  ) { arguments, shell in
    guard let name = arguments[0]?.text else {
      let texts = shell.workspace.allowances.all.map(\.text)
      return Report(texts.map { .text($0) }, value: .strings(texts))
    }
    guard arguments.rest.isEmpty || arguments.rest.hasPrefix("at ") else {
      throw RequestError("after the code comes `at PATH`, or nothing")
    }
    let (place, text) = (
      arguments.rest.isEmpty ? nil : arguments.rest.dropFirst(3).trimmed, "allow \(name) \(arguments.rest)".trimmed
    )
    if SavedChange.Effect(rawValue: name) != nil {
      guard place?.split(separator: ".").allSatisfy({ SwiftName.isIdentifier(String($0)) }) != false else {
        throw RequestError(
          "`allow \(name)` takes a property or a type, and no path", hint: "write `allow \(name) at Type.property`")
      }
      shell.workspace.allowances.add(.init(effect: name, at: place, text: text))
      return Report()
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
    shell.workspace.allowances.add(.init(code: code, path: try place.map { try PathQuery(parsing: $0) }, text: text))
    return Report()
  }
}

extension BatchFindings.Verdict {
  fileprivate var fields: JSONValue {
    .fields(["source": .string(name), "ok": .bool(status == .ok), "message": complaint.map(JSONValue.string)])
  }
}

extension BatchFindings {
  fileprivate func summary(as type: TypeExpression, isWhole: Bool) -> [String] {
    let failed = verdicts.filter { $0.status != .ok }.map(\.name)
    let unread =
      outcome.unread.isEmpty
      ? [] : ["not read: " + outcome.unread.map(\.pattern.description).listed(limit: isWhole ? .max : 6)]
    let counts = [(outcome.faults.total, "fault"), (outcome.warnings.total, "warning")].filter { $0.0 > 0 }.map {
      $0.counting($1)
    }
    let findings = counts.isEmpty ? "" : " \(counts.listed()), of \(causesByGravity.count.counting("cause"))."
    let total = verdicts.count
    guard !failed.isEmpty else { return unread + ["\(total.counting("document")) decoded as \(type)." + findings] }
    let names = failed.listed(limit: isWhole ? .max : 4)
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
