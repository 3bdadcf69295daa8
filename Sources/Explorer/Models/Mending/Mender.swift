import ExplorerCore

/// Mends in rounds. Each takes every remedy that the samples call for, compiles once, and keeps them if the proof holds.
final class Mender {
  /// A trial whose proof has held, and how it was come by.
  struct Progress {
    var trial: Trial
    var applied: [AppliedProposal] = []
    /// Everything that has been found in each sample on the way.
    var pointed: [[Finding]]
    /// The edits that have gained no value yet.
    var firstSteps: [Proposal] = []

    init(_ trial: Trial) {
      self.trial = trial
      pointed = trial.outcomes.map(\.findings)
    }

    /// A later strategy for dates takes the place of an earlier one.
    var edits: [Mending.Edit] {
      let lastOfDates = applied.lastIndex(where: \.proposal.isOfDates)
      let standing = applied.indices.filter { !applied[$0].proposal.isOfDates || $0 == lastOfDates }
      return standing.map { applied[$0].edit }.sorted(by: Mending.Edit.precedes)
    }

    mutating func advance(to next: Trial, by proposals: [AppliedProposal]) {
      trial = next
      applied += proposals
      pointed = zip(pointed, next.outcomes).map { $0 + $1.findings }
      firstSteps.removeAll { !$0.leavesLoss(in: next) }
    }
  }

  /// Each round uncovers one more level of a document, and real ones need two or three.
  private static let attemptLimit: Int = 40

  /// Starts the work again. Faults may hide for some rounds that the project's own decoder is needed.
  private struct FoundOwnDecoder: Error {
    let expression: String
  }

  private let request: MendRequest
  private let store: ModelStore
  private var decoder: DecoderStanding
  private var refused: Set<Proposal.Identity> = []
  private var leftovers: Leftovers = Leftovers()
  private var attemptCount: Int = 0
  private var hasTriedDecoders: Bool = false
  private var hasRefusedEdit: Bool = false

  init(_ request: MendRequest, in store: ModelStore) throws {
    self.request = request
    self.store = store
    decoder = try DecoderStanding(for: request, in: store)
  }

  func run() throws -> Solution {
    let draft = Draft(original: store.sources, settings: request.settings, decoder: decoder.expression)
    let plain = try Trial(draft, in: store, for: request)
    do {
      return try solution(from: plain)
    } catch let found as FoundOwnDecoder {
      try decoder.adopt(found.expression)
      refused = []
      leftovers = Leftovers()
      return try solution(from: plain.using(found.expression))
    }
  }

  private func solution(from first: Trial) throws -> Solution {
    let baseline = Baseline(first)
    var progress = try mend(from: Progress(first), against: baseline)
    progress.trial = try HelperAdoption(in: progress.trial, fixtures: baseline.fixtures).run()
    var uses = try UseCheck(of: progress.trial.draft.finishedTexts, to: store)
    let proposals = progress.applied.map(\.proposal)
    uses.unchecked += try FailureUses(directory: store.directory).all(for: proposals)
    uses.unchecked += try ConvertedTextUses(directory: store.directory).all(for: proposals)
    return Solution(
      first: first, progress: progress, leftovers: leftovers, fixtures: baseline.fixtures, decoder: decoder,
      hasRefusedEdit: hasRefusedEdit, uses: uses,
      accepted: try baseline.fixtures.accepted(in: progress.trial))
  }

  private func mend(from start: Progress, against baseline: Baseline) throws -> Progress {
    var progress = start
    // Mending a warning may uncover a fault in a sample that used to decode. If that stays, the mend is taken back.
    var sound = start
    while true {
      let proposals = attemptCount < Self.attemptLimit ? try nextProposals(in: progress.trial) : []
      if !proposals.isEmpty {
        progress = try attempt(proposals, after: progress, against: baseline) ?? progress
        if baseline.brokenSamples(in: progress.trial).isEmpty, progress.firstSteps.isEmpty { sound = progress }
        continue
      }
      if !progress.firstSteps.isEmpty {
        for idle in progress.firstSteps { refuse(idle, Proof.noGain) }
        progress = sound
        continue
      }
      guard let broken = baseline.brokenSamples(in: progress.trial).first else { return progress }
      let fault = progress.trial.outcomes[broken].faults[0]
      let since = progress.applied.dropFirst(sound.applied.count).map(\.proposal)
      let near = since.first { $0.findings.contains { $0.sample == broken && fault.path.isWithin($0.finding.path) } }
      refuse(
        near ?? since[0], "it uncovers a fault that cannot be mended: \(fault.explanation.message), at \(fault.path)")
      progress = sound
    }
  }

