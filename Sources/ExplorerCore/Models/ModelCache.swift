import Foundation

/// Models that are ready to be loaded.
struct CompiledModels: Codable, Equatable {
  var libraryPath: String = ""
  var index: ModelIndex
  var omissions: [Omission]
  /// The user's name for each working copy, by position.
  var fileNames: [String]
}

/// Compiled models, by content and toolchain, in a folder that only the user can enter.
///
/// An entry is built under a name of its own and renamed into place whole, so two shells can share the cache.
final class ModelCache {
  private struct Manifest: Codable {
    /// Everything that went into the entry. Its hash only names the folder.
    var key: String
    var libraryHash: UInt64
    var models: CompiledModels
  }

  private static let entryLimit: Int = 40
  private static let sizeLimit: Int = 200_000_000
  static let libraryName: String = "models.library"

  let folder: String
  private let isTemporary: Bool

  /// Falls back on a temporary folder when the user's own cannot be written, or is not private.
  init(host: Host) throws(RequestError) {
    var status = stat()
    if let own = host.folder("XDG_CACHE_HOME", orInHome: ".cache"), Files.makePrivateFolder(own),
      stat(own, &status) == 0,
      status.st_uid == getuid(), status.st_mode & 0o077 == 0 || chmod(own, 0o700) == 0, access(own, W_OK) == 0
    {
      (folder, isTemporary) = (Files.resolved(own) ?? own, false)
      return
    }
    let temporary = "\(host.environment["TMPDIR"] ?? "/tmp")/json-explorer-\(UUID().uuidString)"
    guard mkdir(temporary, 0o700) == 0 else {
      throw RequestError.system("cannot make a folder to compile the models in")
    }
    (folder, isTemporary) = (Files.resolved(temporary) ?? temporary, true)
  }

  deinit {
    if isTemporary { Self.remove(folder) }
  }

  static func remove(_ path: String) { try? FileManager.default.removeItem(atPath: path) }

  private func entry(for key: String) -> String { "\(folder)/entry-\(String(key.stableHash, radix: 16))" }

  private static func hash(ofFile path: String) -> UInt64? {
    (try? ByteBuffer(contentsOf: path, activity: Activity())).map { buffer in
      withExtendedLifetime(buffer) { buffer.bytes.stableHash }
    }
  }

  /// A damaged entry counts as absent.
  func models(for key: String) -> CompiledModels? {
    let entry = entry(for: key)
    guard let data = FileManager.default.contents(atPath: entry + "/manifest.json"),
      var manifest = try? JSONDecoder().decode(Manifest.self, from: data), manifest.key == key,
      Self.hash(ofFile: "\(entry)/\(Self.libraryName)") == manifest.libraryHash
    else { return nil }
    utimes(entry, nil)
    manifest.models.libraryPath = "\(entry)/\(Self.libraryName)"
    return manifest.models
  }

  func makeWorkFolder() throws(RequestError) -> String {
    let work = "\(folder)/work-\(UUID().uuidString)"
    guard Files.makePrivateFolder(work + "/entry") else { throw RequestError.system("cannot write in \(folder)") }
    return work
  }

  /// Moves the library in a work folder into the cache.
  func store(_ models: CompiledModels, for key: String, from work: String) throws -> CompiledModels {
    let manifest = Manifest(
      key: key, libraryHash: Self.hash(ofFile: "\(work)/entry/\(Self.libraryName)") ?? 0, models: models)
    try Files.write(
      String(decoding: JSONEncoder().encode(manifest), as: UTF8.self), to: work + "/entry/manifest.json",
      replacing: true)
    if let rival = self.models(for: key) { return rival }
    Self.remove(entry(for: key))
    rename(work + "/entry", entry(for: key))
    trim(keeping: entry(for: key))
    guard let stored = self.models(for: key) else {
      throw RequestError("cannot store the compiled models in \(folder)")
    }
    return stored
  }

  /// Drops the least recently used entries, and work folders that a killed shell left behind.
  private func trim(keeping newest: String) {
    let attribute = { (path: String, key: FileAttributeKey) in
      (try? FileManager.default.attributesOfItem(atPath: path))?[key]
    }
    let dated = Files.entries(in: folder).map {
      ("\(folder)/\($0)", attribute("\(folder)/\($0)", .modificationDate) as? Date ?? .distantPast)
    }
    var (count, size) = (0, 0)
    for (path, date) in dated.sorted(by: { $0.1 > $1.1 }) {
      if Files.name(of: path).hasPrefix("work-"), date.timeIntervalSinceNow < -3600 { Self.remove(path) }
      guard Files.name(of: path).hasPrefix("entry-") else { continue }
      count += 1
      size += Files.entries(in: path).reduce(0) {
        $0 + ((attribute("\(path)/\($1)", .size) as? NSNumber)?.intValue ?? 0)
      }
      if path != newest, count > Self.entryLimit || size > Self.sizeLimit { Self.remove(path) }
    }
  }
}
