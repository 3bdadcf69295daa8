import Foundation

/// Allocations as large as a document, where running out of memory is an error to report and not a trap.
enum LargeMemory {
  static func resize(_ old: UnsafeMutableRawPointer?, to size: Int) throws(RequestError) -> UnsafeMutableRawPointer {
    guard let memory = realloc(old, size) else { throw exhausted(size) }
    return memory
  }

  static func zeroed(size: Int) throws(RequestError) -> UnsafeMutableRawPointer {
    guard let memory = calloc(1, size) else { throw exhausted(size) }
    return memory
  }

  private static func exhausted(_ size: Int) -> RequestError {
    RequestError("there is not enough memory for this document (\(size.asByteSize) more was refused)")
  }

  /// Page faults are much of the cost of loading, so memory that is about to be filled is mapped in one call.
  /// Huge pages are faster still on some machines, and several times slower in some virtual ones.
  static func prefault(_ memory: UnsafeMutableRawPointer, size: Int) {
    #if os(Linux)
      guard size >= 1 << 20 else { return }
      let populateForWriting: Int32 = 23
      let lead = Int(bitPattern: memory) % Int(getpagesize())
      madvise(memory - lead, size + lead, populateForWriting)
    #endif
  }
}
