import Foundation

/// Telling values apart and putting them in order, as JSONPath does: numbers by value, and strings by code point.
extension Document {
  /// The UTF-8 of a string or a key, without its escapes.
  @inline(__always) package func withBytes<Result>(of node: Node, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result)
    rethrows -> Result
  {
    if isValidUTF8, let plain = unescapedBytes(at: node) { return try body(plain) }
    var text = text(at: node)
    return try text.withUTF8(body)
  }

  /// Bytes that two values share exactly when they are equal, whatever their spelling and the order of their keys.
  package func identity(of node: Node) -> [UInt8] {
    var identity: [UInt8] = []
    appendIdentity(of: node, to: &identity)
    return identity
  }

  package func appendIdentity(of node: Node, to identity: inout [UInt8]) {
    // UTF-8 has no such byte, so it can end any part.
    let terminator: UInt8 = 0xFF
    switch kind(of: node) {
    case .string:
      identity.append(.quote)
      withBytes(of: node) { identity += $0 }
    case .bool, .null: identity += token(at: node)
    case .number: identity += (plainSpelling(ofNumber: node) ?? tokenText(at: node)).utf8
    case .array:
      identity.append(.openBracket)
      for child in children(of: node) { appendIdentity(of: child, to: &identity) }
    case .object:
      identity.append(.openBrace)
      let named = Array(members(of: node)).map { (key: Array(text(at: $0.key).utf8), value: $0.value) }
      for member in named.uniqued(by: \.key).sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
        identity += [.quote] + member.key + [terminator]
        appendIdentity(of: member.value, to: &identity)
      }
    }
    identity.append(terminator)
  }

  private func plainSpelling(ofNumber node: Node) -> String? {
    if let integer = shortInteger(at: node) { return String(integer) }
    guard let number = number(at: node)?.json.flatMap(NumberLiteral.init) else { return nil }
    let (digits, exponent) = number.significand
    guard !digits.isEmpty else { return "0" }
    let isShortInteger = exponent >= 0 && digits.utf8.count + exponent <= 18
    let tail = isShortInteger ? String(repeating: "0", count: exponent) : "e\(exponent)"
    return (number.isNegative ? "-" : "") + digits + tail
  }

  package func isEqual(_ node: Node, to other: Node, in otherDocument: Document) -> Bool {
    let kind = kind(of: node)
    guard kind == otherDocument.kind(of: other) else { return false }
    switch kind {
    case .null: return true
    case .bool: return isTrue(node) == otherDocument.isTrue(other)
    case .string, .number:
      // NaN has no order, and is still the same value as another.
      return order(of: node, and: other, in: otherDocument).map { $0 == .orderedSame }
        ?? (identity(of: node) == otherDocument.identity(of: other))
    case .array, .object:
      return count(of: node) == otherDocument.count(of: other)
        && identity(of: node) == otherDocument.identity(of: other)
    }
  }

  /// Nil unless both are numbers or both are strings.
  package func order(of node: Node, and other: Node, in otherDocument: Document) -> ComparisonResult? {
    switch (kind(of: node), otherDocument.kind(of: other)) {
    case (.string, .string):
      return withBytes(of: node) { first in
        otherDocument.withBytes(of: other) { second in
          if first.elementsEqual(second) { return .orderedSame }
          return first.lexicographicallyPrecedes(second) ? .orderedAscending : .orderedDescending
        }
      }
    case (.number, .number):
      if let first = shortInteger(at: node), let second = otherDocument.shortInteger(at: other) {
        return ComparisonResult(first, second)
      }
      if let first = shortReal(at: node), let second = otherDocument.shortReal(at: other) {
        return ComparisonResult(first, second)
      }
      guard let first = number(at: node), let second = otherDocument.number(at: other) else { return nil }
      return first.order(against: second)
    default: return nil
    }
  }
}

extension NumberLiteral {
  /// By the digits, since two identifiers of 19 digits may be one `Double`.
  fileprivate func order(against other: NumberLiteral) -> ComparisonResult? {
    guard let first = sizeAndSign, let second = other.sizeAndSign else { return nil }
    guard first.sign == second.sign else { return ComparisonResult(first.sign, second.sign) }
    let (low, high) = first.sign < 0 ? (second, first) : (first, second)
    return low.scale == high.scale ? ComparisonResult(low.digits, high.digits) : ComparisonResult(low.scale, high.scale)
  }

  private var sizeAndSign: (sign: Int, scale: Int, digits: String)? {
    if form == .infinity { return (isNegative ? -1 : 1, .max, "") }
    guard let (digits, exponent) = json.flatMap(NumberLiteral.init)?.significand else { return nil }
    guard !digits.isEmpty else { return (0, 0, "") }
    return (isNegative ? -1 : 1, digits.utf8.count + exponent, digits)
  }
}

extension ComparisonResult {
  package init<Value: Comparable>(_ first: Value, _ second: Value) {
    if first == second {
      self = .orderedSame
    } else {
      self = first < second ? .orderedAscending : .orderedDescending
    }
  }
}
