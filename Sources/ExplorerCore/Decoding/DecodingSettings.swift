/// The strategies that the user has set. Each that is nil stays as the decoder has it.
package struct DecodingSettings: Codable, Hashable, Sendable {
  package enum Keys: String, Codable, CaseIterable { case `default`, snake }
  package enum DataFormat: String, Codable, CaseIterable { case base64, deferred }

  package var keys: Keys?
  package var dates: [DateFormat]?
  package var data: DataFormat?
  /// The strings for infinity, minus infinity and NaN; empty to throw.
  package var floats: [String]?
  package var json5: Bool?

  package init(
    keys: Keys? = nil, dates: [DateFormat]? = nil, data: DataFormat? = nil, floats: [String]? = nil, json5: Bool? = nil
  ) {
    self.keys = keys
    self.dates = dates
    self.data = data
    self.floats = floats
    self.json5 = json5
  }

  /// Whether there is a strategy that both set, to the same value or not.
  package func overlaps(_ other: DecodingSettings) -> Bool {
    (keys != nil && other.keys != nil) || (dates != nil && other.dates != nil) || (data != nil && other.data != nil)
      || (floats != nil && other.floats != nil) || (json5 != nil && other.json5 != nil)
  }

  package mutating func override(with other: DecodingSettings) {
    keys = other.keys ?? keys
    dates = other.dates ?? dates
    data = other.data ?? data
    floats = other.floats ?? floats
    json5 = other.json5 ?? json5
  }

  /// The `set` commands that make these settings.
  package var commands: [String] {
    [
      keys.map { "set keys \($0)" }, dates.map { "set dates " + $0.map(\.description).joined(separator: " ") },
      data.map { "set data \($0)" },
      floats.map { "set floats " + ($0.isEmpty ? "throw" : $0.map(\.quoted).joined(separator: " ")) },
      json5.map { "set json5 \($0 ? "on" : "off")" },
    ].compactMap { $0 }
  }

  /// The properties of a `JSONDecoder` that they set, but for the dates, each with its value as Swift.
  var assignments: [(property: String, value: String)] {
    let floatStrategy = floats.map { $0.map(\.swiftLiteral) }.map {
      $0.count == 3
        ? ".convertFromString(\n  positiveInfinity: \($0[0]), negativeInfinity: \($0[1]), nan: \($0[2]))" : ".throw"
    }
    return [
      keys.map { ("keyDecodingStrategy", $0 == .snake ? ".convertFromSnakeCase" : ".useDefaultKeys") },
      data.map { ("dataDecodingStrategy", $0 == .base64 ? ".base64" : ".deferredToData") },
      floatStrategy.map { ("nonConformingFloatDecodingStrategy", $0) }, json5.map { ("allowsJSON5", "\($0)") },
    ].compactMap { $0 }
  }

  /// The statements that configure a `JSONDecoder` in the same way.
  package var swift: String {
    var statements = assignments.map { "decoder.\($0.property) = \($0.value)" }
    if let dates { statements.insert(DateFormat.swift(trying: dates), at: keys == nil ? 0 : 1) }
    return statements.joined(separator: "\n")
  }
}
