import ExplorerCore
import Foundation

/// Where a value is in an XML property list. Foundation reads the values, and does not say where they are.
final class XMLElementPlace {
  struct TooDeep: Error {}

  private(set) var bytes: Range<Int>
  let openingEnd: Int
  private(set) var elements: [XMLElementPlace] = []
  /// Of several with one key, the last counts.
  private(set) var members: [String: (key: Range<Int>, value: XMLElementPlace)] = [:]
  private var pendingKey: (text: String, bytes: Range<Int>)?

  /// What looks like a tag, and is none.
  private static let asides: [(start: String, end: String)] = [
    ("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">"),
  ]

  private init(openedBy tag: Range<Int>) {
    bytes = tag
    openingEnd = tag.upperBound
  }

  /// It checks nothing but the depth, since Foundation will.
  static func root(in buffer: ByteBuffer, from start: Int) throws(TooDeep) -> XMLElementPlace? {
    var open = [XMLElementPlace(openedBy: start..<start)]
    var offset = start
    while let tag = nextTag(in: buffer, from: offset) {
      offset = tag.upperBound
      guard !buffer.has("<plist".utf8, at: tag.lowerBound), !buffer.has("</plist".utf8, at: tag.lowerBound) else {
        continue
      }
      let isClosing = buffer[tag.lowerBound + 1] == .slash
      if !isClosing { open.append(XMLElementPlace(openedBy: tag)) }
      // There is a place for the whole text, and one for a scalar.
      guard open.count <= IndexLayout.maximumDepth + 2 else { throw TooDeep() }
      guard isClosing || buffer[tag.upperBound - 2] == .slash, open.count > 1 else { continue }
      let closed = open.removeLast()
      closed.bytes = closed.bytes.lowerBound..<tag.upperBound
      open[open.count - 1].add(closed, holding: closed.openingEnd..<max(closed.openingEnd, tag.lowerBound), in: buffer)
    }
    return open[0].elements.first
  }

  private static func nextTag(in buffer: ByteBuffer, from start: Int) -> Range<Int>? {
    var offset = start
    while let opening = (offset..<buffer.count).first(where: { buffer[$0] == UInt8(ascii: "<") }) {
      let aside = asides.first { buffer.has($0.start.utf8, at: opening) }
      let mark = (aside?.end ?? ">").utf8
      guard let end = (opening + 1..<buffer.count).first(where: { buffer.has(mark, at: $0) }) else { return nil }
      offset = end + mark.count
      if aside == nil { return opening..<offset }
    }
    return nil
  }

  private func add(_ child: XMLElementPlace, holding content: Range<Int>, in buffer: ByteBuffer) {
    if let (text, key) = pendingKey {
      members[text] = (key, child)
      pendingKey = nil
    } else if buffer.has("<key".utf8, at: child.bytes.lowerBound) {
      pendingKey = (Self.unescaped(buffer.text(content)), child.bytes)
    } else {
      elements.append(child)
    }
  }

  private static func unescaped(_ text: String) -> String {
    guard text.contains("&") || text.contains("<") else { return text }
    return (try? PropertyListDecoder().decode(String.self, from: Data("<string>\(text)</string>".utf8))) ?? text
  }
}
