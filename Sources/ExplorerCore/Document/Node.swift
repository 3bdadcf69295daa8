/// A key or a value of a document: its place in the index. Nodes sort in document order.
package struct Node: Hashable, Comparable, Codable, Sendable {
  package let index: UInt32

  package init(index: UInt32) {
    self.index = index
  }

  /// Stands for a value that is not there. It reads as `null`.
  package static var absent: Node { Node(index: 0) }

  package static func < (first: Node, second: Node) -> Bool { first.index < second.index }

  @inline(__always) package func advanced(by words: UInt32) -> Node { Node(index: index &+ words) }
}

/// A key and its value.
package struct Member {
  package let key: Node
  package var value: Node { key.advanced(by: 1) }
}

package enum JSONKind: String, Codable, CaseIterable, Sendable {
  case object, array, string, number, bool, null

  package var isContainer: Bool { self == .object || self == .array }

  package var withArticle: String {
    switch self {
    case .object, .array: "an \(rawValue)"
    case .string, .number: "a \(rawValue)"
    case .bool: "a Boolean"
    case .null: "null"
    }
  }
}

/// How the index is laid out: 32-bit words in document order.
///
/// A key or a scalar is one word, its byte offset; the byte there tells its kind. An array or an object is three: its
/// offset with `containerBit` set, the index just past its last descendant, and its count with two flags.
///
///     {"a":[1,2]}   ->   [0|container, 12, 1|object]  [1]  [5|container, 12, 2]  [6]  [8]
///
/// Word 0 is `Node.absent`. Words 1 to 3 are an array that holds every top-level value, used for JSON Lines.
package enum IndexLayout {
  static var containerBit: UInt32 { 1 << 31 }
  static var objectBit: UInt32 { 1 << 31 }
  /// Set when some key is not plain ASCII in double quotes, so that keys cannot be compared as bytes.
  static var oddKeysBit: UInt32 { 1 << 30 }
  static var countMask: UInt32 { oddKeysBit - 1 }
  static var containerWords: UInt32 { 3 }
  static var sequence: Node { Node(index: 1) }
  static var firstValue: Node { Node(index: 4) }
  /// Foundation refuses anything deeper.
  package static var maximumDepth: Int { 512 }
}
