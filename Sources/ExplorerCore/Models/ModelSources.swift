import Foundation

/// The Swift that the user has named or typed, in the order given. A later batch replaces an earlier one's names.
struct ModelSources: Equatable {
  struct Batch: Equatable {
    enum Origin: Equatable {
      /// The paths as named, and as absolute paths for `reload`.
      case files([NamedPath])
      case typed
      case inferred(type: String, coder: String)
    }

    var origin: Origin
    var files: [File]

    var isFromFiles: Bool {
      if case .files = origin { true } else { false }
    }
  }

  struct NamedPath: Equatable {
    var name: String
    var path: String
  }

  struct File: Equatable, Codable {
    var name: String
    var text: String
  }

  var batches: [Batch] = []
  var flags: [String] = []
  /// A Swift expression that gives the app's `JSONDecoder`.
  var decoderExpression: String?

  var isEmpty: Bool { batches.isEmpty && decoderExpression == nil }

  /// Reads the files, and the Swift files under the folders, that the user named.
  static func batch(reading paths: [NamedPath], activity: Activity) throws -> Batch {
    var seen: Set<String> = []
    var files: [File] = []
    for named in paths {
      let found = Files.isFolder(named.path) ? swiftFiles(under: named) : [named]
      guard !found.isEmpty else { throw RequestError("there are no Swift files in \(named.name)") }
      for file in found where seen.insert(Files.resolved(file.path) ?? file.path).inserted {
        let buffer = try ByteBuffer(contentsOf: file.path, activity: activity)
        guard buffer.count < 1 << 26 else { throw RequestError("\(file.name) is too large to be Swift source") }
        files.append(File(name: file.name, text: try TextEncoding.text(of: buffer, named: file.name)))
      }
    }
    return Batch(origin: .files(paths), files: files)
  }

  /// Hidden folders, package manifests and links are passed over: the user did not name what they hold.
  private static func swiftFiles(under folder: NamedPath) -> [NamedPath] {
    Files.entries(in: folder.path).filter { !$0.hasPrefix(".") && $0 != "Package.swift" }.flatMap {
      entry -> [NamedPath] in
      let child = NamedPath(
        name: folder.name + (folder.name.hasSuffix("/") ? "" : "/") + entry, path: "\(folder.path)/\(entry)")
      var status = stat()
      guard lstat(child.path, &status) == 0 else { return [] }
      if status.st_mode & S_IFMT == S_IFDIR { return swiftFiles(under: child) }
      return status.st_mode & S_IFMT == S_IFREG && entry.hasSuffix(".swift") ? [child] : []
    }
  }

  /// The decoders that `infer` has written, by their root type.
  var inferredCoders: [String: String] {
    batches.reduce(into: [:]) { if case .inferred(let type, let coder) = $1.origin { $0[type] = coder } }
  }

  mutating func add(_ batch: Batch) {
    // Inferred types are one file that stands or falls with its root type.
    for (type, coder) in inferredCoders
    where batch.files.contains(where: {
      SwiftFile(name: "", text: $0.text).declarations.contains { $0.namesType && $0.name == type }
    }) {
      batches.removeAll { $0.origin == .inferred(type: type, coder: coder) }
    }
    if case .files = batch.origin {
      let names = Set(batch.files.map(\.name))
      for index in batches.indices where batches[index].origin != .typed {
        batches[index].files.removeAll { names.contains($0.name) }
      }
    }
    batches.removeAll { $0.files.isEmpty || $0 == batch }
    batches.append(batch)
  }

  func rereadingFiles(activity: Activity) throws -> ModelSources {
    var fresh = self
    fresh.batches = []
    for batch in batches {
      if case .files(let paths) = batch.origin {
        fresh.add(try Self.batch(reading: paths, activity: activity))
      } else {
        fresh.add(batch)
      }
    }
    return fresh
  }
}
