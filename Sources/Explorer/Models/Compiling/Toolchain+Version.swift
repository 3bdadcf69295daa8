extension Toolchain {
  /// The version of a compiler, or of the tools that a manifest asks for.
  package struct Version: Codable, Comparable, Sendable {
    package let major: Int
    package let minor: Int

    package init(major: Int, minor: Int) {
      self.major = major
      self.minor = minor
    }

    /// Reads the `6` or `6.2` that a text starts with.
    init?(_ text: some StringProtocol) {
      let numbers = text.prefix { $0.isNumber || $0 == "." }.split(separator: ".").compactMap { Int($0) }
      guard let major = numbers.first else { return nil }
      self.init(major: major, minor: numbers.dropFirst().first ?? 0)
    }

    package static func < (first: Version, second: Version) -> Bool {
      (first.major, first.minor) < (second.major, second.minor)
    }
  }
}
