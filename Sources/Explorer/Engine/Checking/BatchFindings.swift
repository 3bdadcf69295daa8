import ExplorerCore

/// The findings of any number of documents, grouped by cause. It keeps a document only if that is a cause's example.
package struct BatchFindings {
  package struct Cause {
    package var group: FindingGroup
    package let source: SourceText?
    var documentCount: Int = 0
    var hasOtherRemedies: Bool = false

    package var example: Finding { group.first }
  }

  /// What became of one document.
  package struct Verdict {
    package let name: String
    package var status: Status
    /// Its findings, as positions in the outcome's lists.
    package var faults: Range<Int> = 0..<0
    package var warnings: Range<Int> = 0..<0
    /// Why it has failed without a fault.
    package var complaint: String?
  }

  package private(set) var causes: [Cause] = []
  /// Every finding, with the name of its document.
  package private(set) var outcome: DecodeOutcome = DecodeOutcome()
  package private(set) var verdicts: [Verdict] = []
  package private(set) var unreachable: [RequestError] = []
  private var positions: [FindingGroup.Root: Int] = [:]
  private var unreadPositions: [PathPattern: Int] = [:]
  /// Whether each finding is kept whole, and its repeats are spelled out, as a report for a program needs.
  private let listsEverything: Bool
  /// Whether warnings and unread keys fail a document.
  package let isStrict: Bool

  /// No more causes than this, of faults and of warnings, are shown unasked.
  package static let causeLimit: Int = 20

  package init(listsEverything: Bool, isStrict: Bool = false) {
    self.listsEverything = listsEverything
    self.isStrict = isStrict
  }

  package var status: Status { verdicts.lazy.map(\.status).max() ?? .ok }

  /// Those of faults come first.
  package var causesByGravity: [Cause] {
    let joined = FindingGroup.joiningMissingKeys(causes.map(groupForAll)).map { group in
      Cause(
        group: group, source: causes[group.number - 1].source, documentCount: causes[group.number - 1].documentCount)
    }
    return joined.filter { $0.example.kind != nil } + joined.filter { $0.example.kind == nil }
  }

  /// A remedy has been chosen for one document. If it gives up the declared form, the others may need that.
  private func groupForAll(_ cause: Cause) -> FindingGroup {
    var group = cause.group
    guard group.first.explanation.remedy?.givesUpDeclaredForm == true,
      cause.documentCount < verdicts.count || cause.hasOtherRemedies
    else { return group }
    group.first.explanation.overrule(by: .otherDocuments)
    return group
  }

  /// How often a cause occurs, as words to follow its path.
  package func extent(of cause: Cause) -> String {
    let times = cause.group.count > cause.documentCount ? ", \(cause.group.count.grouped) times" : ""
    return (cause.group.otherPlaces.map { ", also at \($0)" } ?? "") + times
      + (verdicts.count > 1 ? ", in \(cause.documentCount.grouped) of \(verdicts.count.grouped) documents" : "")
  }

  /// `status` is for a document whose faults have been reported with another.
  package mutating func add(_ findings: Findings, named name: String, status: Status? = nil) {
    let own = findings.outcome
    var verdict = Verdict(name: name, status: status ?? own.status)
    defer { verdicts.append(verdict) }
    for keys in own.unread { add(keys) }
    if isStrict, verdict.status == .ok, !own.warnings.isEmpty || !own.unread.isEmpty {
      verdict.status = .dataFault
      if !own.unread.isEmpty {
        verdict.complaint = "nothing reads " + own.unread.map(\.pattern.description).listed(limit: 8)
      }
    }
    outcome.unchecked += own.unchecked.map { "\(name): \($0)" }
    guard !own.faults.isEmpty || !own.warnings.isEmpty || !own.missing.isEmpty else { return }
    count(own.faults + own.warnings, of: findings)
    let (faultCount, warningCount) = (outcome.faults.count, outcome.warnings.count)
    outcome.faults += named(own.faults, name, in: findings.document)
    outcome.warnings += named(own.warnings, name, in: findings.document)
    verdict.faults = faultCount..<outcome.faults.count
    verdict.warnings = warningCount..<outcome.warnings.count
    verdict.complaint = own.missing.first.map { "\($0.location): \($0.message)" } ?? verdict.complaint
    outcome.missing = (outcome.missing + own.missing).uniqued { "\($0.location) \($0.symbol)" }
  }

  package mutating func addUnchecked(_ sentences: [String]) { outcome.unchecked += sentences }

  mutating func add(unreachable error: RequestError, named name: String) {
    unreachable.append(error)
    verdicts.append(Verdict(name: name, status: .badRequest, complaint: error.message))
  }

  private mutating func add(_ keys: UnreadKeys) {
    if let position = unreadPositions[keys.pattern] {
      outcome.unread[position].count += keys.count
      return
    }
    unreadPositions[keys.pattern] = outcome.unread.count
    outcome.unread.append(keys)
  }

  private mutating func count(_ findings: [Finding], of whole: Findings) {
    var counted: Set<Int> = []
    for finding in findings {
      let key = FindingGroup.Root(finding)
      let position = positions[key] ?? causes.count
      positions[key] = position
      if position == causes.count {
        let rank = causes.lazy.filter { ($0.example.kind == nil) == (finding.kind == nil) }.prefix(Self.causeLimit)
          .count
        let source = finding.spec.flatMap { whole.specFiles[$0.location.file] } ?? whole.source
        var example = finding
        example.source = source?.name
        let group = FindingGroup(number: position + 1, first: example, count: 0)
        causes.append(Cause(group: group, source: listsEverything || rank < Self.causeLimit ? source : nil))
      }
      causes[position].group.add(finding)
      if finding.explanation.remedy != causes[position].example.explanation.remedy {
        causes[position].hasOtherRemedies = true
      }
      if counted.insert(position).inserted { causes[position].documentCount += 1 }
    }
  }

  private func named(_ findings: [Finding], _ name: String, in document: Document?) -> [Finding] {
    (listsEverything ? Array(FindingList(findings, in: document)) : findings).map { finding in
      var finding = finding
      finding.source = name
      if !listsEverything { finding.explanation.remedyPlan = nil }
      return finding
    }
  }
}
