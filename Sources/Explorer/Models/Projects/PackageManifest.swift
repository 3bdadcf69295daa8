import ExplorerCore

/// Reads the targets that a `Package.swift` spells out. The manifest is never run.
enum PackageManifest {
  private static let targetKinds: Set<String> = ["target", "executableTarget", "testTarget", "macro", "plugin"]

  static func isManifestName(_ name: String) -> Bool {
    name == "Package.swift" || (name.hasPrefix("Package@swift-") && name.hasSuffix(".swift"))
  }

  /// A model may be called Package too.
  static func isManifest(_ file: SwiftFile) -> Bool {
    file.declarations.contains { $0.name == "PackageDescription" } || !file.declarations.contains(where: \.namesType)
  }

  static func targets(in manifest: SwiftFile, home: String) -> [BuildTarget] {
    let tokens = manifest.tokens
    var targets: [BuildTarget] = []
    var index = 0
    while index < tokens.count {
      guard tokens.text(index - 1) == ".", targetKinds.contains(tokens.text(index)), tokens.text(index + 1) == "("
      else {
        index += 1
        continue
      }
      if let target = target(at: index, in: tokens, home: home) { targets.append(target) }
      index = tokens.after(index + 1)
    }
    return targets
  }

  /// The usual folders that none of a manifest's targets has. A manifest may compute its targets, and then these are
  /// all that shows.
  static func usualTargets(besides targets: [BuildTarget], home: String) -> [BuildTarget] {
    ["Sources", "Tests"].flatMap { parent in
      Files.entries(in: "\(home)/\(parent)").compactMap { name in
        let path = "\(home)/\(parent)/\(name)"
        let isClaimed = targets.flatMap(\.paths).contains { path.isWithin($0) || $0.isWithin(path) }
        guard Files.isFolder(path), !isClaimed else { return nil }
        return BuildTarget(
          name: BuildTarget.moduleName(for: name), home: home, paths: [path], isTest: parent == "Tests",
          isFromPackage: true, settings: settings(defining: []))
      }
    }
  }

  private static func settings(defining defines: [String]) -> BuildSettings {
    BuildSettings(
      variants: BuildSettings.usualVariants(on: BuildSettings.everyPlatform, defining: defines + ["SWIFT_PACKAGE"]))
  }

  private static func target(at index: Int, in tokens: TokenList, home: String) -> BuildTarget? {
    let arguments = tokens.arguments(at: index + 1)
    let value = { (label: String) in arguments.first { $0.label == label }?.value ?? 0..<0 }
    let literals = { (label: String) in value(label).compactMap(tokens.literal) }
    guard let name = literals("name").first, value("condition").isEmpty else { return nil }
    let isTest = tokens.text(index) == "testTarget"
    let parents = (isTest ? ["Tests"] : []) + ["Sources", "Source", "src", "srcs", "Plugins"]
    let usual = parents.map { "\(home)/\($0)/\(name)" }.first(where: Files.isFolder)
    let lone = isTest || Files.entries(in: home + "/Sources").allSatisfy { !$0.hasSuffix(".swift") } ? nil : "Sources"
    guard let folder = (literals("path").first ?? (usual == nil ? lone : nil)).map({ "\(home)/\($0)" }) ?? usual else {
      return nil
    }
    let under = { (path: String) in Files.standardized("\(folder)/\(path)") }
    var target = BuildTarget(
      name: BuildTarget.moduleName(for: name), home: home,
      paths: (literals("sources").isEmpty ? ["."] : literals("sources")).map(under),
      excluded: literals("exclude").map(under), isTest: isTest, isFromPackage: true)
    // A `define` with a condition has a second argument, and is left out.
    let defines = value("swiftSettings").filter { tokens.text($0) == "define" && tokens.text($0 + 3) == ")" }
      .compactMap { tokens.literal($0 + 2) }.filter(SwiftName.isIdentifier)
    target.settings = settings(defining: defines)
    return target
  }
}

extension String {
  /// Whether this path is a folder's, or lies under it.
  func isWithin(_ folder: String) -> Bool {
    utf8.starts(with: folder.utf8)
      && (utf8.count == folder.utf8.count || utf8.dropFirst(folder.utf8.count).first == .slash)
  }
}
