/// Why something is wrong, with the facts that its code, its message and its hint follow from.
///
/// A new cause is a case of one of the families, and its row in the same file.
package indirect enum Cause: Codable, Equatable, Sendable {
  case key(KeyCause, seenAs: Symptom)
  case form(FormCause, seenAs: Symptom)
  case date(DateCause, seenAs: Symptom)
  case propertyList(PropertyListCause, seenAs: Symptom)
  case content(ContentCause)
  case loss(LossCause)
  case encoding(EncodingCause)
  /// The model caught the error, and went on without the value, or without all of one around it.
  case swallowed(Cause, losing: PathPattern?)
  /// An initializer gave up an attempt that got further, before it failed in this one.
  case lastAttempt(Cause)
  /// This read is made only because another in the same statement has failed.
  case fallback(Cause, after: FailedAttempt)
  /// Of the things that a value was tried as, it has more of this one's keys than of any other's.
  case closest(Cause, is: FailedAttempt)
  /// What is found with no decode, and worded by its finder: text that is not JSON, a path to nowhere, a dead process.
  case stated(Code, message: String, hint: String)

  /// All that follows from a cause.
  struct Meaning {
    var code: Code
    /// In a family whose causes have a symptom, only what is added to that.
    var message: String = ""
    /// Why it fails. It starts the hint, and stays when a remedy's words replace the rest.
    var reason: String?
    /// What to do, if no remedy can be found.
    var hint: String
    var need: Need?
    var notes: [String] = []
    /// Whether the hint is not worth giving beside a setting that works.
    var isLastResort: Bool = false

    var wholeHint: String { (reason.map { $0 + "; " } ?? "") + hint }

    fileprivate func adding(to symptom: Symptom, _ found: ValueMention) -> Meaning {
      var whole = self
      whole.message = symptom.message(about: found) + message
      return whole
    }
  }

  func meaning(about found: ValueMention, for audience: Audience) -> Meaning {
    switch self {
    case .key(let cause, let symptom): return cause.meaning(seenAs: symptom).adding(to: symptom, found)
    case .form(let cause, let symptom):
      return cause.meaning(about: found, seenAs: symptom, for: audience).adding(to: symptom, found)
    case .date(let cause, let symptom): return cause.meaning.adding(to: symptom, found)
    case .propertyList(let cause, let symptom): return cause.meaning(for: audience).adding(to: symptom, found)
    case .content(let cause): return cause.meaning(about: found, for: audience)
    case .loss(let cause): return cause.meaning(about: found)
    case .encoding(let cause): return cause.meaning(about: found)
    case .swallowed(let cause, let whole):
      var meaning = cause.meaning(about: found, for: audience)
      meaning.message = "a swallowed error loses \(whole.map { "all of \($0)" } ?? "this value"): \(meaning.message)"
      meaning.notes.insert("cause: \(meaning.code.rawValue)", at: 0)
      meaning.code = .swallowedError
      return meaning
    case .lastAttempt(let cause):
      let own = cause.meaning(about: found, for: audience)
      return Meaning(
        code: .noAlternativeFits, message: own.message,
        hint: "this is only the last thing that the initializer tried; mend the one that was meant", notes: own.notes)
    case .fallback(let cause, let first):
      let own = cause.meaning(about: found, for: audience)
      let meant = first.meaning(for: audience)
      return Meaning(
        code: .noAlternativeFits, message: own.message,
        reason: "this is only the fallback, and the cause is at \(first.path)", hint: meant.wholeHint, need: meant.need,
        notes: own.notes)
    case .closest(let cause, let attempt):
      let own = cause.meaning(about: found, for: audience)
      let meant = attempt.meaning(for: audience)
      return Meaning(
        code: .noAlternativeFits, message: own.message,
        reason: "the closest alternative fails at \(attempt.path)" + (meant.reason.map { ": " + $0 } ?? ""),
        hint: meant.hint, need: meant.need, notes: own.notes)
    case .stated(let code, let message, let hint): return Meaning(code: code, message: message, hint: hint)
    }
  }

  var symptom: Symptom? {
    switch self {
    case .key(_, let symptom), .form(_, let symptom), .date(_, let symptom), .propertyList(_, let symptom): symptom
    case .content, .loss, .encoding, .swallowed, .lastAttempt, .fallback, .closest, .stated: nil
    }
  }

  /// The cause that a remedy is for.
  var underlying: Cause {
    switch self {
    case .swallowed(let cause, _): cause.underlying
    case .fallback(_, let first), .closest(_, let first): first.cause.underlying
    case .key, .form, .date, .propertyList, .content, .loss, .encoding, .lastAttempt, .stated: self
    }
  }

  /// The value around this one that a swallowed error has lost.
  package var lostWhole: PathPattern? {
    if case .swallowed(_, let whole) = self { whole } else { nil }
  }

  /// Whether its message says no more than that a key is missing.
  var isOnlyMissingKey: Bool {
    switch self {
    case .key(let cause, .missingKey(let key)): cause.meaning(seenAs: .missingKey(key)).message.isEmpty
    case .form(_, .missingKey): true
    case .lastAttempt(let cause), .fallback(let cause, _), .closest(let cause, _): cause.isOnlyMissingKey
    default: false
    }
  }
}

/// Who reads a hint. Only in the shell may it name commands.
package enum Audience { case shell, app }

/// A call that failed before the one that a finding is about.
package struct FailedAttempt: Codable, Equatable, Sendable {
  let cause: Cause
  let found: ValueMention
  let path: JSONPath

  init(_ finding: Finding) {
    cause = finding.explanation.cause
    found = finding.explanation.found
    path = finding.path
  }

  func meaning(for audience: Audience) -> Cause.Meaning { cause.meaning(about: found, for: audience) }
}

/// What a cause asks of its property's remedy, which is decided once all of them are known.
enum Need: Hashable {
  /// The value is null, absent or in another form.
  case value
  case exactNumber
  /// The value is an object, and its dictionary type wants a flat array.
  case valueWithTextKeys
  /// The value around this one is `{}`, an envelope, a tuple, or a dictionary whose keys its type refuses.
  case emptyObject, envelope, tuple, textKeys
  /// The value is at this path of keys from the object that lacks it.
  case place([String])
  /// The only key that the type reads is absent, and the object has only one other.
  case loneKey
  case defaultValue
  /// The property is never decoded, and its value is under this key.
  case revival(key: String)
  case enumCase

  var isOfEnclosingValue: Bool { [.emptyObject, .envelope, .tuple, .textKeys].contains(self) }
  var isAboutValues: Bool { isOfEnclosingValue || [.value, .exactNumber, .valueWithTextKeys].contains(self) }
}
