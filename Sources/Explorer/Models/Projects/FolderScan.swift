import ExplorerCore
import Foundation

/// The Swift files, packages and Xcode projects under the paths that the user has named.
struct FolderScan {
  private(set) var files: [SourceFile] = []
  private(set) var targets: [BuildTarget] = []
  /// The folders of packages and of Xcode projects.
  private(set) var homes: [String] = []
  private(set) var caches: [SummaryCache] = []

  private let excluded: [String]
  private let activity: Activity
  private var seen: Set<String> = []
  private var seenManifests: Set<String> = []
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
    ["/.build/checkouts", "/SourcePackages/checkouts", "/Carthage/Checkouts", "/Pods"].contains(where: folder.hasSuffix)
  }

  init(excluding excluded: [String], activity: Activity) {
    self.excluded = excluded
    self.activity = activity
  }

  mutating func add(_ named: ModelSources.NamedPath, cache: ModelCache?) throws {
    let path = Files.resolved(named.path) ?? named.path
    if Files.isFolder(path) {
      let summaries = SummaryCache(at: cache?.summariesPath(forFolder: path))
      let count = seen.count
      caches.append(summaries)
      root = (path, named.name.hasSuffix("/") ? String(named.name.dropLast()) : named.name)
      try walk(path, isDependency: false, summaries)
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
      readManifest(in: home)
    }
  }

  private mutating func walk(_ folder: String, isDependency: Bool, _ cache: SummaryCache) throws {
    try activity.check()
    let entries = Files.entries(in: folder)
    let hasManifest = entries.contains("Package.swift") && readManifest(in: folder)
    if hasManifest {
      homes.append(folder)
      targets += PackageManifest.usualTargets(besides: targets.filter { $0.home == folder }, home: folder)
    }
    let entered = Self.productFolders[Files.name(of: folder)]
    for entry in entries where entered?.contains(entry) ?? (!entry.hasPrefix(".") || entry == ".build") {
      let path = "\(folder)/\(entry)"
      let ending = entry.lastName
      var status = stat()
      // Links are passed over: the user did not name what they lead to.
      guard !Self.skippedExtensions.contains(ending) || ending == entry, !isExcluded(path), lstat(path, &status) == 0
      else { continue }
      if status.st_mode & S_IFMT == S_IFDIR {
        if ending == "xcodeproj" {
          if !isDependency, !Self.holdsDependencies(folder) { readProject(at: path, cache) }
        } else {
          try walk(path, isDependency: isDependency || Self.holdsDependencies(folder), cache)
        }
      } else if status.st_mode & S_IFMT == S_IFREG, ending == "swift", entry != ending {
        guard !(hasManifest && PackageManifest.isManifestName(entry)), seen.insert(path).inserted else { continue }
        files.append(
          SourceFile(
            name: name(of: path), path: path, origin: isDependency ? .dependency : .found,
            stamp: FileStamp(status, path: path), cache: cache))
      }
    }
  }

  private func relative(_ path: String) -> String {
    String(decoding: path.utf8.dropFirst(root.path.utf8.count + 1), as: UTF8.self)
  }

  private func name(of path: String) -> String { "\(root.name)/\(relative(path))" }

  private func isExcluded(_ path: String) -> Bool {
    excluded.contains { pattern in
      // `Tests/`, `Tests/**` and `**/Tests` all mean the folder.
      let bare = String(pattern.trimmingPrefix("./").trimmingPrefix("**/")).replacing(#/\/(\*\*)?$/#, with: "")
      let spellings = [relative(path), name(of: path), path, Files.name(of: path)]
      return spellings.contains { fnmatch(pattern, $0, 0) == 0 || fnmatch(bare, $0, 0) == 0 }
    }
  }

  /// Returns whether the folder's `Package.swift` is a manifest.
  @discardableResult private mutating func readManifest(in folder: String) -> Bool {
    let path = folder + "/Package.swift"
    guard let file = try? SourceFile(name: path, path: path, origin: .named).parsed(), PackageManifest.isManifest(file)
    else { return false }
    if seenManifests.insert(folder).inserted { targets += PackageManifest.targets(in: file, home: folder) }
    return true
  }

  private mutating func readProject(at path: String, _ cache: SummaryCache) {
    homes.append(Files.folder(of: path))
    var status = stat()
    guard stat(path + "/project.pbxproj", &status) == 0 else { return }
    let stamp = FileStamp(status, path: path)
    if let known = cache.claim(stamp).flatMap({ try? JSONDecoder().decode([BuildTarget].self, from: Data($0)) }) {
      targets += known
      return
    }
    let found = XcodeProject.targets(ofProjectAt: path)
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    if let record = try? encoder.encode(found) { cache.keep(Array(record), for: stamp) }
    targets += found
  }
}
