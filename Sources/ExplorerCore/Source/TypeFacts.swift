/// What a type's source says that its compiled code does not: lines, initial values, wrappers and key mappings.
package struct TypeFacts: Codable, Equatable, Sendable {
  package struct Property: Codable, Equatable, Sendable {
    package var name: String
    package var line: Int
    /// As it is written, if it is.
    package var type: String?
    /// Its type, which may have been told from its initial value.
    package var swiftType: SwiftType
    package var initialValue: String?
    package var wrappers: [String] = []
    package var isPublic: Bool = false
    package var isIgnoredByObservation: Bool = false
    /// For each `#if` between its type and it, the directives up to that of its branch.
    package var conditions: [[String]] = []
    /// Its `let` or `var`.
    package var keyword: SourceSpan
    /// The bytes of its type in the same declaration, or the empty place after its name.
    package var typeRange: Range<Int> = 0..<0
    /// The parameters that other initializers have for it.
    package var parameters: [Parameter] = []
    /// Whether the hand-written `init(from:)` names it.
    package var isSetByInitializer: Bool = false

    package init(name: String, line: Int, keyword: SourceSpan) {
      self.name = name
      self.line = line
      self.keyword = keyword
      swiftType = .named("type(of: self.\(SwiftName.escaped(name)))")
    }

    var isConstant: Bool { keyword.text == "let" }
    /// Such a property can never be decoded.
    package var isFixed: Bool { isConstant && initialValue != nil }
  }

  package struct Parameter: Codable, Equatable, Sendable {
    package let type: SourceSpan
    let defaultValue: String?
    /// Whether the initializer only hands it on, so that it may become optional.
    let isOnlyPassedOn: Bool
    /// Whether its neighbours show that an optional parameter gets `= nil` here.
    let isAmongNilDefaults: Bool

    package init(type: SourceSpan, defaultValue: String?, isOnlyPassedOn: Bool, isAmongNilDefaults: Bool) {
      self.type = type
      self.defaultValue = defaultValue
      self.isOnlyPassedOn = isOnlyPassedOn
      self.isAmongNilDefaults = isAmongNilDefaults
    }
  }

  package struct Payload: Codable, Equatable, Sendable {
    let label: String?
    package let type: SwiftType

    package init(label: String?, type: SwiftType) {
      self.label = label
      self.type = type
    }
  }

  /// Qualified by enclosing types, without generic arguments: `Order.Line`.
  package var name: String
  /// `struct`, `class`, `enum`, `actor` or `typealias`.
  package var keyword: String
  package var location: SourceLocation
  package var isTemplate: Bool = false
  package var attributes: [String] = []
  package var modifiers: [String] = []
  package var inherited: [String] = []
  package var genericParameters: [String] = []
  /// The qualified names of the types and static members beside it in an enclosing type, which an extension of it cannot see.
  package var neighbourNames: [String: String] = [:]
  package var properties: [Property] = []
  /// The cases of its key enums, by the key that each stands for.
  package var keyCases: [String: String] = [:]
  package var enumCases: [String] = []
  /// What the cases hold, by their names.
  package var payloads: [String: [Payload]] = [:]
  /// Nil if the compiler writes `init(from:)`.
  package var initializer: InitializerFacts?
  /// Nil if the compiler writes `encode(to:)`.
  package var encoding: EncodingFacts?
  package var places: EditPlaces = EditPlaces()
  package var source: String = ""

  package init(name: String, keyword: String, location: SourceLocation) {
    self.name = name
    self.keyword = keyword
    self.location = location
  }

  package var codingKeys: EditPlaces.KeyEnum? { places.keyEnums.first { $0.name == "CodingKeys" } }
  var writesEncoding: Bool { encoding != nil }
  package var isObservable: Bool { attributes.contains("Observable") }

  /// The line that decodes a property, or the type. Nil for a template, which is not the user's to change.
  package func location(of property: Property?) -> SourceLocation? {
    guard !isTemplate else { return nil }
    return property.map { SourceLocation(file: location.file, line: $0.line) } ?? initializer?.location ?? location
  }

  package func caseName(forKey key: String) -> String { keyCases[key] ?? key }

  var reads: [InitializerFacts.Read] { initializer?.reads ?? [] }

  /// The call that a container's name starts.
  func read(at use: SourceSpan) -> InitializerFacts.Read? {
    reads.first { $0.call.part == use.part && $0.call.range.lowerBound == use.range.lowerBound }
  }

  func reads(ofKey key: String) -> [InitializerFacts.Read] { reads.filter { $0.keyCase == caseName(forKey: key) } }

  /// Whether the value under a key reaches the condition of a branch, and whether the key is read on every path.
  package func isSteered(by key: String) -> Bool { initializer?.steeringKeys.contains(caseName(forKey: key)) == true }
  func alwaysNames(_ key: String) -> Bool { initializer?.unconditionalKeys.contains(caseName(forKey: key)) == true }

  package func property(forKey key: String) -> Property? {
    let name = caseName(forKey: key)
    if let named = properties.first(where: { $0.name == name }) { return named }
    if let alike = properties.first(where: { KeyName($0.name) == KeyName(name) }) { return alike }
    let assigned = reads(ofKey: key).compactMap(\.property)
    return properties.first { assigned.contains($0.name) }
  }
}

extension TypeFacts.Property {
  /// Its initial value, unless that is nil or its wrapper's.
  var defaultValue: String? {
    wrappers.isEmpty && initialValue != "nil" && initialValue != ".none" ? initialValue : nil
  }
}
