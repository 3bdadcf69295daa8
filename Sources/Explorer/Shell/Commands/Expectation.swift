import ExplorerCore
import ExplorerDocuments

/// Checks what `expect` and a lesson's tasks say about a report.
struct Expectation {
  static let subjects: [String] = ["ok", "value", "faults", "warnings", "dropped", "unread"]

  private let report: Report
  private let here: JSONPath
  private let wholeValue: () throws -> JSONValue?

  init(_ report: Report, in shell: Shell) {
    self.report = report
    here = (try? shell.current.top.level.path) ?? .root
    wholeValue = { try shell.wholeValue(of: report.answer) }
  }

  /// Nil if the expectation holds.
  func complaint(about subject: String, _ rest: String) throws -> String? {
    let outcome = report.outcome
    switch subject {
    case "ok":
      guard rest.isEmpty else { throw RequestError("`expect ok` takes nothing more") }
      return report.status == .ok ? nil : "expected success, but \(failure)"
    case "value": return try valueComplaint(rest)
    case "faults", "warnings", "dropped", "unread":
      guard let wanted = Int(rest), wanted >= 0 else { throw RequestError("`expect \(subject)` needs a number") }
      guard report.error == nil else { return "expected \(wanted) \(subject), but \(failure)" }
      let count =
        switch subject {
        case "faults": outcome.faults.total
        case "warnings": outcome.warnings.total
        case "dropped": outcome.dropped.count
        default: outcome.unread.count
        }
      return count == wanted ? nil : "expected \(wanted) \(subject), found \(count)"
    default: return try findingComplaint(subject, rest)
    }
  }

  private var failure: String {
    report.outcome.faults.first.map { "it failed: \($0.explanation.message), at \($0.path)" } ?? "it failed"
      + (report.error.map { ": " + $0.message } ?? "")
  }

  private func valueComplaint(_ text: String) throws -> String? {
    guard let wanted = Document(json: text) else {
      throw RequestError("`expect value` needs JSON", hint: "a string goes in double quotes")
    }
    guard report.status == .ok else { return "expected a value, but \(failure)" }
    guard let value = try wholeValue(), let found = Document(json: JSONRenderer.text(of: value))
    else { return "expected a value, and there was none" }
    var comparison = Comparison(before: wanted, after: found)
    comparison.compare(wanted.root, found.root)
    return comparison.changes.first.map {
      "expected \($0.before ?? "nothing")\($0.path == .root ? "" : " at \($0.path)"), found \($0.after ?? "nothing")"
    }
  }

  private func findingComplaint(_ subject: String, _ rest: String) throws -> String? {
    guard FaultKind(rawValue: subject) != nil || Code(rawValue: subject) != nil else {
      let known = Self.subjects + FaultKind.allCases.map(\.rawValue) + Code.allCases.map(\.rawValue)
      throw RequestError.unknown("expectation", subject, among: known, otherwise: "`help expect` lists the forms")
    }
    guard rest.isEmpty || rest.hasPrefix("at ") else {
      throw RequestError("after the kind comes `at PATH`, or nothing")
    }
    let query = rest.isEmpty ? nil : try PathQuery(parsing: rest.dropFirst(3).trimmed)
    let place = query.map { PlaceMatcher($0.starting(at: here), in: report.findings?.document) }
    let findings = report.outcome.faults + report.outcome.warnings
    let named = findings.filter {
      [$0.kind?.rawValue, $0.code.rawValue, $0.explanation.formerCode?.rawValue].contains(subject)
    }
    if FindingList(named, in: report.findings?.document).contains(where: { place?.leads(to: $0.path) ?? true }) {
      return nil
    }
    let found = findings.map { "\($0.kind?.rawValue ?? $0.code.rawValue) at \($0.path)" }
    return
      "expected \(subject)\(rest.isEmpty ? "" : " " + rest), found \(found.isEmpty ? "no fault" : found.listed(limit: 3))"
  }

}
