/// Splits Swift source into just enough tokens to find its declarations. The compiler judges what they mean.
struct SwiftLexer {
  struct Lexeme {
    enum Kind { case word, string, symbol, directive }

    let kind: Kind
    let range: Range<Int>
    let text: String
    let line: Int
    let startsLine: Bool
    /// The innermost bracket that is open before it. For a closing bracket, that is the one which it closes.
    var opener: Int?
    /// For an opening bracket, the token that closes it.
    var partner: Int?
  }

  private(set) var tokens: [Lexeme] = []
  /// The parentheses of each `\( )` of a string, with their code.
  private(set) var interpolations: [Range<Int>] = []
  /// Whether the text ends inside a bracket, a comment or a multi-line string.
  private(set) var isUnfinished: Bool = false
  /// Whether some bracket has no partner, or one of another kind.
  private(set) var isUnbalanced: Bool = false

  /// Strings inside interpolations are followed no deeper, which bounds the recursion.
  private static let interpolationDepthLimit: Int = 32
  private var bytes: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer(start: nil, count: 0)
  private var offset: Int = 0

  init(_ source: [UInt8], firstLine: Int) {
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
      let opener = open.last
      if kind == .symbol { pairBracket(bytes[start], with: &open) }
      tokens.append(
        Lexeme(kind: kind, range: start..<offset, text: text, line: line, startsLine: line > lastLine, opener: opener))
      allowsRegex =
        kind == .symbol ? Self.precedesOperand(bytes[start]) : offset - start == 6 && text == Keyword.return.rawValue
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
    case UInt8(ascii: "("), UInt8(ascii: "["), UInt8(ascii: "{"): return open.append(tokens.count)
    case UInt8(ascii: ")"): opener = UInt8(ascii: "(")
    case UInt8(ascii: "]"): opener = UInt8(ascii: "[")
    case UInt8(ascii: "}"): opener = UInt8(ascii: "{")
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
    switch Unicode.Scalar(symbol) {
    case "=", "(", ",", ":", "{", "[": true
    default: false
    }
  }

  private func newlines(in range: Range<Int>) -> Int {
    var count = 0
    for index in range where bytes[index] == .lineFeed { count += 1 }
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
      skip { $0 <= .blank }
      let isHashbang = offset == 0 && byte() == UInt8(ascii: "#") && byte(1) == UInt8(ascii: "!")
      if (byte() == UInt8(ascii: "/") && byte(1) == UInt8(ascii: "/")) || isHashbang {
        skip { $0 != .lineFeed }
      } else if byte() == UInt8(ascii: "/"), byte(1) == UInt8(ascii: "*") {
        skipBlockComment()
      } else {
        return offset < bytes.count
      }
    }
  }

  private mutating func skipBlockComment() {
    var depth = 0
    repeat {
      if byte() == UInt8(ascii: "/"), byte(1) == UInt8(ascii: "*") {
        depth += 1
        offset += 1
      } else if byte() == UInt8(ascii: "*"), byte(1) == UInt8(ascii: "/") {
        depth -= 1
        offset += 1
      }
      offset += 1
    } while depth > 0 && offset < bytes.count
    isUnfinished = depth > 0
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    (byte | 0x20) &- UInt8(ascii: "a") < 26 || byte &- UInt8(ascii: "0") < 10 || byte >= 0x80
      || byte == UInt8(ascii: "_") || byte == UInt8(ascii: "$")
  }

  private mutating func skipToken(allowsRegex: Bool, depth: Int) -> Lexeme.Kind {
    let start = offset
    skip { $0 == UInt8(ascii: "#") }
    let hashes = offset - start
    if byte() == .quotationMark {
      skipString(hashes: hashes, depth: depth)
      return .string
    }
    if byte() == UInt8(ascii: "/"), hashes > 0 || allowsRegex, skipRegex(hashes: hashes) { return .string }
    if byte() == UInt8(ascii: "`") {
      offset += 1
      skip { $0 != UInt8(ascii: "`") && $0 != .lineFeed }
      if byte() != .lineFeed { offset += 1 }
      return .word
    }
    skip(while: Self.isWordByte)
    guard offset > start else {
      offset += byte() == UInt8(ascii: "-") && byte(1) == UInt8(ascii: ">") ? 2 : 1
      return .symbol
    }
    guard hashes == 1,
      Directive(rawValue: String(decoding: bytes[start..<offset], as: UTF8.self)) != nil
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
    let isMultiline = has(.quotationMark, times: 3) && !(hashes > 0 && hasHashes(hashes, after: 3))
    let quotes = isMultiline ? 3 : 1
    offset += quotes
    while offset < bytes.count {
      if byte() == .quotationMark, has(.quotationMark, times: quotes), hasHashes(hashes, after: quotes) {
        offset += quotes + hashes
        return
      }
      if !isMultiline, byte() == .lineFeed { return }
      guard byte() == .escapeMark, hasHashes(hashes, after: 1) else {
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
    let isPlausible = hashes > 0 || (byte() != .blank && byte() != UInt8(ascii: ")"))
    while isPlausible, offset < bytes.count, hashes > 0 || byte() != .lineFeed {
      if byte() == UInt8(ascii: "/"), hasHashes(hashes, after: 1) {
        offset += 1 + hashes
        return true
      }
      offset += byte() == .escapeMark ? 2 : 1
    }
    offset = start
    return false
  }
}

extension UInt8 {
  static var lineFeed: UInt8 { 0x0A }
  static var blank: UInt8 { 0x20 }
  static var quotationMark: UInt8 { 0x22 }
  static var escapeMark: UInt8 { 0x5C }
}
