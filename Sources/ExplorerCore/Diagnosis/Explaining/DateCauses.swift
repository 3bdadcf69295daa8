import Foundation

/// Finds why the decoder's strategy refuses a date.
struct DateCauses {
  let context: FaultContext

  var cause: Cause {
    let options = context.session.options
    let formats = options.dateFormats
    let expected = formats.map {
      "a date as " + $0.map(\.prose).listed("or") + ($0 == [.deferred] ? " (the default)" : "")
    }
    let symptom = Symptom.mismatch(expected: expected ?? "a date that the custom strategy reads")
    if context.text?.saysNoDate == true { return .form(.blank, seenAs: symptom) }
    let fitting = context.evidence.dateFormat(fitting: context.node)
    if fitting == nil, let format = context.text.flatMap(Double.init).flatMap(Plausibility.likelyFormat) {
      return .date(.quotedNumber(format), seenAs: symptom)
    }
    if case .newerDate(let hasFraction, isRefusedHere: true)? = OlderSystems(context: context).newerDate {
      guard formats?.contains(.iso8601) == true else {
        return .date(.newerForm(hasFraction: hasFraction), seenAs: symptom)
      }
      return .content(.newerDate(hasFraction: hasFraction, isRefusedHere: true))
    }
    let swapped = context.text.flatMap(context.session.dateRecogniser.swappedFormat(of:))
    return .date(
      fitting.map { .otherFormat($0, swapped: swapped == $0 ? nil : swapped) } ?? .unknownFormat, seenAs: symptom)
  }
}

/// Finds the values that some of Apple's systems refuse: a warning on a newer system, and a fault on an older one.
struct OlderSystems {
  let context: FaultContext
  private var system: SystemParsers { context.session.options.system }

  /// Nil unless the value is an ISO 8601 date that only newer systems read.
  var newerDate: ContentCause? {
    guard let text = context.text, Date(iso8601: text, on: system) != nil else { return nil }
    let features = ISO8601Features(text.utf8)
    guard features.needNewerSystem else { return nil }
    return .newerDate(hasFraction: features.hasFraction, isRefusedHere: system.iso8601Date(text) == nil)
  }

  /// Nil unless the value is a URL only after percent-encoding.
  var newerURL: ContentCause? {
    guard let text = context.text, text.needsEncodingInURL else { return nil }
    guard system.url(text) == nil else { return .newerURL(isRefusedHere: false) }
    // A newer system refuses some of these too, such as one with a space in its host.
    let host = text.split(separator: "/").dropFirst().first ?? ""
    let isOlder = system.url("a b") == nil
    return isOlder && !(text.contains("://") && host.contains(" ")) ? .newerURL(isRefusedHere: true) : nil
  }
}
