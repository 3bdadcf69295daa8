import Foundation

/// The strategies of one decode. They are read from a `JSONDecoder`, so an app's `.custom` closures work unchanged.
package struct DecodingOptions {
  package var keys: JSONDecoder.KeyDecodingStrategy
  package var dates: JSONDecoder.DateDecodingStrategy
  package var data: JSONDecoder.DataDecodingStrategy
  package var floats: JSONDecoder.NonConformingFloatDecodingStrategy
  var allowsJSON5: Bool
  package var userInfo: [CodingUserInfoKey: Any]
  /// The formats behind `dates`, unless it is a closure that we cannot see into.
  package var dateFormats: [DateFormat]?
  var system: SystemParsers = .current

  package init(_ decoder: JSONDecoder = JSONDecoder(), overriddenBy settings: DecodingSettings = DecodingSettings()) {
    keys = decoder.keyDecodingStrategy
    dates = decoder.dateDecodingStrategy
    data = decoder.dataDecodingStrategy
    floats = decoder.nonConformingFloatDecodingStrategy
    allowsJSON5 = decoder.allowsJSON5
    userInfo = decoder.userInfo
    dateFormats = DateFormat(dates).map { [$0] }
    apply(settings)
  }

  package mutating func apply(_ settings: DecodingSettings) {
    if let keys = settings.keys { self.keys = keys == .snake ? .convertFromSnakeCase : .useDefaultKeys }
    if let formats = settings.dates {
      dates = DateFormat.strategy(trying: formats, on: system)
      dateFormats = formats
    }
    if let data = settings.data { self.data = data == .base64 ? .base64 : .deferredToData }
    if let names = settings.floats {
      floats =
        names.count == 3
        ? .convertFromString(positiveInfinity: names[0], negativeInfinity: names[1], nan: names[2]) : .throw
    }
    allowsJSON5 = settings.json5 ?? allowsJSON5
  }

  /// Whether `userInfo` holds something that a model could change.
  var mayHoldState: Bool {
    userInfo.values.contains { value in
      switch Reflection(value) {
      case .scalar, .enumCase: false
      case .instance, .list, .dictionary: Reflection.holdsReference(value)
      }
    }
  }

  package var usesDefaultKeys: Bool {
    if case .useDefaultKeys = keys { true } else { false }
  }

  package var convertsSnakeCase: Bool {
    if case .convertFromSnakeCase = keys { true } else { false }
  }
}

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

  /// The `set` commands that make these settings.
  package var commands: [String] {
    [
      keys.map { "set keys \($0)" }, dates.map { "set dates " + $0.map(\.description).joined(separator: " ") },
      data.map { "set data \($0)" },
      floats.map { "set floats " + ($0.isEmpty ? "throw" : $0.map(\.quoted).joined(separator: " ")) },
      json5.map { "set json5 \($0 ? "on" : "off")" },
    ].compactMap { $0 }
  }

  /// The statements that configure a `JSONDecoder` in the same way.
  package var swift: String {
    let floatStrategy = floats.map { $0.map(\.swiftLiteral) }.map {
      $0.count == 3
        ? ".convertFromString(\n  positiveInfinity: \($0[0]), negativeInfinity: \($0[1]), nan: \($0[2]))" : ".throw"
    }
    return [
      keys.map { "decoder.keyDecodingStrategy = " + ($0 == .snake ? ".convertFromSnakeCase" : ".useDefaultKeys") },
      dates.map { DateFormat.swift(trying: $0) },
      data.map { "decoder.dataDecodingStrategy = " + ($0 == .base64 ? ".base64" : ".deferredToData") },
      floatStrategy.map { "decoder.nonConformingFloatDecodingStrategy = \($0)" },
      json5.map { "decoder.allowsJSON5 = \($0)" },
    ].compactMap { $0 }.joined(separator: "\n")
  }
}
