/// The descriptions that Foundation and the standard library give their errors, which is all that tells some of those apart.
///
/// Each is matched as a whole, so that a model's own description is not taken for one.
package enum FoundationSentence: CaseIterable, Sendable {
  case invalidJSON, wrongKind, missingKey, nullValue, pastEnd, unknownRawValue, misfitNumber
  case textForIntKey, oddPairs, notOneCase
  case iso8601Date, formattedDate, url, base64, uuid
  /// Of an encoder.
  case nonFiniteNumber

  package init?(_ description: String) {
    let text = description.hasSuffix(".") ? description.dropLast() : description[...]
    guard let sentence = Self.allCases.first(where: { $0.forms.contains { Self.fits(text, $0) } }) else { return nil }
    self = sentence
  }

  /// For a log, in which anything may follow.
  package func starts(_ text: String) -> Bool { forms.contains { Self.fits(text[...], $0 + "*") } }

  /// A star stands for a type, a key or a value.
  private var forms: [String] {
    switch self {
    case .invalidJSON: ["The given data was not valid JSON", "The given data did not contain a top-level value"]
    case .wrongKind: ["Expected to decode * but found * instead"]
    case .textForIntKey: ["Expected Int key but found String key instead"]
    case .oddPairs: ["Expected collection of key-value pairs; encountered odd-length array instead"]
    case .notOneCase: ["Invalid number of keys found, expected one"]
    case .missingKey: ["No value associated with key *"]
    case .nullValue:
      [
        "Cannot get * -- found null value instead", "Expected * but found null instead",
        "Expected * but found null value instead",
      ]
    case .pastEnd: ["Unkeyed container is at end"]
    case .unknownRawValue: ["Cannot initialize * from invalid * value *"]
    case .misfitNumber: ["Parsed JSON number <*> does not fit in *"]
    case .iso8601Date: ["Expected date string to be ISO8601-formatted"]
    case .formattedDate: ["Date string does not match format expected by formatter"]
    case .url: ["Invalid URL string"]
    case .base64: ["Encountered Data is not valid Base64"]
    case .uuid: ["Attempted to decode UUID from invalid UUID string"]
    case .nonFiniteNumber: ["nan", "infinity", "inf"].map { "Unable to encode *\($0) directly in JSON" }
    }
  }

  private static func fits(_ text: Substring, _ form: String) -> Bool {
    let parts = form.split(separator: "*", omittingEmptySubsequences: false)
    guard parts.count > 1, text.hasPrefix(parts[0]) else { return text == form }
    var rest = text.dropFirst(parts[0].count)
    for part in parts.dropFirst().dropLast() {
      guard let found = rest.firstRange(of: part) else { return false }
      rest = rest[found.upperBound...]
    }
    return rest.hasSuffix(parts[parts.count - 1])
  }
}
