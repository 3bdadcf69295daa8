/// How a project has the compiler build a module, as far as that can change what its code means.
struct BuildSettings: Codable, Equatable {
  /// The cases are spelled as in `#if os(…)`, but for Mac Catalyst, which is `iOS` there.
  enum Platform: String, Codable, CaseIterable {
    case iOS, macOS, tvOS, watchOS, visionOS, macCatalyst
    case linux = "Linux"

    #if os(macOS)
      static let host: Platform = .macOS
    #else
      static let host: Platform = .linux
    #endif
  }

  /// One way in which the project is built: a configuration, for a platform.
  struct Variant: Codable, Hashable {
    var platform: Platform
    /// The conditions that `#if` takes as true, in order.
    var defines: [String]
  }

  /// Never empty. The first is the one that is compiled: a release build, for this system if the project has one.
  var variants: [Variant] = Self.usualVariants(on: Self.everyPlatform)
  /// False when no project file says which conditions are set, so that any may be.
  var listsEveryDefine: Bool = false
  /// As `-swift-version` takes it.
  var languageMode: String = "5"
  var upcomingFeatures: [String] = []
  var experimentalFeatures: [String] = []
  var isMainActorByDefault: Bool = false
  /// In some build. Only a patch depends on it.
  var treatsWarningsAsErrors: Bool = false
  /// Whether every deployment target is known to have `Date.ISO8601FormatStyle` and JSON5, which came together. Only a
  /// patch depends on it.
  var hasFormatStyles: Bool = false
  /// Whether a package is also for compilers that do not know `any`.
  var predatesAny: Bool = false

  static let everyPlatform: [Platform] = [.host] + Platform.allCases.filter { $0 != .host }

  static func usualVariants(on platforms: [Platform], defining defines: [String] = []) -> [Variant] {
    platforms.flatMap {
      [Variant(platform: $0, defines: defines), Variant(platform: $0, defines: ["DEBUG"] + defines)]
    }
  }

  /// A patch has to compile in another build of the same files too.
  mutating func takeLimitsOnPatches(from other: BuildSettings) {
    treatsWarningsAsErrors = treatsWarningsAsErrors || other.treatsWarningsAsErrors
    hasFormatStyles = hasFormatStyles && other.hasFormatStyles
  }
}
