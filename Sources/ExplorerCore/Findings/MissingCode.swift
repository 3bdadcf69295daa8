/// Code that a decode reached, and that could not be compiled here. There is one for each cause.
package struct MissingCode: Codable, Equatable, Sendable {
  package var symbol: String
  package var module: String?
  /// The first value that needed it, and how many did.
  package var path: JSONPath
  package var count: Int
  /// Where the user's source uses it.
  package var location: SourceLocation
  package var message: String
  /// How to supply it.
  package var hint: String
  /// Whether nothing here declares the symbol, as opposed to one that is here and cannot be used.
  package var lacksDeclaration: Bool

  package init(
    symbol: String, module: String? = nil, path: JSONPath, count: Int, location: SourceLocation, message: String,
    hint: String, lacksDeclaration: Bool = false
  ) {
    self.symbol = symbol
    self.module = module
    self.path = path
    self.count = count
    self.location = location
    self.message = message
    self.hint = hint
    self.lacksDeclaration = lacksDeclaration
  }
}

/// A hole that a decode reached, before it has been put into words.
package struct ReachedHole: Codable, Equatable, Sendable {
  package var hole: Int
  package var path: JSONPath
  package var count: Int = 1
  /// The property whose type is a stand-in type.
  package var property: SourceLocation?

  package init(hole: Int, path: JSONPath, count: Int = 1, property: SourceLocation? = nil) {
    self.hole = hole
    self.path = path
    self.count = count
    self.property = property
  }
}
