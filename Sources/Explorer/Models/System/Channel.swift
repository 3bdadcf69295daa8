import ExplorerCore
import Foundation

/// A pipe that no child inherits by accident.
final class Channel {
  package private(set) var reader: Int32
  package private(set) var writer: Int32

  package init() throws(RequestError) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw RequestError.system("cannot make a pipe") }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    reader = ends[0]
    writer = ends[1]
  }

  deinit {
    closeReader()
    closeWriter()
  }

  func closeReader() {
    if reader >= 0 { close(reader) }
    reader = -1
  }

  func closeWriter() {
    if writer >= 0 { close(writer) }
    writer = -1
  }

  /// Reads what is waiting. Returns false at the end.
  package func read(into data: inout Data) -> Bool {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { buffer in
      let count = Foundation.read(reader, buffer.baseAddress, buffer.count)
      if count > 0 { data.append(contentsOf: buffer[..<count]) }
      return count > 0 || (count < 0 && errno == EINTR)
    }
  }
}
