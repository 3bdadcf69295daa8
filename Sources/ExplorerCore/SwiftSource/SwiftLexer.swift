/// Splits Swift source into just enough tokens to find its declarations. The compiler judges what they mean.
struct SwiftLexer {
  struct Token {
    enum Kind { case word, string, symbol, directive }

    let kind: Kind
    let range: Range<Int>
    let text: String
    let line: Int
    let startsLine: Bool
    /// For an opening bracket, the index of the token that closes it.
    var partner: Int?
  }

  private let bytes: [UInt8]
  private var offset: Int = 0
  private(set) var tokens: [Token] = []
  /// Whether the text ends inside a bracket, a comment or a multi-line string.
  private(set) var isUnfinished: Bool = false

  init(_ text: String) {
    bytes = Array(text.utf8)
    var (line, lastLine, counted) = (1, 0, 0)
    var open: [Int] = []
    while skipTrivia() {
      let start = offset
      line += bytes[counted..<start].count { $0 == .newline }
      let kind = skipToken(after: tokens.last?.text, depth: 0)
      offset = min(offset, bytes.count)
      let text = String(decoding: bytes[start..<offset], as: UTF8.self)
      if kind == .symbol, ["(", "[", "{"].contains(text) { open.append(tokens.count) }
      if kind == .symbol, [")", "]", "}"].contains(text), let opener = open.popLast() {
        tokens[opener].partner = tokens.count
      }
      tokens.append(Token(kind: kind, range: start..<offset, text: text, line: line, startsLine: line > lastLine))
      line += bytes[start..<offset].count { $0 == .newline }
      (lastLine, counted) = (line, offset)
    }
    isUnfinished = isUnfinished || !open.isEmpty
  }

  private func has(_ text: String) -> Bool { offset < bytes.count && bytes[offset...].starts(with: text.utf8) }

  private mutating func skip(while isWanted: (UInt8) -> Bool) {
    while offset < bytes.count, isWanted(bytes[offset]) { offset += 1 }
  }

  /// Returns whether a token follows.
  private mutating func skipTrivia() -> Bool {
    while true {
      skip { $0 <= .space }
      if has("//") || (offset == 0 && has("#!")) {
        skip { $0 != .newline }
      } else if has("/*") {
        var depth = 0
        repeat {
          let change = has("/*") ? 1 : has("*/") ? -1 : 0
          depth += change
          offset += change == 0 ? 1 : 2
        } while depth > 0 && offset < bytes.count
        isUnfinished = depth > 0
      } else {
        return offset < bytes.count
      }
    }
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte >= 0x80 || byte == UInt8(ascii: "_") || byte == UInt8(ascii: "$")
  }

  private mutating func skipToken(after previous: String?, depth: Int) -> Token.Kind {
    let start = offset
    skip { $0 == UInt8(ascii: "#") }
    let hashes = String(repeating: "#", count: offset - start)
    if has("\"") {
      skipString(hashes: hashes, depth: depth)
      return .string
    }
    if has("/"), !hashes.isEmpty || [nil, "=", "(", ",", ":", "return", "{", "["].contains(previous),
      skipRegex(hashes: hashes)
    {
      return .string
    }
    if has("`") {
      offset += 1
      skip { $0 != UInt8(ascii: "`") && $0 != .newline }
      offset += 1
      return .word
    }
    skip(while: Self.isWordByte)
    guard offset > start else {
      offset += has("->") ? 2 : 1
      return .symbol
    }
    guard ["#if", "#else", "#elseif", "#endif"].contains(String(decoding: bytes[start..<offset], as: UTF8.self)) else {
      return .word
    }
    skip { $0 != .newline }
    return .directive
  }

  private mutating func skipString(hashes: String, depth: Int) {
    let quote = has("\"\"\"") && !has("\"\"\"" + (hashes.isEmpty ? "\0" : hashes)) ? "\"\"\"" : "\""
    offset += quote.count
    while offset < bytes.count, !has(quote + hashes) {
      if quote.count == 1, bytes[offset] == .newline { return }
      if has("\\" + hashes + "("), depth < 32 {
        offset += hashes.count + 1
        skipInterpolation(depth: depth + 1)
      } else {
        offset += has("\\" + hashes) ? hashes.count + 2 : 1
      }
    }
    if offset >= bytes.count, quote.count == 3 { isUnfinished = true }
    offset += quote.count + hashes.count
  }

  private mutating func skipInterpolation(depth: Int) {
    var open = 0
    repeat {
      guard skipTrivia() else { return }
      open += has("(") ? 1 : has(")") ? -1 : 0
      _ = skipToken(after: "", depth: depth)
    } while open > 0
  }

  /// A bare regular expression starts with no space, and closes on its own line.
  private mutating func skipRegex(hashes: String) -> Bool {
    let start = offset
    offset += 1
    let isPlausible = !hashes.isEmpty || !(has(" ") || has(")"))
    while isPlausible, offset < bytes.count, !hashes.isEmpty || bytes[offset] != .newline {
      if has("/" + hashes) {
        offset += 1 + hashes.count
        return true
      }
      offset += bytes[offset] == .backslash ? 2 : 1
    }
    offset = start
    return false
  }
}
