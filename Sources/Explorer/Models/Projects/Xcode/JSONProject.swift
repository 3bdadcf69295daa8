import Foundation

/// Reads a `project.xcproj`, which is JSON5. Its files name their targets, where a `project.pbxproj` has the reverse.
struct JSONProject {
  private typealias Object = [String: Any]

  private let home: String
  private var targets: [XcodeProject.Target] = []
  /// Where each reference leads, by `id:` and its identifier, and by the names down to it.
  private var paths: [String: String] = [:]
  /// The target of each phase that compiles and has an identifier, by `id:` and that.
  private var phaseOwners: [String: String] = [:]

  private static let compilePhase: String = "compile-sources"

  static func read(_ data: Data, home: String) -> XcodeProject? {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = true
    guard let root = (try? decoder.decode(AnyValue.self, from: data))?.value as? Object,
      let files = root["files"] as? [Object]
    else { return nil }
    var reader = JSONProject(home: home)
    let targets = root["targets"] as? [Object] ?? []
    for target in targets { reader.add(target: target) }
    for file in files { reader.add(file, in: home, names: []) }
    let configurations = reader.configurations(root["configurations"], of: root)
    for (index, target) in targets.enumerated() {
      let special = reader.configurations(target["specialized-configurations"], of: target)
      let settings = XcodeProject.settings(from: target["build-settings"])
      reader.targets[index].configurations = configurations.map { general in
        special.first { $0.name == general.name } ?? XcodeProject.Configuration(name: general.name, settings: settings)
      }
    }
    return XcodeProject(configurations: configurations, targets: reader.targets)
  }

  private mutating func add(target: Object) {
    let name = target["name"] as? String ?? ""
    let type = target["product-type"] as? String ?? target["full-product-type"] as? String ?? ""
    targets.append(XcodeProject.Target(name: name, isTest: type.contains("test"), configurations: []))
    for case let phase as Object in target["build-phases"] as? [Any] ?? []
    where phase["kind"] as? String == Self.compilePhase {
      if let identifier = phase["id"] as? String { phaseOwners["id:" + identifier] = name }
    }
  }

  private mutating func add(_ item: Object, in folder: String, names: [String]) {
    let spelled = item["path"] as? String ?? ""
    guard let path = resolved(spelled, in: folder) else { return }
    let names = names + [item["name"] as? String ?? Files.name(of: spelled)]
    paths[names.joined(separator: "/")] = path
    if let identifier = item["id"] as? String { paths["id:" + identifier] = path }
    for child in item["children"] as? [Object] ?? [] { add(child, in: path, names: names) }
    if item["kind"] as? String == "folder" { return add(folder: item, at: path) }
    guard path.hasSuffix(".swift") else { return }
    for membership in item["target-membership"] as? [Any] ?? [] {
      let details = membership as? Object
      guard let index = target(compilingIn: details?["build-phase"] ?? membership) else { continue }
      targets[index].paths.append(path)
      targets[index].platformFilters[path] = details?["platforms"] as? [String]
    }
  }

  private mutating func add(folder: Object, at path: String) {
    let under = { (names: Any?) in (names as? [String] ?? []).map { "\(path)/\($0)" } }
    for index in (folder["target-membership"] as? [Any] ?? []).compactMap(target(named:)) {
      targets[index].paths.append(path)
      // Such a folder is copied as a resource.
      targets[index].excluded += under(folder["opaque-folders"])
    }
    for exception in folder["membership-exceptions"] as? [Object] ?? [] {
      guard let index = target(named: exception["target"]) ?? target(compilingIn: exception["build-phase"]) else {
        continue
      }
      targets[index].excluded += under(exception["exclusions"]).filter(\.mayHoldSwift)
      targets[index].paths += under(exception["inclusions"]).filter(\.mayHoldSwift)
      for (name, platforms) in exception["platforms"] as? [String: [String]] ?? [:] {
        targets[index].platformFilters["\(path)/\(name)"] = platforms
      }
    }
  }

  /// Nil for a path that starts among the build's products, or in the SDK.
  private func resolved(_ path: String, in folder: String) -> String? {
    let root = ["<PROJECT>/", "<USER:SRCROOT>/", "<USER:PROJECT_DIR>/"].first(where: path.hasPrefix)
    if let root { return Files.standardized("\(home)/\(path.dropFirst(root.count))") }
    guard !path.hasPrefix("<") else { return nil }
    return Files.standardized(path.hasPrefix("/") ? path : "\(folder)/\(path)")
  }

  private func target(named name: Any?) -> Int? { targets.firstIndex { $0.name == name as? String } }

  private func target(compilingIn phase: Any?) -> Int? {
    let parts = Self.names(in: phase)
    if parts.dropFirst().first == Self.compilePhase { return target(named: parts[0]) }
    return target(named: parts.first.flatMap { phaseOwners[$0] })
  }

  /// Names are joined by slashes, or are in a list when one of them has a slash itself.
  private static func names(in reference: Any?) -> [String] {
    if let joined = reference as? String { return joined.split(separator: "/").map(String.init) }
    return (reference as? [Any] ?? []).compactMap { $0 as? String ?? ($0 as? Object)?["name"] as? String }
  }

  /// The settings are those of the project or the target, since each key says which configurations it is for.
  private func configurations(_ list: Any?, of owner: Object) -> [XcodeProject.Configuration] {
    let settings = XcodeProject.settings(from: owner["build-settings"])
    return (list as? [Any] ?? []).compactMap { entry in
      guard let name = entry as? String ?? (entry as? Object)?["name"] as? String else { return nil }
      return XcodeProject.Configuration(name: name, file: (entry as? Object)?["file"].map(file), settings: settings)
    }
  }

  private func file(_ reference: Any) -> String {
    let anchored = reference as? Object
    let anchor = Self.names(in: anchored?["anchor"] ?? reference).joined(separator: "/")
    return ([paths[anchor] ?? "\(home)/\(anchor)"] + Self.names(in: anchored?["relative-path"])).joined(separator: "/")
  }
}

/// Objects, arrays and strings, which are all that the reader needs. On Linux only `JSONDecoder` takes JSON5.
private struct AnyValue: Decodable {
  let value: Any

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let text = try? container.decode(String.self) {
      value = text
    } else if let list = try? container.decode([AnyValue].self) {
      value = list.map(\.value)
    } else {
      value = (try? container.decode([String: AnyValue].self))?.mapValues(\.value) ?? [:]
    }
  }
}
