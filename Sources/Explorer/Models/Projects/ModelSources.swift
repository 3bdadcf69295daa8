import ExplorerCore

/// The Swift that the user has named or typed, in the order given. A later batch replaces an earlier one's names.
package struct ModelSources {
  package struct NamedPath: Equatable {
    package var name: String
    /// Absolute, for `reload`.
    package var path: String

    package init(name: String, path: String) {
      self.name = name
      self.path = path
    }
  }

  /// What one `models` command asked for.
  package struct Selection: Equatable {
    package var paths: [NamedPath]
    package var excluded: [String] = []
    /// Whether SwiftPM builds the packages, so that they are not sliced.
    package var isBuilt: Bool = false

    package init(paths: [NamedPath], excluded: [String] = [], isBuilt: Bool = false) {
      self.paths = paths
      self.excluded = excluded
      self.isBuilt = isBuilt
    }
  }

  package struct Batch {
    package enum Origin: Equatable {
      case files(Selection)
      case typed
      /// With the expression for the decoder that its types are read by, unless that is the plain one.
      case inferred(type: String, decoder: String?)
    }

    package var origin: Origin
    package var files: [SourceFile]
    var targets: [BuildTarget] = []
    var homes: [String] = []
    var caches: [SummaryCache] = []
    var links: [SourceLink] = []
    /// The JSON files that were under its folders when it was read.
    var documents: [NamedPath] = []
    /// For each Xcode project that could not be read, by the folder that it is in.
    var unreadProjects: [String: Assumption] = [:]

    package init(
      origin: Origin, files: [SourceFile], targets: [BuildTarget] = [], homes: [String] = [],
      caches: [SummaryCache] = []
    ) {
      self.origin = origin
      self.files = files
      self.targets = targets
      self.homes = homes
      self.caches = caches
    }

    package var selection: Selection? {
      if case .files(let selection) = origin { selection } else { nil }
    }

    package var inferredType: String? {
      if case .inferred(let type, _) = origin { type } else { nil }
    }

    package var inferredDecoder: String? {
      if case .inferred(_, let decoder) = origin { decoder } else { nil }
    }

    package var fingerprint: [String] {
      let sources = files.map(\.fingerprint) + links.map { "\($0.path) \($0.destination ?? "")" }
      return ["\(origin)"] + sources + homes + unreadProjects.keys.sorted() + targets.map(\.fingerprint)
    }
  }

  package var batches: [Batch] = []
  package var flags: [String] = []
  /// The identifiers of types whose initializers and `encode(to:)` are compiled, although no decode may run them.
  var checkedTypes: [TypeID] = []

  package init() {}

  /// Changes with anything that could change how a type compiles.
  package var fingerprint: UInt64 {
    (flags + checkedTypes.map(\.description) + batches.flatMap(\.fingerprint)).joined(separator: "\n").stableHash
  }

  /// The decoders that `infer` has written, oldest first.
  package var inferredDecoders: [String] {
    batches.filter { $0.files.contains { $0.summary.namedCoders.contains(.jsonDecoder) } }.compactMap(\.inferredDecoder)
  }

  package mutating func add(_ batch: Batch) {
    // Inferred types are one file that stands or falls with its root type.
    batches.removeAll { $0.inferredType.map(batch.declares) == true }
    if batch.selection != nil {
      let paths = Set(batch.files.map(\.path))
      batches.removeAll { $0.selection?.paths == batch.selection?.paths }
      for index in batches.indices { batches[index].files.removeAll { paths.contains($0.path) } }
    }
    batches.removeAll { $0.files.isEmpty || ($0.origin == batch.origin && $0.fingerprint == batch.fingerprint) }
    batches.append(batch)
  }

  /// Of two typed declarations with one name, the later counts.
  package func file(named name: String) -> SourceFile? {
    batches.reversed().lazy.flatMap(\.files).first { $0.name == name }
  }

  /// The same sources with another text in some files, by their names.
  package func replacing(_ texts: [String: String]) -> ModelSources {
    let replaced = Set(texts.keys.compactMap(file(named:)))
    var copy = self
    for index in batches.indices {
      copy.batches[index].files = batches[index].files.map { file in
        replaced.contains(file) ? SourceFile(copying: file, text: texts[file.name] ?? "") : file
      }
    }
    return copy
  }

  /// SwiftPM can build only what is on the disk.
  mutating func sliceBuiltPackages() {
    for index in batches.indices {
      guard var selection = batches[index].selection else { continue }
      selection.isBuilt = false
      batches[index].origin = .files(selection)
    }
  }

  func rereadingFiles(with read: (Selection) throws -> Batch) rethrows -> ModelSources {
    var fresh = self
    fresh.batches = []
    for batch in batches { fresh.add(try batch.selection.map(read) ?? batch) }
    return fresh
  }

  /// The decoder that `infer` has checked some types with. Of several, the newest has seen the others' types too.
  func inferredDecoder(of types: [DeclaredType]) -> String? {
    batches.last { batch in batch.inferredDecoder != nil && types.contains { batch.files.contains($0.file) } }?
      .inferredDecoder
  }
}

extension ModelSources.Batch {
  /// Finds the files that the user named, and indexes their own. A dependency's are indexed when code imports it.
  init(reading selection: ModelSources.Selection, cache: ModelCache?, host: HostProgram, activity: Activity) throws {
    var toolchain: Toolchain?
    var scan = FolderScan(excluding: selection.excluded, activity: activity) {
      toolchain = toolchain ?? (try? Toolchain(host: host))
      return toolchain?.version
    }
    for named in selection.paths { try scan.add(named, cache: cache) }
    scan.finish()
    self.init(
      origin: .files(selection), files: scan.files, targets: scan.targets, homes: scan.homes, caches: scan.caches)
    links = scan.links
    documents = scan.documents
    unreadProjects = scan.unreadProjects
    defer { for cache in caches { cache.save() } }
    let own = files.filter { $0.origin != .dependency }
    host.showProgress("indexing \(own.count.counting("Swift file"))")
    for file in own {
      try activity.check()
      _ = file.summary
    }
  }

  /// The names of the types at the top level of the user's own files.
  package var typeNames: [String] {
    let entries = files.filter { $0.origin != .dependency }.flatMap(\.summary.entries)
    return entries.filter { !$0.isExtension && $0.name.enclosingName == nil }.map(\.name)
  }

  fileprivate func declares(_ name: String) -> Bool { typeNames.contains(name) }
}
