import ExplorerCore
import ExplorerDocuments

/// A draft, compiled, and how it writes each sample back.
struct EncodingTrial {
  /// It has no samples if the type is only `Encodable`.
  let decoding: Trial
  let encoder: EncoderChoice
  private let request: MendRequest
  private(set) var results: [JobResult] = []

  init(_ decoding: Trial, by encoder: EncoderChoice, for request: MendRequest) throws {
    self.decoding = decoding
    self.encoder = encoder
    self.request = request
    results = try results(tellingNullFromAbsence: false)
  }

  func encoding(of sample: DecodeRequest.Input) -> EncodeRequest {
    var encoding = EncodeRequest(.ofDocument(decoding.decoding(of: request.type), sample))
    encoding.encoder = encoder
    return encoding
  }

  func results(tellingNullFromAbsence: Bool) throws -> [JobResult] {
    try request.samples.map { sample in
      var encoding = encoding(of: sample)
      encoding.tellsNullFromAbsence = tellingNullFromAbsence
      var result = try decoding.store.encode(encoding)
      // What only the patch could mend counts here, whatever its code.
      let mendable = (result.encoding?.differences ?? []).filter {
        $0.code == .encodingMismatch && !$0.explanation.edits.isEmpty
      }
      result.outcome.warnings += mendable.map(\.asWarning)
      var allowances = request.allowances
      result.outcome = allowances.filtering(result.outcome, in: sample.document)
      return result
    }
  }

  /// Why this trial cannot take the place of the last, after edits that were to remove some findings.
  func objection(after last: EncodingTrial, mending findings: [(sample: Int, finding: Finding)]) -> String? {
    let known = Set(last.decoding.store.slices.flatMap(\.omissions).map { $0.name + $0.reason })
    let changed = decoding.draft.texts.keys
    let omission = decoding.store.slices.flatMap(\.omissions).first {
      $0.kind != .conditional && !$0.lacksDeclaration && !known.contains($0.name + $0.reason)
        && changed.contains($0.location?.file ?? "")
    }
    if let omission { return "it does not compile: \(omission.reason)" }
    for (old, new) in zip(last.results, results) {
      if let missing = new.outcome.missing.first, old.outcome.missing.isEmpty {
        return "it does not compile: \(missing.message)"
      }
      if let fault = new.outcome.faults.first, old.outcome.faults.isEmpty {
        return "it causes another: \(fault.explanation.message), at \(fault.path)"
      }
      guard let before = old.encoding?.changes else { continue }
      // A place that was wrong as a whole may now show what is wrong inside it.
      let places = before.map { Self.names(in: $0.path) }
      let caused = new.encoding?.changes?.first { change in !places.contains(where: Self.names(in: change.path).starts)
      }
      if let caused { return "it changes \(caused.path), which was right" }
    }
    let stays = { (sample: Int, old: Finding) in
      results[sample].outcome.findings.contains {
        $0.pattern == old.pattern && $0.explanation.remedy == old.explanation.remedy
      }
    }
    return findings.allSatisfy(stays) ? "it does not remove this" : nil
  }

  /// The keys of a path, however they are spelled.
  private static func names(in path: JSONPath) -> [KeyName] { path.steps.map { KeyName($0.key ?? "") } }
}
