/// What a type's source says that its compiled code does not: lines, initial values, wrappers and key mappings.
struct TypeFacts: Codable, Equatable, Sendable {
  struct Property: Codable, Equatable, Sendable {
    var name: String
    var line: Int
    var type: String?
    var isConstant: Bool
    var initialValue: String?
    var wrappers: [String]
    /// Whether the hand-written `init(from:)` names it.
    var isSetByInitializer: Bool = false
  }

  /// Qualified by enclosing types, without generic arguments: `Order.Line`.
  var name: String
  /// `struct`, `class`, `enum`, `actor` or `typealias`.
  var keyword: String
  var location: SourceLocation
  var isTemplate: Bool = false
  var inherited: [String] = []
  var genericParameters: [String] = []
  var properties: [Property] = []
  /// The cases of its key enums, by the key that each stands for.
  var keyCases: [String: String] = [:]
  var enumCases: [String] = []
  /// Where `init(from:)` is, unless the compiler writes it.
  var initializer: SourceLocation?
  /// The string literals in `init(from:)`: the tags that it may branch on.
  var literals: [String] = []
  /// The names of the keys that `init(from:)` reads whatever it has read before.
  var unconditionalKeys: [String] = []
  var source: String = ""

  func property(forKey key: String) -> Property? {
    let name = keyCases[key] ?? key
    return properties.first { $0.name == name } ?? properties.first { Spelling.isSameWord($0.name, name) }
  }
}
