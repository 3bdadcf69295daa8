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

  func compilerFlags(hasDefaultIsolation: Bool) -> [String] {
    let enabling = { (flag: String, features: [String]) in
      features.uniqued().filter { !Self.checks.contains(where: $0.hasPrefix) }.flatMap { [flag, $0] }
    }
    return variants[0].defines.map { "-D" + $0 }
      + enabling("-enable-upcoming-feature", (isInLatestMode ? Self.featuresOfLatestMode : []) + upcomingFeatures)
      + enabling("-enable-experimental-feature", experimentalFeatures)
      + (isMainActorByDefault && hasDefaultIsolation ? ["-default-isolation", "MainActor"] : [])
  }
}
