import Foundation

/// Reads a `project.pbxproj`.
struct PropertyListProject {
  private typealias Object = [String: Any]

  /// Groups that are nested deeper are not entered, which bounds the recursion.
  private static let depthLimit: Int = 100

  private let objects: Object
  private let home: String
  /// Where each file and folder reference leads.
  private var paths: [String: String] = [:]
  /// The synchronised folders, by their identifiers.
  private var folders: [(identifier: String, path: String, object: Object)] = []

  static func read(_ data: Data, home: String) -> XcodeProject? {
    guard let list = try? PropertyListSerialization.propertyList(from: data, format: nil) as? Object,
      let objects = list["objects"] as? Object
    else { return nil }
    var reader = PropertyListProject(objects: objects, home: home)
    guard let root = reader.object(list["rootObject"]), let group = root["mainGroup"] as? String else { return nil }
    reader.locate(group, in: home, depth: 0)
    return XcodeProject(
      configurations: reader.configurations(of: root),
      targets: (root["targets"] as? [String] ?? []).compactMap(reader.target))
  }

  private func object(_ identifier: Any?) -> Object? { (identifier as? String).flatMap { objects[$0] as? Object } }

  private func objects(_ identifiers: Any?) -> [Object] { (identifiers as? [Any] ?? []).compactMap(object) }

  private func path(_ identifier: Any?) -> String? { (identifier as? String).flatMap { paths[$0] } }

  private mutating func locate(_ identifier: String, in folder: String, depth: Int) {
    guard paths[identifier] == nil, depth < Self.depthLimit, let item = object(identifier) else { return }
    let base = item["sourceTree"] as? String == "SOURCE_ROOT" ? home : folder
    let path = Files.standardized((item["path"] as? String).map { $0.hasPrefix("/") ? $0 : "\(base)/\($0)" } ?? base)
    paths[identifier] = path
    if item["isa"] as? String == "PBXFileSystemSynchronizedRootGroup" { folders.append((identifier, path, item)) }
    for child in item["children"] as? [String] ?? [] { locate(child, in: path, depth: depth + 1) }
  }

  private func configurations(of owner: Object) -> [XcodeProject.Configuration] {
    objects(object(owner["buildConfigurationList"])?["buildConfigurations"]).map { configuration in
      let inFolder = path(configuration["baseConfigurationReferenceAnchor"]).map {
        "\($0)/\(configuration["baseConfigurationReferenceRelativePath"] as? String ?? "")"
      }
      return XcodeProject.Configuration(
        name: configuration["name"] as? String ?? "",
        file: path(configuration["baseConfigurationReference"]) ?? inFolder,
        settings: XcodeProject.settings(from: configuration["buildSettings"]))
    }
  }

  private func target(_ identifier: String) -> XcodeProject.Target? {
    guard let source = object(identifier), let name = source["name"] as? String else { return nil }
    var target = XcodeProject.Target(
      name: name, isTest: (source["productType"] as? String)?.contains("test") == true,
      configurations: configurations(of: source))
    let phases = (source["buildPhases"] as? [String] ?? []).filter {
      object($0)?["isa"] as? String == "PBXSourcesBuildPhase"
    }
    for file in phases.flatMap({ objects(object($0)?["files"]) }) {
      guard let path = path(file["fileRef"]), path.hasSuffix(".swift") else { continue }
      target.paths.append(path)
      target.platformFilters[path] =
        file["platformFilters"] as? [String] ?? (file["platformFilter"] as? String).map { [$0] }
    }
    let own = source["fileSystemSynchronizedGroups"] as? [String] ?? []
    for (folder, path, group) in folders {
      let under = { (names: Any?) in (names as? [String] ?? []).map { "\(path)/\($0)" } }
      if own.contains(folder) {
        target.paths.append(path)
        // Such a folder is copied as a resource.
        target.excluded += under(group["explicitFolders"])
      }
      for exception in objects(group["exceptions"]) {
        let isOfTarget = exception["target"] as? String == identifier
        guard isOfTarget || phases.contains(exception["buildPhase"] as? String ?? "") else { continue }
        // The one list takes files from a target that has the folder, and gives them to any other.
        let members = under(exception["membershipExceptions"]).filter(\.mayHoldSwift)
        if isOfTarget, own.contains(folder) { target.excluded += members } else { target.paths += members }
        for (name, platforms) in exception["platformFiltersByRelativePath"] as? [String: [String]] ?? [:] {
          target.platformFilters["\(path)/\(name)"] = platforms
        }
      }
    }
    return target
  }
}

extension String {
  /// Whether this path is a Swift file's, or has no ending and so may be a folder's.
  var mayHoldSwift: Bool { hasSuffix(".swift") || !Files.name(of: self).contains(".") }
}
