import Foundation

/// Advice on values that some of Apple's systems refuse: a warning on a newer system, and a fault on an older one.
extension Advisor {
  /// Nil unless the value is an ISO 8601 date that only newer systems read.
  func newerISODate(_ context: FaultContext) -> Advice? {
    guard let text = context.text, Date(iso8601: text, on: session.options.system) != nil else { return nil }
    let features = ISO8601Features(text.utf8)
    guard features.needNewerSystem else { return nil }
    let feature = features.hasFraction ? "fractional seconds" : "a time zone without minutes"
    let isRefusedHere = session.options.system.iso8601Date(text) == nil
    var advice = Advice(
      code: .olderOS, message: ".iso8601 refuses \(feature) before macOS 26 and iOS 26",
      hint: Self.blame(isRefusedHere) + "; read it in a .custom strategy, which works on all")
    let formats = portableDateFormats
    advice.prescribe(
      .readDatesEverywhere(formats),
      edits: [SwiftEdit(place: .decoder, code: DateFormat.swift(trying: formats, withFractions: true))])
    if isRefusedHere, decodeRun.isForShell {
      let patterns = ["yyyy-MM-dd'T'HH:mm:ss.SSSX", "yyyy-MM-dd'T'HH:mm:ssX"].map(DateFormat.pattern)
      advice.notes = ["to go on here, \(spelling(of: DecodingSettings(dates: (formats + patterns).uniqued())))"]
    }
    return advice
  }

  private static func blame(_ isRefusedHere: Bool) -> String {
    isRefusedHere ? "it fails here only because this system is older" : "it decodes here, but not on older systems"
  }

  /// The formats in use, with patterns for the zones that no older ISO 8601 parser reads.
  private var portableDateFormats: [DateFormat] {
    let current = session.options.dateFormats?.filter { $0 != .deferred } ?? []
    let hoursOnly = ["yyyy-MM-dd'T'HH:mm:ssX", "yyyy-MM-dd'T'HH:mm:ss.SSSX"].map(DateFormat.pattern)
    return ([.iso8601] + current + (dates.hasHoursOnlyZone ? hoursOnly : [])).uniqued()
  }

  /// Nil unless the value is a URL only after percent-encoding.
  func newerURL(_ context: FaultContext) -> Advice? {
    guard let text = context.text, text.needsEncodingInURL else { return nil }
    let isRefusedHere = session.options.system.url(text) == nil
    // A newer system refuses some of these too, such as one with a space in its host.
    guard !isRefusedHere || session.options.system.url("a b") == nil else { return nil }
    let host = text.split(separator: "/").dropFirst().first ?? ""
    guard !isRefusedHere || !(text.contains("://") && host.contains(" ")) else { return nil }
    return Advice(
      code: .olderOS, message: "URL refuses what must be percent-encoded, such as a space, before macOS 14 and iOS 17",
      hint: Self.blame(isRefusedHere) + "; decode a String and percent-encode it first")
  }
}
