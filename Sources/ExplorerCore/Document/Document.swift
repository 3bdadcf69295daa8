import Foundation

/// A JSON text and its index. Keys keep their order and their duplicates; strings and numbers are converted on demand.
package final class Document: IndexReading {
  /// What is needed, besides the bytes, to build the same document again in another process.
  package struct Recipe: Codable, Equatable, Sendable {
    /// Where the JSON begins, after any byte order mark, HTTP headers or code fence.
    package var start: Int = 0
    /// Set if it was converted from one, so that it decodes as that does.
    package let propertyList: PropertyList?

    package init(start: Int = 0, propertyList: PropertyList? = nil) {
      self.start = start
      self.propertyList = propertyList
    }

    /// For the same text after some splices. A date that has been replaced is a date no more.
    package func moved(into text: SplicedText) -> Recipe {
      Recipe(start: start, propertyList: propertyList?.moving(text.offset(ofOld:)))
    }
  }

  package let source: SourceText
  package let recipe: Recipe
  package let root: Node
  package let irregularities: [Irregularity]
  package let wordCount: Int
  /// Whether every byte of every string is known to be valid UTF-8.
  package let isValidUTF8: Bool
  package let bytes: UnsafePointer<UInt8>
  package let words: UnsafeMutablePointer<UInt32>
  /// Tables for long arrays and wide objects, made on demand, so that no loop over look-ups is quadratic.
  var childTables: [Node: [Node]] = [:]
  var keyTables: [Node: KeyTable] = [:]

  /// - Throws: `Indexer.Stop` where the text is not JSON.
  package init(source: SourceText, recipe: Recipe, activity: Activity = Activity()) throws {
    var indexer = try Indexer(source.buffer, start: recipe.start, activity: activity)
    do {
      root = try indexer.run(from: recipe.start)
    } catch {
      free(indexer.words)
      throw error
    }
    self.source = source
    self.recipe = recipe
    bytes = indexer.bytes
    words = indexer.words
    wordCount = indexer.wordCount
    irregularities = indexer.irregularities
    isValidUTF8 = !irregularities.contains { $0.kind == .invalidUTF8 }
  }

  /// Indexes text that should be exactly one JSON value.
  package convenience init?(json: String, name: String = "") {
    guard let buffer = try? ByteBuffer(json) else { return nil }
    try? self.init(source: SourceText(name: name, buffer: buffer), recipe: Recipe())
    if isSequence { return nil }
  }

  deinit { free(words) }

  /// Whether the root array stands for several top-level values, as in JSON Lines.
  package var isSequence: Bool { root == IndexLayout.sequence }

  @inline(__always) package var tape: Tape { Tape(bytes: bytes, words: words, isValidUTF8: isValidUTF8) }

  package func contains(_ inner: Node, within outer: Node) -> Bool { outer <= inner && inner < successor(of: outer) }

  /// The elements of an array or the values of an object; nothing for a scalar.
  @inline(__always) package func children(of node: Node) -> Children {
    let keyWords: UInt32 = kind(of: node) == .object ? 1 : 0
    let first = isContainer(node) ? firstChild(of: node) : successor(of: node)
    return Children(tape: tape, cursor: first, end: successor(of: node), keyWords: keyWords)
  }

  /// The members of an object; nothing for any other value.
  @inline(__always) package func members(of node: Node) -> Members {
    Members(values: children(of: kind(of: node) == .object ? node : .absent))
  }

  package struct Members: Sequence, IteratorProtocol {
    var values: Children

    @inline(__always) package mutating func next() -> Member? {
      values.next().map { Member(key: Node(index: $0.index &- 1)) }
    }
  }

  package struct Children: Sequence, IteratorProtocol {
    let tape: Tape
    package var cursor: Node
    let end: Node
    let keyWords: UInt32

    @inline(__always) package mutating func next() -> Node? {
      guard cursor < end else { return nil }
      let value = cursor.advanced(by: keyWords)
      cursor = tape.successor(of: value)
      return value
    }
  }
}
