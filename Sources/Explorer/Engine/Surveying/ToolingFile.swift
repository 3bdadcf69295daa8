import ExplorerCore

/// A JSON file that belongs to some tool, and is plainly no response. It is known by its folder or its keys, since a
/// fixture may well be called `package.json`.
enum ToolingFile {
  private static let folders: Set<String> = ["node_modules", "Pods", "Carthage", "DerivedData", "SourcePackages"]
  private static let folderEndings: [String] = [
    ".xcassets", ".icon", ".xcodeproj", ".xcworkspace", ".docc", ".xcresult",
  ]

  /// The keys at the root of each kind.
  private static let signatures: [[String]] = [
    ["lockfileVersion"], ["pins", "version"], ["content-hash", "packages"], ["name", "devDependencies"],
    ["private", "scripts"], ["private", "dependencies"], ["compilerOptions"], ["openapi", "paths"],
    ["swagger", "paths"],
    ["$schema", "extends"], ["$schema", "properties"], ["name", "source", "source_files"],
    // What DocC writes for a site.
    ["schemaVersion", "identifier", "references"], ["schemaVersion", "interfaceLanguages"],
    ["schemaVersion", "bundleDisplayName"],
    // A Lottie animation.
    ["v", "fr", "ip", "op", "layers"],
  ]

  static func isInToolsFolder(_ name: String) -> Bool {
    name.split(separator: "/").dropLast().contains {
      folders.contains(String($0)) || folderEndings.contains(where: $0.hasSuffix)
    }
  }

  static func hasToolsKeys(_ document: Document) -> Bool {
    signatures.contains { $0.allSatisfy { document.value(forKey: $0, in: document.root) != nil } }
  }
}
