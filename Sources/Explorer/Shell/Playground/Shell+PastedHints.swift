import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Pasting back the Swift of a hint that belongs inside a type.
extension Shell {
  /// Nil unless the entry is the start of such a hint of the last decode, or one of its edits. The whole hint is then
  /// carried out, and its other lines are passed over as they arrive.
  func takeHint(in entry: String) throws -> Report? {
    let rest = workspace.playground.pastedHint
    workspace.playground.pastedHint = []
    let findings = workspace.lastDecode.map { $0.outcome.faults + $0.outcome.warnings } ?? []
    let pasted = Self.words(of: entry)
    guard !pasted.isEmpty else { return nil }
    if let range = rest.firstRange(of: pasted) {
      workspace.playground.pastedHint = Array(rest[range.upperBound...])
      return Report()
    }
    for edits in findings.lazy.map(\.explanation.edits).filter({ $0.contains(where: \.isInType) }).prefix(
      Command.rowLimit)
    {
      let parts = edits.map { Self.words(of: $0.code) }
      let whole = Array(parts.joined())
      guard whole.starts(with: pasted) || parts.contains(pasted), pasted.count > 1 else { continue }
      let hinted = try HintedSources(making: edits, in: models.sources)
      try models.replaceSources(with: hinted.sources)
      let files = hinted.changedFiles
      workspace.playground.pastedHint = whole.starts(with: pasted) ? Array(whole.dropFirst(pasted.count)) : whole
      // Its other hints point into the text as it was.
      workspace.lastDecode = nil
      let warning =
        ". \(files.listed()) has not changed: to change it, `reload` and then use `fix` with --write"
      return Report(remark: "put the hint into the loaded models" + (files.isEmpty ? "" : warning))
    }
    return nil
  }

  private static func words(of code: String) -> [String] { Snippet(code).map(\.text) }
}

extension SwiftEdit {
  fileprivate var isInType: Bool {
    // A formatter that was typed is changed by running the hint's lines.
    guard !SourceID(name: location?.file ?? "").isOfExpressions else { return false }
    return switch place {
    case .declaration, .parameter, .statement, .member, .cases, .outside: true
    case .file(let name): name != nil
    case .decoder, .encoder, .call: false
    }
  }
}
