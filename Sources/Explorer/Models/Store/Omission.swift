import ExplorerCore

/// Something of the user's source that was left out of the copy that is compiled.
package struct Omission: Codable, Equatable, Sendable {
  package enum Kind: String, Codable, CaseIterable {
    case `import`, statement, conformance, attribute, member, declaration, model
    case logCall = "log-call"
    /// Not left out by us, but under an `#if` that may come out differently in the app.
    case conditional
  }

  package var kind: Kind
  package var name: String
  package var location: SourceLocation?
  package var reason: String
  /// The type that it is part of.
  package var type: String?
  /// Whether it uses a name that nothing here declares, and that the app may have.
  var lacksDeclaration: Bool = false
}
