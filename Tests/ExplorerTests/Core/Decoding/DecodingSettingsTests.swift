import Testing

@testable import ExplorerCore

@Suite struct DecodingSettingsTests {
  static let singles = [
    DecodingSettings(keys: .snake), DecodingSettings(dates: [.iso8601]), DecodingSettings(data: .deferred),
    DecodingSettings(floats: []), DecodingSettings(json5: false),
  ]

  @Test(arguments: singles, singles)
  func settingsOverlapOnlyInAStrategyThatBothSet(one: DecodingSettings, other: DecodingSettings) {
    #expect(one.overlaps(other) == (one == other))
  }
}
