/// Something in a loaded text that strict JSON does not allow: the first of its kind, and how many there are.
package struct Irregularity: Equatable {
  package enum Kind: String, Codable, CaseIterable, Sendable {
    case comment, singleQuotes, unquotedKey, json5Number, nonFiniteNumber, json5Space
    case malformedNumber, badEscape, controlCharacter, invalidUTF8, loneSurrogate
    case trailingComma

    /// Whether `JSONDecoder` refuses the whole text for this, unless JSON5 is allowed.
    package var needsJSON5: Bool {
      switch self {
      case .comment, .singleQuotes, .unquotedKey, .json5Number, .nonFiniteNumber, .json5Space: true
      default: false
      }
    }

    package var code: Code {
      switch self {
      case .comment, .singleQuotes, .unquotedKey, .json5Number, .json5Space: .json5Syntax
      case .nonFiniteNumber: .nonFiniteLiteral
      case .malformedNumber: .malformedNumber
      case .badEscape: .badEscape
      case .controlCharacter: .controlCharacter
      case .invalidUTF8: .invalidUTF8
      case .loneSurrogate: .loneSurrogate
      case .trailingComma: .notStrictJSON
      }
    }

    package var hint: String {
      switch self {
      case .loneSurrogate:
        "a string was cut in the middle of an emoji; have it cut by character, or remove unpaired escapes before decoding"
      case .invalidUTF8: "the text is in another encoding, such as Latin-1; convert it to UTF-8 before decoding"
      case .controlCharacter:
        "a line break or a tab in a string must be written \\n or \\t; have the writer use a JSON library"
      case .badEscape: "a backslash must be doubled, unless it starts one of \\\" \\/ \\b \\f \\n \\r \\t \\uXXXX"
      case .malformedNumber:
        "a number has no leading zeros, and has digits on both sides of its point; send an identifier as a string"
      case .trailingComma: "remove it; JSONDecoder accepts it, but most other parsers do not"
      default: "JSONDecoder reads this only with allowsJSON5"
      }
    }

    package var noun: String {
      switch self {
      case .comment: "a comment"
      case .singleQuotes: "a string in single quotes"
      case .unquotedKey: "a key without quotes"
      case .json5Number: "a number in JSON5 notation"
      case .nonFiniteNumber: "a bare NaN or Infinity"
      case .json5Space: "a form feed or vertical tab"
      case .malformedNumber: "a malformed number"
      case .badEscape: "an escape that JSON does not have"
      case .controlCharacter: "a raw control character in a string"
      case .invalidUTF8: "a byte that is not UTF-8"
      case .loneSurrogate: "half of a surrogate pair"
      case .trailingComma: "a trailing comma"
      }
    }
  }

  package let kind: Kind
  package let bytes: Range<Int>
  /// The key or value that holds it, or the container that it stands in.
  package let node: Node
  package var count: Int = 1
}
