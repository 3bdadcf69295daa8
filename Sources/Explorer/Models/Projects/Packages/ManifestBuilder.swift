import ExplorerCore
import ExplorerSyntax

/// The system and the compiler that would run a manifest, which its `#if` may ask about.
struct ManifestBuilder {
  /// The package's.
  let folder: String
  var isLinux: Bool
  let toolsVersion: Toolchain.Version?
  /// Asked only when it matters, since the answer may cost a run of the compiler.
  let compiler: () -> Toolchain.Version?

  /// Nil if it is not settled.
  func holds(_ condition: Condition?) -> Bool? {
    condition?.value { atom in atom.argument.map { answer(to: atom.name, $0) } ?? Bool(atom.name) }
  }

  private func answer(to test: String, _ subject: String) -> Bool? {
    switch (test, subject) {
    case ("os", "Linux"), ("canImport", "Glibc"), ("canImport", "FoundationNetworking"): return isLinux
    case ("os", "macOS"), ("os", "OSX"), ("canImport", "Darwin"), ("canImport", "ObjectiveC"): return !isLinux
    case ("os", _): return false
    case ("compiler", _), ("swift", _):
      guard let asked = Toolchain.Version(subject.drop { !$0.isNumber }) else { return nil }
      // A manifest for older tools is compiled in Swift 5 mode, which counts as 5.10 whatever the compiler.
      let isOldMode = test == "swift" && (toolsVersion?.major ?? 5) < 6
      let version = isOldMode ? Toolchain.Version(major: 5, minor: 10) : compiler()
      return version.map { ($0 >= asked) == subject.hasPrefix(">=") }
    default: return nil
    }
  }
}
