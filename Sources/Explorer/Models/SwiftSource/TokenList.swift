import ExplorerCore

/// The tokens of a text, and the ways of moving through them that every reader of Swift here needs.
package struct TokenList: RandomAccessCollection {
  package let bytes: [UInt8]
  private let tokens: [SwiftLexer.Token]
  /// The code inside each `\( )` of a string, as ranges of bytes in order.
  let interpolations: [Range<Int>]
  let isUnbalanced: Bool

  package init(_ text: String) { self.init(Array(text.utf8)) }

  init(_ bytes: [UInt8], firstLine: Int = 1) {
    let lexer = SwiftLexer(bytes, firstLine: firstLine)
    self.bytes = bytes
    tokens = lexer.tokens
    interpolations = lexer.interpolations
    isUnbalanced = lexer.isUnbalanced
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { tokens.count }

  package subscript(index: Int) -> SwiftLexer.Token { tokens[index] }

  /// Empty outside the list.
  package func text(_ index: Int) -> String { index >= 0 && index < tokens.count ? tokens[index].text : "" }

  /// The first byte of a symbol, and zero for any other token. Comparing it is far cheaper than comparing text.
  package func symbol(_ index: Int) -> UInt8 {
    index >= 0 && index < tokens.count && tokens[index].kind == .symbol ? bytes[tokens[index].range.lowerBound] : 0
  }

  func isWord(_ index: Int) -> Bool { index >= 0 && index < tokens.count && tokens[index].kind == .word }

  /// The index after a token, or after all that its bracket encloses.
  package func after(_ index: Int) -> Int { (index < tokens.count ? tokens[index].partner ?? index : index) + 1 }

  /// The bytes that a range of tokens covers. It must not be empty.
  package func span(_ range: Range<Int>) -> Range<Int> {
    tokens[range.lowerBound].range.lowerBound..<tokens[range.upperBound - 1].range.upperBound
  }

  package func source(_ range: Range<Int>) -> String {
    range.isEmpty ? "" : String(decoding: bytes[span(range)], as: UTF8.self)
  }

  /// The tokens without the line breaks and the comments between them.
  func oneLine(_ range: Range<Int>) -> String {
    range.map { (touchesPrevious($0) || $0 == range.lowerBound ? "" : " ") + text($0) }.joined()
  }

  package func words(in range: Range<Int>) -> [String] {
    tokens[range].filter { $0.kind == .word }.map(\.text.withoutBackticks)
  }

  /// The dotted name that starts at a word.
  func dottedName(at start: Int) -> [String] {
    var parts = [text(start).withoutBackticks]
    var index = start + 1
    while symbol(index) == .dot, isWord(index + 1) {
      parts.append(text(index + 1).withoutBackticks)
      index += 2
    }
    return parts
  }

  /// Each name in a range, with the parts that follow it after dots.
  func dottedNames(in range: Range<Int>) -> [String] {
    range.filter { isWord($0) && symbol($0 - 1) != .dot }.map { dottedName(at: $0).joined(separator: ".") }
  }

  func touchesPrevious(_ index: Int) -> Bool {
    index > 0 && index < tokens.count && tokens[index - 1].range.upperBound == tokens[index].range.lowerBound
  }

  /// The token at a byte offset, or the last one before it.
  package func index(atOffset offset: Int) -> Int {
    Swift.max(0, tokens.partitionPoint { $0.range.lowerBound > offset } - 1)
  }

  /// The index after the `>` that closes a `<`.
  func endOfAngles(at start: Int, limit: Int) -> Int {
    var index = start
    var depth = 0
    repeat {
      if symbol(index) == UInt8(ascii: "<") { depth += 1 }
      if symbol(index) == UInt8(ascii: ">") { depth -= 1 }
      index = after(index)
    } while depth > 0 && index < limit
    return Swift.min(index, limit)
  }

  /// The first of these tokens outside any brackets, or the end.
  package func first(of wanted: String..., in range: Range<Int>) -> Int {
    var index = range.lowerBound
    while index < range.upperBound, !wanted.contains(tokens[index].text) {
      let opensAngles = symbol(index) == UInt8(ascii: "<") && touchesPrevious(index) && isWord(index - 1)
      index = opensAngles ? endOfAngles(at: index, limit: range.upperBound) : after(index)
    }
    return Swift.min(index, range.upperBound)
  }

  package func split(_ range: Range<Int>, at separator: String = ",") -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = first(of: separator, in: start..<range.upperBound)
      if end > start { parts.append(start..<end) }
      start = end + 1
    }
    return parts
  }

  /// What a bracket encloses; empty if it is never closed.
  func inside(_ opener: Int) -> Range<Int> { opener + 1..<(tokens[opener].partner ?? opener + 1) }

  /// The arguments of the call whose `(` is at an index.
  package func arguments(at opener: Int) -> [(label: String?, value: Range<Int>)] {
    split(inside(opener)).map { part in
      let hasLabel = part.count > 1 && isWord(part.lowerBound) && symbol(part.lowerBound + 1) == .colon
      return hasLabel ? (text(part.lowerBound).withoutBackticks, part.dropFirst(2)) : (nil, part)
    }
  }

  /// The content of a string literal without interpolation.
  func literal(_ index: Int) -> String? {
    guard text(index).hasPrefix("\""), !text(index).contains("\\(") else { return nil }
    var cursor = TextCursor(text(index))
    return try? cursor.takeQuoted()
  }

  // MARK: Where a declaration or a statement ends

  private static let leadingOnWords: Set<String> = [
    "where", "try", "await", "if", "guard", "while", "switch", "else", "as", "is", "let", "var", "throw", "case",
  ]
  private static let carryingOnWords: Set<String> = ["else", "catch", "where", "throws", "rethrows", "as", "is"]

  /// The index after the declaration or the statement that starts at an index.
  func endOfItem(from start: Int, limit: Int) -> Int {
    var index = after(start)
    while index < limit, symbol(index) != UInt8(ascii: ";"), tokens[index].kind != .directive {
      // Brackets are skipped in pairs, so this one closes the block that the item is in.
      if endsStatement(before: index) || symbol(index) == UInt8(ascii: "}") { break }
      index = after(index)
    }
    return Swift.min(index, limit)
  }

  /// Whether the line break before a token ends a statement.
  func endsStatement(before index: Int) -> Bool { self[index].startsLine && !leadsOn(index - 1) && !carriesOn(index) }

  /// Whether a line that ends with this token is incomplete.
  private func leadsOn(_ index: Int) -> Bool {
    switch Unicode.Scalar(symbol(index)) {
    case "\0": return Self.leadingOnWords.contains(text(index)) && symbol(index - 1) != .dot
    case "=", ",", ".", ":", "&", "|", "+", "-", "*", "/", "%", "^", "<": return true
    case ">": return !touchesPrevious(index) && !tokens[index].startsLine
    case "?":
      let first = symbol(index - 1) == UInt8(ascii: "?") && touchesPrevious(index) ? index - 1 : index
      return !touchesPrevious(first) || text(first - 1) == "try"
    default: return false
    }
  }

  /// Whether a line that starts with this token continues the one before.
  private func carriesOn(_ index: Int) -> Bool {
    switch Unicode.Scalar(symbol(index)) {
    case "\0": Self.carryingOnWords.contains(text(index)) || (text(index) == "async" && text(index + 1) != "let")
    case "@", "(", "[": false
    case "!": symbol(index + 1) == UInt8(ascii: "=")
    default: true
    }
  }
}

extension String {
  package var withoutBackticks: String { utf8.first == UInt8(ascii: "`") ? filter { $0 != "`" } : self }
}
