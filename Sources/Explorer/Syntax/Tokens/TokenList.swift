/// The tokens of a text, by their positions. Only this target counts positions; others ask a `Snippet` or a `Token`.
final class TokenList: Sendable, Hashable {
  let bytes: [UInt8]
  let count: Int
  /// As ranges of bytes, in order.
  let interpolations: [Range<Int>]
  let isUnfinished: Bool
  let isUnbalanced: Bool
  private let tokens: [SwiftLexer.Lexeme]

  init(_ bytes: [UInt8], firstLine: Int = 1) {
    let lexer = SwiftLexer(bytes, firstLine: firstLine)
    self.bytes = bytes
    tokens = lexer.tokens
    count = tokens.count
    interpolations = lexer.interpolations
    isUnfinished = lexer.isUnfinished
    isUnbalanced = lexer.isUnbalanced
  }

  static func == (first: TokenList, second: TokenList) -> Bool { first === second }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

  /// Outside the list there is an empty token at the end of the text, so that broken code needs no care.
  subscript(index: Int) -> SwiftLexer.Lexeme {
    index >= 0 && index < count
      ? tokens[index]
      : .init(kind: .symbol, range: bytes.count..<bytes.count, text: "", line: tokens.last?.line ?? 1, startsLine: true)
  }

  subscript(range: Range<Int>) -> Snippet { Snippet(list: self, range: range) }

  /// Empty if the bounds are the wrong way round.
  subscript(from start: Int, to end: Int) -> Snippet { self[start..<max(start, end)] }

  func token(_ index: Int) -> Token { Token(list: self, index: index) }

  func text(_ index: Int) -> String { index >= 0 && index < count ? tokens[index].text : "" }

  func text(ofBytes range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// The first character of a symbol, and zero for any other token. Comparing it is far cheaper than comparing text.
  func symbol(_ index: Int) -> Unicode.Scalar {
    Unicode.Scalar(
      index >= 0 && index < count && tokens[index].kind == .symbol ? bytes[tokens[index].range.lowerBound] : 0)
  }

  func isWord(_ index: Int) -> Bool { index >= 0 && index < count && tokens[index].kind == .word }

  /// Nil after a dot, where only `init` and `self` keep their meaning.
  func keyword(_ index: Int) -> Keyword? {
    guard isWord(index), let keyword = Keyword.bySpelling[tokens[index].text] else { return nil }
    return followsDot(index) && keyword != .initializer && keyword != .selfValue ? nil : keyword
  }

  func has(_ keywords: Keyword..., at index: Int) -> Bool { keyword(index).map(keywords.contains) ?? false }

  /// The dots of a range do not count.
  func followsDot(_ index: Int) -> Bool {
    symbol(index - 1) == "." && !(symbol(index - 2) == "." && touchesPrevious(index - 1))
  }

  func touchesPrevious(_ index: Int) -> Bool {
    index > 0 && index < count && tokens[index - 1].range.upperBound == tokens[index].range.lowerBound
  }

  /// The index after a token, or after all that its bracket encloses.
  func after(_ index: Int) -> Int { (index < count ? tokens[index].partner ?? index : index) + 1 }

  /// What a bracket encloses; empty if it is never closed.
  func inside(_ opener: Int) -> Range<Int> { opener + 1..<(self[opener].partner ?? opener + 1) }

  /// The bracket that a token closes.
  func opener(closedAt index: Int) -> Int? { self[index].opener.flatMap { self[$0].partner == index ? $0 : nil } }

  /// The tokens that are outside a range's brackets, with the opening brackets themselves.
  func outermost(in range: Range<Int>) -> [Int] {
    Array(sequence(first: range.lowerBound, next: after).prefix { $0 < range.upperBound })
  }

  /// The index after the `>` that closes a `<`.
  func endOfAngles(at start: Int, limit: Int) -> Int {
    var index = start
    var depth = 0
    repeat {
      if symbol(index) == "<" { depth += 1 }
      if symbol(index) == ">" { depth -= 1 }
      index = after(index)
    } while depth > 0 && index < limit
    return min(index, limit)
  }

  /// The first of these symbols or keywords outside any brackets, or the end.
  func first(of symbols: String..., or keywords: Keyword..., in range: Range<Int>) -> Int {
    let wanted = symbols + keywords.map(\.rawValue)
    var index = range.lowerBound
    while index < range.upperBound, !wanted.contains(text(index)) {
      let opensAngles = symbol(index) == "<" && touchesPrevious(index) && isWord(index - 1)
      index = opensAngles ? endOfAngles(at: index, limit: range.upperBound) : after(index)
    }
    return min(index, range.upperBound)
  }

  func first(_ keyword: Keyword, in range: Range<Int>) -> Int { first(of: keyword.rawValue, in: range) }

  func split(_ range: Range<Int>, at separator: String = ",") -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = first(of: separator, in: start..<range.upperBound)
      if end > start { parts.append(start..<end) }
      start = end + 1
    }
    return parts
  }

  // MARK: Where a declaration or a statement ends

  /// The index after the declaration or the statement that starts at an index.
  func endOfItem(from start: Int, limit: Int) -> Int {
    var index = after(start)
    while index < limit, symbol(index) != ";", self[index].kind != .directive {
      // Brackets are skipped in pairs, so this one closes the block that the item is in.
      if endsStatement(before: index) || symbol(index) == "}" { break }
      index = after(index)
    }
    return min(index, limit)
  }

  /// Whether the line break before a token ends a statement.
  func endsStatement(before index: Int) -> Bool { self[index].startsLine && !leadsOn(index - 1) && !carriesOn(index) }

  /// Whether a line that ends with this token is incomplete.
  private func leadsOn(_ index: Int) -> Bool {
    switch symbol(index) {
    case "\0":
      return has(
        .where, .try, .await, .if, .guard, .while, .switch, .else, .as, .is, .let, .var, .throw, .case, at: index)
    case "=", ",", ".", ":", "&", "|", "+", "-", "*", "/", "%", "^", "<": return true
    case ">": return !touchesPrevious(index) && !self[index].startsLine
    case "?":
      let first = symbol(index - 1) == "?" && touchesPrevious(index) ? index - 1 : index
      return !touchesPrevious(first) || has(.try, at: first - 1)
    default: return false
    }
  }

  /// Whether a line that starts with this token continues the one before.
  private func carriesOn(_ index: Int) -> Bool {
    switch symbol(index) {
    case "\0":
      has(.else, .catch, .where, .throws, .rethrows, .as, .is, at: index)
        || (has(.async, at: index) && !has(.let, at: index + 1))
    case "@", "(", "[": false
    case "!": symbol(index + 1) == "="
    default: true
    }
  }
}
