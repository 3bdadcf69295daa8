import ExplorerCore

/// Splits Swift source into just enough tokens to find its declarations. The compiler judges what they mean.
package struct SwiftLexer {
  package struct Token {
    package enum Kind { case word, string, symbol, directive }

    package let kind: Kind
    package let range: Range<Int>
    package let text: String
    package let line: Int
    let startsLine: Bool
    /// For an opening bracket, the index of the token that closes it.
    var partner: Int?
  }

  package private(set) var tokens: [Token] = []
  /// The code inside each `\( )` of a string.
  private(set) var interpolations: [Range<Int>] = []
  /// Whether the text ends inside a bracket, a comment or a multi-line string.
  package private(set) var isUnfinished: Bool = false
  /// Whether some bracket has no partner, or one of another kind.
  private(set) var isUnbalanced: Bool = false

  /// Strings inside interpolations are followed no deeper, which bounds the recursion.
  private static let interpolationDepthLimit: Int = 32
  private var bytes: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer(start: nil, count: 0)
  private var offset: Int = 0

  package init(_ text: String) { self.init(Array(text.utf8)) }

  package init(_ source: [UInt8], firstLine: Int = 1) {
    source.withUnsafeBufferPointer {
      bytes = $0
      readTokens(firstLine: firstLine)
      bytes = UnsafeBufferPointer(start: nil, count: 0)
    }
  }

  private mutating func readTokens(firstLine: Int) {
    var line = firstLine
    var lastLine = 0
    var counted = 0
    var open: [Int] = []
    var allowsRegex = true
    tokens.reserveCapacity(bytes.count / 6)
    while skipTrivia() {
      let start = offset
      line += newlines(in: counted..<start)
      let kind = skipToken(allowsRegex: allowsRegex, depth: 0)
      offset = min(offset, bytes.count)
      let text = String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<offset]), as: UTF8.self)
      if kind == .symbol { pairBracket(bytes[start], with: &open) }
      tokens.append(Token(kind: kind, range: start..<offset, text: text, line: line, startsLine: line > lastLine))
      allowsRegex = kind == .symbol ? Self.precedesOperand(bytes[start]) : offset - start == 6 && text == "return"
      if kind == .string || kind == .directive { line += newlines(in: start..<offset) }
      lastLine = line
      counted = offset
    }
    isUnfinished = isUnfinished || !open.isEmpty
    isUnbalanced = isUnbalanced || isUnfinished
  }

  private mutating func pairBracket(_ byte: UInt8, with open: inout [Int]) {
    let opener: UInt8
    switch byte {
    case UInt8(ascii: "("), .openBracket, .openBrace: return open.append(tokens.count)
    case UInt8(ascii: ")"): opener = UInt8(ascii: "(")
    case .closeBracket: opener = .openBracket
    case .closeBrace: opener = .openBrace
    default: return
    }
    guard let last = open.popLast() else {
      isUnbalanced = true
      return
    }
    tokens[last].partner = tokens.count
    if bytes[tokens[last].range.lowerBound] != opener { isUnbalanced = true }
  }

  private static func precedesOperand(_ symbol: UInt8) -> Bool {
    switch symbol {
    case UInt8(ascii: "="), UInt8(ascii: "("), .comma, .colon, .openBrace, .openBracket: true
    default: false
    }
  }

  private func newlines(in range: Range<Int>) -> Int {
    var count = 0
    for index in range where bytes[index] == .newline { count += 1 }
    return count
  }

  /// Zero past the end.
  private func byte(_ distance: Int = 0) -> UInt8 { offset + distance < bytes.count ? bytes[offset + distance] : 0 }

  private func has(_ wanted: UInt8, times count: Int, after distance: Int = 0) -> Bool {
    (0..<count).allSatisfy { byte(distance + $0) == wanted }
  }

  private func hasHashes(_ count: Int, after distance: Int) -> Bool {
    has(UInt8(ascii: "#"), times: count, after: distance)
  }

  private mutating func skip(while isWanted: (UInt8) -> Bool) {
    while offset < bytes.count, isWanted(bytes[offset]) { offset += 1 }
  }

  /// Returns whether a token follows.
  private mutating func skipTrivia() -> Bool {
    while true {
      skip { $0 <= .space }
      let isHashbang = offset == 0 && byte() == UInt8(ascii: "#") && byte(1) == UInt8(ascii: "!")
      if (byte() == .slash && byte(1) == .slash) || isHashbang {
        skip { $0 != .newline }
      } else if byte() == .slash, byte(1) == .asterisk {
        skipBlockComment()
      } else {
        return offset < bytes.count
      }
    }
  }

  private mutating func skipBlockComment() {
    var depth = 0
    repeat {
      if byte() == .slash, byte(1) == .asterisk {
        depth += 1
        offset += 1
      } else if byte() == .asterisk, byte(1) == .slash {
        depth -= 1
        offset += 1
      }
      offset += 1
    } while depth > 0 && offset < bytes.count
    isUnfinished = depth > 0
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte >= 0x80 || byte == UInt8(ascii: "_") || byte == UInt8(ascii: "$")
  }

  private mutating func skipToken(allowsRegex: Bool, depth: Int) -> Token.Kind {
    let start = offset
    skip { $0 == UInt8(ascii: "#") }
    let hashes = offset - start
    if byte() == .quote {
      skipString(hashes: hashes, depth: depth)
      return .string
    }
    if byte() == .slash, hashes > 0 || allowsRegex, skipRegex(hashes: hashes) { return .string }
    if byte() == UInt8(ascii: "`") {
      offset += 1
      skip { $0 != UInt8(ascii: "`") && $0 != .newline }
      if byte() != .newline { offset += 1 }
      return .word
    }
    skip(while: Self.isWordByte)
    guard offset > start else {
      offset += byte() == .minus && byte(1) == UInt8(ascii: ">") ? 2 : 1
      return .symbol
    }
    guard hashes == 1,
      ["#if", "#else", "#elseif", "#endif"].contains(String(decoding: bytes[start..<offset], as: UTF8.self))
    else { return .word }
    skipCondition()
    return .directive
  }

  /// The condition of an `#if` goes on over a line break inside parentheses, and on either side of `&&` or `||`.
  private mutating func skipCondition() {
    let isJoiner = { (byte: UInt8) in byte == UInt8(ascii: "&") || byte == UInt8(ascii: "|") }
    var open = 0
    var end = offset
    while skipTrivia() {
      let startsLine = newlines(in: end..<offset) > 0
      if startsLine, open <= 0, !isJoiner(bytes[end - 1]), !isJoiner(byte()) { break }
      if byte() == UInt8(ascii: "(") { open += 1 }
      if byte() == UInt8(ascii: ")") { open -= 1 }
      offset += 1
      end = offset
    }
    offset = end
  }

  private mutating func skipString(hashes: Int, depth: Int) {
    let isMultiline = has(.quote, times: 3) && !(hashes > 0 && hasHashes(hashes, after: 3))
    let quotes = isMultiline ? 3 : 1
    offset += quotes
    while offset < bytes.count {
      if byte() == .quote, has(.quote, times: quotes), hasHashes(hashes, after: quotes) {
        offset += quotes + hashes
        return
      }
      if !isMultiline, byte() == .newline { return }
      guard byte() == .backslash, hasHashes(hashes, after: 1) else {
        offset += 1
        continue
      }
      offset += hashes + 1
      if byte() == UInt8(ascii: "("), depth < Self.interpolationDepthLimit {
        skipInterpolation(depth: depth + 1)
      } else {
        offset += 1
      }
    }
    if isMultiline { isUnfinished = true }
  }

  private mutating func skipInterpolation(depth: Int) {
    let start = offset
    var open = 0
    repeat {
      guard skipTrivia() else { return }
      if byte() == UInt8(ascii: "(") { open += 1 }
      if byte() == UInt8(ascii: ")") { open -= 1 }
      _ = skipToken(allowsRegex: false, depth: depth)
    } while open > 0
    if depth == 1 { interpolations.append(start..<min(offset, bytes.count)) }
  }

  /// A bare regular expression starts with no space, and closes on its own line.
  private mutating func skipRegex(hashes: Int) -> Bool {
    let start = offset
    offset += 1
    let isPlausible = hashes > 0 || (byte() != .space && byte() != UInt8(ascii: ")"))
    while isPlausible, offset < bytes.count, hashes > 0 || byte() != .newline {
      if byte() == .slash, hasHashes(hashes, after: 1) {
        offset += 1 + hashes
        return true
      }
      offset += byte() == .backslash ? 2 : 1
    }
    offset = start
    return false
  }
}
