/// Code that a decode reached, and that could not be compiled here. There is one for each cause.
struct MissingCode: Codable, Equatable, Sendable {
  var symbol: String
  var module: String?
  /// The first value that needed it, and how many did.
  var path: JSONPath
  var count: Int
  /// Where the user's source uses it.
  var location: SourceLocation
  var message: String
  /// How to supply it.
  var hint: String
}

/// A hole that a decode reached, before it has been put into words.
struct ReachedHole: Codable, Equatable, Sendable {
  var hole: Int
  var path: JSONPath
  var count: Int = 1
  /// The property whose type is a placeholder.
  var property: SourceLocation?
}
