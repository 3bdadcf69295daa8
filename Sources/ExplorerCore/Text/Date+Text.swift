import Foundation

extension Date {
  /// ISO 8601 in UTC, with milliseconds when there are any.
  package var iso8601Text: String {
    let seconds = timeIntervalSince1970
    // Calendars give up far from the present, and a wrong unit takes a date there.
    guard abs(seconds) < 1e14 else { return "\(seconds) seconds since 1970" }
    let milliseconds = Int64((seconds * 1000).rounded())
    let fraction = (milliseconds % 1000 + 1000) % 1000
    let whole = Date(timeIntervalSince1970: Double((milliseconds - fraction) / 1000)).formatted(.iso8601)
    return fraction == 0 ? whole : "\(whole.dropLast()).\(String(1000 + fraction).dropFirst())Z"
  }

  /// Reads what the newest `.iso8601` strategy does, also where this system's is older.
  package init?(iso8601 text: String, on system: SystemParsers = .current) {
    if let date = system.iso8601Date(text) {
      self = date
      return
    }
    let features = ISO8601Features(text.utf8)
    guard features.needNewerSystem else { return nil }
    let style = Date.ISO8601FormatStyle(includingFractionalSeconds: features.hasFraction)
    guard let date = try? style.parse(features.completed(text)) else { return nil }
    self = date
  }
}

extension DateFormatter {
  /// A formatter for a fixed pattern that behaves the same for every user.
  package static func posix(_ pattern: String) -> DateFormatter {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "en_US_POSIX")
    formatter.timeZone = TimeZone(secondsFromGMT: 0)
    formatter.dateFormat = pattern
    return formatter
  }
}
