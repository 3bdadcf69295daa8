import ExplorerCore

/// Something that must be so for an answer to be the app's.
package struct Assumption: Codable, Hashable, Sendable {
  /// Scripts depend on these names.
  package enum Kind: String, Codable, CaseIterable {
    case condition
    case debugOnly = "debug-only"
    case leftOut = "left-out"
    case absentModule = "absent-module"
    case standIn = "stand-in"
    case appState = "app-state"
    case coder
    case projectFile = "project-file"
  }

  package var kind: Kind
  /// A clause that can follow "assumed: ".
  package var message: String
  package var location: SourceLocation?

  package init(kind: Kind, message: String, location: SourceLocation? = nil) {
    self.kind = kind
    self.message = message
    self.location = location
  }
}

/// An assumption of a whole slice, and the decodes that it bears on.
struct StandingAssumption: Codable, Equatable {
  var assumption: Assumption
  /// The decode must have used one of these; nil for any decode.
  var types: Set<String>?
  /// Whether it can only explain a fault away.
  var needsFault: Bool = false

  func bears(onDecodeOf used: Set<String>, hasFault: Bool) -> Bool {
    (hasFault || !needsFault) && types?.isDisjoint(with: used) != true
  }
}

extension [Assumption] {
  /// Each once. The first document that the project's decoder would read otherwise speaks for the rest.
  package var withoutRepeats: [Assumption] { uniqued { $0.kind == .coder ? nil : $0 } }
}
