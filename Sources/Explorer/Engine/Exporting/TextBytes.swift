import ExplorerCore

/// A text as UTF-8. Redaction looks at every string of a document, which takes too long by characters.
struct TextBytes {
  let bytes: [UInt8]

  init(_ bytes: [UInt8]) { self.bytes = bytes }
  init(_ text: String) { bytes = Array(text.utf8) }

  var count: Int { bytes.count }
  var all: Range<Int> { 0..<bytes.count }

  /// Zero outside it.
  subscript(offset: Int) -> UInt8 { offset >= 0 && offset < bytes.count ? bytes[offset] : 0 }

  func text(_ range: Range<Int>) -> String {
    bytes.withUnsafeBufferPointer { String(decoding: UnsafeBufferPointer(rebasing: $0[range]), as: UTF8.self) }
  }

  func has(_ prefix: String, at offset: Int) -> Bool {
    var next = offset
    for byte in prefix.utf8 {
      guard self[next] == byte else { return false }
      next += 1
    }
    return true
  }

  @inline(__always) func end(from start: Int, limit: Int = .max, while belongs: (UInt8) -> Bool) -> Int {
    var end = start
    while end < bytes.count, end - start < limit, belongs(bytes[end]) { end += 1 }
    return end
  }

  @inline(__always) func start(before end: Int, limit: Int, while belongs: (UInt8) -> Bool) -> Int {
    var start = end
    while start > 0, end - start < limit, belongs(bytes[start - 1]) { start -= 1 }
    return start
  }

  /// A quote that is opened with a backslash is closed with one.
  func endOfQuotation(from quote: Int) -> Int {
    let isEscaped = self[quote - 1] == .backslash
    var end = quote + 1
    while end < count, self[end] != self[quote], !self[end].isLineBreak {
      end += !isEscaped && self[end] == .backslash ? 2 : 1
    }
    return max(quote + 1, min(count, isEscaped && self[end - 1] == .backslash ? end - 1 : end))
  }

  /// Each run of letters and digits, in any script.
  func forEachWord(in range: Range<Int>, _ body: (Range<Int>) -> Void) {
    var (start, offset) = (range.lowerBound, range.lowerBound)
    while offset < range.upperBound {
      let byte = bytes[offset]
      let next = byte < 0x80 ? offset + 1 : min(range.upperBound, end(from: offset + 1, while: \.isContinuation))
      if !(byte < 0x80 ? byte.isAlphanumeric : isOfWord(offset..<next)) {
        if start < offset { body(start..<offset) }
        start = next
      }
      offset = next
    }
    if start < range.upperBound { body(start..<range.upperBound) }
  }

  /// These first bytes are those of ideographs and Hangul alone, which need no look-up.
  private func isOfWord(_ scalar: Range<Int>) -> Bool {
    (0xE5...0xE9).contains(bytes[scalar.lowerBound]) || (0xEB...0xEC).contains(bytes[scalar.lowerBound])
      || text(scalar).unicodeScalars.allSatisfy(\.isOfWord)
  }

  /// The ranges are in order, and do not overlap.
  func replacing(_ edits: [(range: Range<Int>, text: String)]) -> String {
    SplicedText(bytes, edits.map { Splice($0.range, $0.text) }).text
  }
}

extension UInt8 {
  @inline(__always) var isAlphanumeric: Bool { isSmallLetter || isCapital || (0x30...0x39).contains(self) }
  /// In lower case.
  @inline(__always) var isHexadecimal: Bool { isDigit || isOne(of: "abcdef") }
  @inline(__always) var isCapital: Bool { (0x41...0x5A).contains(self) }
  @inline(__always) var isSmallLetter: Bool { (0x61...0x7A).contains(self) }

  @inline(__always) func isOne(of signs: StaticString) -> Bool {
    UnsafeBufferPointer(start: signs.utf8Start, count: signs.utf8CodeUnitCount).contains(self)
  }
}

extension Unicode.Scalar {
  fileprivate var isOfWord: Bool { properties.isAlphabetic || properties.numericType != nil || properties.isDiacritic }
}
