import ExplorerCore

/// Sorts files into modules: by the manifests and Xcode projects where there are any, and otherwise by their folders.
struct ModuleLayout {
  private(set) var modules: [Module] = []
  private let loose: Module = Module(name: Module.looseName, home: "", role: .own)
  private let targets: [BuildTarget]
  private let homes: Set<String>
  private var targetsByPath: [String: [Int]] = [:]
  private var modulesByPlace: [String: Module] = [:]

  init(_ sources: ModelSources) {
    targets = sources.batches.flatMap(\.targets)
    homes = Set(sources.batches.flatMap(\.homes))
    for (index, target) in targets.enumerated() {
      for path in target.paths { targetsByPath[path, default: []].append(index) }
    }
    let files = sources.batches.flatMap(\.files)
    let unclaimed = files.filter { !placeInTargets($0) }
    let folders = Self.moduleFolders(among: unclaimed.filter { $0.origin == .found }, importedBy: files)
    for file in unclaimed { place(unclaimed: file, moduleFolders: folders) }
    modules.append(loose)
    makeNamesUnique()
    for package in sources.batches.compactMap(\.selection).filter(\.isBuilt).flatMap(\.paths) {
      let folder = Files.resolved(package.path) ?? package.path
      for module in modules where module.isFromPackage && module.role != .test && module.home.isWithin(folder) {
        module.builtPackage = folder
      }
    }
  }

  /// A path, and each folder above it.
  private static func ancestry(of path: String) -> some Sequence<String> {
    sequence(first: path) { path in
      path.utf8.lastIndex(of: .slash).flatMap { $0 == path.startIndex ? nil : String(path[..<$0]) }
    }
  }

  private mutating func module(named name: String, home: String, role: Module.Role) -> Module {
    if let known = modulesByPlace["\(home) \(name)"] { return known }
    let module = Module(name: name, home: home, role: role)
    modulesByPlace["\(home) \(name)"] = module
    modules.append(module)
    return module
  }

  /// A file may be in several of Xcode's targets. A package's target has it alone, since a project beside a package
  /// builds the same code again. Returns whether any target has the file.
  private mutating func placeInTargets(_ file: SourceFile) -> Bool {
    guard file.origin != .text else { return false }
    let claims = Self.ancestry(of: file.path).flatMap { targetsByPath[$0] ?? [] }.map { targets[$0] }
    let allowed = claims.filter { target in
      // A package does not reach into the checkouts and the packages that lie under it.
      !target.excluded.contains(where: file.path.isWithin)
        && (file.origin != .dependency || Self.checkout(of: file).map(target.home.isWithin) == true)
    }
    for target in allowed.first(where: \.isFromPackage).map({ [$0] }) ?? allowed {
      guard !(target.isTest && file.origin == .dependency) else { continue }
      let role: Module.Role =
        if file.origin == .dependency {
          .dependency
        } else if target.isTest {
          .test
        } else {
          .own
        }
      let module = module(named: target.name, home: target.home, role: role)
      if module.files.last !== file { module.files.append(file) }
      module.settings = target.settings
      module.isFromPackage = module.isFromPackage || target.isFromPackage
    }
    return !allowed.isEmpty
  }

  private static func checkout(of file: SourceFile) -> String? {
    ancestry(of: file.path).first { FolderScan.holdsDependencies(Files.folder(of: $0)) }
  }

  private mutating func place(unclaimed file: SourceFile, moduleFolders: Set<String>) {
    guard file.origin == .found || file.origin == .dependency else { return loose.files.append(file) }
    let named = { (folder: String) in BuildTarget.moduleName(for: Files.name(of: folder)) }
    if file.origin == .dependency {
      guard let checkout = Self.checkout(of: file), !homes.contains(checkout) else { return }
      let inner = Self.ancestry(of: file.path).prefix { $0 != checkout }
      guard !inner.contains(where: Self.isTestFolder) else { return }
      // A pod is one module, whatever its folders.
      let source = checkout.contains("/Pods/") ? nil : inner.dropFirst().first(where: Self.isUnderSources)
      return module(named: named(source ?? checkout), home: checkout, role: .dependency).files.append(file)
    }
    // Only the folders that the user's own spelling of the path shows are looked at.
    let depth = file.name.utf8.count { $0 == .slash }
    let folders = Array(Self.ancestry(of: file.path).dropFirst().prefix(depth))
    let home = folders.first(where: homes.contains)
    let below = folders.prefix { $0 != home }
    if let folder = below.first(where: moduleFolders.contains) {
      let role: Module.Role = Self.isTestFolder(folder) ? .test : .own
      module(named: named(folder), home: home ?? Files.folder(of: folder), role: role).files.append(file)
    } else if let home {
      let hasTargets = targets.contains { $0.home == home }
      module(named: named(home) + (hasTargets ? "_Other" : ""), home: home, role: hasTargets ? .stray : .own).files
        .append(file)
    } else {
      loose.files.append(file)
    }
  }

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
      for folder in ancestry(of: file.path).dropFirst().prefix(depth) {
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
    let rank = { (module: Module) in (module.role, module.isFromPackage ? 0 : 1) }
    for module in modules.sorted(by: { rank($0) < rank($1) }) {
      counts[module.importName, default: 0] += 1
      if let count = counts[module.importName], count > 1 { module.name = "\(module.importName)_\(count)" }
    }
  }
}
