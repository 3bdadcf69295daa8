import ExplorerCore

/// A draft, compiled, and what it makes of each sample.
struct Trial {
  let draft: Draft
  let store: ModelStore
  let request: MendRequest
  private(set) var outcomes: [DecodeOutcome] = []

  init(_ draft: Draft, in store: ModelStore, for request: MendRequest) throws {
    self.draft = draft
    self.store = store
    self.request = request
    outcomes = try request.samples.map { try decode($0, wantsValue: true) }
  }

  /// Compiles another draft, unless only its settings differ. One compile serves the types of some fixtures too.
  func trying(_ next: Draft, with fixtures: [OlderSample]) throws -> Trial {
    guard try next.finishedTexts != draft.finishedTexts else { return try Trial(next, in: store, for: request) }
    let other = try ModelStore(trying: next.sources, beside: store)
    other.jobs.slices.joinsDecoders = true
    let own = fixtures.map(\.pair.decoder.expression).filter { $0 != draft.decoder }
    if !fixtures.isEmpty {
      try other.prepare([request.type] + fixtures.map(\.type), decoders: ([next.decoder] + own).compactMap { $0 })
    }
    return try Trial(next, in: other, for: request)
  }

  /// As after `set decoder`, which puts the other settings back.
  func using(_ decoder: String) throws -> Trial {
    var next = draft
    next.decoder = decoder
    next.settings = DecodingSettings()
    return try Trial(next, in: store, for: request)
  }

  func decoding(of type: TypeExpression, isLossy: Bool = false, wantsValue: Bool = false) -> DecodeRequest {
    var decoding = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: draft.settings, isLossy: isLossy,
      detail: Job.Detail(swift: .none, wantsJSON: wantsValue), decoder: draft.decoder)
    decoding.isDecoderFinal = true
    decoding.liberties = request.ladder[0]
    decoding.triesDecoders = false
    return decoding
  }

  func decode(
    _ input: DecodeRequest.Input, liberties: Liberties? = nil, isLossy: Bool = false, wantsValue: Bool = false
  ) throws -> DecodeOutcome {
    var decoding = decoding(of: request.type, isLossy: isLossy, wantsValue: wantsValue)
    decoding.liberties = liberties ?? decoding.liberties
    var allowances = request.allowances
    return allowances.filtering(try store.decode([input], with: decoding)[0].outcome, in: input.document)
  }

  /// What the samples' decodes assume. Only the last trial is asked, since this may compile the project's decoder.
  func assumptions() throws -> [Assumption] {
    var decoding = DecodeRequest(
      call: ContainerCall(operation: .decode, type: request.type), settings: draft.settings, decoder: draft.decoder)
    decoding.suggestsDecoder = false
    let all = try request.samples.flatMap { try store.decode([$0], with: decoding)[0].assumed }
    return all.withoutRepeats
  }

  /// What a sample decodes to, or if it fails, what its good elements do.
  func values(ofSample index: Int) throws -> DecodeOutcome {
    guard !outcomes[index].faults.isEmpty else { return outcomes[index] }
    return try decode(request.samples[index], isLossy: true, wantsValue: true)
  }

  /// The samples that a model can be mended for. An error report shows nothing of what the model should be.
  var usableSamples: [Int] {
    outcomes.indices.filter { index in
      let depth = request.samples[index].level.path.steps.count
      return !outcomes[index].faults.contains { $0.code == .errorBody && $0.path.steps.count <= depth + 1 }
    }
  }
}

extension DecodeOutcome {
  var findings: [Finding] { faults + warnings }
  package var decodes: Bool { faults.isEmpty && missing.isEmpty }
}
