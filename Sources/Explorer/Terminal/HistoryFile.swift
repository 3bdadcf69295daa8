import ExplorerCore
import ExplorerModels
import Foundation

/// The history on disk: one JSON string to a line, only ever appended to, so that two shells lose nothing of each other's.
struct HistoryFile {
  static let capacity: Int = 2000
  private let path: String

  init?(host: HostProgram) {
    let chosen = host.environment["JSON_EXPLORER_HISTORY"]
    guard chosen != "off", chosen != "",
      let path = chosen ?? host.folder("XDG_STATE_HOME", orInHome: ".local/state").map({ $0 + "/history" })
    else { return nil }
    self.path = path
  }

  /// The latest entries. A damaged line is passed over.
  func entries() -> [String] {
    guard let file = FileHandle(forReadingAtPath: path), let end = try? file.seekToEnd() else { return [] }
    try? file.seek(toOffset: end - min(end, 1 << 20))
    let decoder = JSONDecoder()
    let lines = ((try? file.read(upToCount: 1 << 20)) ?? Data()).split(separator: 0x0A)
    return lines.suffix(Self.capacity).compactMap { try? decoder.decode(String.self, from: $0) }
  }

  /// - Throws: if it cannot be written.
  func append(_ entry: String) throws(RequestError) {
    let hasFolder = !path.contains("/") || Files.makePrivateFolder(Files.folder(of: path))
    let file = hasFolder ? open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0o600) : -1
    guard file >= 0 else { throw .system("cannot write the history in \(path)") }
    defer { close(file) }
    var status = stat()
    if fstat(file, &status) == 0, status.st_mode & S_IFMT == S_IFREG { fchmod(file, 0o600) }
    // A line that was cut short must not take this one with it.
    var last: UInt8 = 0x0A
    if status.st_size > 0 { pread(file, &last, 1, status.st_size - 1) }
    guard Files.write((last == 0x0A ? "" : "\n") + entry.quoted + "\n", to: file) else {
      throw .system("cannot write the history in \(path)")
    }
  }
}
