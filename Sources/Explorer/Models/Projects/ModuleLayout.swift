import ExplorerCore

/// Sorts files into modules: by the manifests and Xcode projects where there are any, and otherwise by their folders.
struct ModuleLayout {
  /// A place where a project has a file: where it lies, or where a link to it does.
  private struct Place {
    /// Nil for a link that was passed over.
    let file: SourceFile?
    let name: String
    let path: String
    var assumption: Assumption?

    var isLink: Bool { file?.path != path }
    var origin: SourceFile.Origin { file?.origin ?? (checkout == nil ? .found : .dependency) }
    var checkout: String? {
      path.ancestry.first { FolderScan.holdsDependencies(Files.folder(of: $0)) }
        ?? path.ancestry.first { file?.origin == .dependency && Files.folder(of: $0).hasSuffix("/Pods") }
    }
    /// Only the folders that the user's own spelling of the path shows are looked at.
    var folders: [String] { Array(path.ancestry.dropFirst().prefix(name.utf8.count { $0 == .slash })) }
  }

  private(set) var modules: [Module] = []
  private let loose: Module = Module(name: Module.looseName, home: "", role: .own)
  private let targets: [BuildTarget]
  private let membership: TargetMembership
  private let homes: Set<String>
  private let unreadProjects: [String: Assumption]
  private var modulesByPlace: [String: Module] = [:]
  private var podNames: [String: String] = [:]

  init(_ sources: ModelSources) {
    let files = sources.batches.flatMap(\.files)
    targets = sources.batches.flatMap(\.targets)
    membership = TargetMembership(targets, paths: files.filter { $0.origin == .found }.map(\.path))
    homes = Set(sources.batches.flatMap(\.homes))
    unreadProjects = sources.batches.reduce(into: [:]) { $0.merge($1.unreadProjects) { $1 } }
    // A file is in no target only if none of its places is.
    let unclaimed = Self.places(of: files, links: sources.batches.flatMap(\.links)).filter { places in
      places.filter { placeInTargets($0) }.isEmpty
    }.joined()
    let found = unclaimed.compactMap(\.file).filter { $0.origin == .found }.uniqued()
    let folders = Self.moduleFolders(among: found, importedBy: files)
    for place in unclaimed { module(forUnclaimed: place, moduleFolders: folders).map { Self.add(place, to: $0) } }
    modules.append(loose)
    makeNamesUnique()
    for package in sources.batches.compactMap(\.selection).filter(\.isBuilt).flatMap(\.paths) {
      let folder = Files.resolved(package.path) ?? package.path
      for module in modules where module.isFromPackage && module.role != .test && module.home.isWithin(folder) {
        module.builtPackage = folder
      }
    }
  }

  /// The places of each file together, and then the links that lead to none of the files.
  private static func places(of files: [SourceFile], links: [SourceLink]) -> [[Place]] {
    let byDestination = Dictionary(grouping: links, by: \.destination)
    var followed: Set<String> = []
    var places: [[Place]] = []
    for file in files {
      var own = [Place(file: file, name: file.name, path: file.path)]
      for destination in links.isEmpty ? [] : Array(file.path.ancestry) {
        let rest = file.path.dropFirst(destination.count)
        for link in byDestination[destination] ?? [] {
          own.append(Place(file: file, name: link.name + rest, path: link.path + rest))
          followed.insert(link.path)
        }
      }
      places.append(own)
    }
    let passed = links.filter { !followed.contains($0.path) }
    return places + passed.map { [Place(file: nil, name: $0.name, path: $0.path, assumption: $0.assumption)] }
  }

  private static func add(_ place: Place, to module: Module) {
    if let file = place.file, module.files.last !== file {
      module.files.append(file)
      if place.isLink { module.linkedCount += 1 }
    }
    if let assumption = place.assumption { module.assumptions = (module.assumptions + [assumption]).uniqued() }
  }

  private mutating func module(named name: String, home: String, role: Module.Role, of target: BuildTarget? = nil)
    -> Module
  {
    let key = "\(home) \(name) \(target?.title ?? "")"
    if let known = modulesByPlace[key] { return known }
    let module = Module(name: name, home: home, role: role)
    module.settings = target?.settings ?? module.settings
    module.assumptions = target?.assumptions ?? unreadProjects[home].map { [$0] } ?? []
    module.isFromPackage = target?.isFromPackage == true
    module.title = target?.title
    modulesByPlace[key] = module
    modules.append(module)
    return module
  }

  /// Returns whether any target has the place.
  private mutating func placeInTargets(_ place: Place) -> Bool {
    guard place.origin != .text else { return false }
    let isDependency = place.origin == .dependency
    // A package does not reach into the checkouts and the packages that lie under it.
    let claims = membership.targets(of: place.path, inCheckout: isDependency ? place.checkout : nil)
    for target in claims where !(target.isTest && isDependency) {
      let role: Module.Role = isDependency ? .dependency : target.isTest ? .test : .own
      Self.add(place, to: module(named: target.name, home: target.home, role: role, of: target))
    }
    return !claims.isEmpty
  }

