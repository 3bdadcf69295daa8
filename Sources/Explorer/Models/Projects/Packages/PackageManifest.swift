import ExplorerCore
import ExplorerSyntax

/// The targets of a `Package.swift`. The manifest is read, and never run.
struct PackageManifest {
  /// Each condition that cannot be settled costs another reading. Any further ones are taken to matter.
  private static let conditionLimit: Int = 8

  private(set) var targets: [BuildTarget]
  private let home: String
  private let reading: PackageReading

  static func isManifestName(_ name: String) -> Bool {
    name == "Package.swift" || (name.hasPrefix("Package@swift-") && name.hasSuffix(".swift"))
  }

  /// Nil if the folder has no manifest. `spelling` gives a path as the user would write it.
  init?(in home: String, spelling: (String) -> String = { $0 }, compiler: @escaping () -> Toolchain.Version? = { nil })
  {
    func read(_ name: String?) -> SwiftFile? {
      guard let name else { return nil }
      let path = "\(home)/\(name)"
      return Files.isOrdinary(path) ? try? SourceFile(name: spelling(path), path: path, origin: .named).parsed() : nil
    }
    guard let plain = read("Package.swift"), Self.isManifest(plain) else { return nil }
    let file = read(Self.versionedName(in: home, besides: plain, compiler: compiler)) ?? plain
    let builder = ManifestBuilder(
      folder: home, isLinux: BuildSettings.Platform.host == .linux, toolsVersion: Self.toolsVersion(of: file),
      compiler: compiler)
    self.home = home
    reading = PackageReading(file, builder: builder)
    targets = reading.listedTargets
    let plainTargets = targets
    for (count, line) in reading.unsettledLines.prefix(Self.conditionLimit + 1).enumerated() {
      let flipped =
        count < Self.conditionLimit ? PackageReading(file, builder: builder, flipping: line) : nil
      doubt(plainTargets, unlike: flipped?.listedTargets, line: line)
    }
    targets = (targets + reading.spelledTargets).uniqued(by: \.name)
  }

  /// The usual folders that none of the targets has. A manifest may compute its targets, and then these are all that
  /// shows.
  var guessedTargets: [BuildTarget] {
    ["Sources", "Tests"].flatMap { parent in
      Files.entries(in: "\(home)/\(parent)").compactMap { name in
        let path = "\(home)/\(parent)/\(name)"
        let isClaimed = targets.flatMap(\.paths).contains { path.isWithin($0) || $0.isWithin(path) }
        return Files.isFolder(path) && !isClaimed ? reading.guessedTarget(at: path, isTest: parent == "Tests") : nil
      }
    }
  }

  /// A condition matters to the targets that come out otherwise when it is true.
  private mutating func doubt(_ plain: [BuildTarget], unlike flipped: [BuildTarget]?, line: Int) {
    for (index, var target) in plain.enumerated() {
      var other = flipped?.first { $0.name == target.name }
      // Warnings that are errors only in CI bind a patch, and change no verdict. So does a deployment target.
      target.settings.takeLimitsOnPatches(from: other?.settings ?? target.settings)
      other?.settings.takeLimitsOnPatches(from: target.settings)
      targets[index].settings.takeLimitsOnPatches(from: target.settings)
      guard targets[index].assumptions.isEmpty else { continue }
      // A target that is not built at all has no other verdict to give.
      guard flipped == nil || (other != nil && other != target) else { continue }
      targets[index].assumptions = [reading.assumption(about: target, line: line)]
      targets[index].settings.listsEveryDefine = false
    }
  }

  /// A model may be called Package too.
  private static func isManifest(_ file: SwiftFile) -> Bool {
    file.declarations.contains { $0.name == "PackageDescription" } || !file.declarations.contains(where: \.namesType)
  }

  private static func toolsVersion(of file: SwiftFile) -> Toolchain.Version? {
    let comments = (file.tokens.first?.leadingTrivia ?? "").lowercased()
    guard let label = comments.firstRange(of: "swift-tools-version") else { return nil }
    return Toolchain.Version(comments[label.upperBound...].drop { $0 == ":" || $0 == " " })
  }

  /// SwiftPM takes the newest manifest that its own version can read.
  private static func versionedName(in home: String, besides plain: SwiftFile, compiler: () -> Toolchain.Version?)
    -> String?
  {
    let versioned = Files.entries(in: home).filter(isManifestName).compactMap { name in
      Toolchain.Version(name.drop { !$0.isNumber }).map { (name: name, version: $0) }
    }
    guard !versioned.isEmpty, let own = compiler(),
      let newest = versioned.filter({ $0.version <= own }).max(by: { $0.version < $1.version })
    else { return nil }
    let isPlainNewer = toolsVersion(of: plain).map { $0 > newest.version && $0 <= own } == true
    return isPlainNewer ? nil : newest.name
  }
}
