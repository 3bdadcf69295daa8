/// What a type's source says that its compiled code does not: lines, initial values, wrappers and key mappings.
package struct TypeFacts: Codable, Equatable, Sendable {
  package struct Property: Codable, Equatable, Sendable {
    package var name: String
    package var line: Int
    package var type: String?
    var isConstant: Bool
    var initialValue: String?
    var wrappers: [String]
    /// Whether the hand-written `init(from:)` names it.
    package var isSetByInitializer: Bool = false

    package init(
      name: String, line: Int, type: String? = nil, isConstant: Bool, initialValue: String? = nil, wrappers: [String],
      isSetByInitializer: Bool = false
    ) {
      self.name = name
      self.line = line
      self.type = type
      self.isConstant = isConstant
      self.initialValue = initialValue
      self.wrappers = wrappers
      self.isSetByInitializer = isSetByInitializer
    }
  }

  /// Qualified by enclosing types, without generic arguments: `Order.Line`.
  package var name: String
  /// `struct`, `class`, `enum`, `actor` or `typealias`.
  package var keyword: String
  package var location: SourceLocation
  package var isTemplate: Bool = false
  package var inherited: [String] = []
  package var genericParameters: [String] = []
  package var properties: [Property] = []
  /// The cases of its key enums, by the key that each stands for.
  package var keyCases: [String: String] = [:]
  package var enumCases: [String] = []
  /// Where `init(from:)` is, unless the compiler writes it.
  package var initializer: SourceLocation?
  /// The string literals in `init(from:)`: the tags that it may branch on.
  package var literals: [String] = []
  /// The names of the keys that `init(from:)` reads whatever it has read before.
  package var unconditionalKeys: [String] = []
  package var source: String = ""

  package init(
    name: String, keyword: String, location: SourceLocation, isTemplate: Bool = false, inherited: [String] = [],
    genericParameters: [String] = [], properties: [Property] = [], keyCases: [String: String] = [:],
    enumCases: [String] = [], initializer: SourceLocation? = nil, literals: [String] = [],
    unconditionalKeys: [String] = [], source: String = ""
  ) {
    self.name = name
    self.keyword = keyword
    self.location = location
    self.isTemplate = isTemplate
    self.inherited = inherited
    self.genericParameters = genericParameters
    self.properties = properties
    self.keyCases = keyCases
    self.enumCases = enumCases
    self.initializer = initializer
    self.literals = literals
    self.unconditionalKeys = unconditionalKeys
    self.source = source
  }

  package func property(forKey key: String) -> Property? {
    let name = keyCases[key] ?? key
    return properties.first { $0.name == name } ?? properties.first { Spelling.isSameWord($0.name, name) }
  }
}
