import ExplorerCore

/// Files that a package's manifest or an Xcode project builds as one module.
package struct BuildTarget: Codable {
  /// The module's name.
  var name: String
  /// The folder of the manifest or the project.
  var home: String
  /// Files, and folders that are taken whole.
  var paths: [String]
  var excluded: [String] = []
  var isTest: Bool = false
  var isFromPackage: Bool = false
  var settings: BuildSettings = BuildSettings()

  /// A target's name as the build systems turn it into a module's.
  static func moduleName(for name: String) -> String {
    let replaced = String(name.map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return replaced.first?.isNumber == false ? replaced : "_" + replaced
  }
}
