import ExplorerCore
import Foundation

/// The Swift files, packages and Xcode projects under the paths that the user has named.
struct FolderScan {
  private(set) var files: [SourceFile] = []
  /// The JSON files beside the user's own code.
  private(set) var documents: [ModelSources.NamedPath] = []
  private(set) var targets: [BuildTarget] = []
  /// The folders of packages and of Xcode projects.
  private(set) var homes: [String] = []
  private(set) var caches: [SummaryCache] = []
  private(set) var links: [SourceLink] = []
  private(set) var unreadProjects: [String: Assumption] = [:]

  private let excluded: [String]
  private let activity: Activity
  private let compiler: () -> Toolchain.Version?
  private var seen: Set<String> = []
  private var manifests: [String: PackageManifest] = [:]
  private var namedFolders: [String] = []
  /// The path and the name of the folder that is being walked.
  private var root: (path: String, name: String) = ("", "")

  /// Folders that hold no source of the project's, or only copies of it.
  private static let skippedExtensions: Set<String> = [
    "xcassets", "xcworkspace", "docc", "framework", "xcframework", "app", "lproj", "xcdatamodeld", "noindex",
  ]
  /// Folders of build products, and the only folders in them that are entered.
  private static let productFolders: [String: [String]] = [
    ".build": ["checkouts"], "SourcePackages": ["checkouts"], "Carthage": ["Checkouts"], "node_modules": [],
  ]

  /// Each folder directly inside one of these is someone else's code.
  static func holdsDependencies(_ folder: String) -> Bool {
    ["/.build/checkouts", "/SourcePackages/checkouts", "/Carthage/Checkouts"].contains(where: folder.hasSuffix)
      || Pods.isInstallation(folder)
  }

  init(excluding excluded: [String], activity: Activity, compiler: @escaping () -> Toolchain.Version?) {
    self.excluded = excluded
    self.compiler = compiler
    self.activity = activity
  }

  mutating func add(_ named: ModelSources.NamedPath, cache: ModelCache?) throws {
    let path = Files.resolved(named.path) ?? named.path
    if Files.isFolder(path) {
      let summaries = SummaryCache(at: cache?.summariesPath(forFolder: path))
      let count = seen.count
      caches.append(summaries)
      root = (path, named.name.hasSuffix("/") ? String(named.name.dropLast()) : named.name)
      namedFolders.append(path)
      let earlierLinks = links.count
      try walk(path, isDependency: false, summaries)
      for link in links.dropFirst(earlierLinks) { try addDestination(of: link, summaries) }
      guard seen.count > count || seen.contains(where: { $0.isWithin(path) }) else {
        throw RequestError("there are no Swift files in \(named.name)")
      }
    } else if seen.insert(path).inserted {
      let file = SourceFile(name: named.name, path: Files.exists(named.path) ? path : named.path, origin: .named)
      _ = try file.parsed()
      files.append(file)
    }
    // The manifest above a path says which modules the files belong to, though nothing else of it is used.
    let above = sequence(first: Files.folder(of: path)) { $0.count > 1 ? Files.folder(of: $0) : nil }
    if !homes.contains(path), let home = above.first(where: { Files.exists($0 + "/Package.swift") }) {
      _ = manifest(in: home)
    }
  }

  /// Matches the paths that Xcode lists with the files on the disk, once all of those are known.
  mutating func finish() {
    let onDisk = { [seen] (path: String) in seen.contains(path) ? path : Files.onDisk(path) ?? path }
    for index in targets.indices where !targets[index].isFromPackage {
      targets[index].paths = targets[index].paths.map(onDisk)
      targets[index].excluded = targets[index].excluded.map(onDisk)
    }
    let listed = targets.filter { !$0.isFromPackage }.flatMap(\.paths).uniqued()
    for path in listed
    where !seen.contains(path) && !namedFolders.contains(where: path.isWithin) && Files.holdsSwift(path) {
      links.append(SourceLink(name: path, path: path, destination: path))
    }
  }

