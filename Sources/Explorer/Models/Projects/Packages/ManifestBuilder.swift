import ExplorerCore

/// The system and the compiler that would run a manifest, which its `#if` may ask about.
struct ManifestBuilder {
  /// The package's.
  let folder: String
  var isLinux: Bool
  let toolsVersion: Toolchain.Version?
  /// Asked only when it matters, since the answer may cost a run of the compiler.
  let compiler: () -> Toolchain.Version?

  /// The condition of a directive, with `true` or `false` for each test that is settled.
  func settled(_ directive: String) -> TokenList {
    let tokens = TokenList(String(directive.drop { $0 == "#" || $0.isLetter }))
    var text = ""
    var index = 0
    while index < tokens.count {
      if tokens.isWord(index), tokens.text(index + 1) == "(" {
        let answer = answer(to: tokens.text(index), tokens.source(tokens.inside(index + 1)))
        text += answer.map { String($0) } ?? "unsettled"
        index = tokens.after(index + 1)
      } else {
        text += tokens.text(index)
        index += 1
      }
    }
    return TokenList(text)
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
