/// What to change so that a value is encoded as a document has it.
package enum EncodingRemedy: Codable, Hashable, Sendable {
  case setStrategy(EncoderStrategy)
  case writeNull, omitNull
  /// The property is to tell null from no key.
  case doubleOptional
  case lowercaseUUID
  /// A dictionary's keys are to be made strings by this Swift, in which `$0.key` is one.
  case stringKeys(String)
  case writeProperty(key: String)
  case mapKey(String)
  case callSuper, shareEncoder

  /// Scripts depend on these.
  var name: String {
    switch self {
    case .setStrategy: "set-strategy"
    case .writeNull: "write-null"
    case .omitNull: "omit-null"
    case .doubleOptional: "double-optional"
    case .lowercaseUUID: "lowercase-uuid"
    case .stringKeys: "string-keys"
    case .writeProperty: "encode-property"
    case .mapKey: "map-key"
    case .callSuper, .shareEncoder: "encode-superclass"
    }
  }

  var summary: String {
    switch self {
    case .setStrategy(let strategy): strategy.words
    case .writeNull: "write null for nil"
    case .omitNull: "leave the key out for nil"
    case .doubleOptional: "make it a double optional, to tell null from no key"
    case .lowercaseUUID: "write it in lower case"
    case .stringKeys: "write it as an object, with strings for its keys"
    case .writeProperty(let key): "write it under \(key.quoted)"
    case .mapKey(let key): "map the key in CodingKeys to \(key.quoted)"
    case .callSuper: "encode the superclass's properties too"
    case .shareEncoder: "write the superclass's properties into the same object"
    }
  }
}

/// One setting of a `JSONEncoder`.
package enum EncoderStrategy: Codable, Hashable, Sendable {
  case keys(DecodingSettings.Keys)
  case dates(DateFormat)
  /// ISO 8601 with milliseconds.
  case fractionalDates
  case data(DecodingSettings.DataFormat)
  /// The strings for infinity, minus infinity and NaN.
  case floats([String])

  package var isOfKeys: Bool { if case .keys = self { true } else { false } }

  package var property: String {
    switch self {
    case .keys: "keyEncodingStrategy"
    case .dates, .fractionalDates: "dateEncodingStrategy"
    case .data: "dataEncodingStrategy"
    case .floats: "nonConformingFloatEncodingStrategy"
    }
  }

  /// The statements that give it to `encoder`.
  package var swift: SourceLines {
    let target = "encoder." + property
    switch self {
    case .keys(let keys): return ["\(target) = " + (keys == .snake ? ".convertToSnakeCase" : ".useDefaultKeys")]
    case .dates(let format): return format.swift(assignedTo: target)
    case .data(let format): return ["\(target) = " + (format == .base64 ? ".base64" : ".deferredToData")]
    case .floats(let names):
      let literals = names.map(\.swiftLiteral)
      return [
        "\(target) = .convertToString(positiveInfinity: \(literals[0]), negativeInfinity: \(literals[1]), nan: \(literals[2]))"
      ]
    case .fractionalDates:
      return [
        "\(target) = .custom { date, inner in",
        "  // The style cuts a fraction off, so half a millisecond is added to round it.",
        "  try Date.ISO8601FormatStyle(includingFractionalSeconds: true).format(date + 0.0005).encode(to: inner)", "}",
      ]
    }
  }

  var words: String {
    switch self {
    case .fractionalDates: "give the encoder a strategy that writes fractional seconds"
    case .dates(.pattern(let pattern)): "give the encoder a formatter with the pattern \(pattern.quoted)"
    default: "set `\(swift[0].trimmingPrefix("encoder."))` on the encoder"
    }
  }
}
