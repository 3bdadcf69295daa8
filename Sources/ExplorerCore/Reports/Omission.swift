/// Something of the user's source that was left out of the copy that is compiled.
struct Omission: Codable, Equatable, Sendable {
  enum Kind: String, Codable, CaseIterable {
    case `import`, statement, conformance, attribute, member, declaration, model
    case logCall = "log-call"
    /// Not left out by us, but under an `#if` that may come out differently in the app.
    case conditional
  }

  var kind: Kind
  var name: String
  var location: SourceLocation?
  var reason: String
  /// The type that it is part of.
  var type: String?
}
