import Foundation

/// Reading strings, numbers and Booleans.
extension Document {
  /// The text of a string or a key for display, with any damage replaced.
  package func text(at node: Node) -> String { strings().repairedText(at: offset(of: node)) }

  /// The text of a value, if it is a string.
  package func string(at node: Node) -> String? { kind(of: node) == .string ? text(at: node) : nil }

  /// The bytes of a number, a Boolean or null.
  @inline(__always) package func token(at node: Node) -> UnsafeBufferPointer<UInt8> {
    let start = bytes + offset(of: node)
    var length = 0
    while start[length].continuesNumber { length &+= 1 }
    return UnsafeBufferPointer(start: start, count: length)
  }

  package func tokenText(at node: Node) -> String { String(decoding: token(at: node), as: UTF8.self) }

  /// The number at a value, unless it is malformed or of another kind.
  package func number(at node: Node, allowsJSON5: Bool = true) -> NumberLiteral? {
    guard kind(of: node) == .number else { return nil }
    let token = token(at: node)
    // A token that only the JSON5 scanner accepts has been reported once already, for the whole text.
    let isJSON5Token = token[0] == .plus || token[0] == .dot || token.contains { $0.isLetter && !$0.isExponentMark }
    return NumberLiteral(token, allowsJSON5: allowsJSON5 || isJSON5Token)
  }

  package func double(at node: Node) -> Double? {
    shortReal(at: node) ?? number(at: node)?.floatingPoint(Double.self)
  }

  /// The bytes to underline for a value: all of a scalar or a small container, and the bracket of a large one.
  package func span(of node: Node) -> Range<Int> {
    let isSmall = size(of: node) <= 24 && node != IndexLayout.sequence
    return isSmall ? extent(of: node) : offset(of: node)..<offset(of: node) + 1
  }

  /// All the bytes of a value. The root of JSON Lines has no brackets, and runs from its first value to its last.
  package func extent(of node: Node) -> Range<Int> {
    let start = offset(of: node)
    switch kind(of: node) {
    case .string: return span(ofText: node)
    case .number, .bool, .null: return start..<start + token(at: node).count
    case .array, .object:
      let end = child(at: count(of: node) - 1, of: node).map { extent(of: $0).upperBound } ?? start + 1
      guard node != IndexLayout.sequence else { return offset(of: IndexLayout.firstValue)..<end }
      return start..<closingBracket(from: end) + 1
    }
  }

  /// Only space, a comma and the comments of JSON5 can come before it.
  private func closingBracket(from start: Int) -> Int {
    let buffer = source.buffer
    var offset = start
    while offset < buffer.count, buffer[offset] != .closeBracket, buffer[offset] != .closeBrace {
      if buffer.has("//".utf8, at: offset) {
        offset = (offset..<buffer.count).first { buffer[$0].isLineBreak } ?? buffer.count
      } else if buffer.has("/*".utf8, at: offset) {
        offset = ((offset + 2..<buffer.count).first { buffer.has("*/".utf8, at: $0) } ?? buffer.count) + 1
      }
      offset += 1
    }
    return offset
  }

  package func span(ofText node: Node) -> Range<Int> { offset(of: node)..<strings().end(at: offset(of: node)) }

  /// The bytes of a string or a key, with its quotes.
  package func writtenText(at node: Node) -> UnsafeBufferPointer<UInt8> {
    let span = span(ofText: node)
    return UnsafeBufferPointer(start: bytes + span.lowerBound, count: span.count)
  }

  /// A value in a few words, for a message: `the string "2"`, `an array of 3 elements`.
  package func describe(_ node: Node) -> String { describeNative(at: node) ?? describeJSON(node) }

  private func describeJSON(_ node: Node) -> String {
    switch kind(of: node) {
    case .string: text(at: node).isEmpty ? "an empty string" : "the string \(preview(node))"
    case .number: "the number \(preview(node))"
    case .bool, .null: tokenText(at: node)
    case .array: count(of: node) == 0 ? "an empty array" : "an array of \(count(of: node).counting("element"))"
    case .object: count(of: node) == 0 ? "an empty object" : "an object with \(count(of: node).counting("key"))"
    }
  }

  /// A value on one line, cut to about `limit` characters.
  package func preview(_ node: Node, limit: Int = 40) -> String {
    switch kind(of: node) {
    case .string:
      let head = unescapedBytes(at: node).map { String(decoding: $0.prefix(limit * 4 + 4), as: UTF8.self) }
      return (head ?? text(at: node)).abridged(to: max(limit, 2)).quoted
    case .number, .bool, .null: return tokenText(at: node).abridged(to: max(limit, 6))
    case .array, .object:
      let isObject = kind(of: node) == .object
      var parts: [String] = []
      var room = limit
      for child in children(of: node) {
        guard room > 8 else {
          parts.append("…")
          break
        }
        let label = isObject ? JSONPath.spelling(ofKey: key(of: child).abridged(to: 30)) + ": " : ""
        parts.append(label + preview(child, limit: isContainer(child) ? room - label.count - 8 : max(room / 2, 12)))
        room -= parts[parts.count - 1].count + 2
      }
      return (isObject ? "{" : "[") + parts.joined(separator: ", ") + (isObject ? "}" : "]")
    }
  }
}
