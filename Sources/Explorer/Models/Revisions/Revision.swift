import ExplorerCore

/// One version of the user's models: the present one, or one from git or from a folder.
package final class Revision {
  /// As the user has named it.
  package let name: String
  package let store: ModelStore
  private let folder: TemporaryFolder?
  private(set) lazy var reach: CodingReach = CodingReach(in: store.directory.project)
  var knownLineages: [String: [TypeFacts]] = [:]

  package init(present store: ModelStore) {
    name = "the present code"
    self.store = store
    folder = nil
  }

  /// The same selection of files as `present` has, under the same names. `path` is what the name means as a folder.
  init(named name: String, orAt path: String, beside present: ModelStore) throws {
    let named = present.sources.batches.compactMap(\.selection).flatMap(\.paths).map {
      Files.resolved($0.path) ?? $0.path
    }
    guard !named.isEmpty else {
      throw RequestError("no models have been loaded from files", hint: "`models PATH`, or start with `-m PATH`")
    }
    self.name = name
    let locate: (ModelSources.NamedPath) -> String?
    if let (repository, tree) = try Self.tree(named: name, around: named, isFolder: Files.isFolder(path), in: present) {
      present.host.showProgress("reading \(name)")
      let made = try TemporaryFolder(host: present.host)
      let copy = Files.resolved(made.path) ?? made.path
      try repository.export(tree, under: named, to: copy)
      folder = made
      locate = { named in
        let path = Files.resolved(named.path) ?? named.path
        return path.isWithin(repository.root) ? copy + path.dropFirst(repository.root.count) : nil
      }
    } else {
      folder = nil
      locate = try Self.locator(in: Files.resolved(path) ?? path, named: name, of: named)
    }
    store = try present.beside(Self.sources(like: present, locate: locate))
  }

  /// Nil if the name is to be taken for a folder.
  private static func tree(named name: String, around paths: [String], isFolder: Bool, in store: ModelStore) throws
    -> (GitRepository, String)?
  {
    if isFolder, name.hasPrefix("/") || name.hasPrefix(".") || name.hasSuffix("/") { return nil }
    var repositories: [GitRepository] = []
    for path in paths {
      do {
        guard let repository = try GitRepository(around: path, host: store.host, activity: store.activity) else {
          continue
        }
        if let tree = try repository.tree(of: name) { return (repository, tree) }
        repositories.append(repository)
      } catch is RequestError where isFolder {}
    }
    if isFolder { return nil }
    guard let repository = repositories.first else {
      throw RequestError(
        "\(name) is no folder, and the models are not in a git repository",
        hint: "give --base a folder with the older sources")
    }
    guard repository.isShallow else {
      throw RequestError(
        "\(name) is neither a revision of \(repository.root) nor a folder",
        hint: "`git tag` and `git branch --all` list the names; `git fetch --tags` gets those that are missing")
    }
    let remote = name.hasPrefix("origin/") ? name.dropFirst("origin/".count) : nil
    let fetch =
      remote.map { "git fetch --depth=1 origin \($0):refs/remotes/origin/\($0)" } ?? "git fetch --unshallow --tags"
    throw RequestError(
      "this clone is shallow, and does not have \(name)",
      hint: "run `\(fetch)`; in GitHub Actions, give actions/checkout `fetch-depth: 0`")
  }

  /// The folder may stand for the one that is named, or for one further up.
  private static func locator(in folder: String, named name: String, of paths: [String]) throws
    -> (ModelSources.NamedPath) -> String?
  {
    if paths.contains(where: { folder.isWithin($0) && folder != $0 }) {
      throw RequestError(
        "\(name) is inside the present models' folder, so its types count as present ones too",
        hint: "name only the present sources with `-m`, or move it out")
    }
    return { named in
      let path = Files.resolved(named.path) ?? named.path
      let parts = path.split(separator: "/")
      let isFolder = Files.isFolder(path)
      let tails = parts.indices.map { ([folder[...]] + parts[$0...]).joined(separator: "/") }
      // A package often has a folder of its own name inside it.
      let isTop = isFolder && Files.entries(in: path).contains { $0 == "Package.swift" || $0.hasSuffix(".xcodeproj") }
      if !isTop, let found = tails.first(where: Files.exists) { return found }
      return isFolder && paths.count { Files.isFolder($0) } == 1 || paths.count == 1 ? folder : nil
    }
  }

  /// What is outside the revision, such as a stub, a typed declaration or a checked-out package, serves both.
  private static func sources(like present: ModelStore, locate: (ModelSources.NamedPath) -> String?) throws
    -> ModelSources
  {
    var sources = present.sources
    for (index, batch) in present.sources.batches.enumerated() {
      guard var selection = batch.selection else { continue }
      let located = selection.paths.map { (named: $0, path: locate($0)) }
      let own = located.compactMap { named, path in
        path.flatMap { Files.holdsSwift($0) ? ModelSources.NamedPath(name: named.name, path: $0) : nil }
      }
      selection.isBuilt = false
      selection.paths = own
      let declared = try present.read(selection, isCached: false)
      let lacking = located.filter { named, path in
        !own.contains { $0.name == named.name } && (path == nil || !Files.isFolder(named.path))
      }
      let kept = lacking.map(\.named).filter { named in
        let file = batch.files.first { $0.name == named.name }
        return Set(ModelSources.Batch(origin: .typed, files: [file].compactMap { $0 }).typeNames).isDisjoint(
          with: declared.typeNames)
      }
      selection.paths += kept
      var older = kept.isEmpty ? declared : try present.read(selection, isCached: false)
      older.takeDependencies(of: batch)
      sources.batches[index] = older
    }
    return sources
  }
}

extension ModelSources.Batch {
  fileprivate mutating func takeDependencies(of other: Self) {
    let names = Set(files.map(\.name))
    let taken = other.files.filter { $0.origin == .dependency && !names.contains($0.name) }
    guard !taken.isEmpty else { return }
    let isOfDependency = { (path: String) in path.ancestry.contains(where: FolderScan.holdsDependencies) }
    files += taken
    homes += other.homes.filter(isOfDependency)
    targets += other.targets.filter { $0.paths.contains(where: isOfDependency) }
  }
}
