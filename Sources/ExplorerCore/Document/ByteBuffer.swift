import Foundation

/// A document's bytes, in memory that we own.
///
/// Mapping the file would be faster, but people rerun `curl > page.json` with the shell open, and a truncated mapping
/// kills the process. Zeros follow the last byte, so scanners read whole vectors without checking for the end.
package final class ByteBuffer {
  /// The index keeps offsets in 31 bits.
  package static let limit: Int = (1 << 31) - 2 * padding
  private static let padding: Int = 64

  package private(set) var base: UnsafeMutablePointer<UInt8>
  package private(set) var count: Int = 0
  private var capacity: Int

  package init(capacity: Int = 0) throws(RequestError) {
    guard capacity <= Self.limit else { throw Self.tooLarge }
    base = try LargeMemory.resize(nil, to: capacity + Self.padding).assumingMemoryBound(to: UInt8.self)
    self.capacity = capacity
    truncate(to: 0)
  }

  package convenience init(_ text: String) throws(RequestError) {
    try self.init(Data(text.utf8))
  }

  package convenience init(_ data: Data) throws(RequestError) {
    try self.init(capacity: data.count)
    try append(data)
  }

  deinit { free(base) }

  package func append(_ data: Data) throws(RequestError) {
    if count + data.count > capacity { try reserve(count + data.count) }
    data.copyBytes(to: base + count, count: data.count)
    truncate(to: count + data.count)
  }

  /// Lets `read` write straight into the buffer, and returns what it returns: how many bytes it wrote, or less than none.
  /// Call `truncate` after the last.
  package func append(upTo limit: Int, prefaulting: Bool, with read: (UnsafeMutableRawPointer, Int) -> Int)
    throws(RequestError) -> Int
  {
    if count == capacity { try reserve(count + 1) }
    let wanted = min(capacity - count, limit)
    if prefaulting { LargeMemory.prefault(base + count, size: wanted) }
    let received = read(base + count, wanted)
    count += max(0, received)
    return received
  }

  package func truncate(to newCount: Int) {
    count = newCount
    (base + count).initialize(repeating: 0, count: Self.padding)
    for (index, byte) in "null".utf8.enumerated() { base[spareNullOffset + index] = byte }
  }

  /// Where the padding spells `null`, for the decoder that `superDecoder(forKey:)` returns for an absent key.
  var spareNullOffset: Int { count + Self.padding / 2 }

  package var bytes: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: base, count: count) }

  package subscript(offset: Int) -> UInt8 { offset >= 0 && offset < count ? base[offset] : 0 }

  /// The text of a range, cut to the buffer, with U+FFFD for bytes that are not UTF-8.
  package func text(_ range: Range<Int>) -> String {
    String(decoding: UnsafeBufferPointer(rebasing: bytes[range.clamped(to: 0..<count)]), as: UTF8.self)
  }

  package func data(from offset: Int = 0) -> Data { Data(bytes: base + offset, count: count - offset) }

  package func has(_ prefix: some Sequence<UInt8>, at offset: Int) -> Bool {
    offset <= count && bytes[offset...].starts(with: prefix)
  }

  package static let tooLarge: RequestError = RequestError(
    "the input is larger than the limit of 2 GiB", hint: "split it, or ask for a smaller page")

  private func reserve(_ needed: Int) throws(RequestError) {
    guard needed <= Self.limit else { throw Self.tooLarge }
    let grown = min(max(needed, capacity + capacity / 2), Self.limit)
    base = try LargeMemory.resize(base, to: grown + Self.padding).assumingMemoryBound(to: UInt8.self)
    capacity = grown
  }
}
