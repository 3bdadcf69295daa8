import ExplorerCore

/// Whether some models can leave their keys to `convertFromSnakeCase`, and how an encoder then gets them back.
struct KeyConversion {
  /// Why they cannot.
  private(set) var obstacle: String?
  /// The document's key for each converted one that an underscore before each capital would not give back.
  private var exceptions: [String: String] = [:]
  private var suitsBuiltInStrategy: Bool = true

  init(for declarations: [InferredDeclaration], isCodable: Bool) {
    var everywhere: [String: String] = [:]
    for declaration in declarations {
      var own: [String: String] = [:]
      for key in declaration.keys {
        let converted = SnakeCase.camelCased(key)
        if let other = own[converted] ?? (isCodable ? everywhere[converted] : nil), other != key {
          obstacle = "\(other.quoted) and \(key.quoted) would both be \(converted.quoted)"
        }
        own[converted] = key
        everywhere[converted] = key
        if converted.map({ $0.isUppercase ? "_" + $0.lowercased() : String($0) }).joined() != key {
          exceptions[converted] = key
        }
        // Foundation takes a run of capitals for one word.
        if zip(converted, converted.dropFirst()).contains(where: { $0.isUppercase && !$1.isLowercase }) {
          suitsBuiltInStrategy = false
        }
      }
      if case .numberedRow = declaration.body,
        let key = declaration.keys.first(where: { isCodable || $0.contains("_") })
      {
        obstacle = "the numbered keys that start with \(key.quoted) cannot be converted"
      }
    }
  }

  var encodingStatements: [String] {
    guard !exceptions.isEmpty || !suitsBuiltInStrategy else {
      return ["encoder.keyEncodingStrategy = .convertToSnakeCase"]
    }
    let entries = exceptions.sorted { $0.key < $1.key }.map { "\($0.swiftLiteral): \($1.swiftLiteral)" }
    return [
      """
      // convertToSnakeCase would not give every key back as it came.
      struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
      }
      let exceptions: [String: String] = [\(entries.isEmpty ? ":" : entries.joined(separator: ", "))]
      encoder.keyEncodingStrategy = .custom { path in
        let name = path[path.count - 1].stringValue
        let words = name.map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }
        return Key(stringValue: exceptions[name] ?? words.joined())
      }
      """
    ]
  }
}