  private func nextProposals(in trial: Trial) throws -> [Proposal] {
    if !hasTriedDecoders, decoder.isOpen, trial.suggestsOwnDecoder {
      hasTriedDecoders = true
      if let expression = try trial.ownDecoder() { throw FoundOwnDecoder(expression: expression) }
    }
    let usable = trial.usableSamples
    // Warnings show only where every sample decodes.
    let passing = usable.filter { trial.outcomes[$0].faults.isEmpty }
    for (step, liberties) in request.ladder.enumerated() where step == 0 || !refused.isEmpty || liberties.dropsElements
    {
      for samples in [usable, passing].uniqued() {
        let open = try open(among: trial.proposals(forSamples: samples, with: liberties), in: trial)
        // A strategy goes alone, since it changes what every property is given.
        if let strategy = open.first(where: \.isOfDecoder) { return [strategy] }
        if !open.isEmpty { return open }
      }
    }
    return []
  }

  private func open(among proposals: [Proposal], in trial: Trial) throws -> [Proposal] {
    for proposal in proposals where proposal.dependsOnDecoder {
      if let doubt = decoder.doubt { refuse(proposal, doubt, wasTried: false) }
    }
    for proposal in proposals where !refused.contains(proposal.identity) {
      guard let reason = try WiderEffects(directory: store.directory).reason(against: proposal) else { continue }
      refuse(proposal, reason, wasTried: false)
    }
    return try proposals.filter { !refused.contains($0.identity) }.map { proposal in
      try TypeReuse(in: trial).reusing(for: proposal).flatMap { refused.contains($0.identity) ? nil : $0 } ?? proposal
    }
  }

  /// Nil if some of the proposals have been refused, and the rest must be planned again.
  private func attempt(_ proposals: [Proposal], after progress: Progress, against baseline: Baseline) throws
    -> Progress?
  {
    var objections: [Objection]
    do {
      let (draft, applied) = try DraftEditor(progress.trial).applying(proposals)
      attemptCount += 1
      try baseline.fixtures.extend(for: proposals)
      let trial = try progress.trial.trying(draft, with: baseline.fixtures.samples)
      let proof = Proof(
        of: proposals, before: progress.trial, after: trial, baseline: baseline, pointed: progress.pointed)
      objections = try proof.objections()
      if objections.isEmpty {
        // A strategy that would undo this one must not start a circle.
        refused.formUnion(proposals.filter(\.isOfDecoder).map(\.identity))
        for proposal in proposals where proposal.reading?.dropsBadElements == true {
          leftovers.noteDropping(by: proposal)
        }
        var next = progress
        next.advance(to: trial, by: applied)
        next.firstSteps += proof.firstSteps
        return next
      }
    } catch let objection as Objection {
      objections = [objection]
    } catch let error as RequestError {
      objections = [Objection("it does not compile: \(error.details.first ?? error.message)")]
    }
    if proposals.count == 1 { objections[0].proposals = [0] }
    guard objections.contains(where: { !$0.proposals.isEmpty }) else {
      return try attempt(Array(proposals.prefix(proposals.count / 2)), after: progress, against: baseline)
    }
    for objection in objections {
      for index in objection.proposals { refuse(proposals[index], objection.reason, wasTried: objection.wasTried) }
    }
    return nil
  }

  private func refuse(_ proposal: Proposal, _ reason: String, wasTried: Bool = true) {
    refused.insert(proposal.identity)
    hasRefusedEdit = hasRefusedEdit || wasTried
    let objection = wasTried ? Objection(reason) : Objection(untried: reason)
    for (_, finding) in proposal.findings { leftovers.note(objection, to: finding, remedy: proposal.remedy) }
  }
}
