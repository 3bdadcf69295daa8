import ExplorerCore
import ExplorerDocuments

/// Finds out whether the app's own decoder would give what the one that was used has given.
struct DecoderCheck {
  typealias Decode = (input: DecodeRequest.Input, result: JobResult)

  /// The lines of source that may be compiled for this, which take a few seconds. Unlike a clock, they give the same
  /// answer on every machine.
  private static let lineBudget: Int = 3000

  private static let needsValues: String = "could not be tried: it needs values or code that only the app has"

  let store: ModelStore
  let request: DecodeRequest
  let decodes: [Decode]

  /// For the plain decoder. Nil if one of the likeliest decoders agrees, or the project has none.
  func assumption(by chooser: CoderChooser) throws -> Assumption? {
    guard chooser.coders.contains(where: mayChangeAnything) else { return nil }
    let likeliest = try chooser.likeliest().map(\.coder)
    guard let first = likeliest.first, likeliest.allSatisfy(mayChangeAnything) else { return nil }
    // The models' own state, in the user's worker, must not see these decodes.
    return try store.jobs.aside(lineBudget: Self.lineBudget) {
      try assumption(afterTrying: likeliest, first: first, by: chooser)
    }
  }

  private func assumption(afterTrying likeliest: [FoundCoder], first: FoundCoder, by chooser: CoderChooser) throws
    -> Assumption?
  {
    var differing: Assumption?
    var untried: Assumption?
    for group in chooser.groups(of: likeliest) {
      let plain = try outcomes(with: .plain)
      chooser.compile(group)
      for decoder in group.map(CoderChoice.init) {
        switch try compare(decoder, with: plain, of: .plain) {
        case .same: return nil
        case .other(let result): differing = differing ?? assumption(about: decoder, result)
        case .unknown(let reason): untried = untried ?? assumption(about: decoder, "could not be tried: \(reason)")
        }
      }
    }
    let incomplete = CoderChoice(first.qualified(in: store.directory.project))
    return differing ?? untried ?? assumption(about: incomplete, Self.needsValues)
  }

  /// For a decoder that has been chosen. Nil if all its rivals agree with it.
  func assumption(behind own: OwnDecoder) throws -> Assumption? {
    if let other = own.unrunnable {
      let message = "\(own.choice.mention) gives what the app's \(other.mention) would, which \(Self.needsValues)"
      return Assumption(kind: .coder, message: message, location: other.location)
    }
    guard !own.rivals.isEmpty else { return nil }
    let chosen = try outcomes(with: own.choice)
    for rival in own.rivals {
      switch try compare(rival, with: chosen, of: own.choice) {
      case .same: continue
      case .other(let result): return assumption(about: rival, result, inPlaceOf: own.choice)
      case .unknown(let reason): return assumption(about: rival, "could not be tried: \(reason)", inPlaceOf: own.choice)
      }
    }
    return nil
  }

  private func assumption(about decoder: CoderChoice, _ finding: String, inPlaceOf used: CoderChoice = .plain)
    -> Assumption
  {
    let message = "the app uses \(used.mention) here, and not \(decoder.mention), which \(finding)"
    return Assumption(kind: .coder, message: message, location: decoder.location)
  }

  // MARK: Without compiling

  private func mayChangeAnything(_ decoder: FoundCoder) -> Bool {
    decoder.effects?.contains { effect in decodes.contains { Self.mayChange($0, by: effect) } } ?? true
  }

  private static func mayChange(_ decode: Decode, by effect: DecoderEffect) -> Bool {
    let used = decode.result.usedTypes
    // A crash leaves no record of what was read.
    guard !used.isEmpty else { return true }
    switch effect {
    case .snakeCaseKeys: return decode.input.document.hasUnderscoredKey(within: decode.input.nodes)
    case .dates: return used.contains("Date")
    case .data: return used.contains("Data")
    case .userInfo: return decode.result.hasReadUserInfo
    case .json5: return !decode.result.outcome.faults.isEmpty
    }
  }

  // MARK: By decoding

  private enum Likeness {
    case same
    /// What the decoder does instead, as a predicate.
    case other(String)
    case unknown(reason: String)
  }

  private func outcomes(with decoder: CoderChoice) throws -> [DecodeOutcome] {
    var again = DecodeRequest(
      call: request.call, settings: request.settings, isLossy: request.isLossy,
      detail: Job.Detail(swift: .none, wantsJSON: true), decoder: decoder.expression)
    again.isDecoderFinal = true
    again.triesDecoders = false
    return try store.decode(decodes.map(\.input), with: again).map(\.outcome)
  }

  private func compare(_ decoder: CoderChoice, with own: [DecodeOutcome], of used: CoderChoice) throws -> Likeness {
    let others: [DecodeOutcome]
    do {
      others = try outcomes(with: decoder)
    } catch let error as RequestError {
      return .unknown(reason: error.message)
    }
    var repeated: [DecodeOutcome]?
    for (index, other) in others.enumerated() {
      if other.faults.isEmpty, let missing = other.missing.first { return .unknown(reason: missing.message) }
      let document = decodes[index].input.document
      let place = decodes.count > 1 ? " in \(document.source.name)" : ""
      if let verdict = Self.verdict(of: other, unlike: own[index], in: document) { return .other(verdict + place) }
      let changes = Self.changes(from: own[index], to: other)
      guard !changes.isEmpty else { continue }
      // Values such as `UUID()` differ from run to run, whatever the decoder.
      let again = try repeated ?? outcomes(with: used)
      repeated = again
      let unsteady = Set(Self.changes(from: own[index], to: again[index]).map(\.pattern))
      guard let change = changes.first(where: { !unsteady.contains($0.pattern) }) else { continue }
      return .other("makes \(change.path) \(change.after ?? "absent") instead of \(change.before ?? "absent")" + place)
    }
    return .same
  }

  private static func verdict(of other: DecodeOutcome, unlike own: DecodeOutcome, in document: Document) -> String? {
    let before = own.faultPaths(in: document)
    let after = other.faultPaths(in: document)
    guard before != after else { return nil }
    guard !after.isEmpty else { return "finds no fault" }
    guard let fresh = other.faults.first(where: { !before.contains($0.path) }) else {
      return "finds \(after.count.counting("fault")) instead of \(before.count.grouped)"
    }
    return "fails at \(fresh.path) (\(fresh.explanation.message))"
  }

  private static func changes(from one: DecodeOutcome, to other: DecodeOutcome) -> [RoundTripChange] {
    guard let old = one.value?.json, let new = other.value?.json, old != new,
      let before = Document(json: old), let after = Document(json: new)
    else { return [] }
    var comparison = Comparison(before: before, after: after)
    comparison.compare(before.root, after.root)
    return comparison.changes
  }
}

extension Document {
  fileprivate func hasUnderscoredKey(within nodes: [Node]) -> Bool {
    var unread = nodes.filter { $0 != .absent }
    while let node = unread.popLast() {
      if kind(of: node) == .object, keys(of: node).contains(where: { $0.contains("_") }) { return true }
      if isContainer(node) { unread += children(of: node).filter(isContainer) }
    }
    return false
  }
}
