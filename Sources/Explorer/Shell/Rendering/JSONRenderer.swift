import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Writes a report as one JSON object on one line. Scripts depend on these field names.
struct JSONRenderer {
  let canvas: Canvas

  static func text(of value: JSONValue) -> String { Canvas.text { JSONRenderer(canvas: $0).write(value) } }

  func render(_ report: Report) {
    let outcome = report.outcome
    let list = { (values: [JSONValue]) in values.isEmpty ? nil : JSONValue.array(values) }
    let document = report.findings?.document
    let findings = { (all: [Finding]) in
      all.isEmpty ? nil : JSONValue.list(FindingList(all, in: document), Self.finding)
    }
    let dropped = document.flatMap { outcome.dropped.isEmpty ? nil : outcome.dropped.list(in: $0) }.map { elements in
      JSONValue.list(elements) { .place($0.path, ["faults": .array($0.faults.map(Self.finding))]) }
    }
    let missing = report.status == .badRequest && outcome.faults.isEmpty ? outcome.missing.first : nil
    let refusal = report.error ?? missing.map { RequestError("\($0.location): \($0.message)", hint: $0.hint) }
    let error = refusal.map { ([$0.message] + $0.details).joined(separator: "\n") }
    let fields: KeyValuePairs<String, JSONValue?> = [
      "command": .string(report.invocation.command), "ok": .bool(report.status == .ok), "value": report.answer.value,
      "swift": report.answer.echo.map(JSONValue.string), "faults": findings(outcome.faults),
      "foundation": outcome.foundation.map(Self.foundation), "warnings": findings(outcome.warnings),
      "unread": list(outcome.unread.map { .string($0.pattern.description) }),
      "dropped": dropped,
      "missing": list(outcome.missing.map(Self.missing)), "unchecked": list(outcome.unchecked.map(JSONValue.string)),
      "assumed": list(report.asides.assumed.map(Self.assumption)),
      "notes": list((report.asides.remarks + report.asides.closingRemarks).map(JSONValue.string)),
      "message": report.complaint.map(JSONValue.string),
      "lesson": report.asides.tutoring.isEmpty
        ? nil : .string(TextRenderer.plainText(of: Report(report.asides.tutoring))),
      "printed": report.asides.printed.isEmpty ? nil : .string(report.asides.printed),
      "error": error.map(JSONValue.string),
      "hint": refusal?.hint.map(JSONValue.string), "script": report.invocation.origin.map { .string($0.description) },
    ]
    write(.object(fields.compactMap { name, value in value.map { (name, $0) } } + report.asides.fields))
    canvas.newLine()
  }

  static func finding(_ finding: Finding) -> JSONValue {
    .deferred {
      let words = finding.explanation.words(for: .shell)
      let isPlaced = finding.position != .nowhere
      return .fields([
        "source": finding.source.map(JSONValue.string), "kind": finding.kind.map { .string($0.rawValue) },
        "code": .string(finding.code.rawValue),
        "pointer": .string(finding.path.pointer), "path": .string(finding.path.description),
        "line": isPlaced ? .number(finding.position.line) : nil,
        "column": isPlaced ? .number(finding.position.column) : nil,
        "message": .string(words.message), "hint": .string(words.hint),
        "remedy": finding.explanation.remedy.map { .string($0.name) },
        "swift": finding.explanation.swift.map(JSONValue.string),
        "reason": finding.reasonLeft.map(JSONValue.string),
        "notes": words.notes.isEmpty ? nil : .strings(words.notes),
        "property": finding.property.map(JSONValue.string),
        "model": finding.model.map(JSONValue.location),
        "spec": finding.spec.map {
          .fields([
            "file": .string($0.location.file), "line": .number($0.location.line), "pointer": .string($0.pointer),
          ])
        },
      ])
    }
  }

  private static func missing(_ missing: MissingCode) -> JSONValue {
    .fields([
      "symbol": .string(missing.symbol), "module": missing.module.map(JSONValue.string),
      "pointer": .string(missing.path.pointer), "path": .string(missing.path.description),
      "count": .number(missing.count), "file": .string(missing.location.file), "line": .number(missing.location.line),
      "message": .string(missing.message), "hint": .string(missing.hint),
    ])
  }

  private static func assumption(_ assumption: Assumption) -> JSONValue {
    .fields([
      "kind": .string(assumption.kind.rawValue), "message": .string(assumption.message),
      "file": assumption.location.map { .string($0.file) }, "line": assumption.location.map { .number($0.line) },
    ])
  }

  private static func foundation(_ error: FoundationError) -> JSONValue {
    let steps = error.codingPath.map { step -> JSONValue in
      if case .index(let index) = step { .number(index) } else { .string(step.key ?? "") }
    }
    return .fields([
      "kind": .string(error.kind.rawValue), "codingPath": .array(steps), "key": error.key.map(JSONValue.string),
    ])
  }

  private func write(_ value: JSONValue) {
    switch value {
    case .raw(let text): canvas.raw(text.utf8)
    case .string(let text): canvas.raw(text.quoted.utf8)
    case .deferred(let make): write(make())
    case .node(let document, let node):
      var printer = JSONPrinter(document, on: canvas)
      printer.isPretty = false
      printer.print(node)
    case .array(let elements): write(.list(count: elements.count) { elements[$0] })
    case .list(let count, let element):
      canvas.raw("[".utf8)
      for index in 0..<count {
        if index > 0 { canvas.raw(",".utf8) }
        write(element(index))
      }
      canvas.raw("]".utf8)
    case .object(let members):
      canvas.raw("{".utf8)
      for (index, member) in members.enumerated() {
        canvas.raw("\(index > 0 ? "," : "")\(member.name.quoted):".utf8)
        write(member.value)
      }
      canvas.raw("}".utf8)
    }
  }
}
