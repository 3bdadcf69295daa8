/// The `JSONDecoder` and `JSONEncoder` that generated models are read and written with.
struct CoderConfiguration {
  let name: String
  let dateFormats: [DateFormat]
  let hasFractionalDates: Bool
  let allowsJSON5: Bool

  func source(isCodable: Bool) -> String {
    var lines = SourceLines()
    add("JSONDecoder", variable: "decoder", statements: decoding, to: &lines)
    if isCodable { add("JSONEncoder", variable: "encoder", statements: encoding, to: &lines) }
    return lines.lines.joined(separator: "\n")
  }

  private func add(_ type: String, variable: String, statements: [String], to lines: inout SourceLines) {
    lines.block("extension \(type)") { lines in
      guard !statements.isEmpty else {
        return lines.add("static var \(SwiftName.escaped(name)): \(type) { \(type)() }")
      }
      lines.block("static var \(SwiftName.escaped(name)): \(type)") { lines in
        let body = statements.flatMap(\.lines).map { String($0.prefix { $0 == " " }) + $0 }
        lines.add((["let \(variable) = \(type)()"] + body + ["return \(variable)"]).joined(separator: "\n"))
      }
    }
  }

  private var decoding: [String] {
    (allowsJSON5 ? ["decoder.allowsJSON5 = true"] : [])
      + (dateFormats.isEmpty ? [] : [DateFormat.swift(trying: dateFormats, withFractions: hasFractionalDates)])
  }

  /// One format must serve every date, so of several, ISO 8601 is written, which loses nothing and is read back.
  private var encoding: [String] {
    guard let first = dateFormats.first else { return [] }
    guard dateFormats.count > 1 || hasFractionalDates else {
      return [DateFormat.swift(trying: [first]).replacing("decoder.dateDecoding", with: "encoder.dateEncoding")]
    }
    return [
      """
      encoder.dateEncodingStrategy = .custom { date, encoder in
        // The style cuts a fraction off, so half a millisecond is added to round it.
        let hasFraction = date.timeIntervalSince1970 != date.timeIntervalSince1970.rounded()
        let style = Date.ISO8601FormatStyle(includingFractionalSeconds: hasFraction)
        try style.format(date + 0.0005).encode(to: encoder)
      }
      """
    ]
  }
}
