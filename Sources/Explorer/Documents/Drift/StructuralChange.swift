import ExplorerCore

/// One way in which a newer document differs in structure from an older one.
package struct StructuralChange {
  /// Scripts depend on the raw values.
  package enum Kind: String { case added, removed, renamed, kind, null, absent, value, format }

  /// What it does to a model.
  package enum Effect: String { case breaks, silent, none, unknown }

  package let kind: Kind
  /// A pattern, as in the newer document if it is there.
  package let path: PathPattern
  /// For a key that has been renamed, the pattern that it had.
  package var formerPath: PathPattern?
  package let message: String
  /// Whether no value is left there at all.
  var isTotal: Bool = false
  /// Whether only a model can tell that it is a change of structure: a new string, where there may be an enum.
  package var isTentative: Bool = false
  package var effect: Effect?
  /// The effect in words, and the finding behind it if there is one.
  package var consequence: String?
  package var finding: Finding?

  package var isHarmful: Bool { effect == .breaks || effect == .silent }
}

extension StructuralChange {
  /// For text that has come to stand around the JSON, and that the warning is about.
  package init(wrapping warning: Finding, isJudged: Bool) {
    self.init(kind: .format, path: PathPattern(), message: "is no longer JSON alone: " + warning.explanation.message)
    guard isJudged else { return }
    effect = .breaks
    consequence = warning.explanation.hint
  }
}
