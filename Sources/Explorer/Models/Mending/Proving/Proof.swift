import ExplorerCore

/// Why some proposals cannot be kept.
struct Objection: Error {
  let reason: String
  /// Their positions. Empty if there is no telling which of them it is.
  var proposals: [Int]
  var wasTried: Bool = true

  init(_ reason: String, to proposals: [Int] = []) {
    self.reason = reason
    self.proposals = proposals
  }

  /// For an edit that cannot be made at all.
  init(untried reason: String, to proposals: [Int] = []) {
    self.init(reason, to: proposals)
    wasTried = false
  }
}

/// Something that was so before a patch, and no longer is.
struct Breach {
  let reason: String
  /// The names of the properties that may be to blame.
  let names: [String]

  init(_ reason: String, at path: JSONPath, of property: String? = nil) {
    self.reason = reason
    names = property.map { [$0.lastName] } ?? path.steps.compactMap(\.key)
  }
}

/// Judges one round: its edits must compile, remove their findings, cause none, and change no other value.
struct Proof {
  static let noGain: String = "it gains no value"

  private let proposals: [Proposal]
  private let before: Trial
  private let after: Trial
  private let baseline: Baseline
  private let pointed: [[Finding]]

  init(of proposals: [Proposal], before: Trial, after: Trial, baseline: Baseline, pointed: [[Finding]]) {
    self.proposals = proposals
    self.before = before
    self.after = after
    self.baseline = baseline
    self.pointed = pointed
  }

  func objections() throws -> [Objection] {
    let errors = try compilerErrors()
    guard errors.isEmpty else { return errors }
    let findings = idleProposals() + after.outcomes.indices.flatMap(causedFindings(inSample:))
    guard findings.isEmpty else { return findings }
    let changes = try after.outcomes.indices.compactMap { sample in
      try baseline.change(inSample: sample, of: after, excusing: pointed[sample]).map {
        Breach("it changes a value that was right: \($0)", at: $0.path)
      }
    }
    let breach =
      try changes.first ?? baseline.fixtures.firstBreach(in: after)
      ?? AbsentKeys(proposals: proposals, before: before, after: after).firstBreach()
      ?? DeclaredForms(proposals: proposals, before: before, after: after).firstBreach()
    return breach.map { [Objection($0.reason, to: proposals(naming: $0.names))] } ?? []
  }

  private func proposals(naming words: [String]) -> [Int] {
    proposals.indices.filter { proposals[$0].target.map { words.contains($0.name) } == true }
  }

  // MARK: Compiling

  /// Code that does not compile has become a hole, which a decode may or may not have reached.
  private func compilerErrors() throws -> [Objection] {
    let known = Set(before.outcomes.flatMap(\.missing).map(\.symbol))
    let reached = after.outcomes.flatMap(\.missing).filter { !known.contains($0.symbol) }
    let knownOmissions = Set(
      (before.store.slices + baseline.trial.store.slices).flatMap(\.omissions).map { $0.name + $0.reason })
    let omissions = after.store.slices.flatMap(\.omissions).filter { omission in
      omission.kind != .conditional && !knownOmissions.contains(omission.name + omission.reason)
    }
    return try reached.compactMap {
      try objection(at: $0.location, $0.message, lacksDeclaration: $0.lacksDeclaration, isReached: true)
    }
      + omissions.compactMap { left in
        try left.location.flatMap {
          try objection(at: $0, left.reason, lacksDeclaration: left.lacksDeclaration, isReached: false)
        }
      }
  }

  /// Nil for old code that lacks something which only the app has.
  private func objection(at location: SourceLocation, _ error: String, lacksDeclaration: Bool, isReached: Bool) throws
    -> Objection?
  {
    guard let file = try after.store.sources.file(named: location.file)?.parsed(),
      let old = try before.store.sources.file(named: location.file)?.parsed()
    else { return nil }
    let blamed = proposals(naming: file.tokens.filter { $0.line == location.line }.map(\.name))
    let isNewLine = LineDifference(from: old.text, to: file.text).insertedLines.contains(location.line - 1)
    guard lacksDeclaration ? isNewLine && isReached : isNewLine || isReached || !blamed.isEmpty else { return nil }
    return Objection("it does not compile: \(location): \(error)", to: blamed)
  }

  // MARK: Findings

  private func idleProposals() -> [Objection] {
    let remaining = after.outcomes.map { Dictionary(grouping: $0.findings, by: \.path) }
    return proposals.indices.compactMap { index in
      let mayLose = proposals[index].reading?.dropsBadElements == true
      let isRemoved = { (sample: Int, old: Finding) in
        !remaining[sample][old.path, default: []].contains { new in
          new.code == old.code || (new.code == .swallowedError && old.kind != .hang && !mayLose)
        }
      }
      guard proposals[index].findings.contains(where: isRemoved) else {
        return Objection("it does not remove this", to: [index])
      }
      let isOfUse = proposals[index].findings.contains(where: gainsValue) || proposals[index].leavesLoss(in: after)
      return isOfUse ? nil : Objection(Self.noGain, to: [index])
    }
  }

  /// Those that only bring the next fault of a lost value to light, and are worth keeping once that is mended too.
  var firstSteps: [Proposal] { proposals.filter { !$0.findings.contains(where: gainsValue) } }

  /// Mending a fault always does. So does reading a date that only an older system would refuse.
  private func gainsValue(inSample sample: Int, byMending finding: Finding) -> Bool {
    guard finding.kind == nil, finding.code != .olderOS,
      var comparison = ValueComparison(before.outcomes[sample], after.outcomes[sample], in: after.draft)
    else { return true }
    comparison.concerns = [ValueComparison.Excuse(finding, in: after.request.samples[sample], keepsPlace: false)]
    return comparison.firstChange() != nil
  }

  private func causedFindings(inSample sample: Int) -> [Objection] {
    let old = before.outcomes[sample]
    let known = Set(old.findings.map(\.identity))
    let caused = after.outcomes[sample].findings.filter { new in
      !known.contains(new.identity) && !isUncovered(new, after: old)
    }
    return caused.uniqued(by: \.property).map { new in
      let blamed = proposals.indices.filter { proposals[$0].subject == new.property }
      return Objection("it causes another: \(new.explanation.message), at \(new.path)", to: blamed)
    }
  }

  /// Whether the decode before had not got as far as this finding.
  private func isUncovered(_ new: Finding, after old: DecodeOutcome) -> Bool {
    // A decode that fails has no warnings, and may have stopped early.
    let hasStopped = !old.unchecked.isEmpty || old.faults.contains { $0.kind == .hang || $0.kind == .crash }
    if !old.faults.isEmpty, new.kind == nil || hasStopped { return true }
    if new.code == .olderOS { return true }
    let readings = proposals.compactMap(\.reading)
    return old.findings.contains { earlier in
      if new.path.isWithin(earlier.path) || earlier.code == .skippedElement { return true }
      let object = earlier.path.parent
      guard new.path.isWithin(object), new.path != object else { return false }
      let isOfWholeObject = [.swallowedError, .envelope, .tuple].contains(earlier.code)
      let key = new.path.steps[object.steps.count].key ?? ""
      let newKeys = readings.flatMap(\.newKeys) + [earlier.path.steps.last?.key ?? ""]
      return isOfWholeObject || readings.contains(where: \.readsOwnObject)
        || newKeys.contains { KeyName($0) == KeyName(key) }
    }
  }
}
