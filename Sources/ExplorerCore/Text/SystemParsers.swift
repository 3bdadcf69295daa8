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
struct ISO8601Features: Equatable {
  let hasFraction: Bool
  /// As in `+09`.
  let hasHoursOnlyZone: Bool

  /// The length of `2024-06-01T12:00:00`.
  private static var secondsEnd: Int { 19 }

  init(_ text: some BidirectionalCollection<UInt8>) {
    let rest = text.dropFirst(Self.secondsEnd)
    hasFraction = rest.first == .dot
    let sign = rest.suffix(3).first
    hasHoursOnlyZone = rest.count >= 3 && (sign == .minus || sign == UInt8(ascii: "+"))
  }

  var needNewerSystem: Bool { hasFraction || hasHoursOnlyZone }
}

extension String {
  /// Whether `URL(string:)` must percent-encode it, which it does only from macOS 14 and iOS 17.
  var needsEncodingInURL: Bool { !utf8.allSatisfy { $0 > .space && $0 < 0x7F } }
}
