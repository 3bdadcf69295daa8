import ExplorerCore
import Foundation

/// Files that a package's manifest or an Xcode project builds as one module.
package struct BuildTarget: Equatable {
  /// The module's name.
  var name: String
  /// The folder of the manifest or the project.
  var home: String
  /// Files, and folders that are taken whole.
  var paths: [String]
  var excluded: [String] = []
  var isTest: Bool = false
  var isFromPackage: Bool = false
  /// Whether it is only a folder in the usual place, which no manifest is known to list.
  var isGuessed: Bool = false
  /// Xcode's name for the target, which tells apart two that build modules of one name.
  var title: String?
  /// Patterns for the files that Xcode does not compile after all, and for the exceptions to those.
  var excludedNames: [String] = []
  var includedNames: [String] = []
  var settings: BuildSettings = BuildSettings()
  var assumptions: [Assumption] = []

  var fingerprint: String {
    let membership = (paths + [""] + excluded + excludedNames + [""] + includedNames).joined(separator: "\n")
    return "\(name) \(title ?? "") \(isTest) \(isGuessed) \(settings) \(assumptions) \(membership.stableHash)"
  }

  /// Whether a file under its paths is left out.
  func excludes(_ path: String) -> Bool {
    let matches = { (pattern: String) in
      fnmatch(pattern, Files.name(of: path), 0) == 0 || fnmatch("*/" + pattern, path, 0) == 0
    }
    return excluded.contains(where: path.isWithin)
      || (excludedNames.contains(where: matches) && !includedNames.contains(where: matches))
  }

  /// A target's name as the build systems turn it into a module's.
  static func moduleName(for name: String) -> String {
    let replaced = String(name.map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return replaced.first?.isNumber == false ? replaced : "_" + replaced
  }
}
