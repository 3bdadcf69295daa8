/// What a slice must know of the standard library and Foundation, whose source it does not have.
enum StandardNames {
  static let decodingContainers: Set<String> = [
    "KeyedDecodingContainer", "KeyedDecodingContainerProtocol", "UnkeyedDecodingContainer",
    "SingleValueDecodingContainer", "Decoder",
  ]

  /// Types whose values code often has without naming the type.
  static let commonTypes: Set<String> = decodingContainers.union([
    "String", "Substring", "Character", "Bool", "Int", "Int8", "Int16", "Int32", "Int64", "UInt", "UInt8", "UInt16",
    "UInt32", "UInt64", "Double", "Float", "Decimal", "TimeInterval", "Array", "ArraySlice", "Dictionary", "Set",
    "Optional", "Result", "Range", "ClosedRange", "Data", "Date", "URL", "UUID", "Locale", "TimeZone", "Calendar",
    "CharacterSet", "DateFormatter", "ISO8601DateFormatter", "NumberFormatter", "Formatter", "JSONDecoder",
    "DateDecodingStrategy", "KeyDecodingStrategy", "DataDecodingStrategy", "CodingUserInfoKey", "DecodingError",
    "Context", "KeyedEncodingContainer", "KeyedEncodingContainerProtocol", "UnkeyedEncodingContainer",
    "SingleValueEncodingContainer", "Encoder", "StringInterpolation", "DefaultStringInterpolation",
  ])

  /// The generic parameters and associated types of those types and of the standard protocols.
  static let genericNames: Set<String> = [
    "Key", "K", "Value", "Element", "Wrapped", "Success", "Failure", "Bound", "Index", "Indices", "Iterator",
    "SubSequence", "RawValue", "ID", "AllCases", "Stride", "Magnitude", "Base", "Context",
  ]

  /// The members that are used without being named, by the protocol that uses them.
  static let witnesses: [String: [String]] = [
    "Decodable": ["CodingKeys"], "Encodable": ["CodingKeys"], "Codable": ["CodingKeys"],
    "DecodableWithConfiguration": ["DecodingConfiguration", "init"],
    "EncodableWithConfiguration": ["EncodingConfiguration", "encode"],
    "CodableWithConfiguration": ["DecodingConfiguration", "EncodingConfiguration", "init", "encode"],
    "DecodingConfigurationProviding": ["DecodingConfiguration", "decodingConfiguration"],
    "CodingKey": ["stringValue", "intValue", "init", "description"], "CodingKeyRepresentable": ["codingKey", "init"],
    "RawRepresentable": ["RawValue", "rawValue"], "OptionSet": ["RawValue", "rawValue", "Element"],
    "Equatable": ["=="], "Hashable": ["==", "hash", "hashValue"], "Comparable": ["==", "<", ">", "<=", ">="],
    "Identifiable": ["id", "ID"], "CaseIterable": ["allCases", "AllCases"],
    "CustomStringConvertible": ["description"], "LosslessStringConvertible": ["description", "init"],
    "CustomDebugStringConvertible": ["debugDescription"], "CustomReflectable": ["customMirror"], "Error": [],
    "LocalizedError": ["errorDescription", "failureReason", "recoverySuggestion", "helpAnchor"],
    "CustomNSError": ["errorDomain", "errorCode", "errorUserInfo"],
    "Sequence": sequenceWitnesses, "IteratorProtocol": ["Element", "next"], "Collection": collectionWitnesses,
    "BidirectionalCollection": collectionWitnesses, "RandomAccessCollection": collectionWitnesses,
    "MutableCollection": collectionWitnesses, "RangeReplaceableCollection": collectionWitnesses + ["init"],
    "ExpressibleByNilLiteral": ["init"], "ExpressibleByBooleanLiteral": ["init", "BooleanLiteralType"],
    "ExpressibleByIntegerLiteral": ["init", "IntegerLiteralType"],
    "ExpressibleByFloatLiteral": ["init", "FloatLiteralType"],
    "ExpressibleByStringLiteral": ["init", "StringLiteralType"],
    "ExpressibleByStringInterpolation": ["init", "StringLiteralType", "StringInterpolation"],
    "ExpressibleByArrayLiteral": ["init", "ArrayLiteralElement"],
    "ExpressibleByDictionaryLiteral": ["init", "Key", "Value"],
    "AdditiveArithmetic": ["==", "+", "-", "+=", "-=", "zero"],
    "Strideable": ["Stride", "distance", "advanced", "==", "<"],
    "StringProtocol": [], "BinaryInteger": [], "FixedWidthInteger": [], "FloatingPoint": [], "BinaryFloatingPoint": [],
    "Numeric": [], "NSObject": [],
  ]

  /// The members that the language uses for a type with one of these attributes.
  static let attributeWitnesses: [String: [String]] = [
    "propertyWrapper": ["wrappedValue", "projectedValue", "init", "subscript"], "dynamicMemberLookup": ["subscript"],
    "dynamicCallable": ["dynamicallyCall"], "globalActor": ["shared"],
    "resultBuilder": [
      "buildBlock", "buildExpression", "buildOptional", "buildEither", "buildArray", "buildPartialBlock",
      "buildFinalResult", "buildLimitedAvailability",
    ],
  ]

  /// A module that declares one of these changes what a literal is by default.
  static let typesOfLiterals: [String] = [
    "IntegerLiteralType", "FloatLiteralType", "StringLiteralType", "BooleanLiteralType",
  ]

  /// The protocols that the standard library and Foundation look for at run time.
  static let protocolsFoundByCast: Set<String> = [
    "CodingKeyRepresentable", "CustomStringConvertible", "CustomDebugStringConvertible", "CustomReflectable",
    "LocalizedError", "CustomNSError",
  ]

  /// The witnesses that a decode is as sure to run as `init(from:)`.
  static let decodingWitnesses: Set<String> = [
    "CodingKeys", "stringValue", "intValue", "RawValue", "rawValue", "wrappedValue",
  ]

  private static let sequenceWitnesses: [String] = [
    "Element", "Iterator", "makeIterator", "next", "underestimatedCount",
  ]
  private static let collectionWitnesses: [String] =
    sequenceWitnesses + [
      "Index", "Indices", "SubSequence", "startIndex", "endIndex", "index", "subscript", "count", "isEmpty", "indices",
      "distance", "replaceSubrange", "append",
    ]

  /// Whether a name is surely that of one type, and no generic parameter or other name for one.
  static func isConcreteType(_ name: String) -> Bool {
    (commonTypes.contains(name) && !["Optional", "TimeInterval", "Double", "Context", "Result"].contains(name))
      || name.hasPrefix("NS")
  }

  /// Whether every system has a type of this name.
  static func isAlwaysPresent(_ name: String) -> Bool {
    commonTypes.contains(name) || isProtocol(name)
      || ["Self", "Any", "AnyObject", "Void", "Never", "Sendable", "MainActor", "KeyPath", "StaticString"].contains(
        name)
  }

  /// Whether an extension of this adds members to other types.
  static func isProtocol(_ name: String) -> Bool { witnesses[name] != nil }
}
