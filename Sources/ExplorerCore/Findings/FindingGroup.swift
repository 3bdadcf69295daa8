/// Findings with one cause and one remedy at one path pattern, or errors that one line swallows, in order of first appearance.
struct FindingGroup {
  /// The position of the first in the whole list, from 1.
  let number: Int
  let first: Finding
  var count: Int = 1
  var hasOnePattern: Bool = true
  /// For a group that has been joined from one for each of these.
  var missingKeys: [String] = []

  var message: String {
    missingKeys.isEmpty ? first.advice.message : "missing keys " + missingKeys.map(\.quoted).listed(limit: 8)
  }

  private enum Key: Hashable {
    case swallowed(at: SourceLocation)
    case mended(Finding.Identity, by: Remedy)
    case unmended(Finding.Identity, hint: String)

    init(_ finding: Finding) {
      if let line = finding.swallowedAt {
        self = .swallowed(at: line)
      } else if let remedy = finding.advice.remedy {
        self = .mended(finding.identity, by: remedy)
      } else {
        self = .unmended(finding.identity, hint: finding.advice.hint)
      }
    }
  }

  static func groups(of findings: [Finding]) -> [FindingGroup] {
    var groups: [FindingGroup] = []
    var positions: [Key: Int] = [:]
    for (index, finding) in findings.enumerated() {
      let key = Key(finding)
      if let position = positions[key] {
        groups[position].count += finding.count
        if groups[position].first.pattern != finding.pattern { groups[position].hasOnePattern = false }
      } else {
        positions[key] = groups.count
        groups.append(FindingGroup(number: index + 1, first: finding, count: finding.count))
      }
    }
    return groups
  }

  /// Makes one group of neighbours that differ only in which key the same objects lack.
  static func joiningMissingKeys(_ groups: [FindingGroup]) -> [FindingGroup] {
    var runs: [[FindingGroup]] = []
    for group in groups {
      let finding = group.first
      let last = runs.last?.first
      let continuesRun =
        finding.kind == .keyNotFound && last?.first.bytes == finding.bytes && last?.count == group.count
        && last?.first.advice.hint == finding.advice.hint && last?.first.advice.swift == finding.advice.swift
        && finding.advice.cause.isOnlyMissingKey
      if continuesRun { runs[runs.count - 1].append(group) } else { runs.append([group]) }
    }
    return runs.map { run in
      guard run.count > 1 else { return run[0] }
      var finding = run[0].first
      finding.pattern = finding.pattern.parent
      finding.path = finding.path.parent
      finding.property = finding.property.map { $0.split(separator: ".").dropLast().joined(separator: ".") }
      let keys = run.compactMap(\.first.path.steps.last?.key)
      return FindingGroup(number: run[0].number, first: finding, count: run[0].count, missingKeys: keys)
    }
  }
}
