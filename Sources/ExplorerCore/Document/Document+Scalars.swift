import Foundation

/// Reading strings, numbers and Booleans.
extension Document {
  @inline(__always) func strings(allowingJSON5: Bool = true) -> StringReader {
    StringReader(bytes: bytes, allowsJSON5: allowingJSON5)
  }

  /// The text of a string or a key, as `JSONDecoder` reads it.
  @inline(__always) func string(at node: Node, allowsJSON5: Bool) throws(TextDamage) -> String {
    let reader = strings(allowingJSON5: allowsJSON5)
    if isValidUTF8, let plain = reader.unescapedBytes(at: offset(of: node)) {
      return String(decoding: plain, as: UTF8.self)
    }
    return try reader.text(at: offset(of: node))
  }

  /// The text of a string or a key for display, with any damage replaced.
  func text(at node: Node) -> String { strings().repairedText(at: offset(of: node)) }

  /// The text of a value, if it is a string.
  func string(at node: Node) -> String? { kind(of: node) == .string ? text(at: node) : nil }

  /// The bytes of a string or a key that needs no unescaping.
  @inline(__always) func unescapedBytes(at node: Node) -> UnsafeBufferPointer<UInt8>? {
    strings().unescapedBytes(at: offset(of: node))
  }

  /// Compares a key of an object without odd keys.
  @inline(__always) func plainKey(_ key: Node, equals name: UnsafeBufferPointer<UInt8>) -> Bool {
    let start = bytes + offset(of: key) + 1
    for index in 0..<name.count where start[index] != name[index] || start[index] == .quote { return false }
    return start[name.count] == .quote
  }

  @inline(__always) func isTrue(_ node: Node) -> Bool { bytes[offset(of: node)] == UInt8(ascii: "t") }

  /// The bytes of a number, a Boolean or null.
  @inline(__always) func token(at node: Node) -> UnsafeBufferPointer<UInt8> {
    let start = bytes + offset(of: node)
    var length = 0
    while start[length].continuesNumber { length &+= 1 }
    return UnsafeBufferPointer(start: start, count: length)
  }

  func tokenText(at node: Node) -> String { String(decoding: token(at: node), as: UTF8.self) }

  /// The number at a value, unless it is malformed or of another kind.
  func number(at node: Node, allowsJSON5: Bool = true) -> NumberLiteral? {
    guard kind(of: node) == .number else { return nil }
    let token = token(at: node)
    // A token that only the JSON5 scanner accepts has been reported once already, for the whole text.
    let isJSON5Token = token[0] == .plus || token[0] == .dot || token.contains { $0.isLetter && !$0.isExponentMark }
    return NumberLiteral(token, allowsJSON5: allowsJSON5 || isJSON5Token)
  }

  func double(at node: Node) -> Double? {
    shortReal(at: node) ?? number(at: node)?.floatingPoint(Double.self)
  }

  /// The value, if it is a well-formed integer of at most 18 digits.
  @inline(__always) func shortInteger(at node: Node) -> Int64? {
    guard !isContainer(node) else { return nil }
    let start = bytes + offset(of: node)
    let digits = start[0] == .minus ? start + 1 : start
    var (value, length): (Int64, Int) = (0, 0)
    while digits[length].isDigit {
      value = value &* 10 &+ Int64(digits[length] &- .digitZero)
      length &+= 1
    }
    guard length > 0, length <= 18, !digits[length].continuesNumber, length == 1 || digits[0] != .digitZero else {
      return nil
    }
    return start[0] == .minus ? 0 &- value : value
  }

  /// The value, if it is a well-formed number of at most 15 digits without an exponent. Both the digits and the
  /// power of ten are then exact in a `Double`, so one division rounds correctly.
  @inline(__always) func shortReal(at node: Node) -> Double? {
    guard !isContainer(node) else { return nil }
    let start = bytes + offset(of: node)
    var cursor = start[0] == .minus ? start + 1 : start
    guard cursor[0].isDigit, cursor[0] != .digitZero || !cursor[1].isDigit else { return nil }
    var (value, divisor, digits, isInFraction): (Int64, Int64, Int, Bool) = (0, 1, 0, false)
    while digits <= 15 {
      if cursor[0].isDigit {
        value = value &* 10 &+ Int64(cursor[0] &- .digitZero)
        digits &+= 1
        if isInFraction { divisor &*= 10 }
      } else if cursor[0] == .dot, !isInFraction, cursor[1].isDigit {
        isInFraction = true
      } else {
        break
      }
      cursor += 1
    }
    guard digits <= 15, !cursor[0].continuesNumber else { return nil }
    return start[0] == .minus ? -(Double(value) / Double(divisor)) : Double(value) / Double(divisor)
  }

  /// The bytes to underline for a value: all of a scalar or a small container, and the bracket of a large one.
  func span(of node: Node) -> Range<Int> {
    let start = offset(of: node)
    switch kind(of: node) {
    case .string: return span(ofText: node)
    case .number, .bool, .null: return start..<start + token(at: node).count
    case .array, .object:
      guard successor(of: node).index - node.index <= 24, node != IndexLayout.sequence else { return start..<start + 1 }
      var end = Array(children(of: node)).last.map { span(of: $0).upperBound } ?? start + 1
      while bytes[end].isSpace || bytes[end] == .comma { end += 1 }
      return start..<(bytes[end] == bytes[start] + 2 ? end + 1 : start + 1)
    }
  }

  /// The bytes of a string or a key, quotes included.
  func span(ofText node: Node) -> Range<Int> { offset(of: node)..<strings().end(at: offset(of: node)) }

  /// A value in a few words, for a message: `the string "2"`, `an array of 3 elements`.
  func describe(_ node: Node) -> String {
    switch kind(of: node) {
    case .string: text(at: node).isEmpty ? "an empty string" : "the string \(preview(node))"
    case .number: "the number \(preview(node))"
    case .bool, .null: tokenText(at: node)
    case .array: count(of: node) == 0 ? "an empty array" : "an array of \(count(of: node).counting("element"))"
    case .object: count(of: node) == 0 ? "an empty object" : "an object with \(count(of: node).counting("key"))"
    }
  }

  /// A value on one line, cut to about `limit` characters.
  func preview(_ node: Node, limit: Int = 40) -> String {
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