  private mutating func module(forUnclaimed place: Place, moduleFolders: Set<String>) -> Module? {
    if place.origin == .dependency { return module(forDependency: place) }
    guard place.origin == .found else { return loose }
    let home = place.folders.first(where: homes.contains)
    if let folder = place.folders.prefix(while: { $0 != home }).first(where: moduleFolders.contains) {
      let role: Module.Role = Self.isTestFolder(folder) ? .test : .own
      return module(named: Self.name(ofFolder: folder), home: home ?? Files.folder(of: folder), role: role)
    }
    guard let home else { return loose }
    let hasTargets = targets.contains { $0.home == home }
    let name = Self.name(ofFolder: home) + (hasTargets ? "_Other" : "")
    return module(named: name, home: home, role: hasTargets ? .stray : .own)
  }

  private mutating func module(forDependency place: Place) -> Module? {
    guard let checkout = place.checkout, !homes.contains(checkout) else { return nil }
    let inner = Array(place.path.ancestry.prefix { $0 != checkout })
    guard !inner.contains(where: Self.isTestFolder) else { return nil }
    guard checkout.contains("/Pods/") else {
      let folder = inner.dropFirst().first(where: Self.isUnderSources) ?? checkout
      return module(named: Self.name(ofFolder: folder), home: checkout, role: .dependency)
    }
    // A pod is one module, whatever its folders.
    let name = podNames[checkout] ?? Pods.moduleName(ofPodAt: checkout)
    podNames[checkout] = name
    let pod = module(named: name, home: checkout, role: .dependency)
    pod.settings.variants = BuildSettings.usualVariants(on: BuildSettings.everyPlatform, defining: ["COCOAPODS"])
    return pod
  }

  private static func name(ofFolder path: String) -> String { BuildTarget.moduleName(for: Files.name(of: path)) }

  private static func isTestFolder(_ path: String) -> Bool { path.hasSuffix("Tests") }

  private static func isUnderSources(_ folder: String) -> Bool { Files.folder(of: folder).hasSuffix("/Sources") }

  /// The folders that are modules though no manifest says so. A folder is not one for its name alone, because an app
  /// keeps the groups of a single module in folders too.
  private static func moduleFolders(among files: [SourceFile], importedBy all: [SourceFile]) -> Set<String> {
    guard !files.isEmpty else { return [] }
    let own = all.filter { $0.origin != .dependency }
    let imported = Set(own.flatMap(\.summary.imports))
    let tested = Set(own.flatMap(\.summary.testableImports))
    var contents: [String: [FileSummary]] = [:]
    for file in files {
      let depth = file.name.utf8.count { $0 == .slash }
      for folder in file.path.ancestry.dropFirst().prefix(depth) {
        contents[folder, default: []].append(file.summary)
      }
    }
    var folders = Set(contents.keys.filter { isTestFolder($0) && contents[$0]?.count != files.count })
    folders = folders.filter { folder in
      let summaries = contents[folder] ?? []
      let isTesting = summaries.contains { $0.imports.contains("XCTest") || $0.imports.contains("Testing") }
      return isTesting || summaries.contains { !$0.testableImports.isEmpty }
    }
    for (folder, summaries) in contents {
      let name = BuildTarget.moduleName(for: Files.name(of: folder))
      // A folder of extensions for a framework is named after it too, but imports it.
      guard imported.contains(name), !summaries.contains(where: { $0.imports.contains(name) }),
        isUnderSources(folder) || !SystemFrameworks.names.contains(name)
      else { continue }
      if tested.contains(name) || summaries.contains(where: \.hasPublicCode) { folders.insert(folder) }
    }
    // The folders of one `Sources` are modules together, which they must be if two of them declare one name.
    for siblings in Dictionary(grouping: contents.keys.filter(isUnderSources), by: Files.folder(of:)).values {
      let names = siblings.flatMap { Set(contents[$0, default: []].flatMap(topLevelNames)) }
      if siblings.contains(where: folders.contains) || Set(names).count < names.count { folders.formUnion(siblings) }
    }
    return folders
  }

  private static func topLevelNames(in summary: FileSummary) -> [String] {
    summary.entries.filter { !$0.isExtension && !$0.isPrivate && $0.name.enclosingName == nil }.map(\.name)
  }

  private func makeNamesUnique() {
    var counts: [String: Int] = [:]
    var taken = Set(modules.map(\.importName))
    let rank = { (module: Module) in
      (module.role, module.isFromPackage ? 0 : 1, module.title == module.importName ? 0 : 1)
    }
    for module in modules.sorted(by: { rank($0) < rank($1) }) {
      counts[module.importName, default: 0] += 1
      guard let count = counts[module.importName], count > 1 else { continue }
      module.name = module.title.flatMap { taken.insert($0).inserted ? $0 : nil } ?? "\(module.importName)_\(count)"
    }
  }
}
