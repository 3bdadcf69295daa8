import ExplorerCore

/// Finds the keys and values that contain a text, or that a test accepts.
package struct TextSearch {
  package struct Match: Codable, Equatable, Sendable {
    package let value: Node
    package let isKey: Bool
  }

  package struct Scope: Codable, Sendable {
    let hasKeys: Bool
    let hasValues: Bool

    package init(hasKeys: Bool, hasValues: Bool) {
      self.hasKeys = hasKeys
      self.hasValues = hasValues
    }
  }

  package let document: Document
  package let activity: Activity
  private var scope: Scope = Scope(hasKeys: true, hasValues: true)
  private let accepts: (String) -> Bool
  /// Lowercased bytes to look for before any string is made. Nil when every string must be tested.
  private var needle: [UInt8]?
  /// Nothing that ends before this offset can match.
  private var candidate: Int = -1
  private var matches: [Match] = []

  /// Ignores letter case.
  package init(for text: String, in document: Document, activity: Activity) {
    let wanted = text.lowercased()
    let bytes = Array(wanted.utf8)
    // Only letters outside ASCII, and spellings that Unicode treats as equal, need more than bytes.
    let isByteExact = text.unicodeScalars.allSatisfy {
      $0.isASCII || $0.properties.isIdeographic || $0.properties.isEmojiPresentation
    }
    self.init(in: document, activity: activity) { text in
      guard isByteExact else { return text.lowercased().contains(wanted) }
      var text = text
      return text.withUTF8 { text in
        (0..<max(0, text.count - bytes.count + 1)).contains { Self.has(bytes, at: text.dropFirst($0)) }
      }
    }
    needle = isByteExact && !bytes.isEmpty ? Array(bytes.prefix(32)) : nil
  }

  package init(in document: Document, activity: Activity, accepting accepts: @escaping (String) -> Bool) {
    self.document = document
    self.activity = activity
    self.accepts = accepts
  }

  @inline(__always) private static func has(_ needle: [UInt8], at text: some Sequence<UInt8>) -> Bool {
    text.starts(with: needle) { ($0.isLetter ? $0 | 0x20 : $0) == $1 }
  }

  package mutating func run(in scope: Scope, from node: Node) throws(Interrupted) -> [Match] {
    self.scope = scope
    matches = []
    try visit(node, endingBefore: .max)
    return matches
  }

  private mutating func visit(_ node: Node, endingBefore end: Int) throws(Interrupted) {
    guard document.isContainer(node) else {
      let isMatch =
        scope.hasValues && hasCandidate(from: document.offset(of: node), before: end)
        && accepts(document.string(at: node) ?? document.tokenText(at: node))
      if isMatch, matches.last?.value != node { matches.append(Match(value: node, isKey: false)) }
      return
    }
    let isObject = document.kind(of: node) == .object
    let last = document.successor(of: node)
    for child in document.children(of: node) {
      let next = document.successor(of: child)
      let childEnd = next < last ? document.offset(of: next) : end
      let first = isObject ? Node(index: child.index - 1) : child
      guard hasCandidate(from: document.offset(of: first), before: childEnd) else { continue }
      try activity.check()
      if isObject, scope.hasKeys, hasCandidate(from: document.offset(of: first), before: document.offset(of: child)),
        accepts(document.text(at: first))
      {
        matches.append(Match(value: child, isKey: true))
      }
      try visit(child, endingBefore: childEnd)
    }
  }

  @inline(__always) private mutating func hasCandidate(from start: Int, before end: Int) -> Bool {
    if candidate < start { candidate = needle.map { nextCandidate(for: $0, from: start) } ?? start }
    return candidate < end
  }

  /// The next place that spells the needle, or that has an escape which might spell part of it.
  private func nextCandidate(for needle: [UInt8], from start: Int) -> Int {
    let bytes = document.bytes
    let count = document.source.buffer.count
    let first = needle[0]
    let last = needle[needle.count - 1]
    let reach = needle.count - 1
    let wantsEscapes = needle.contains { $0 < .space || "\"'/\\".utf8.contains($0) }
    var offset = start
    while offset < count {
      let distance = Chunk(at: bytes + offset).distance(
        toFirst: first, last: last, ahead: Chunk(at: bytes + offset + reach))
      offset += distance
      if distance == 16 { continue }
      if bytes[offset] == .backslash, wantsEscapes || "ux".utf8.contains(bytes[offset + 1]) { return offset }
      if Self.has(needle, at: UnsafeBufferPointer(start: bytes + offset, count: needle.count)) { return offset }
      offset += 1
    }
    return .max
  }
}
