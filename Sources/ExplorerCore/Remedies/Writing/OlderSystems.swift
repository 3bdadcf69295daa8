// `Date.ISO8601FormatStyle` came with iOS 15 and macOS 12. These give the same remedies with `DateFormatter`, which
// every system has, and which keeps a fraction only to the millisecond.

extension DateFormat {
  private static let iso8601Pattern: DateFormat = .pattern("yyyy-MM-dd'T'HH:mm:ssXXXXX")
  fileprivate static let fractionPattern: DateFormat = .pattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX")

  fileprivate var forOlderSystems: [DateFormat] {
    self == .iso8601 ? [Self.iso8601Pattern, Self.fractionPattern] : [self]
  }
}

extension [DateFormat] {
  package var forOlderSystems: [DateFormat] { flatMap(\.forOlderSystems).uniqued() }
}

extension DecodingSettings {
  package var forOlderSystems: DecodingSettings {
    var settings = self
    // Alone, it is the decoder's own strategy.
    if dates != [.iso8601] { settings.dates = dates?.forOlderSystems }
    return settings
  }
}

extension EncoderStrategy {
  package var forOlderSystems: EncoderStrategy { self == .fractionalDates ? .dates(.fractionPattern) : self }
}

extension Reading {
  package var forOlderSystems: Reading {
    var reading = self
    for index in changes.indices {
      reading.changes[index].forms = changes[index].forms.flatMap(\.forOlderSystems).uniqued()
    }
    return reading
  }
}

extension Remedy {
  /// That came with the same systems, and nothing older can stand in for it.
  package var allowsJSON5: Bool {
    switch self {
    case .setStrategy(let settings): settings.json5 == true
    case .read(let reading): reading.changes.flatMap(\.forms).contains(where: \.allowsJSON5)
    default: false
    }
  }
}

extension ValueForm {
  fileprivate var allowsJSON5: Bool { if case .jsonText(let settings) = self { settings.json5 == true } else { false } }

  fileprivate var forOlderSystems: [ValueForm] {
    switch self {
    case .dateText(let format): format.forOlderSystems.map(ValueForm.dateText)
    case .jsonText(let settings): [.jsonText(settings.forOlderSystems)]
    default: [self]
    }
  }
}
