import ExplorerCore

/// The `JSONDecoder` and `JSONEncoder` that generated models are read and written with.
struct CoderConfiguration {
  let name: String
  let style: ModelStyle
  let dateFormats: [DateFormat]
  let dateFormatsByKey: [String: Set<DateFormat>]
  let hasFractionalDates: Bool
  let allowsJSON5: Bool
  let keyConversion: KeyConversion?

  var isPlain: Bool { decoding.isEmpty }

  var source: SourceLines {
    let decoder = coder("JSONDecoder", variable: "decoder", statements: decoding)
    guard style.isCodable else { return decoder }
    let statements = (keyConversion?.encodingStatements ?? []) + dateEncoding
    return decoder + [""] + coder("JSONEncoder", variable: "encoder", statements: statements)
  }

  private func coder(_ type: String, variable: String, statements: SourceLines) -> SourceLines {
    let header = "\(style.access)static var \(SwiftName.escaped(name)): \(type)"
    let body = ["let \(variable) = \(type)()"] + statements + ["return \(variable)"]
    return (statements.isEmpty ? ["\(header) { \(type)() }"] : body.braced(after: header)).braced(
      after: "extension \(type)")
  }

  private var decoding: [String] {
    (allowsJSON5 ? ["decoder.allowsJSON5 = true"] : [])
      + (keyConversion == nil ? [] : ["decoder.keyDecodingStrategy = .convertFromSnakeCase"])
      + (dateFormats.isEmpty ? [] : [DateFormat.swift(trying: dateFormats, withFractions: hasFractionalDates)])
  }

  /// Of several formats, a date is written in the one that its key came in, or else in ISO 8601, which loses nothing.
  private var dateEncoding: [String] {
    guard let first = dateFormats.first else { return [] }
    guard dateFormats.count > 1 || hasFractionalDates else {
      return first.swift(assignedTo: "encoder.dateEncodingStrategy")
    }
    let patterns = dateFormats.compactMap(\.pattern)
    var usesFormatters = false
    let cases = dateFormats.filter { $0 != .iso8601 }.flatMap { format -> [String] in
      let own = dateFormatsByKey.filter { $0.value == [format] && !$0.key.isEmpty }.keys.sorted()
      // A coding path has a key as the model or as the document spells it, depending on the version of Foundation.
      let keys = own.flatMap { [$0, style.codingKey(for: $0)] }.uniqued().map(\.swiftLiteral)
      let value =
        format.pattern.flatMap(patterns.firstIndex(of:)).map { "formatters[\($0)].string(from: date)" }
        ?? "Int((date.timeIntervalSince1970\(format == .milliseconds ? " * 1000" : "")).rounded())"
      usesFormatters = usesFormatters || (format.pattern != nil && !keys.isEmpty)
      return keys.isEmpty ? [] : ["case \(keys.joined(separator: ", ")): return try \(value).encode(to: encoder)"]
    }
    let choice =
      SourceLines.switching(
        on: "encoder.codingPath.last(where: { $0.intValue == nil })?.stringValue", cases + ["default: break"])
    let fallback = [
      "  // The style cuts a fraction off, so half a millisecond is added to round it.",
      "  let hasFraction = date.timeIntervalSince1970 != date.timeIntervalSince1970.rounded()",
      "  try Date.ISO8601FormatStyle(includingFractionalSeconds: hasFraction).format(date + 0.0005).encode(to: encoder)",
    ]
    let formatters = usesFormatters ? DateFormat.swiftFormatters(for: patterns) : []
    return formatters + ["encoder.dateEncodingStrategy = .custom { date, encoder in"]
      + (cases.isEmpty ? [] : choice.indented)
      + fallback + ["}"]
  }
}
