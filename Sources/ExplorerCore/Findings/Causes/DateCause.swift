/// Why a date is refused, or read wrongly.
package enum DateCause: Codable, Equatable, Sendable {
  /// With the format that has day and month the other way round, if that fits too.
  case otherFormat(DateFormat, swapped: DateFormat?)
  case unknownFormat
  case quotedNumber(DateFormat)
  case parsedByHand(DateFormat)
  /// It is ISO 8601, but not for this system.
  case newerForm(hasFraction: Bool)
  /// There is no source for a pattern that was set in the shell.
  case mistakenPattern(DatePattern, source: FormatterFacts?)

  var meaning: Cause.Meaning {
    switch self {
    case .otherFormat(let format, let swapped):
      let note = swapped.map { "the value fits both \(format.prose) and \($0.prose); check which is meant" }
      return .init(
        code: .dateMismatch, hint: "read this one by hand, or teach the custom strategy its format", need: .value,
        notes: [note ?? "the value is in the format \(format.prose)"], isLastResort: true)
    case .unknownFormat:
      return .init(
        code: .dateMismatch, reason: "no common date format fits it",
        hint: "describe it with a DateFormatter pattern, or keep it as a String")
    case .quotedNumber(let format):
      return .init(
        code: .dateMismatch, reason: "this is \(format.prose) in quotes, which no built-in strategy reads",
        hint: "decode a String and convert it", need: .value)
    case .parsedByHand(let format):
      return .init(
        code: .dateMismatch, hint: "the initializer parses this date itself; the value is in the format \(format.prose)"
      )
    case .newerForm(let hasFraction):
      return .init(
        code: .dateMismatch, reason: Self.olderSystemsRefuse(hasFraction) + ", as on this system",
        hint: Self.portableHint)
    case .mistakenPattern(let pattern, let source):
      let locale = "without the locale en_US_POSIX, a user's calendar or 12-hour clock changes what it reads"
      let mistakes = pattern.mistakes + (source?.setsLocale == false ? [locale] : [])
      return .init(code: .datePattern, hint: mistakes.joined(separator: "; and "))
    }
  }

  static let portableHint: String = "read it in a .custom strategy, which works on all"

  static func olderSystemsRefuse(_ hasFraction: Bool) -> String {
    ".iso8601 refuses \(hasFraction ? "fractional seconds" : "a time zone without minutes") before macOS 26 and iOS 26"
  }
}
