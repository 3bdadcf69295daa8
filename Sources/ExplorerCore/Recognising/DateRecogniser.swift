import Foundation

/// Says which format a string is a date in, if any.
package final class DateRecogniser {
  private static let patterns: [String] = [
    "yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm:ss", "yyyy-MM-dd'T'HH:mm:ss.SSS", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS",
    "yyyy-MM-dd'T'HH:mm",
    "yyyy-MM-dd'T'HH:mmXXXXX", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd HH:mm:ss.SSS", "yyyy-MM-dd HH:mm:ss.SSSSSS",
    "yyyy-MM-dd HH:mm",
    "yyyy-MM-dd HH:mm:ssXXXXX", "yyyy-MM-dd HH:mm:ss.SSSXXXXX", "yyyy-MM-dd HH:mm:ss Z", "yyyy-MM-dd HH:mm:ss zzz",
    "yyyy/MM/dd",
    "yyyy/MM/dd HH:mm:ss", "yyyy/MM/dd HH:mm", "yyyy.MM.dd", "MM/dd/yyyy", "dd/MM/yyyy", "MM/dd/yyyy HH:mm:ss",
    "dd/MM/yyyy HH:mm:ss", "MM/dd/yyyy HH:mm", "dd/MM/yyyy HH:mm", "dd.MM.yyyy", "dd.MM.yyyy HH:mm",
    "dd.MM.yyyy HH:mm:ss",
    "dd-MM-yyyy", "MM-dd-yyyy", "yyyy-MM", "yyyyMMdd'T'HHmmssXXXXX", "yyyy年M月d日", "EEE, dd MMM yyyy HH:mm:ss zzz",
    "EEE, dd MMM yyyy HH:mm:ss Z", "EEE MMM dd HH:mm:ss Z yyyy", "MMM d, yyyy", "MMMM d, yyyy", "d MMM yyyy",
    "d MMMM yyyy",
    "MMM d, yyyy h:mm:ss a",
  ]

  /// Patterns are only tried on text with the same outline, because `DateFormatter` is slow, and so lenient that
  /// "yyyy-MM-dd" reads "2024/05/06".
  private static let patternsByOutline: [[UInt8]: [String]] = Dictionary(grouping: patterns) { pattern in
    let sample = [
      ("'T'", "t"), ("XXXXX", "+0"), ("Z", "+0"), ("zzz", "t"), ("EEE", "t"), ("MMMM", "t"), ("MMM", "t"), (" a", " t"),
    ].reduce(pattern) { $0.replacing($1.0, with: $1.1) }
    return outline(of: String(sample.map { "yMdHhmsS".contains($0) ? "0" : $0 }).utf8)
  }

  private let system: SystemParsers
  private var formatters: [String: DateFormatter] = [:]

  /// The text with each run of digits as `0`, each run of letters as `a`, and any time zone offset as `+0`.
  private static func outline(of text: some Collection<UInt8>) -> [UInt8] {
    var outline: [UInt8] = []
    for byte in text {
      let mark: UInt8 =
        if byte.isDigit {
          .digitZero
        } else if byte.isLetter {
          UInt8(ascii: "a")
        } else {
          byte
        }
      if mark != outline.last || !(byte.isDigit || byte.isLetter) { outline.append(mark) }
    }
    var result = String(decoding: outline, as: UTF8.self)
    guard result.contains(":") || result.contains("0a0") else { return outline }
    if text.reversed().starts(with: [UInt8(ascii: "Z")]), result.hasSuffix("0a") { result = result.dropLast() + "+0" }
    for zone in ["+0:0", "-0:0", "-0"] where result.hasSuffix(zone) { result = result.dropLast(zone.count) + "+0" }
    return Array(result.replacing(" -0 ", with: " +0 ").utf8)
  }

  package init(on system: SystemParsers = .current) {
    self.system = system
  }

  package func format(of text: String) -> DateFormat? { formats(of: text).first { _ in true } }

  /// The reading with day and month exchanged, when that is a date too.
  package func swappedFormat(of text: String) -> DateFormat? {
    let all = Array(formats(of: text))
    return all.count > 1
      && all.contains { $0.pattern?.hasPrefix("MM") == true && $0.pattern?.hasPrefix("MMM") == false } ? all[1] : nil
  }

  package func fits(_ text: String, _ format: DateFormat) -> Bool { formats(of: text).contains(format) }

  package func formats(of text: String) -> [DateFormat] {
    let bytes = Array(text.utf8.prefix(49))
    guard (7...48).contains(bytes.count), bytes.count(where: \.isDigit) >= 5 else { return [] }
    if Self.looksLikeISO8601(bytes), Date(iso8601: text, on: system) != nil { return [.iso8601] }
    let digitRuns = bytes.split { !$0.isDigit }.map(\.count)
    return (Self.patternsByOutline[Self.outline(of: bytes)] ?? []).filter { pattern in
      // The year must be written in full, and where the pattern has it.
      let hasYear =
        pattern.hasPrefix("yyyy") ? [4, 8].contains(digitRuns[0]) : digitRuns[0] <= 2 && digitRuns.contains(4)
      guard hasYear, !pattern.contains("SSS") || pattern.contains("SSSSSS") == digitRuns.contains(where: { $0 > 4 })
      else { return false }
      return reads(text, with: pattern)
    }.map(DateFormat.pattern)
  }

  /// Whether a pattern makes a date of a text, between the 18th and the 23rd century.
  func reads(_ text: String, with pattern: String) -> Bool {
    let formatter = formatters[pattern] ?? .posix(pattern)
    formatters[pattern] = formatter
    return formatter.date(from: text).map { (-8e9..<1e10).contains($0.timeIntervalSince1970) } ?? false
  }

  /// Foundation ignores whatever follows the zone, so the end is checked too.
  private static func looksLikeISO8601(_ bytes: [UInt8]) -> Bool {
    bytes.count >= 20 && bytes[4] == .minus && bytes[10] == UInt8(ascii: "T")
      && bytes[19...].allSatisfy { $0.isDigit || ".:+-Zz".utf8.contains($0) }
  }
}
