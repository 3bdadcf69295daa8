import Foundation

/// One way of writing a date.
package enum DateFormat: Codable, Hashable, Sendable, CustomStringConvertible {
  case deferred, iso8601, seconds, milliseconds
  case pattern(String)

  package static let named: [DateFormat] = [.deferred, .iso8601, .seconds, .milliseconds]

  init?(_ strategy: JSONDecoder.DateDecodingStrategy) {
    switch strategy {
    case .deferredToDate: self = .deferred
    case .iso8601: self = .iso8601
    case .secondsSince1970: self = .seconds
    case .millisecondsSince1970: self = .milliseconds
    default: return nil
    }
  }

  /// As `set dates` spells it.
  package var description: String {
    switch self {
    case .deferred: "deferred"
    case .iso8601: "iso8601"
    case .seconds: "seconds"
    case .milliseconds: "milliseconds"
    case .pattern(let pattern): pattern.quoted
    }
  }

  package var prose: String {
    switch self {
    case .deferred: "seconds since 2001"
    case .iso8601: "ISO 8601"
    case .seconds: "seconds since 1970"
    case .milliseconds: "milliseconds since 1970"
    case .pattern(let pattern): pattern.quoted
    }
  }

  package var pattern: String? {
    if case .pattern(let pattern) = self { pattern } else { nil }
  }

  package var isNumeric: Bool { self != .iso8601 && pattern == nil }

  package func date(fromNumber number: Double) -> Date {
    switch self {
    case .deferred: Date(timeIntervalSinceReferenceDate: number)
    case .milliseconds: Date(timeIntervalSince1970: number / 1000)
    default: Date(timeIntervalSince1970: number)
    }
  }

  /// The Swift that makes a date of a number in this format.
  func swiftDate(from number: String) -> String {
    switch self {
    case .deferred: "Date(timeIntervalSinceReferenceDate: \(number))"
    case .milliseconds: "Date(timeIntervalSince1970: \(number) / 1000)"
    default: "Date(timeIntervalSince1970: \(number))"
    }
  }

  /// The name of the `JSONDecoder` and `JSONEncoder` strategy, if one is built in.
  package var strategyName: String? {
    switch self {
    case .deferred: ".deferredToDate"
    case .iso8601: ".iso8601"
    case .seconds: ".secondsSince1970"
    case .milliseconds: ".millisecondsSince1970"
    case .pattern: nil
    }
  }

  static func strategy(trying formats: [DateFormat], on system: SystemParsers) -> JSONDecoder.DateDecodingStrategy {
    switch formats {
    case [.deferred]: return .deferredToDate
    case [.iso8601]: return .iso8601
    case [.seconds]: return .secondsSince1970
    case [.milliseconds]: return .millisecondsSince1970
    default: break
    }
    let numeric = formats.first(where: \.isNumeric)
    let formatters = formats.filter { !$0.isNumeric }.map { $0.pattern.map(DateFormatter.posix) }
    let complaint =
      formats.count == 1
      ? "Date string does not match format expected by formatter." : "Date string matches none of the formats."
    return .custom { decoder in
      let value = try decoder.singleValueContainer()
      if let numeric, formatters.isEmpty { return numeric.date(fromNumber: try value.decode(Double.self)) }
      if let numeric, let number = try? value.decode(Double.self) { return numeric.date(fromNumber: number) }
      let text = try value.decode(String.self)
      for formatter in formatters {
        if let date = formatter.map({ $0.date(from: text) }) ?? system.iso8601Date(text) { return date }
      }
      throw DecodingError.dataCorruptedError(in: value, debugDescription: complaint)
    }
  }

  /// The Swift that gives a decoder's or an encoder's strategy this format.
  package func swift(assignedTo strategy: String) -> SourceLines {
    (pattern.map { Self.formatterSetUp($0.swiftLiteral) } ?? []) + [
      "\(strategy) = \(strategyName ?? ".formatted(formatter)")"
    ]
  }

  /// The Swift that makes `decoder` read these formats.
  package static func swift(trying formats: [DateFormat], withFractions: Bool = false) -> String {
    if formats.count == 1, !withFractions { return formats[0].swift(assignedTo: "decoder.dateDecodingStrategy").code }
    let patterns = formats.compactMap(\.pattern)
    var lines =
      patterns.count > 1 ? swiftFormatters(for: patterns) : patterns.flatMap { formatterSetUp($0.swiftLiteral) }
    lines += [
      "decoder.dateDecodingStrategy = .custom { decoder in", "  let value = try decoder.singleValueContainer()",
    ]
    if let numeric = formats.first(where: \.isNumeric) {
      lines.append("  if let number = try? value.decode(Double.self) { return \(numeric.swiftDate(from: "number")) }")
    }
    lines.append("  let text = try value.decode(String.self)")
    if withFractions {
      // Before macOS 26 and iOS 26, one style reads only dates with a fraction, and the other only those without.
      lines.append(
        "  if let date = try? Date(text, strategy: Date.ISO8601FormatStyle(includingFractionalSeconds: true)) { return date }"
      )
    }
    if formats.contains(.iso8601) {
      lines.append("  if let date = try? Date(text, strategy: .iso8601) { return date }")
    }
    if patterns.count == 1 {
      lines.append("  if let date = formatter.date(from: text) { return date }")
    } else if !patterns.isEmpty {
      lines.append("  if let date = formatters.lazy.compactMap({ $0.date(from: text) }).first { return date }")
    }
    lines += [#"  throw DecodingError.dataCorruptedError(in: value, debugDescription: "Not a date: \(text)")"#, "}"]
    return lines.joined(separator: "\n")
  }

  /// The Swift that makes `formatters`, one for each pattern.
  package static func swiftFormatters(for patterns: [String]) -> [String] {
    ["let formatters = [\(patterns.map(\.swiftLiteral).joined(separator: ", "))].map { pattern -> DateFormatter in"]
      + (formatterSetUp("pattern") + ["return formatter"]).indented + ["}"]
  }

  static func formatterSetUp(_ pattern: String) -> [String] {
    [
      "let formatter = DateFormatter()", #"formatter.locale = Locale(identifier: "en_US_POSIX")"#,
      "formatter.timeZone = TimeZone(secondsFromGMT: 0)", "formatter.dateFormat = \(pattern)",
    ]
  }
}
