/// A run of tokens: a file, a declaration, a statement, an expression, or a part of one.
///
/// It has no indices. The other files of this target say what it can be read as, and none of them fails on broken code.
package struct Snippet: Hashable, Sendable, Sequence {
  let list: TokenList
  let range: Range<Int>

  package struct Iterator: IteratorProtocol {
    let list: TokenList
    var index: Int
    let end: Int

    package mutating func next() -> Token? {
      index += 1
      return index <= end ? list.token(index - 1) : nil
    }
  }

  package func makeIterator() -> Iterator { Iterator(list: list, index: range.lowerBound, end: range.upperBound) }

  package var count: Int { range.count }
  package var isEmpty: Bool { range.isEmpty }
  package var first: Token? { isEmpty ? nil : start }
  package var last: Token? { isEmpty ? nil : end }
  /// The first token and the last, of a snippet that is not empty.
  package var start: Token { list.token(range.lowerBound) }
  package var end: Token { list.token(range.upperBound - 1) }
  /// The keyword that it starts with.
  package var keyword: Keyword? { first?.keyword }

  package func contains(_ token: Token) -> Bool { range.contains(token.index) }
  package func overlaps(_ other: Snippet) -> Bool { range.overlaps(other.range) }

  // MARK: Parts

  package func from(_ token: Token) -> Snippet { list[from: token.index, to: range.upperBound] }
  package func after(_ token: Token) -> Snippet { list[from: token.index + 1, to: range.upperBound] }
  package func upTo(_ token: Token) -> Snippet { list[from: range.lowerBound, to: token.index] }
  package func through(_ token: Token) -> Snippet { list[from: range.lowerBound, to: token.index + 1] }
  /// Without a `self.` at its start.
  package var withoutSelf: Snippet { keyword == .selfValue ? list[range.dropFirst(2)] : self }
  package var semicolonSeparated: [Snippet] { list.split(range, at: ";").map { list[$0] } }

  /// What lies before, between and after some parts of it, which are in order.
  package func parts(around gaps: [Snippet]) -> [Snippet] {
    zip([range.lowerBound] + gaps.map(\.range.upperBound), gaps.map(\.range.lowerBound) + [range.upperBound]).map {
      list[from: $0, to: $1]
    }
  }

  // MARK: Text

  package var bytes: Range<Int> { start.bytes.lowerBound..<(isEmpty ? start.bytes.lowerBound : end.bytes.upperBound) }
  package var text: String { list.text(ofBytes: bytes) }
  package var line: Int { start.line }
  package var lines: ClosedRange<Int> { line...Swift.max(line, end.line) }
  package var lineCount: Int { isEmpty ? 0 : end.line - line + 1 }
  /// Without any space, so that two layouts of it are equal.
  package var compactText: String { range.map(list.text).joined() }
  /// Whether its text ends inside a bracket, a comment or a multi-line string.
  package var isUnfinished: Bool { list.isUnfinished }

  /// Without the line breaks and the comments between its tokens.
  package func oneLine(spelling spell: (Token) -> String = \.text) -> String {
    map { (list.touchesPrevious($0.index) || $0 == start ? "" : " ") + spell($0) }.joined()
  }

  /// Statements on one line, with semicolons between them and with no `self.`.
  package func inlined(spelling spell: (Token) -> String) -> String {
    map { token in
      let isSelf = token.keyword == .selfValue && !token.isMember || list.token(token.index + 1).isOwnMember
      return (token == start ? "" : separator(before: token.index)) + (isSelf ? "" : spell(token))
    }.joined()
  }

  private func separator(before index: Int) -> String {
    guard !list.touchesPrevious(index), !["[", "("].contains(list.symbol(index - 1)),
      !["]", ")"].contains(list.symbol(index))
    else { return "" }
    let isAtEdge = list.symbol(index - 1) == "{" || list.has(.in, at: index - 1) || list.symbol(index) == "}"
    return list.endsStatement(before: index) && !isAtEdge ? "; " : " "
  }

  // MARK: Words

  package var words: [String] { range.filter(list.isWord).map { list.text($0).withoutBackticks } }
  /// With those in the interpolations of its strings.
  package var allWords: [String] { words + interpolations.flatMap(\.code.allWords) }
  /// The names that may be variables: no labels, and no members.
  package var variableNames: [String] {
    Set(words).filter { !valueUses(of: $0).isEmpty }.sorted() + interpolations.flatMap(\.code.variableNames)
  }
  /// `Client` and `decoder` for `Client(token: secret).decoder`.
  package var outermostWords: [Token] { list.outermost(in: range).filter(list.isWord).map(list.token) }
  /// Each name, with the parts that follow it after dots.
  package var dottedNames: [String] {
    filter { $0.isWord && ($0 == start || !$0.isMember) }.map {
      $0.dottedParts.filter(contains).map(\.name).joined(separator: ".")
    }
  }

  /// Looks into the interpolations of its strings too.
  package func has(_ keywords: Keyword...) -> Bool { hasAny(of: keywords) }

  private func hasAny(of keywords: [Keyword]) -> Bool {
    contains { $0.keyword.map(keywords.contains) == true } || interpolations.contains { $0.code.hasAny(of: keywords) }
  }

  package func mentions(_ word: String) -> Bool { range.contains { list.text($0) == word } }
  package func tokens(named name: String) -> [Token] {
    range.filter { list.text($0).withoutBackticks == name }.map(list.token)
  }
  /// Whether it has a `let` or a `var` of a name.
  package func declares(_ name: String) -> Bool { tokens(named: name).contains(where: \.isDeclared) }

  /// The places where it uses a name as a value: not as a member, a label, or a name that it declares.
  package func valueUses(of name: String) -> [Token] {
    tokens(named: name).filter { !$0.isMember && !$0.isLabel && !$0.isDeclared }
  }

  /// Whether it has a comparison, `&&`, `||` or `? :` outside all brackets, and so needs parentheses after a `??`.
  package var bindsLoosely: Bool {
    // The angle brackets of `Set<Int>()` compare nothing.
    guard call?.tokens != self else { return false }
    return list.outermost(in: range).dropFirst().contains {
      "<>=&|".unicodeScalars.contains(list.symbol($0)) || (list.symbol($0) == "?" && !list.touchesPrevious($0))
    }
  }

  /// The words that are no members and no labels, with those in the interpolations of its strings.
  package var bareWords: [(name: String, bytes: Range<Int>)] {
    let own = filter { $0.isWord && !$0.isMember && !$0.isLabel }.map { ($0.name, $0.bytes) }
    return own
      + interpolations.flatMap { offset, code in
        code.bareWords.map { ($0.name, $0.bytes.lowerBound + offset..<$0.bytes.upperBound + offset) }
      }
  }

  /// The code in each `\( )` of its strings, and the offset of its `(`.
  var interpolations: [(offset: Int, code: Snippet)] {
    guard range.contains(where: { list[$0].kind == .string }) else { return [] }
    let bytes = bytes
    return list.interpolations.filter { bytes.contains($0.lowerBound) }.map { parentheses in
      let inner = TokenList(Array(list.bytes[parentheses]), firstLine: token(atOffset: parentheses.lowerBound).line)
      return (parentheses.lowerBound, inner[inner.inside(0)])
    }
  }

  /// The token at a byte offset, or the last one before it.
  package func token(atOffset offset: Int) -> Token {
    var candidates = range
    while candidates.count > 1 {
      let middle = (candidates.lowerBound + candidates.upperBound) / 2
      candidates =
        list[middle].range.lowerBound > offset ? candidates.lowerBound..<middle : middle..<candidates.upperBound
    }
    return list.token(candidates.lowerBound)
  }
}

extension Snippet {
  package init(_ text: String) {
    let list = TokenList(Array(text.utf8))
    self.init(list: list, range: 0..<list.count)
  }
}
