import ExplorerCore

/// Turns what a manifest says of a package and a target into the flags that SwiftPM gives the compiler.
struct PackageSettings {
  /// These choose warnings, or what can be imported, and leave the meaning of Swift code alone.
  private static let harmless: Set<String> = [
    "interoperabilityMode", "strictMemorySafety", "treatWarning",
  ]

  private(set) var flags: [String] = []
  /// The first line with a setting that could not be read.
  private(set) var unreadLine: Int?
  private let platform: BuildSettings.Platform
  private let isDebug: Bool
  private let traits: [String]

  init(
    of target: ManifestValue.Item?, in package: ManifestValue.Item?, toolsVersion: Toolchain.Version?,
    for platform: BuildSettings.Platform, isDebug: Bool
  ) {
    self.platform = platform
    self.isDebug = isDebug
    traits = Self.defaultTraits(among: package?["traits"].elements.compactMap(\.item) ?? [])
    let listed = package?.fields["swiftLanguageModes"] ?? package?["swiftLanguageVersions"] ?? .absent
    unreadLine = listed.elements.lazy.compactMap(\.unknownLine).first
    let usual = toolsVersion.map { "\($0.major).\($0.minor)" }
    let mode = listed.elements.compactMap(Self.version).max() ?? usual ?? "5"
    flags = ["-swift-version", mode] + (isDebug ? ["-DDEBUG"] : []) + ["-DSWIFT_PACKAGE"] + traits.map { "-D" + $0 }
    for setting in target?["swiftSettings"].elements ?? [] {
      if let known = setting.item.flatMap(flags(for:)) {
        flags += known
      } else {
        unreadLine = unreadLine ?? setting.unknownLine ?? setting.item?.line ?? target?.line
      }
    }
  }

  /// A package that names one platform is for that one. Any other is taken to build here too.
  static func platforms(of package: ManifestValue.Item?) -> [BuildSettings.Platform] {
    let listed = package?["platforms"].wholeList ?? []
    let known = listed.compactMap(platform).uniqued()
    if known.isEmpty { return BuildSettings.everyPlatform }
    return listed.count == 1 ? known : ([.host] + known).uniqued()
  }

  /// `swift build` on a Mac builds for macOS whatever is listed, and for an old one unless that is.
  static func hasFormatStyles(_ package: ManifestValue.Item?) -> Bool {
    guard let listed = package?["platforms"].wholeList, listed.map(platform).contains(.macOS) else { return false }
    return listed.allSatisfy { entry in
      let target = entry.item?.unlabelled.first.flatMap(version).flatMap { Toolchain.Version($0) }
      return platform(entry)?.hasFormatStyles(in: target) != false
    }
  }

  private static func platform(_ value: ManifestValue) -> BuildSettings.Platform? {
    let name = value.item?.name == "custom" ? value.item?.unlabelled.first?.text : value.item?.name
    return BuildSettings.Platform.allCases.first { $0.rawValue.lowercased() == name?.lowercased() }
  }

  /// `.v4_2`, `.version("6")` or `"15.0"`.
  private static func version(_ value: ManifestValue) -> String? {
    guard let item = value.item else { return value.text }
    let number =
      item.name == "version" ? item.unlabelled.first?.text : item.name.dropFirst().replacing("_", with: ".").description
    return number?.first?.isNumber == true ? number : nil
  }

  /// An enabled trait is a condition for `#if` too.
  private static func defaultTraits(among traits: [ManifestValue.Item]) -> [String] {
    var enabled = ["default"]
    var next = 0
    while next < enabled.count {
      let trait = traits.first { ($0["name"].text ?? $0.name) == enabled[next] }
      enabled = (enabled + (trait?["enabledTraits"].elements.compactMap(\.text) ?? [])).uniqued()
      next += 1
    }
    return Array(enabled.dropFirst())
  }

  /// Nil for a setting that cannot be read.
  private func flags(for setting: ManifestValue.Item) -> [String]? {
    guard !Self.harmless.contains(setting.name) else { return [] }
    // It changes no decode, so its condition need not be known.
    if setting.name == "treatAllWarnings" { return setting["as"].item?.name == "error" ? ["-warnings-as-errors"] : [] }
    guard let subject = setting.unlabelled.first, let applies = holds(setting.unlabelled.dropFirst().first ?? .absent)
    else { return nil }
    guard applies else { return [] }
    switch setting.name {
    case "define": return subject.text.map { ["-D", $0] }
    case "enableUpcomingFeature": return subject.text.map { ["-enable-upcoming-feature", $0] }
    case "enableExperimentalFeature": return subject.text.map { ["-enable-experimental-feature", $0] }
    case "swiftLanguageMode", "swiftLanguageVersion": return Self.version(subject).map { ["-swift-version", $0] }
    case "defaultIsolation":
      if case .type(let actor) = subject { return ["-default-isolation", actor] }
      return subject.isAbsent ? ["-default-isolation", "nonisolated"] : nil
    case "unsafeFlags":
      let words = subject.elements.compactMap(\.text)
      return words.count == subject.elements.count ? words : nil
    default: return nil
    }
  }

  private func holds(_ condition: ManifestValue) -> Bool? {
    guard !condition.isAbsent else { return true }
    guard let when = condition.item, when.name == "when",
      when.fields.values.allSatisfy({ $0.elements.allSatisfy { $0.unknownLine == nil } })
    else { return nil }
    return (when["platforms"].isAbsent || when["platforms"].elements.map(Self.platform).contains(platform))
      && (when["configuration"].isAbsent || (when["configuration"].item?.name == "debug") == isDebug)
      && (when["traits"].isAbsent || when["traits"].elements.compactMap(\.text).contains(where: traits.contains))
  }
}
