/// Findings that a reader would say have one cause, in order of first appearance.
package struct FindingGroup {
  /// What one change would mend, wherever in the documents it shows.
  package enum Root: Hashable {
    case decoder(String, isFault: Bool)
    case setting(Remedy, isFault: Bool)
    case swallowed(at: SourceLocation)
    case property(String, Code, FaultKind?)
    case place(Finding.Identity)

    package init(_ finding: Finding) {
      if let line = finding.swallowedAt {
        self = .swallowed(at: line)
      } else if case .ownDecoder(let trial) = finding.explanation.hintOverride {
        self = .decoder(trial.spelling, isFault: finding.kind != nil)
      } else if let remedy = finding.explanation.remedy, remedy.isSetting {
        self = .setting(remedy, isFault: finding.kind != nil)
      } else {
        self = finding.property.map { .property($0, finding.code, finding.kind) } ?? .place(finding.identity)
      }
    }
  }

  /// The position of the first in the whole list, from 1.
  package let number: Int
  package var first: Finding
  package private(set) var count: Int
  /// Besides that of the first.
  private(set) var otherPatterns: [PathPattern] = []
  /// For a group that has been joined from one for each of these.
  var missingKeys: [String] = []

  /// Two are shown, and a third says that there are more.
  private static let patternLimit: Int = 3

  package init(number: Int, first: Finding, count: Int = 1) {
    self.number = number
    self.first = first
    self.count = count
  }

  package var message: String {
    missingKeys.isEmpty ? first.explanation.message : "missing keys " + missingKeys.map(\.quoted).listed(limit: 8)
  }

  /// Nil if they all have the pattern of the first.
  package var otherPlaces: String? {
    guard otherPatterns.count == Self.patternLimit else {
      return otherPatterns.isEmpty ? nil : otherPatterns.map(\.description).listed()
    }
    return otherPatterns.dropLast().map(\.description).joined(separator: ", ") + " and elsewhere"
  }

  package mutating func add(_ finding: Finding) {
    count += finding.count
    let isNew = otherPatterns.count < Self.patternLimit && !(otherPatterns + [first.pattern]).contains(finding.pattern)
    if isNew { otherPatterns.append(finding.pattern) }
  }

  /// In one document, findings of one property that need different things stay apart.
  static func groups(of findings: [Finding]) -> [FindingGroup] {
    var groups: [FindingGroup] = []
    var positions: [Pair<Root, Pair<Remedy?, String?>>: Int] = [:]
    for (index, finding) in findings.enumerated() {
      let remedy = finding.explanation.remedy
      let need =
        finding.swallowedAt == nil ? Pair(remedy, remedy == nil ? finding.explanation.hint : nil) : Pair(nil, nil)
      let key = Pair(Root(finding), need)
      if let position = positions[key] {
        groups[position].add(finding)
      } else {
        positions[key] = groups.count
        groups.append(FindingGroup(number: index + 1, first: finding, count: finding.count))
      }
    }
    return groups
  }

  /// Makes one group of neighbours that differ only in which key the same objects lack.
  package static func joiningMissingKeys(_ groups: [FindingGroup]) -> [FindingGroup] {
    var runs: [[FindingGroup]] = []
    for group in groups {
      let finding = group.first
      let last = runs.last?.first
      let continuesRun =
        finding.kind == .keyNotFound && last?.first.bytes == finding.bytes && last?.count == group.count
        && last?.first.source == finding.source
        && last?.first.explanation.hint == finding.explanation.hint
        && last?.first.explanation.swift == finding.explanation.swift
        && finding.explanation.cause.isOnlyMissingKey
      if continuesRun { runs[runs.count - 1].append(group) } else { runs.append([group]) }
    }
    return runs.map { run in
      guard run.count > 1 else { return run[0] }
      var finding = run[0].first
      finding.pattern = finding.pattern.parent
      finding.path = finding.path.parent
      finding.property = finding.property.map { $0.split(separator: ".").dropLast().joined(separator: ".") }
      let keys = run.compactMap(\.first.path.steps.last?.key)
      var joined = FindingGroup(number: run[0].number, first: finding, count: run[0].count)
      joined.otherPatterns = run[0].otherPatterns.map(\.parent)
      joined.missingKeys = keys
      return joined
    }
  }
}
