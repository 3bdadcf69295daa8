import Foundation

/// Reads the targets of a `project.pbxproj`, and the Swift files that each compiles.
struct XcodeProject {
  private typealias Object = [String: Any]

  private let objects: [String: Any]
  private let home: String
  /// Where each file and folder reference leads.
  private var paths: [String: String] = [:]

  /// None, if the project cannot be read; its folder is then taken as one module.
  static func targets(ofProjectAt path: String) -> [BuildTarget] {
    guard let data = FileManager.default.contents(atPath: path + "/project.pbxproj"),
      let list = try? PropertyListSerialization.propertyList(from: data, format: nil) as? Object,
      let objects = list["objects"] as? Object
    else { return [] }
    var project = XcodeProject(objects: objects, home: Files.folder(of: path))
    guard let root = project.object(list["rootObject"]) else { return [] }
    if let group = root["mainGroup"] as? String { project.locate(group, in: project.home) }
    return project.objects(root["targets"]).compactMap(project.target)
  }

  private func object(_ identifier: Any?) -> Object? { (identifier as? String).flatMap { objects[$0] as? Object } }

  private func objects(_ identifiers: Any?) -> [Object] { (identifiers as? [Any] ?? []).compactMap(object) }

  private mutating func locate(_ identifier: String, in folder: String) {
    guard paths[identifier] == nil, let item = object(identifier) else { return }
    let base = item["sourceTree"] as? String == "SOURCE_ROOT" ? home : folder
    let path = (item["path"] as? String).map { $0.hasPrefix("/") ? $0 : "\(base)/\($0)" } ?? base
    paths[identifier] = path
    for child in item["children"] as? [String] ?? [] { locate(child, in: path) }
  }

  private func target(_ target: Object) -> BuildTarget? {
    let phases = objects(target["buildPhases"]).filter { $0["isa"] as? String == "PBXSourcesBuildPhase" }
    let files = phases.flatMap { objects($0["files"]) }.compactMap { ($0["fileRef"] as? String).flatMap { paths[$0] } }
    let folders = (target["fileSystemSynchronizedGroups"] as? [String] ?? []).compactMap { paths[$0] }
    let sources = files.filter { $0.hasSuffix(".swift") } + folders
    guard let name = target["name"] as? String, !sources.isEmpty else { return nil }
    let configuration = objects(object(target["buildConfigurationList"])?["buildConfigurations"]).first
    let settings = configuration?["buildSettings"] as? Object ?? [:]
    let spelled = ["PRODUCT_MODULE_NAME", "PRODUCT_NAME"].compactMap { settings[$0] as? String }
    return BuildTarget(
      name: BuildTarget.moduleName(for: spelled.first { !$0.contains("$") } ?? name), home: home,
      paths: sources.map(Files.standardized), isTest: (target["productType"] as? String)?.contains("test") == true)
  }
}
