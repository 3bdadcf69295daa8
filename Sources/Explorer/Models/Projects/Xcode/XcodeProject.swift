import ExplorerCore
import Foundation

/// What an Xcode project's file says, in either of its formats. It depends on no other file, so that it can be cached.
struct XcodeProject: Codable {
  struct Configuration: Codable {
    var name: String
    /// The path of its xcconfig file.
    var file: String?
    var settings: [String: String] = [:]
  }

  struct Target: Codable {
    var name: String
    var isTest: Bool
    var configurations: [Configuration]
    /// Swift files, and synchronised folders.
    var paths: [String] = []
    var excluded: [String] = []
    /// The files that are compiled only for some platforms, with Xcode's names for those.
    var platformFilters: [String: [String]] = [:]
  }

  var configurations: [Configuration]
  var targets: [Target]

  /// The file that an `.xcodeproj` folder keeps the project in.
  static func file(in folder: String) -> String {
    Files.exists(folder + "/project.xcproj") ? folder + "/project.xcproj" : folder + "/project.pbxproj"
  }

  /// Nil if the file cannot be read.
  static func read(_ path: String) -> XcodeProject? {
    guard Files.isOrdinary(path), let data = FileManager.default.contents(atPath: path) else { return nil }
    let home = Files.folder(of: Files.folder(of: path))
    return path.hasSuffix(".xcproj") ? JSONProject.read(data, home: home) : PropertyListProject.read(data, home: home)
  }

  /// A list of words is one setting with spaces in it.
  static func settings(from object: Any?) -> [String: String] {
    (object as? [String: Any] ?? [:]).compactMapValues { $0 as? String ?? ($0 as? [String])?.joined(separator: " ") }
  }

  /// `spelling` gives a path as the user would write it.
  func buildTargets(ofFile path: String, spelling: (String) -> String) -> [BuildTarget] {
    var files = ConfigurationFiles()
    var built: [BuildTarget] = []
    for target in targets where !target.paths.isEmpty {
      let settings = XcodeTargetSettings(of: target, in: self, at: Files.folder(of: path), files: &files)
      let new = settings.buildTarget { SourceLocation(file: spelling(path), line: 1) }
      // A framework often has a target for each platform, with the same name and files.
      let isTwin = { (other: BuildTarget) in
        other.name == new.name && Set(other.paths) == Set(new.paths) && Set(other.excluded) == Set(new.excluded)
      }
      if let twin = built.firstIndex(where: isTwin) {
        let pair = new.settings.variants[0].platform == .host ? [new, built[twin]] : [built[twin], new]
        built[twin] = pair[0]
        built[twin].settings.variants = pair.flatMap(\.settings.variants).uniqued()
        built[twin].settings.takeLimitsOnPatches(from: pair[1].settings)
      } else {
        built.append(new)
      }
    }
    return built
  }
}
