/// The line after a decode's findings: the verdict, and as many of the next steps as there is room for.
struct Footer {
  /// The room on a wide terminal, and where there is none.
  private static let widthLimit: Int = 100

  let outcome: DecodeOutcome
  let options: FindingRenderer.Options
  /// The class of Foundation's whose verdict it is.
  let coder: String

  private var faults: [Finding] { outcome.faults }
  private var findings: [Finding] { outcome.faults + outcome.warnings }

  /// The most useful step is there whatever the room.
  func text(fitting width: Int?) -> String? {
    let room = min(width.map { $0 - 1 } ?? .max, Self.widthLimit)
    var sentences = [verdict].compactMap { $0 } + steps.prefix(1)
    for step in steps.dropFirst() where (sentences + [step]).joined(separator: " ").displayWidth <= room {
      sentences.append(step)
    }
    return sentences.isEmpty ? nil : sentences.joined(separator: " ")
  }

  private var verdict: String? {
    let count = faults.total.counting("fault")
    guard !faults.isEmpty else {
      return outcome.missing.isEmpty ? nil : "No verdict: some of the decode could not be run."
    }
    guard let error = outcome.foundation else {
      return outcome.missing.isEmpty ? nil : "\(count), so \(coder) throws; the missing code may throw first."
    }
    guard error.kind != .thrown else { return "\(count). \(coder) throws \(error.description.abridged(to: 60))." }
    guard error.kind != .invalidValue else {
      return "\(count). The encoder throws invalidValue at \(JSONPath(steps: error.codingPath))."
    }
    let place =
      error.codingPath.isEmpty
      ? (faults[0].path.parent == .root ? "at the root" : "with no path") : "at \(JSONPath(steps: error.codingPath))"
    return "\(count). \(coder) throws \(error.kind)\(error.key.map { "(\($0.quoted))" } ?? "") \(place)."
  }

  /// Most useful first. There is none where the hint is to use the project's decoder.
  private var steps: [String] {
    if case .ownDecoder? = faults.first?.explanation.hintOverride { return [] }
    var steps: [String] = []
    if let command = options.fixCommand, findings.contains(where: \.explanation.canBeApplied) {
      steps.append("Try `\(command)`.")
    }
    if let command = options.lossyCommand, let count = outcome.lossyForecast, count.dropped != count.total {
      let kept = count.total.map { "keeps \(($0 - count.dropped).grouped) of \($0.grouped)" }
      steps.append("`\(command)` \(kept ?? "drops \(count.dropped.counting("element"))").")
    }
    if options.audience == .shell, let code = findings.first?.code, options.firstFaultNumber == nil,
      code != .pathNotFound
    {
      steps.append("See `explain \(code.rawValue)`.")
    }
    return steps
  }
}
