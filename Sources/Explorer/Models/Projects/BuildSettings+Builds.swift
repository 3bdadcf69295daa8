import ExplorerCore

extension BuildSettings {
  /// The compiler's flags in one configuration, for a platform.
  typealias Build = (platform: Platform, flags: [String])

  /// The first build is the one that is compiled. Without any, the settings are the usual ones.
  init(_ builds: [Build]) {
    self.init()
    guard let flags = builds.first?.flags else { return }
    variants = builds.map { Variant(platform: $0.platform, defines: Self.defines(among: $0.flags)) }.uniqued()
    let values = { (option: String) in Self.values(of: option, among: flags) }
    languageMode = values("-swift-version").last.flatMap { Toolchain.Version($0) }?.languageMode ?? languageMode
    upcomingFeatures = values("-enable-upcoming-feature").uniqued()
    experimentalFeatures = values("-enable-experimental-feature").uniqued()
    isMainActorByDefault = values("-default-isolation").last == "MainActor"
    treatsWarningsAsErrors = builds.contains { $0.flags.contains("-warnings-as-errors") }
  }

  private static func defines(among flags: [String]) -> [String] {
    let words = forSwift(flags).flatMap { $0.hasPrefix("-D") && $0 != "-D" ? ["-D", String($0.dropFirst(2))] : [$0] }
    return values(of: "-D", among: words).filter(SwiftName.isIdentifier).uniqued()
  }

  private static func values(of option: String, among flags: [String]) -> [String] {
    let flags = forSwift(flags)
    return zip(flags, flags.dropFirst() + [""]).compactMap { flag, next in
      if flag == option { return next.isEmpty ? nil : next }
      return flag.hasPrefix(option + "=") ? String(flag.dropFirst(option.count + 1)) : nil
    }
  }

  /// What follows `-Xcc` is for the C compiler, and sets no condition of Swift's.
  private static func forSwift(_ flags: [String]) -> [String] {
    zip([""] + flags, flags).filter { $0 != "-Xcc" && $1 != "-Xcc" && $1 != "-Xfrontend" }.map(\.1)
  }
}

extension Toolchain.Version {
  /// Xcode and SwiftPM take a compiler's version for the newest mode that it has.
  fileprivate var languageMode: String {
    if major >= 5 { return String(min(major, 6)) }
    return major == 4 && minor >= 2 ? "4.2" : "4"
  }
}
