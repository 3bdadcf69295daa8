import ExplorerCore
import Foundation

extension ByteBuffer {
  /// Reads a file, a pipe or a device to its end.
  package convenience init(contentsOf path: String, activity: Activity) throws {
    if Files.isFolder(path) {
      throw RequestError("\(path) is a folder", hint: "name one file in it")
    }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else {
      let error = RequestError.system("cannot open \(path)")
      try activity.check()
      let folder = Files.folder(of: path)
      let neighbour = Spelling.nearest(to: Files.name(of: path), in: Files.entries(in: folder.isEmpty ? "." : folder))
      throw RequestError(error.message, hint: Files.exists(path) ? nil : neighbour.map { "did you mean `\($0)`?" })
    }
    defer { close(descriptor) }
    try self.init(reading: descriptor, named: path, activity: activity)
  }

  package convenience init(reading descriptor: Int32, named name: String, upTo end: Int = .max, activity: Activity)
    throws
  {
    var status = stat()
    let isFile = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    // One spare byte lets the read that finds the end of a file happen without growing.
    try self.init(capacity: end < .max ? end : isFile ? Int(status.st_size) + 1 : 1 << 16)
    while count < end {
      try activity.check()
      let received = try append(upTo: 1 << 23, prefaulting: isFile) { read(descriptor, $0, $1) }
      if received == 0 { break }
      if received < 0, errno == EAGAIN {
        _ = Files.waitForInput(on: descriptor, milliseconds: 100)
      } else if received < 0, errno != EINTR {
        throw RequestError.system("cannot read \(name)")
      }
    }
    truncate(to: count)
  }
}
