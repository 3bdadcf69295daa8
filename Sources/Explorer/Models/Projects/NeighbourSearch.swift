import ExplorerCore
import Foundation

/// Looks beside what the user has named, and in Xcode's DerivedData, for source that is missing. It compiles nothing.
struct NeighbourSearch {
  private let named: [ModelSources.NamedPath]
  private let loaded: Set<String>
  private let home: String?
  /// The files and folders that the projects' targets have.
  private let listed: [String]

  init(sources: ModelSources, host: HostProgram) {
    named = sources.batches.compactMap(\.selection).flatMap(\.paths)
    loaded = Set(sources.batches.flatMap(\.files).map(\.path))
    home = host.home
    listed = sources.batches.flatMap(\.targets).flatMap(\.paths)
  }

  /// For each named path, the folders above it as far as its project's root, or only the nearest if it has none.
  private var surroundings: [String] {
    named.flatMap { named -> [String] in
      let path = Files.resolved(named.path) ?? named.path
      let above = Array(sequence(first: Files.folder(of: path)) { $0.count > 1 ? Files.folder(of: $0) : nil }.prefix(6))
      let count = Self.isProjectRoot(path) ? 1 : above.firstIndex(where: Self.isProjectRoot).map { $0 + 1 } ?? 1
      return Array(above.prefix(count))
    }.uniqued()
  }

  private static func isProjectRoot(_ folder: String) -> Bool { Files.exists(folder + "/.git") || holdsProject(folder) }

  private static func holdsProject(_ folder: String) -> Bool {
    Files.entries(in: folder).contains { $0 == "Package.swift" || $0.hasSuffix(".xcodeproj") }
  }

  private func children(of folder: String) -> [String] {
    Files.entries(in: folder).prefix(500).map { "\(folder)/\($0)" }.filter(Files.isFolder)
  }

  /// The folder to name for a module's source.
  func folder(ofModule module: String) -> String? {
    let holders = ["", "/.build/checkouts", "/SourcePackages/checkouts", "/Pods", "/Carthage/Checkouts", "/Packages"]
    // A package may also lie beside the project's root.
    let beside = (surroundings + surroundings.filter(Self.isProjectRoot).map(Files.folder(of:))).uniqued()
    let near = beside.flatMap { folder in holders.flatMap { children(of: folder + $0) } }
    let found = (near + derivedCheckouts).first { folder in
      guard !loaded.contains(where: { $0.isWithin(folder) }) else { return false }
      let name = folder.contains("/Pods/") ? Pods.moduleName(ofPodAt: folder) : Files.name(of: folder)
      if name == module { return Files.holdsSwift(folder) }
      return ["Sources", "Source"].contains { Files.isFolder("\(folder)/\($0)/\(module)") }
        || PackageManifest(in: folder)?.targets.contains { $0.name == module } == true
    }
    return found.map(spelling(of:))
  }

  /// The packages that Xcode has checked out, those of the named projects first.
  private var derivedCheckouts: [String] {
    guard let home else { return [] }
    let projects = named.flatMap { [$0.path] + Files.entries(in: $0.path) }.map { Files.name(of: $0).rootName + "-" }
    let builds = children(of: home + "/Library/Developer/Xcode/DerivedData")
    let isOwn = { (build: String) in projects.contains(where: Files.name(of: build).hasPrefix) }
    return (builds.filter(isOwn) + builds.filter { !isOwn($0) }).flatMap {
      children(of: $0 + "/SourcePackages/checkouts")
    }
  }

  /// A file nearby that declares a type, a global, or a member in an extension.
  func file(declaring symbol: String) -> String? {
    // A whole project says which files it has, so any other file beside it is someone else's.
    let areProjectsWhole = named.allSatisfy { Self.holdsProject($0.path) }
    var pending = surroundings[...]
    var seen: Set<String> = []
    while let folder = pending.popFirst(), seen.count < Files.searchLimit {
      for entry in Files.entries(in: folder) where !entry.hasPrefix(".") && seen.insert("\(folder)/\(entry)").inserted {
        let path = "\(folder)/\(entry)"
        guard Files.resolved(path) == path else { continue }
        if Files.isFolder(path) {
          // Another project's type of that name is another type.
          if !Self.isProjectRoot(path), !entry.hasSuffix("Tests") { pending.append(path) }
        } else if entry.hasSuffix(".swift"), !loaded.contains(path), Files.isOrdinary(path),
          !areProjectsWhole || listed.contains(where: path.isWithin), Self.file(at: path, supplies: symbol)
        {
          return spelling(of: path)
        }
      }
    }
    return nil
  }

  /// A member of a type that the file itself declares is of no use to code that does not know that type.
  private static func file(at path: String, supplies symbol: String) -> Bool {
    var summary = SourceFile(name: path, path: path, origin: .found).summary
    let own = Set(summary.entries.filter { !$0.isExtension }.map(\.name))
    summary.entries.removeAll { $0.isExtension && own.contains($0.name) }
    return summary.declares(symbol)
  }

  private func spelling(of path: String) -> String {
    let here = FileManager.default.currentDirectoryPath
    return path.isWithin(here) && path != here ? String(path.dropFirst(here.count + 1)) : path
  }
}
