/// What a type's source says that its compiled code does not: lines, initial values, wrappers and key mappings.
package struct TypeFacts: Codable, Equatable, Sendable {
  package struct Property: Codable, Equatable, Sendable {
    package var name: String
    package var line: Int
    package var type: String?
    package var initialValue: String?
    package var wrappers: [String] = []
    /// For each `#if` between its type and it, the directives up to that of its branch.
    package var conditions: [[String]] = []
    /// Its `let` or `var`.
    package var keyword: SourceSpan
    /// The bytes of its type in the same declaration, or the empty place after its name.
    package var typeRange: Range<Int> = 0..<0
    /// The parameters that other initializers have for it.
    package var parameters: [Parameter] = []
    /// The name of the method in each `container.encode(property, forKey:)` of a hand-written `encode(to:)`.
    package var encodeCalls: [SourceSpan] = []
    /// Whether the hand-written `init(from:)` names it.
    package var isSetByInitializer: Bool = false

    package init(name: String, line: Int, keyword: SourceSpan) {
      self.name = name
      self.line = line
      self.keyword = keyword
    }

    var isConstant: Bool { keyword.text == "let" }
    /// Such a property can never be decoded.
    var isFixed: Bool { isConstant && initialValue != nil }
  }

  package struct Parameter: Codable, Equatable, Sendable {
    let type: SourceSpan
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

  package struct KeyEnum: Codable, Equatable, Sendable {
    let name: String
    /// The empty place before the first type that it inherits from, if none of them is a raw type.
    let placeForRawType: SourceSpan?
    let closingBrace: SourcePart
    /// Each case with its raw value, by its name.
    let cases: [String: SourceSpan]

    package init(name: String, placeForRawType: SourceSpan?, closingBrace: SourcePart, cases: [String: SourceSpan]) {
      self.name = name
      self.placeForRawType = placeForRawType
      self.closingBrace = closingBrace
      self.cases = cases
    }
  }

  /// A call that the hand-written `init(from:)` makes on a container.
  package struct Read: Codable, Equatable, Sendable {
    package var call: SourceSpan
    package var container: String
    package var method: String
    /// Without its `.self`.
    package var type: String?
    /// The key as it is written, such as `.id`, and the name of its case.
    package var key: String?
    package var keyCase: String?
    /// The property that is given the result unchanged.
    package var property: String?
    /// Whether the statement is nothing but an assignment to that property.
    package var isAssignment: Bool = false
    /// Whether the initializer does nothing else with the property, so that its type can change.
    package var isSoleUse: Bool = false
    /// Whether `?? 0` or another number follows the call, so that only a number can be read there.
    package var fallsBackOnNumber: Bool = false
    /// The type that is written for the constant that takes the result.
    package var annotation: SourceSpan?
    /// The position of the outermost statement around it.
    package var statement: Int = 0
    /// Whether it is outside every branch and loop.
    package var isUnconditional: Bool = false

    package init(call: SourceSpan, container: String, method: String) {
      self.call = call
      self.container = container
      self.method = method
    }

    package var isStandard: Bool { type != nil && (method == "decode" || method == "decodeIfPresent") }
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
  package var placeForRawType: SourceSpan?
  package var closingBrace: SourcePart?
  package var properties: [Property] = []
  package var keyEnums: [KeyEnum] = []
  /// The cases of its key enums, by the key that each stands for.
  package var keyCases: [String: String] = [:]
  package var enumCases: [String] = []
  /// Where `init(from:)` is, unless the compiler writes it, and what it calls its decoder.
  package var initializer: SourceLocation?
  package var decoderName: String = "decoder"
  package var reads: [Read] = []
  /// The string literals in `init(from:)`: the tags that it may branch on.
  package var literals: [String] = []
  /// The names of the keys that `init(from:)` reads whatever it has read before.
  package var unconditionalKeys: [String] = []
  /// The names of the keys whose values reach the condition of a branch.
  package var steeringKeys: [String] = []
  package var throwCount: Int = 0
  /// Whether its own braces hold an initializer, so that the compiler writes none but `init(from:)`.
  package var hasOwnInitializer: Bool = false
  package var declaresEmptyInitializer: Bool = false
  /// The literal after the last `??` of `init(from:)`.
  package var fallbackLiteral: String?
  package var writesEncoding: Bool = false
  package var source: String = ""

  package init(name: String, keyword: String, location: SourceLocation) {
    self.name = name
    self.keyword = keyword
    self.location = location
  }

  var isObservable: Bool { attributes.contains("Observable") }

  /// The line that decodes a property, or the type. Nil for a template, which is not the user's to change.
  func location(of property: Property?) -> SourceLocation? {
    guard !isTemplate else { return nil }
    return property.map { SourceLocation(file: location.file, line: $0.line) } ?? initializer ?? location
  }

  func caseName(forKey key: String) -> String { keyCases[key] ?? key }

  func reads(ofKey key: String) -> [Read] { reads.filter { $0.keyCase == caseName(forKey: key) } }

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

  /// Its type, which may have to be told from its initial value.
  package var swiftType: SwiftType {
    if let type { return SwiftType(type) }
    let value = initialValue ?? ""
    if value.hasPrefix("\"") { return .named("String") }
    if value == "true" || value == "false" { return .named("Bool") }
    if let number = NumberLiteral(value) { return .named(number.form == .integer ? "Int" : "Double") }
    let called = value.prefix { $0 != "(" }
    if value.hasSuffix(")"), called.first?.isUppercase == true, !value.contains(".") { return SwiftType(called) }
    return .named("type(of: self.\(SwiftName.escaped(name)))")
  }
}
