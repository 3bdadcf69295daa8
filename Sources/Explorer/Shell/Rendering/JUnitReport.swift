import ExplorerCore
import ExplorerEngine

/// One JUnit XML document, with a suite for each command that checks something, or that fails.
struct JUnitReport {
  private struct TestCase {
    let name: String
    let status: Status
    /// What has gone wrong, or may have.
    let lines: [String]
  }

  private static let checkingCommands: Set<String> = ["compat", "decode", "diff", "expect", "fix", "validate"]
  /// A wrong model has a finding for every row.
  private static let lineLimit: Int = 50

  private var suites: [(name: String, cases: [TestCase])] = []

  mutating func add(_ report: Report) {
    let command = report.invocation.command
    guard let batch = report.batch, !report.invocation.isAbsorbed else {
      let name = String(command.trimmingPrefix("try? ").prefix { $0 != " " })
      // A script's own commands have been added already.
      let hasFailed = report.exitStatus != .ok && (name != "source" || report.error != nil)
      guard Self.checkingCommands.contains(name) || report.batch != nil || hasFailed else { return }
      let lines = report.annotations.flatMap(\.message.lines)
      return suites.append((command, [TestCase(name: command, status: report.exitStatus, lines: lines)]))
    }
    let cases = batch.verdicts.map { verdict in
      let findings = batch.outcome.faults[verdict.faults] + batch.outcome.warnings[verdict.warnings]
      let lines = findings.prefix(Self.lineLimit).map { finding in
        let place = "\(finding.position.line):\(finding.position.column)"
        let model = finding.model.map { " (\($0))" } ?? ""
        return "\(place): \(finding.explanation.message), at \(finding.path)\(model) [\(finding.code.rawValue)]"
      }
      return TestCase(name: verdict.name, status: verdict.status, lines: lines + [verdict.complaint].compactMap { $0 })
    }
    suites.append((command, cases))
  }

  var xml: String {
    let body = suites.flatMap { name, cases in
      Self.element(
        "testsuite", [("name", name)] + Self.counts(of: cases), cases.flatMap { Self.lines(for: $0, in: name) })
    }
    let root = Self.element("testsuites", [("name", "json-explorer")] + Self.counts(of: suites.flatMap(\.cases)), body)
    return ([#"<?xml version="1.0" encoding="UTF-8"?>"#] + root).map { $0 + "\n" }.joined()
  }

  private static func counts(of cases: [TestCase]) -> [(String, String)] {
    let failures = cases.count { $0.status == .dataFault }
    return [
      ("tests", String(cases.count)), ("failures", String(failures)),
      ("errors", String(cases.count { $0.status > .dataFault })),
    ]
  }

  private static func lines(for test: TestCase, in suite: String) -> [String] {
    let text = test.lines.map(escaped).joined(separator: "\n")
    let tag = test.status == .dataFault ? "failure" : "error"
    let failure = "<\(tag) message=\"\(escaped(test.lines.first ?? "failed"))\">\(text)</\(tag)>"
    let output = text.isEmpty ? [] : ["<system-out>\(text)</system-out>"]
    return element("testcase", [("classname", suite), ("name", test.name)], test.status == .ok ? output : [failure])
  }

  private static func element(_ name: String, _ attributes: [(String, String)], _ content: [String]) -> [String] {
    let start = "<" + name + attributes.map { " \($0)=\"\(escaped($1))\"" }.joined()
    return content.isEmpty ? [start + "/>"] : [start + ">"] + content.map { "  " + $0 } + ["</\(name)>"]
  }

  /// XML cannot hold control characters even as references, nor the last two of the basic plane.
  private static func escaped(_ text: String) -> String {
    let entities: [Unicode.Scalar: String] = [
      "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "\u{FFFE}": "\\ufffe", "\u{FFFF}": "\\uffff",
    ]
    return text.printable.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
  }
}
