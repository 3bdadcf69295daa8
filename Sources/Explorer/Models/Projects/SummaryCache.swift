import ExplorerCore
import Foundation

/// What was learnt from each file under one named folder, kept between runs so that unchanged files are not read.
package final class SummaryCache {
  private let path: String?
  private var stored: [UInt64: ArraySlice<UInt8>] = [:]
  /// The records of files that are still there, by the hash of their path and stamp.
  private var current: [UInt64: ArraySlice<UInt8>] = [:]
  private var hasChanged: Bool = false

  /// Without a path, nothing is kept.
  init(at path: String?) {
    self.path = path
    guard let data = path.flatMap(FileManager.default.contents(atPath:)) else { return }
    var lines = [UInt8](data).split(separator: .newline)
    // A damaged cache counts as an empty one.
    guard let sum = lines.popLast(), Self.number(in: sum) == lines.joined().stableHash else { return }
    for line in lines {
      guard let tab = line.firstIndex(of: .tab), let key = Self.number(in: line[..<tab]) else { continue }
      stored[key] = line[(tab + 1)...]
    }
    if let path { utimes(path, nil) }
  }

  private static func number(in digits: ArraySlice<UInt8>) -> UInt64? {
    UInt64(String(decoding: digits, as: UTF8.self))
  }

  /// Notes that a file is still there, and returns its record if it has one.
  package func claim(_ stamp: FileStamp) -> ArraySlice<UInt8>? {
    current[stamp.value] = stored[stamp.value]
    return stored[stamp.value]
  }

  /// The record must hold no line break.
  func keep(_ record: [UInt8], for stamp: FileStamp) {
    guard stamp.isSettled else { return }
    current[stamp.value] = record[...]
    hasChanged = true
  }

  /// A cache that cannot be written only costs time.
  func save() {
    guard hasChanged, let path else { return }
    hasChanged = false
    let lines = current.map { Array("\($0)\t".utf8) + $1 }
    let bytes = (lines + [Array(String(lines.joined().stableHash).utf8)]).joined(separator: [.newline])
    try? Files.write(String(decoding: Array(bytes), as: UTF8.self), to: path, replacing: true, mode: 0o600)
  }
}

/// A number that changes whenever a file does, and costs no read of it.
package struct FileStamp {
  package let value: UInt64
  /// False for a file that changed so lately that another change could leave the same times.
  let isSettled: Bool

  init(_ status: stat, path: String) {
    #if os(Linux)
      let changed = status.st_ctim
    #else
      let changed = status.st_ctimespec
    #endif
    value = "\(path) \(status.st_ino) \(status.st_size) \(changed.tv_sec) \(changed.tv_nsec)".stableHash
    // Some file systems keep only whole seconds.
    let tick = changed.tv_nsec == 0 ? 2.0 : 0.02
    isSettled = Date().timeIntervalSince1970 - Double(changed.tv_sec) - Double(changed.tv_nsec) / 1e9 > tick
  }
}
