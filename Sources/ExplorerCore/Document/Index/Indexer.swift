import Foundation

/// Builds the index of a text in one pass, without recursion. See `IndexLayout` for the result.
///
/// It accepts everything that `JSONDecoder` does, with or without JSON5. Like Foundation, it lets a damaged string or
/// number pass, because those only fail when a model reads them; it notes each such kind as an `Irregularity`.
package struct Indexer {
  /// Where the text stopped making sense, and what was due there.
  package struct Stop: Error {
    package enum Expectation {
      case value, key, colon, commaOrEnd, endOfString, endOfComment, endOfInput, shallowerNesting
    }

    package let expected: Expectation
    package let offset: Int
    /// The path of the innermost array or object that was open, and the offset of each open bracket.
    var path: JSONPath = .root
    package var openings: [Int] = []
    var irregularities: [Irregularity] = []
    /// How many whole top-level values came before.
    package var documentCount: Int = 0
  }

  let bytes: UnsafePointer<UInt8>
  let end: Int
  private(set) var words: UnsafeMutablePointer<UInt32>
  private(set) var wordCount: Int = Int(IndexLayout.firstValue.index)
  private var capacity: Int
  private(set) var irregularities: [Irregularity] = []
  /// The innermost open container. While open, its second word links to the container around it.
  private(set) var open: Int = Int(IndexLayout.sequence.index)
  /// Set by the slow paths of string scanning, so that a key's object can be flagged.
  var sawOddText: Bool = false
  private let activity: Activity

  init(_ buffer: ByteBuffer, start: Int, activity: Activity) throws(RequestError) {
    bytes = UnsafePointer(buffer.base)
    end = buffer.count
    capacity = min(buffer.count / 6, 1 << 18) + 64
    words = try LargeMemory.resize(nil, to: capacity * 4).assumingMemoryBound(to: UInt32.self)
    self.activity = activity
    words[0] = UInt32(buffer.spareNullOffset)
    words[1] = UInt32(start) | IndexLayout.containerBit
    words[3] = 0
  }

  /// Indexes every top-level value from `start` on, and returns the root.
  mutating func run(from start: Int) throws -> Node {
    var offset = start
    repeat {
      let valueStart = try skipSpace(offset)
      let valueEnd = try indexValue(at: valueStart)
      words[3] += 1
      offset = try skipSpace(valueEnd)
      if offset < end, !startsAnotherDocument(at: offset, after: valueStart..<valueEnd) {
        throw stop(.endOfInput, at: offset)
      }
    } while offset < end
    words[2] = UInt32(wordCount)
    return words[3] == 1 ? IndexLayout.firstValue : IndexLayout.sequence
  }

  /// Arrays and objects may follow each other directly; a scalar counts only on a line of its own.
  private func startsAnotherDocument(at offset: Int, after previous: Range<Int>) -> Bool {
    let isContainer = { (offset: Int) in bytes[offset] == .openBrace || bytes[offset] == .openBracket }
    if isContainer(offset), isContainer(previous.lowerBound) { return true }
    guard (previous.upperBound..<offset).contains(where: { bytes[$0].isLineBreak }) else { return false }
    let byte = bytes[offset]
    return isContainer(offset) || byte == .quote || byte == .minus || byte.isDigit || literalLength(at: offset) > 0
  }

  private mutating func indexValue(at start: Int) throws -> Int {
    var offset = start
    var depth = 0
    var closer: UInt8 = 0
    nextValue: while true {
      if _slowPath(wordCount &+ 8 > capacity) { try grow() }
      let byte = bytes[offset]
      if byte == .openBrace || byte == .openBracket {
        guard depth < IndexLayout.maximumDepth else { throw stop(.shallowerNesting, at: offset) }
        depth &+= 1
        // In ASCII each closing bracket is two after its opening one.
        closer = byte &+ 2
        openContainer(at: offset, isObject: byte == .openBrace)
        offset = try skipSpace(offset &+ 1)
        if bytes[offset] != closer {
          if closer == .closeBrace { offset = try indexKey(at: offset) }
          continue nextValue
        }
        closer = closeContainer()
        depth &-= 1
        offset &+= 1
      } else {
        append(offset)
        offset = try skipScalar(at: offset, startingWith: byte)
      }
      while depth > 0 {
        words[open &+ 2] &+= 1
        offset = try skipSpace(offset)
        if bytes[offset] == .comma {
          let comma = offset
          offset = try skipSpace(offset &+ 1)
          if _fastPath(bytes[offset] != closer) {
            if closer == .closeBrace { offset = try indexKey(at: offset) }
            continue nextValue
          }
          note(.trailingComma, comma..<comma + 1, at: open)
        } else if bytes[offset] != closer {
          throw stop(.commaOrEnd, at: offset)
        }
        closer = closeContainer()
        depth &-= 1
        offset &+= 1
      }
      return offset
    }
  }

  @inline(__always) private mutating func append(_ offset: Int) {
    words[wordCount] = UInt32(truncatingIfNeeded: offset)
    wordCount &+= 1
  }

  @inline(__always) private mutating func openContainer(at offset: Int, isObject: Bool) {
    words[wordCount] = UInt32(truncatingIfNeeded: offset) | IndexLayout.containerBit
    words[wordCount &+ 1] = UInt32(truncatingIfNeeded: open)
    words[wordCount &+ 2] = isObject ? IndexLayout.objectBit : 0
    open = wordCount
    wordCount &+= 3
  }

  /// Returns the bracket that will close the container around this one.
  @inline(__always) private mutating func closeContainer() -> UInt8 {
    let outer = Int(words[open &+ 1])
    words[open &+ 1] = UInt32(truncatingIfNeeded: wordCount)
    open = outer
    return words[outer &+ 2] & IndexLayout.objectBit != 0 ? .closeBrace : .closeBracket
  }

  /// Returns the offset of the key's value.
  @inline(__always) private mutating func indexKey(at start: Int) throws -> Int {
    append(start)
    sawOddText = false
    var offset = bytes[start] == .quote ? try skipString(at: start) : try skipJSON5Key(at: start)
    if _slowPath(sawOddText) { words[open &+ 2] |= IndexLayout.oddKeysBit }
    offset = try skipSpace(offset)
    guard bytes[offset] == .colon else { throw stop(.colon, at: offset) }
    return try skipSpace(offset &+ 1)
  }

  @inline(never) private mutating func grow() throws {
    try activity.check()
    capacity += max(capacity / 8, min(capacity, 1 << 20))
    words = try LargeMemory.resize(words, to: capacity * 4).assumingMemoryBound(to: UInt32.self)
    LargeMemory.prefault(words + wordCount, size: (capacity - wordCount) * 4)
  }

  /// Notes an irregularity at the node with that index; by default, the one being scanned.
  @inline(never) mutating func note(_ kind: Irregularity.Kind, _ range: Range<Int>, at node: Int? = nil) {
    if let known = irregularities.firstIndex(where: { $0.kind == kind }) {
      irregularities[known].count += 1
    } else {
      let bytes = range.clamped(to: 0..<end)
      irregularities.append(Irregularity(kind: kind, bytes: bytes, node: Node(index: UInt32(node ?? wordCount - 1))))
    }
  }

  @inline(never) func stop(_ expected: Stop.Expectation, at offset: Int) -> Stop {
    var stop = Stop(expected: expected, offset: min(offset, end))
    stop.irregularities = irregularities
    stop.documentCount = Int(words[3])
    var container = open
    while container != Int(IndexLayout.sequence.index) {
      stop.openings.insert(Int(words[container] & ~IndexLayout.containerBit), at: 0)
      let outer = Int(words[container + 1])
      if words[outer + 2] & IndexLayout.objectBit != 0 {
        let key = StringReader(bytes: bytes, allowsJSON5: true).repairedText(at: Int(words[container - 1]))
        stop.path.steps.insert(.key(key), at: 0)
      } else if outer != Int(IndexLayout.sequence.index) || words[3] > 0 {
        stop.path.steps.insert(.index(Int(words[outer + 2] & IndexLayout.countMask)), at: 0)
      }
      container = outer
    }
    return stop
  }
}
