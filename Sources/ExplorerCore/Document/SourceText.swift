/// A line and a column, both from 1. Columns count Unicode scalars.
package struct TextPosition: Codable, Equatable, Sendable {
  package var line: Int = 1
  package var column: Int = 1

  /// For a fault in a value that has come from no text.
  package static let nowhere: TextPosition = TextPosition(line: 0, column: 0)
}

/// UTF-8 text with a name, whether or not it is JSON, that can say where a byte offset is.
package final class SourceText {
  /// The text that this one was taken out of, as JSON is from a Swift literal. Positions and excerpts are its.
  package struct Host {
    let text: SourceText
    /// Where each run of bytes starts, and its offset in the host. The first starts at zero.
    let stretches: [(start: Int, source: Int)]

    package init(_ text: SourceText, stretches: [(start: Int, source: Int)]) {
      self.text = text
      self.stretches = stretches
    }

    func offset(of inner: Int) -> Int {
      let stretch = stretches[max(0, stretches.partitionPoint { $0.start > inner } - 1)]
      return stretch.source + inner - stretch.start
    }
  }

  package let name: String
  package let host: Host?
  package let buffer: ByteBuffer
  /// What excerpts show: the text as it was, if it has been rewritten with everything kept in its place.
  package let original: ByteBuffer
  /// The length of a UTF-8 byte order mark, which takes up no column.
  package let firstOffset: Int

  /// Positions at regular offsets, made on demand, so that many faults on one minified line stay linear.
  private var milestones: [TextPosition] = [TextPosition()]
  private static let milestoneSpacing: Int = 512

  package init(name: String, buffer: ByteBuffer, original: ByteBuffer? = nil, host: Host? = nil) {
    self.host = host
    self.name = name
    self.buffer = buffer
    self.original = original ?? buffer
    firstOffset = buffer.has([0xEF, 0xBB, 0xBF], at: 0) ? 3 : 0
  }

  package func position(at offset: Int) -> TextPosition {
    if let host { return host.text.position(at: host.offset(of: offset)) }
    let distance = max(0, min(offset, buffer.count) - firstOffset)
    let milestone = distance / Self.milestoneSpacing
    while milestones.count <= milestone {
      let start = firstOffset + (milestones.count - 1) * Self.milestoneSpacing
      milestones.append(advance(milestones[milestones.count - 1], over: start..<start + Self.milestoneSpacing))
    }
    return advance(
      milestones[milestone], over: firstOffset + milestone * Self.milestoneSpacing..<firstOffset + distance)
  }

  private func advance(_ start: TextPosition, over range: Range<Int>) -> TextPosition {
    let bytes = buffer.base
    var position = start
    var offset = range.lowerBound
    while offset < range.upperBound {
      if offset + 16 <= range.upperBound {
        let chunk = Chunk(at: bytes + offset)
        if !chunk.hasLineBreak {
          position.column += chunk.scalarCount
          offset += 16
          continue
        }
      }
      for index in offset..<min(offset + 16, range.upperBound) {
        if bytes[index] == .newline || (bytes[index] == .carriageReturn && bytes[index + 1] != .newline) {
          position = TextPosition(line: position.line + 1)
        } else if !bytes[index].isContinuation {
          position.column += 1
        }
      }
      offset += 16
    }
    return position
  }
}
