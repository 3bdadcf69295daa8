extension Code {
  /// What the rest of the program must know of a cause.
  package struct Traits: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// A decode can succeed with it, or a load warn of it, so `allow` takes it.
    package static let mayBeWarning: Traits = Traits(rawValue: 1)
    /// No model should be made to accept it.
    package static let isOfData: Traits = Traits(rawValue: 2)
    /// A strategy that the app's own decoder has may be all that is missing.
    package static let suggestsOwnDecoder: Traits = Traits(rawValue: 4)
    /// There is no line of text to show for it.
    static let hasNoExcerpt: Traits = Traits(rawValue: 8)
  }

  /// There is no `default`, so that a new code must be given its place.
  package var traits: Traits {
    switch self {
    case .emptyInput, .binaryInput, .compressedInput, .httpStatus: .hasNoExcerpt
    case .errorBody, .graphQLError, .notStrictJSON: .isOfData
    case .invalidUTF8, .loneSurrogate, .badEscape, .controlCharacter, .malformedNumber, .duplicateKey,
      .foundationRefuses, .json5Syntax, .nonFiniteLiteral:
      [.isOfData, .mayBeWarning]
    case .dateMismatch: .suggestsOwnDecoder
    case .snakeCaseKey, .acronymKey, .nearMissKey, .implausibleDate: [.suggestsOwnDecoder, .mayBeWarning]
    case .swallowedError, .propertyNotDecoded, .skippedElement, .lostPrecision, .olderOS, .superclassNotDecoded,
      .emptyAlternative, .keyReadTwice, .possibleRename, .encodingMismatch, .snakeCaseCodingKey, .dottedKey,
      .punctuatedKey, .observableKeys, .envelope, .defaultIgnored, .placeholderValue, .datePattern, .logPrefix,
      .nullOmitted, .encoderLacksStrategy, .fractionDropped, .uuidCase, .dictionaryAsArray, .propertyNotEncoded,
      .specOptional:
      .mayBeWarning
    case .htmlBody, .xmlBody, .truncatedInput, .curlyQuotes, .pythonDump, .descriptionDump, .missingComma,
      .trailingText, .syntaxError, .tooDeep, .badEncoding, .missingKey, .wrapperMissingKey, .keyOneLevelDown,
      .keyOneLevelUp, .pathNotFound, .nullValue, .quotedNumber, .quotedNonFinite, .unquotedString, .looseBool,
      .emptyArrayForObject, .objectForArray, .arrayForObject, .jsonInString, .dictionaryKeys, .enumShape,
      .emptyObjectForNil, .keyedList, .tuple, .timestampObject, .propertyListForm, .wrongType, .pastEnd,
      .fractionInInteger,
      .numberOverflow, .unknownEnumValue, .unknownTag, .noAlternativeFits, .emptyURL, .badURL, .badUUID, .base64URL,
      .badBase64, .secondDecoder, .rejectedByModel, .stuckLoop, .modelHang, .modelCrash, .invalidValue:
      []
    }
  }

  package static let warnings: [Code] = allCases.filter { $0.traits.contains(.mayBeWarning) }
}
