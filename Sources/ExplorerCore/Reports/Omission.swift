/// Something of the user's source that was left out of the copy that is compiled.
struct Omission: Codable, Equatable, Sendable {
  enum Kind: String, Codable, CaseIterable {
    case `import`, statement, conformance, member, declaration, model
    /// Not left out by us, but under an `#if` that may come out differently in the app.
    case conditional
  }

  var kind: Kind
  var name: String
  var location: SourceLocation?
  var reason: String
}
