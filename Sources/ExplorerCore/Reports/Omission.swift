/// Something of the user's source that was left out of the copy that is compiled.
struct Omission: Codable, Equatable, Sendable {
  enum Kind: String, Codable, CaseIterable { case `import`, statement, conformance, member, declaration, model }

  var kind: Kind
  var name: String
  var location: SourceLocation?
  var reason: String
}
