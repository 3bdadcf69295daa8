import Foundation

/// The parts of a verdict that are the running system's own. Tests put an older system's in their place.
package struct SystemParsers: Sendable {
  /// What `JSONDecoder`'s `.iso8601` strategy makes of a string.
  var iso8601Date: @Sendable (String) -> Date?
  var url: @Sendable (String) -> URL?

  package static let current: SystemParsers = SystemParsers(
    iso8601Date: { text in
      guard #available(macOS 14, iOS 17, *) else { return dateFromJSONDecoder(text) }
      return try? Date.ISO8601FormatStyle().parse(text)
    }, url: { URL(string: $0) })

  /// Right on any system, but slower than calling the parser that the decoder is known to use.
  static func dateFromJSONDecoder(_ text: String) -> Date? {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    return try? decoder.decode([Date].self, from: Data("[\(text.quoted)]".utf8)).first
  }
}

/// What an ISO 8601 date has that `.iso8601` refuses before macOS 26 and iOS 26.
package struct ISO8601Features: Equatable {
  package let hasFraction: Bool
  /// As in `+09`.
  let hasHoursOnlyZone: Bool

  /// As in `+9`.
  private let hasOneDigitZone: Bool

  package init(_ text: some Collection<UInt8>) {
    let time = text.drop { $0 != UInt8(ascii: "T") }
    hasFraction = time.contains(.dot)
    let hours = time.drop { $0 != .minus && $0 != .plus }.dropFirst()
    hasHoursOnlyZone = (1...2).contains(hours.count)
    hasOneDigitZone = hours.count == 1
  }

  /// The text with minutes in its zone.
  func completed(_ text: String) -> String {
    guard hasHoursOnlyZone else { return text }
    return (hasOneDigitZone ? text.dropLast() + "0" + text.suffix(1) : text) + "00"
  }

  var needNewerSystem: Bool { hasFraction || hasHoursOnlyZone }
}

extension String {
  /// Whether `URL(string:)` must percent-encode it, which it does only from macOS 14 and iOS 17.
  var needsEncodingInURL: Bool {
    var hexDigitsDue = 0
    for byte in utf8 {
      if hexDigitsDue > 0 {
        guard byte.hexValue != nil else { return true }
        hexDigitsDue -= 1
      }
      switch Unicode.Scalar(byte) {
      case "%": hexDigitsDue = 2
      case "\0"..." ", "\u{7F}"..., "\"", "<", ">", "\\", "^", "`", "{", "|", "}": return true
      default: break
      }
    }
    return hexDigitsDue > 0
  }
}
