import ExplorerCore
import Foundation

extension Patch {
  /// Refuses if a declaration that it changes has been typed again since.
  package func checkDeclarations(in sources: ModelSources) throws {
    for file in files
    where try !file.isOnDisk
      && sources.file(named: file.name)?.parsed().text != file.before.map({ String($0.dropLast()) })
    {
      throw RequestError("\(file.name) has changed since it was patched")
    }
  }

  /// Changes every file, or none.
  package func write() throws {
    let saved = files.filter(\.isOnDisk)
    for file in saved { try file.checkWritable() }
    try Signals.postponingEndings { try Self.save(saved) }
  }

  private static func save(_ saved: [File]) throws {
    for (index, file) in saved.enumerated() {
      do {
        try file.save(file.after)
      } catch {
        let stuck = saved[...index].filter { !$0.holds($0.before) && (try? $0.save($0.before)) == nil }
        guard stuck.isEmpty else {
          throw RequestError("cannot write \(file.name), nor put \(stuck.map(\.name).listed()) back as it was")
        }
        throw error
      }
    }
  }
}

extension Patch.File {
  fileprivate func holds(_ text: String?) -> Bool {
    FileManager.default.contents(atPath: path) == text.map { Data($0.utf8) }
  }

  fileprivate func checkWritable() throws(RequestError) {
    guard holds(before) else { throw RequestError("\(name) has changed since it was read, so nothing was written") }
    guard access(before == nil ? Files.folder(of: path) : path, W_OK) == 0 else {
      throw RequestError.system("nothing was written: cannot write \(name)")
    }
  }

  /// The file is written where it is. A new one in its place would lose its links, its owners and its attributes.
  fileprivate func save(_ text: String?) throws {
    let failure = { RequestError.system("cannot write \(name)") }
    guard let text else {
      guard unlink(path) == 0 else { throw failure() }
      return
    }
    let descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw failure() }
    defer { close(descriptor) }
    guard Files.write(text, to: descriptor), ftruncate(descriptor, off_t(text.utf8.count)) == 0 else { throw failure() }
  }
}
