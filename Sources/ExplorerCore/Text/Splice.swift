/// Some bytes of a text, and what takes their place.
package struct Splice: Codable, Hashable, Sendable {
  package let range: Range<Int>
  package let text: String

  package init(_ range: Range<Int>, _ text: String) {
    self.range = range
    self.text = text
  }

  package init(at offset: Int, _ text: String) { self.init(offset..<offset, text) }
}

/// A text with splices made in it.
package struct SplicedText {
  package private(set) var bytes: [UInt8] = []
  /// Where each stretch of the bytes starts, and the offset in the old text that it comes from or stands at.
  package private(set) var stretches: [(start: Int, source: Int, isSpliced: Bool)] = []
  /// Whether a splice was dropped because it starts inside another.
  package private(set) var hasCollision: Bool = false

  /// Insertions at one place keep their order. Of replacements that start together the longest counts, and then the last.
  package init(_ source: [UInt8], _ splices: [Splice]) {
    let rank = { (position: Int, splice: Splice) in
      (
        splice.range.lowerBound, splice.range.isEmpty ? .min : -splice.range.count,
        splice.range.isEmpty ? position : -position
      )
    }
    var done = 0
    for (_, splice) in splices.enumerated().sorted(by: { rank($0.0, $0.1) < rank($1.0, $1.1) }) {
      guard splice.range.lowerBound >= done else {
        hasCollision = true
        continue
      }
      append(source[done..<splice.range.lowerBound], from: done, isSpliced: false)
      append(splice.text.utf8, from: splice.range.lowerBound, isSpliced: true)
      done = splice.range.upperBound
    }
    append(source[done...], from: done, isSpliced: false)
  }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// Where a byte of the old text is now, unless it has been replaced.
  func offset(ofOld old: Int) -> Int? {
    let next = stretches.partitionPoint { $0.source > old }
    let stretch = stretches[next - 1]
    let offset = stretch.start + old - stretch.source
    return stretch.isSpliced || offset >= (next < stretches.count ? stretches[next].start : bytes.count) ? nil : offset
  }

  private mutating func append(_ text: some Sequence<UInt8>, from source: Int, isSpliced: Bool) {
    stretches.append((bytes.count, source, isSpliced))
    bytes += text
  }
}