  private mutating func walk(_ folder: String, isDependency: Bool, _ cache: SummaryCache) throws {
    try activity.check()
    let entries = Files.entries(in: folder)
    let manifest = entries.contains("Package.swift") ? manifest(in: folder) : nil
    if let manifest {
      homes.append(folder)
      targets += manifest.guessedTargets
    }
    // At the top of a repository the name is enough, since CocoaPods' own files may have been left out.
    let isBarePods = folder == root.path + "/Pods" && !entries.contains { $0.hasSuffix(".swift") }
    let holdsDependencies = isDependency || isBarePods || Self.holdsDependencies(folder)
    let entered = Self.productFolders[Files.name(of: folder)]
    for entry in entries where entered?.contains(entry) ?? (!entry.hasPrefix(".") || entry == ".build") {
      let path = "\(folder)/\(entry)"
      let ending = entry.lastName
      var status = stat()
      guard !Self.skippedExtensions.contains(ending) || ending == entry, !isExcluded(path), lstat(path, &status) == 0
      else { continue }
      let isSwift = ending == "swift" && entry != ending && !(manifest != nil && PackageManifest.isManifestName(entry))
      switch status.st_mode & S_IFMT {
      case S_IFDIR where ending == "xcodeproj":
        if !holdsDependencies { readProject(at: path, cache) }
      case S_IFDIR: try walk(path, isDependency: holdsDependencies, cache)
      case S_IFREG where isSwift: addFile(at: path, status, isDependency: isDependency, cache)
      case S_IFREG where ending.lowercased() == "json" && !holdsDependencies:
        documents.append(ModelSources.NamedPath(name: name(of: path), path: path))
      case S_IFLNK:
        let destination = Files.resolved(path)
        // A link to a folder around it would hold itself.
        guard isSwift || destination.map({ Files.isFolder($0) && !path.isWithin($0) && Files.holdsSwift($0) }) == true
        else { continue }
        links.append(SourceLink(name: name(of: path), path: path, destination: destination))
      default: continue
      }
    }
  }

  private mutating func addFile(at path: String, _ status: stat, isDependency: Bool, _ cache: SummaryCache) {
    guard seen.insert(path).inserted else { return }
    files.append(
      SourceFile(
        name: name(of: path), path: path, origin: isDependency ? .dependency : .found,
        stamp: FileStamp(status, path: path), cache: cache))
  }

  /// A link may lead into a folder that the walk passes over. One that leaves the named folder is not followed, since
  /// the user did not name what it leads to.
  private mutating func addDestination(of link: SourceLink, _ cache: SummaryCache) throws {
    var status = stat()
    guard let path = link.destination, path.isWithin(root.path),
      !path.ancestry.prefix(while: { $0 != root.path }).contains(where: isExcluded),
      stat(path, &status) == 0
    else { return }
    let isDependency = path.ancestry.prefix { $0 != root.path }.contains(where: Self.holdsDependencies)
    if Files.isOrdinary(path) {
      addFile(at: path, status, isDependency: isDependency, cache)
    } else if !seen.contains(where: { $0.isWithin(path) }) {
      try walk(path, isDependency: isDependency, cache)
    }
  }

  private func relative(_ path: String) -> String {
    String(decoding: path.utf8.dropFirst(root.path.utf8.count + 1), as: UTF8.self)
  }

  private func name(of path: String) -> String {
    !root.path.isEmpty && path.isWithin(root.path) ? "\(root.name)/\(relative(path))" : path
  }

  private func isExcluded(_ path: String) -> Bool {
    excluded.contains { pattern in
      // `Tests/`, `Tests/**` and `**/Tests` all mean the folder.
      let bare = String(pattern.trimmingPrefix("./").trimmingPrefix("**/")).replacing(#/\/(\*\*)?$/#, with: "")
      let spellings = [relative(path), name(of: path), path, Files.name(of: path)]
      return spellings.contains { fnmatch(pattern, $0, 0) == 0 || fnmatch(bare, $0, 0) == 0 }
    }
  }

  /// Nil if the folder's `Package.swift` is no manifest.
  private mutating func manifest(in folder: String) -> PackageManifest? {
    if let known = manifests[folder] { return known }
    let manifest = PackageManifest(in: folder, spelling: name(of:), compiler: compiler)
    manifests[folder] = manifest
    targets += manifest?.targets ?? []
    return manifest
  }

  private mutating func readProject(at folder: String, _ cache: SummaryCache) {
    let (home, path) = (Files.folder(of: folder), XcodeProject.file(in: folder))
    homes.append(home)
    if let project = Self.project(at: path, cache) {
      targets += project.buildTargets(ofFile: path, spelling: name(of:))
    } else {
      unreadProjects[home] = Assumption(
        kind: .projectFile,
        message:
          "the files beside \(Files.name(of: folder)), which could not be read, are one module with the usual settings",
        location: SourceLocation(file: name(of: path), line: 1))
    }
  }

  private static func project(at path: String, _ cache: SummaryCache) -> XcodeProject? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    let stamp = FileStamp(status, path: path)
    if let known = cache.claim(stamp).flatMap({ try? JSONDecoder().decode(XcodeProject.self, from: Data($0)) }) {
      return known
    }
    guard let project = XcodeProject.read(path) else { return nil }
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    if let record = try? encoder.encode(project) { cache.keep(Array(record), for: stamp) }
    return project
  }
}
