import ExplorerCore
import ExplorerSyntax
import Foundation

/// What CocoaPods leaves in a project.
enum Pods {
  private static let supportFolder: String = "Target Support Files"

  /// An app may have a folder of its own with this name, so one of CocoaPods' files must be in it or beside it.
  static func isInstallation(_ folder: String) -> Bool {
    folder.hasSuffix("/Pods")
      && ["Manifest.lock", "Pods.xcodeproj", supportFolder, "../Podfile", "../Podfile.lock"].contains {
        Files.exists("\(folder)/\($0)")
      }
  }

  /// A podspec may give its module another name than the pod's, and the module map has that.
  static func moduleName(ofPodAt folder: String) -> String {
    let pod = Files.name(of: folder)
    // A pod that several targets use is built once for each platform.
    let builds = ["", "-iOS", "-macOS", "-tvOS", "-watchOS", "-visionOS", "-framework", "-library"].map { pod + $0 }
    for build in builds {
      let path = "\(Files.folder(of: folder))/\(supportFolder)/\(build)/\(build).modulemap"
      guard Files.isOrdinary(path), let data = FileManager.default.contents(atPath: path) else { continue }
      if let name = Snippet(String(decoding: data, as: UTF8.self)).words.drop(while: { $0 != "module" }).dropFirst()
        .first
      {
        return name
      }
    }
    return BuildTarget.moduleName(for: pod)
  }
}
