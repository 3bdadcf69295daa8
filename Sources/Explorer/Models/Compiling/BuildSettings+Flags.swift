import ExplorerCore

/// The compiler's flags for a module's settings.
extension BuildSettings {
  /// What Swift 6 mode changes in the meaning of code. The rest of that mode only forbids things.
  private static let featuresOfLatestMode: [String] = [
    "ConciseMagicFile", "ForwardTrailingClosures", "ImplicitOpenExistentials", "DisableOutwardActorInference",
    "IsolatedDefaultValues", "InferSendableFromCaptures",
  ]

  /// These only forbid things, and would forbid the code that fills a slice's holes and imports its modules.
  private static let checks: [String] = [
    "StrictConcurrency", "GlobalConcurrency", "RegionBasedIsolation", "DynamicActorIsolation", "ExistentialAny",
    "InternalImportsByDefault",
  ]

  var isInLatestMode: Bool { (Double(languageMode) ?? 5) >= 6 }

  /// Whether an extension shows only in the files that import its module.
  var limitsExtensionsToImports: Bool { (upcomingFeatures + experimentalFeatures).contains("MemberImportVisibility") }

  func flagsForSlice(version: Toolchain.Version) -> [String] {
    flags(adding: isInLatestMode ? Self.featuresOfLatestMode : [], without: Self.checks, version: version)
  }

  /// With all that the project forbids. The copies' imports are written again, and lose their access levels.
  func flagsForChecking(version: Toolchain.Version) -> [String] {
    (isInLatestMode ? ["-swift-version", "6"] : [])
      + flags(adding: [], without: ["InternalImportsByDefault"], version: version)
  }

  private func flags(adding implied: [String], without omitted: [String], version: Toolchain.Version) -> [String] {
    let enabling = { (flag: String, features: [String]) in
      features.uniqued().filter { !omitted.contains(where: $0.hasPrefix) }.flatMap { [flag, $0] }
    }
    let isIsolated = isMainActorByDefault && version >= Toolchain.Version(major: 6, minor: 2)
    return variants[0].defines.map { "-D" + $0 } + enabling("-enable-upcoming-feature", implied + upcomingFeatures)
      + enabling("-enable-experimental-feature", experimentalFeatures)
      + (isIsolated ? ["-default-isolation", "MainActor"] : [])
  }
}
