import ExplorerCore

/// Works out how Xcode has the compiler build one target.
struct XcodeTargetSettings {
  private static let featurePrefix: String = "SWIFT_UPCOMING_FEATURE_"
  /// The features whose settings are not their names in capitals.
  private static let featureNames: [String: String] = [
    "DISABLE_OUTWARD_ACTOR_ISOLATION": "DisableOutwardActorInference",
    "IMPORT_OBJC_FORWARD_DECLS": "ImportObjcForwardDeclarations",
  ]
  private static let approachableFeatures: [String] = [
    "DISABLE_OUTWARD_ACTOR_ISOLATION", "GLOBAL_ACTOR_ISOLATED_TYPES_USABILITY", "INFER_ISOLATED_CONFORMANCES",
    "INFER_SENDABLE_FROM_CAPTURES", "NONISOLATED_NONSENDING_BY_DEFAULT",
  ]

  private let target: XcodeProject.Target
  private let home: String
  /// One for each configuration, Release first. Never empty.
  private var tables: [SettingTable] = []
  private var absentFiles: [String] = []

  /// `folder` is the `.xcodeproj`.
  init(of target: XcodeProject.Target, in project: XcodeProject, at folder: String, files: inout ConfigurationFiles) {
    self.target = target
    home = Files.folder(of: folder)
    let names = (target.configurations + project.configurations).map(\.name).uniqued()
    let rank = { (name: String) in name == "Release" ? 0 : name.lowercased().contains("debug") ? 2 : 1 }
    for name in names.isEmpty ? ["Release"] : names.sorted(by: { rank($0) < rank($1) }) {
      var assignments = [
        ("TARGET_NAME", target.name), ("PROJECT_NAME", Files.name(of: folder).enclosingName ?? ""),
        ("CONFIGURATION", name), ("PRODUCT_NAME", "$(TARGET_NAME)"), ("PRODUCT_MODULE_NAME", "$(PRODUCT_NAME)"),
      ].map(SettingTable.Assignment.init)
      for level in [project.configurations, target.configurations].compactMap({ $0.first { $0.name == name } }) {
        let file = level.file.map { files.contents(of: $0) } ?? ConfigurationFiles.Contents()
        absentFiles += file.absent
        // Sorting puts a key with a condition after the plain one, which it overrides.
        assignments += file.assignments + level.settings.sorted { $0.key < $1.key }.map { .init($0.key, $0.value) }
      }
      tables.append(SettingTable(assignments, configuration: name))
    }
  }

  /// `location` is that of the project's file.
  func buildTarget(at location: () -> SourceLocation) -> BuildTarget {
    let platforms = platforms
    let compiled = tables[0].on(platforms[0])
    let spelled = compiled["PRODUCT_MODULE_NAME"]
    var built = BuildTarget(
      name: BuildTarget.moduleName(for: spelled.isEmpty ? target.name : spelled), home: home, paths: target.paths,
      excluded: target.excluded, isTest: target.isTest)
    built.title = BuildTarget.moduleName(for: target.name)
    built.excludedNames = compiled.words("EXCLUDED_SOURCE_FILE_NAMES")
    built.includedNames = compiled.words("INCLUDED_SOURCE_FILE_NAMES")
    if let own = platforms[0].filterName {
      built.excluded += target.platformFilters.filter { !$0.value.isEmpty && !$0.value.contains(own) }.keys.sorted()
    }
    built.settings = BuildSettings(
      platforms.flatMap { platform in tables.map { (platform, Self.flags($0.on(platform))) } })
    built.settings.listsEveryDefine = absentFiles.isEmpty
    built.settings.hasFormatStyles =
      absentFiles.isEmpty
      && platforms.allSatisfy { platform in
        tables.allSatisfy { platform.hasFormatStyles(in: Toolchain.Version($0.on(platform)[platform.targetSetting])) }
      }
    // An absent file mostly holds a developer's keys. Any `#if` is in doubt then, but the rest only if the project
    // leaves so basic a setting to that file.
    if let absent = absentFiles.first, compiled["SWIFT_VERSION"].isEmpty {
      let message = "\(Files.name(of: absent)), which is not here, leaves the settings of \(built.name) alone"
      built.assumptions = [Assumption(kind: .projectFile, message: message, location: location())]
    }
    return built
  }

  /// This system first, if the target is built for it.
  private var platforms: [BuildSettings.Platform] {
    let supported = tables[0].words("SUPPORTED_PLATFORMS")
    let sdks = supported.isEmpty ? tables[0].words("SDKROOT") : supported
    var found = BuildSettings.Platform.allCases.filter { platform in
      platform != .macCatalyst && sdks.contains { $0.hasPrefix(platform.sdk) }
    }
    if found.contains(.iOS), tables[0]["SUPPORTS_MACCATALYST"] == "YES" { found.append(.macCatalyst) }
    return found.isEmpty ? BuildSettings.everyPlatform : BuildSettings.everyPlatform.filter(found.contains)
  }

  private static func flags(_ table: SettingTable) -> [String] {
    let implied = table["SWIFT_APPROACHABLE_CONCURRENCY"] == "YES" ? approachableFeatures : []
    let named = table.names.filter { $0.hasPrefix(featurePrefix) }.map { String($0.dropFirst(featurePrefix.count)) }
    let features = (implied + named).filter { feature in
      let value = table[featurePrefix + feature]
      // `SWIFT_UPCOMING_FEATURE_6_0` is Xcode's own name for a mode, and no feature.
      return (value == "YES" || (value.isEmpty && implied.contains(feature))) && feature.first?.isLetter == true
    }
    var flags = [
      "-swift-version", table["SWIFT_VERSION"], "-default-isolation", table["SWIFT_DEFAULT_ACTOR_ISOLATION"],
    ]
    flags += table.words("SWIFT_ACTIVE_COMPILATION_CONDITIONS").map { "-D" + $0 }
    flags += features.flatMap { ["-enable-upcoming-feature", featureName($0)] }
    if table["SWIFT_TREAT_WARNINGS_AS_ERRORS"] == "YES" { flags.append("-warnings-as-errors") }
    return flags + table.words("OTHER_SWIFT_FLAGS")
  }

  private static func featureName(_ setting: String) -> String {
    featureNames[setting] ?? setting.split(separator: "_").map { $0.prefix(1) + $0.dropFirst().lowercased() }.joined()
  }
}

extension SettingTable {
  fileprivate func on(_ platform: BuildSettings.Platform) -> SettingTable {
    var table = self
    table.sdk = platform.sdk
    return table
  }
}

extension BuildSettings.Platform {
  fileprivate var sdk: String {
    switch self {
    case .iOS: "iphoneos"
    case .macOS, .macCatalyst: "macosx"
    case .tvOS: "appletvos"
    case .watchOS: "watchos"
    case .visionOS: "xros"
    case .linux: "linux"
    }
  }

  fileprivate var targetSetting: String {
    switch self {
    case .iOS, .macCatalyst: "IPHONEOS_DEPLOYMENT_TARGET"
    case .macOS: "MACOSX_DEPLOYMENT_TARGET"
    default: rawValue.uppercased() + "_DEPLOYMENT_TARGET"
    }
  }

  /// As a file's list of platforms spells it. Linux only stands in for a platform that is not known.
  fileprivate var filterName: String? {
    switch self {
    case .linux: nil
    case .visionOS: "xros"
    default: rawValue.lowercased()
    }
  }
}
