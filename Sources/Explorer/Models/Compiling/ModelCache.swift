import ExplorerCore
import Foundation

/// What the compiler has made, by content and toolchain, in a folder that only the user can enter.
///
/// An entry is built under a name of its own and renamed into place whole, so two shells can share the cache.
final class ModelCache: Sendable {
  /// Stands for everything that went into an entry.
  struct Key: Codable, Equatable {
    let digest: String

    init(_ parts: [String]) {
      let bytes = parts.flatMap { Array("\($0.utf8.count):".utf8) + $0.utf8 }
      digest = String(bytes.stableHash, radix: 16) + String(bytes.reversed().stableHash, radix: 16)
    }
  }

  private struct Manifest<Value: Codable>: Codable {
    var hashes: [String: UInt64]
    var value: Value
  }

  private static let entryLimit: Int = 400
  private static let sizeLimit: Int = 200_000_000
  private static let manifestName: String = "manifest.json"

  let folder: String
  private let isTemporary: Bool

  /// Falls back on a temporary folder when the user's own cannot be written, or is not private.
  init(host: HostProgram) throws(RequestError) {
    var status = stat()
    if let own = host.folder("XDG_CACHE_HOME", orInHome: ".cache"), Files.makePrivateFolder(own),
      stat(own, &status) == 0,
      status.st_uid == getuid(), status.st_mode & 0o077 == 0 || chmod(own, 0o700) == 0, access(own, W_OK) == 0
    {
      folder = Files.resolved(own) ?? own
      isTemporary = false
      return
    }
    let temporary = "\(host.environment["TMPDIR"] ?? "/tmp")/json-explorer-\(UUID().uuidString)"
    guard mkdir(temporary, 0o700) == 0 else {
      throw RequestError.system("cannot make a folder to compile the models in")
    }
    folder = Files.resolved(temporary) ?? temporary
    isTemporary = true
  }

  deinit {
    if isTemporary { Self.remove(folder) }
  }

  static func remove(_ path: String) { try? FileManager.default.removeItem(atPath: path) }

  /// The folder that holds an entry's files.
  func folder(for key: Key) -> String { "\(folder)/entry-\(key.digest)" }

  func summariesPath(forFolder path: String) -> String { "\(folder)/index-\(Key([Self.indexFormat, path]).digest)" }

  /// Changes with what a summary holds.
  private static let indexFormat: String = "8"

  private static func hash(ofFile path: String) -> UInt64? {
    (try? ByteBuffer(contentsOf: path, activity: Activity())).map { buffer in
      withExtendedLifetime(buffer) { buffer.bytes.stableHash }
    }
  }

  /// A damaged entry counts as absent.
  func value<Value: Codable>(_: Value.Type, for key: Key) -> Value? {
    let entry = folder(for: key)
    guard let data = FileManager.default.contents(atPath: "\(entry)/\(Self.manifestName)"),
      let manifest = try? JSONDecoder().decode(Manifest<Value>.self, from: data),
      manifest.hashes.allSatisfy({ Self.hash(ofFile: "\(entry)/\($0)") == $1 })
    else { return nil }
    utimes(entry, nil)
    return manifest.value
  }

  /// Gives `body` an empty folder, which is removed afterwards.
  func withWorkFolder<Result>(_ body: (String) throws -> Result) throws -> Result {
    let work = "\(folder)/work-\(UUID().uuidString)"
    guard Files.makePrivateFolder(work) else { throw RequestError.system("cannot write in \(folder)") }
    defer { Self.remove(work) }
    return try body(work)
  }

  /// Makes an entry of a value, and of files in a work folder. One with files that is there already stays, since
  /// another shell may be using them.
  func store<Value: Codable>(_ value: Value, files: [String] = [], for key: Key) throws {
    try withWorkFolder { draft in
      var hashes: [String: UInt64] = [:]
      for path in files {
        hashes[Files.name(of: path)] = Self.hash(ofFile: path)
        rename(path, "\(draft)/\(Files.name(of: path))")
      }
      let manifest = String(decoding: try JSONEncoder().encode(Manifest(hashes: hashes, value: value)), as: UTF8.self)
      try Files.write(manifest, to: "\(draft)/\(Self.manifestName)", replacing: true)
      // Another shell may store the same entry at any moment, so the place is cleared only once it is known to be taken.
      if rename(draft, folder(for: key)) == 0 { return }
      guard files.isEmpty || self.value(Value.self, for: key) == nil else { return }
      Self.remove(folder(for: key))
      guard rename(draft, folder(for: key)) == 0 || Files.isFolder(folder(for: key)) else {
        throw RequestError.system("cannot store the compiled models in \(folder)")
      }
    }
  }

  /// Drops the least recently used entries, and work folders that a killed shell left behind.
  func trim(keeping wanted: Key) {
    let attributes = { (path: String) in (try? FileManager.default.attributesOfItem(atPath: path)) ?? [:] }
    let size = { (path: String) in (attributes(path)[.size] as? NSNumber)?.intValue ?? 0 }
    let dated = Files.entries(in: folder).map { name in
      (name: name, date: attributes("\(folder)/\(name)")[.modificationDate] as? Date ?? .distantPast)
    }
    var count = 0
    var total = 0
    for (name, date) in dated.sorted(by: { $0.date > $1.date }) {
      let path = "\(folder)/\(name)"
      if name.hasPrefix("work-"), date.timeIntervalSinceNow < -3600 { Self.remove(path) }
      guard name.hasPrefix("entry-") || name.hasPrefix("index-") else { continue }
      count += 1
      total += Files.entries(in: path).reduce(size(path)) { $0 + size("\(path)/\($1)") }
      if path != folder(for: wanted), count > Self.entryLimit || total > Self.sizeLimit { Self.remove(path) }
    }
  }
}
