/// Why a value of the right kind is refused, by the decoder or by an initializer, or why that never returns.
package enum ContentCause: Codable, Equatable, Sendable {
  /// One of the things that an initializer tried a value as.
  package struct Alternative: Codable, Equatable, Sendable {
    let type: String?
    let attempt: FailedAttempt
    /// Whether it failed on the value itself, and not inside it.
    let isAtValue: Bool
  }

  /// What an enum or a union knows.
  package struct Cases: Codable, Equatable, Sendable {
    enum Origin: String, Codable { case rawValues, literals, union }

    let valid: [String]
    let origin: Origin
    /// The one that differs from the value only in case or separators.
    let alike: String?
  }

  case fraction(for: String)
  case overflow(of: String, range: String, wider: String)
  case beyondRange(of: String, fitsDouble: Bool)
  /// `isJSON5` is set once that has been tried.
  case damaged(Irregularity.Kind, holder: String, isJSON5: Bool)
  case json5(Irregularity.Kind, count: Int)
  case newerDate(hasFraction: Bool, isRefusedHere: Bool)
  case newerURL(isRefusedHere: Bool)
  case pastEnd(expected: String, count: Int)
  case unknownCase(of: String, isTag: Bool, isBlank: Bool, Cases, saying: String)
  case noAlternative(of: String, closestFirst: [Alternative], saying: String)
  case badDictionaryKey(String, keyType: String, valueType: String, valid: [String])
  case badFlatDictionary(String, saying: String)
  /// With the value at the error's path in the string's JSON.
  case secondDecoder(FoundationError, isJSON: Bool, inner: ValueMention?)
  case reencoded(FoundationError, as: String, at: JSONPath)
  case stuckLoop, endlessRecursion

  func meaning(about found: ValueMention, for audience: Audience) -> Cause.Meaning {
    switch self {
    case .fraction(let type):
      return .init(
        code: .fractionInInteger, message: "expected \(type), found \(found.text), which is not a whole number",
        hint: "declare it as Double, or as Decimal for money", need: .value)
    case .overflow(let type, let range, let wider):
      return .init(
        code: .numberOverflow, message: "\(found.text) does not fit in \(type), which holds \(range)",
        hint: "declare it as \(wider)", need: .value)
    case .beyondRange(let type, let fitsDouble):
      return .init(
        code: .numberOverflow, message: "\(found.text) is outside the range of \(type)",
        hint: fitsDouble
          ? "declare it as Double" : "no Swift number type holds it; have it written as a string",
        need: fitsDouble ? .value : nil)
    case .damaged(let kind, let holder, let isJSON5):
      return .init(code: isJSON5 ? .json5Syntax : kind.code, message: "\(holder) has \(kind.noun)", hint: kind.hint)
    case .json5(let kind, let count):
      return .init(
        code: kind.code,
        message: "\(kind.noun) is JSON5, not JSON" + (count > 1 ? " (the first of \(count.grouped))" : ""),
        hint: kind == .nonFiniteNumber ? "have it written as null or a string" : "have the writer produce plain JSON")
    case .newerDate(let hasFraction, let isRefusedHere):
      return .init(
        code: .olderOS, message: DateCause.olderSystemsRefuse(hasFraction), reason: Self.blame(isRefusedHere),
        hint: DateCause.portableHint)
    case .newerURL(let isRefusedHere):
      return .init(
        code: .olderOS,
        message: "URL refuses what must be percent-encoded, such as a space, before macOS 14 and iOS 17",
        reason: Self.blame(isRefusedHere), hint: "decode a String and percent-encode it first")
    case .pastEnd(let expected, let count):
      return .init(
        code: .pastEnd, message: "expected \(expected), but the array ends after \(count.counting("element"))",
        hint: "check `isAtEnd` first, or use `decodeIfPresent`, which gives nil at the end")
    case .unknownCase(let type, let isTag, let isBlank, let cases, let complaint):
      let need: Need = isBlank ? .value : .enumCase
      return .init(
        code: isTag ? .unknownTag : .unknownEnumValue,
        message: isTag ? "\(type) has no case for the tag \(found.text)" : "\(found.text) is not a case of \(type)",
        reason: cases.alike.map { "it differs from \($0) only in case or separators" },
        hint: cases.origin == .union
          ? "add a branch for it" : "add a case for it, and one for whatever is added next",
        need: cases.origin == .rawValues ? need : nil,
        notes: [cases.valid.isEmpty ? "\(type) says: \(complaint)" : "valid values: \(cases.valid.listed(limit: 16))"])
    case .noAlternative(let type, let alternatives, let complaint):
      let notes = alternatives.map { tried in
        let cause =
          tried.type.flatMap { tried.isAtValue ? tried.attempt.cause.expecting($0) : nil } ?? tried.attempt.cause
        let message = cause.meaning(about: tried.isAtValue ? found : tried.attempt.found, for: audience)
          .message
        return "as \(tried.type ?? "a container"): \(message)" + (tried.isAtValue ? "" : " at \(tried.attempt.path)")
      }
      let isCaught = alternatives.count == 1
      return .init(
        code: .noAlternativeFits, message: "\(found.description) is none of the things that \(type) can be",
        hint: isCaught
          ? "the initializer catches the error above, and throws its own; mend that one"
          : found.nativeType.map { "in a property list, only \($0) reads this; add a case that decodes \($0)" }
            ?? "mend the closest, which is listed first, or add a case for this shape",
        notes: notes + (isCaught ? ["\(type) says: \(complaint)"] : []))
    case .badDictionaryKey(let key, let keyType, let valueType, let valid):
      return .init(
        code: .dictionaryKeys, message: "the key \(key.quoted) is not a valid \(keyType)",
        hint: "decode [String: \(valueType)], and convert the keys that you know", need: .textKeys,
        notes: valid.isEmpty ? [] : ["valid keys: \(valid.listed(limit: 12))"])
    case .badFlatDictionary(let type, let complaint):
      return .init(
        code: .dictionaryKeys, message: "\(type) rejects this array: \(complaint)",
        hint: "such a dictionary is a flat array: key, value, key, value")
    case .secondDecoder(let error, let isJSON, let inner):
      let value = inner.map { ", and it is \($0.description)" } ?? ""
      let command = audience == .shell && isJSON ? "; `unwrap` opens it, and `decode` there finds every fault" : ""
      return .init(
        code: .secondDecoder,
        message: isJSON
          ? "the JSON in this string fails a second JSONDecoder at \(error.path)\(value)"
          : "this string is not JSON, and the model decodes it with a second JSONDecoder",
        hint: "mend the type that is decoded from the string" + command,
        notes: ["\(error.kind): \(error.description.abridged(to: 200))"])
    case .reencoded(let error, let type, let path):
      let command = audience == .shell ? "; `decode \(type) \(path)` finds every fault" : ""
      return .init(
        code: .secondDecoder,
        message: "this value is encoded again, and fails a second JSONDecoder as \(type)"
          + (error.path == .root ? "" : " at \(error.path)"),
        hint: "mend that type" + command, notes: ["\(error.kind): \(error.description.abridged(to: 200))"])
    case .stuckLoop:
      return .init(
        code: .stuckLoop, message: "the loop over this array never gets past this element",
        reason: "a call that fails does not move the cursor",
        hint: "step over the element, as superDecoder() does without reading it")
    case .endlessRecursion:
      return .init(
        code: .modelCrash,
        message: "the model calls itself on this element without moving past it, until the stack overflows",
        hint: "recurse on the element's own container, from nestedUnkeyedContainer(), not on the one that holds it")
    }
  }

  private static func blame(_ isRefusedHere: Bool) -> String {
    isRefusedHere ? "it fails here only because this system is older" : "it decodes here, but not on older systems"
  }
}

extension Cause {
  /// A mismatch names the outermost type of its value, which for one of several attempts is not the one that was tried.
  fileprivate func expecting(_ type: String) -> Cause? {
    switch self {
    case .form(let form, seenAs: .mismatch): .form(form, seenAs: .mismatch(expected: type))
    case .propertyList(let cause, seenAs: .mismatch): .propertyList(cause, seenAs: .mismatch(expected: type))
    default: nil
    }
  }
}
