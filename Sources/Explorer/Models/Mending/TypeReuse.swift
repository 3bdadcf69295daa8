import ExplorerCore

/// Puts one of the project's own types in place of a new struct that would have the same keys.
struct TypeReuse {
  private let trial: Trial

  init(in trial: Trial) {
    self.trial = trial
  }

  /// Nil unless exactly one type reads every key of the values, and has no fault in them.
  func reusing(for proposal: Proposal) throws -> Proposal? {
    guard var reading = proposal.reading, let target = proposal.target,
      let index = reading.changes.firstIndex(where: { !$0.newStructs.isEmpty }),
      let newType = reading.changes[index].newType,
      !reading.changes[index].newStructs.contains(where: \.isChoice)
    else { return nil }
    let sample = proposal.findings[0].sample
    let document = trial.request.samples[sample].document
    var values = proposal.findings.filter { $0.sample == sample }.compactMap { document.node(at: $0.finding.path) }
    var depth = 0
    while newType.inner(at: depth + 1) != nil {
      values = values.flatMap(document.children(of:))
      depth += 1
    }
    values.removeAll { document.kind(of: $0) != .object }
    let store = trial.store
    let types = TypeSuggester(store.directory, in: document).plainTypes(for: values).filter {
      $0.description != target.type
    }
    guard !values.isEmpty, !types.isEmpty else { return nil }
    let choice = trial.draft.decoder.map(CoderChoice.init(inferred:)) ?? .plain
    let fits = try TypeTrials(in: store, settings: trial.draft.settings).fits(
      of: types, using: choice, on: DecodeRequest.Input(document: document, selection: values))
    let whole = fits.filter { $0.isClean && $0.keys.unread == 0 && $0.keys.found > $0.keys.absent }
    let closest = whole.filter { $0.keys.absent == whole.map(\.keys.absent).min() }
    guard closest.count == 1 else { return nil }
    reading.changes[index].newType = newType.applying([
      ValueChange(depth: depth, newType: .named(closest[0].type.description))
    ])
    reading.changes[index].newStructs = []
    let identity = Proposal.Identity(remedy: .read(reading), target: target, code: [], mayChangeAlias: false)
    return Proposal(identity: identity, edits: [], findings: proposal.findings)
  }
}
