import ExplorerCore

extension BuildSettings.Platform {
  /// Whether a deployment target is iOS 15 or one of its year at least. Nil stands for one that is not known.
  func hasFormatStyles(in target: Toolchain.Version?) -> Bool {
    let major = target?.major ?? 0
    return switch self {
    case .iOS, .tvOS, .macCatalyst: major >= 15
    case .macOS: major >= 12
    case .watchOS: major >= 8
    case .visionOS, .linux: true
    }
  }
}

extension Project {
  /// Whether a file may be built for a system before iOS 15 or macOS 12. The compiler here would not say so.
  func mayBeForOlderSystems(fileNamed name: String) -> Bool {
    modules.contains { !$0.settings.hasFormatStyles && $0.files.contains { $0.name == name } }
  }
}
