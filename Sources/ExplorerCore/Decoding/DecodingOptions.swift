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

  /// All that a `PropertyListDecoder` can be given.
  package var withoutStrategies: DecodingOptions {
    var plain = DecodingOptions()
    plain.userInfo = userInfo
    return plain
  }

  package func configure(_ decoder: JSONDecoder) {
    decoder.keyDecodingStrategy = keys
    decoder.dateDecodingStrategy = dates
    decoder.dataDecodingStrategy = data
    decoder.nonConformingFloatDecodingStrategy = floats
    decoder.allowsJSON5 = allowsJSON5
    // Newer systems want values that are `Sendable`, which is not checked at run time.
    decoder.userInfo = userInfo.compactMapValues(Self.cast)
  }

  private static func cast<Value>(_ value: Any) -> Value? { value as? Value }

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
