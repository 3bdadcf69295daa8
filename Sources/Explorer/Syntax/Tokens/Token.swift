/// A word, a symbol, a string or a directive at its place in some code.
package struct Token: Hashable, Comparable, Sendable {
  let list: TokenList
  let index: Int

  package static func < (first: Token, second: Token) -> Bool { first.index < second.index }

  package var text: String { list.text(index) }
  package var name: String { text.withoutBackticks }
  package var keyword: Keyword? { list.keyword(index) }
  package var isWord: Bool { list.isWord(index) }
  package var isCapitalized: Bool { text.first?.isUppercase == true }
  package var isNumber: Bool { text.first?.isNumber == true }
  package var snippet: Snippet { list[index..<index + 1] }

  package var bytes: Range<Int> { list[index].range }
  package var line: Int { list[index].line }
  package var startsLine: Bool { list[index].startsLine }
  package var endsLine: Bool { list[index + 1].startsLine }
  /// The white space and the comments before it.
  package var leadingTrivia: String {
    list.text(ofBytes: (index > 0 ? list[index - 1].range.upperBound : 0)..<bytes.lowerBound)
  }

  // MARK: As a name

  package var isMember: Bool { list.followsDot(index) }
  /// The token before its dot.
  package var qualifier: Token? { isMember ? list.token(index - 2) : nil }
  /// With its qualifier, if it has one.
  package var qualified: Snippet { list[max(0, isMember ? index - 2 : index)..<index + 1] }
  /// Whether it is the `name` of `self.name`.
  package var isOwnMember: Bool { qualifier.map { $0.keyword == .selfValue && !$0.isMember } ?? false }
  /// Whether it follows `let` or `var`.
  package var isDeclared: Bool { list.has(.let, .var, at: index - 1) }
  /// Whether a function, a type or a typealias is declared with it.
  package var namesFunctionOrType: Bool {
    list.has(.func, .typealias, at: index - 1) || (index > 0 && list.token(index - 1).keyword?.declaresType == true)
  }
  /// Whether it is the name of `if let name {`, which reads the outer one that it hides.
  package var isShortUnwrap: Bool {
    let isInCondition = list.has(.if, .guard, .while, at: index - 2) || list.symbol(index - 2) == ","
    let isInPattern = list[index].opener.map(list.symbol) == "("
    let endsCondition = ["{", ","].contains(list.symbol(index + 1)) || list.has(.else, at: index + 1)
    return isDeclared && isInCondition && !isInPattern && endsCondition
  }
  /// Whether it is the last parameter of a closure, or the variable of a loop.
  package var isBoundByIn: Bool { list.has(.in, at: index + 1) }
  /// As `name` is in `[name, other]`, `name[0]` and `for element in name`.
  package var isInListOrLoop: Bool {
    list[index].opener.map(list.symbol) == "[" || list.symbol(index + 1) == "[" || list.has(.in, at: index - 1)
  }
  /// Whether it is a label, a key, or a name that is given a type.
  package var precedesColon: Bool { list.symbol(index + 1) == ":" }
  /// As each part is in `extension Order.Line`.
  package var isInNameOfExtension: Bool { qualifier?.isInNameOfExtension ?? list.has(.extension, at: index - 1) }
  /// As `count` does in `\.count` and `\Order.count`.
  package var endsKeyPath: Bool { isMember && [2, 3].contains { list.symbol(index - $0) == "\\" } }
  package var isCastToAny: Bool { list.text(index + 1) == "as" && list.text(index + 2) == "Any" }
  package var isLabel: Bool { precedesColon && ["(", ","].contains(list.symbol(index - 1)) }
  package var isLabelOfInitializer: Bool {
    guard isLabel, let callee = enclosingCall?.nameToken else { return false }
    return callee.isCapitalized || callee.keyword == .initializer
  }
  /// A quick test that most tokens fail.
  package var mayStartStatement: Bool {
    startsLine || ["{", ";", ":"].contains(list.symbol(index - 1)) || list.has(.in, at: index - 1)
  }

  /// It, and the words that follow it after dots.
  package var dottedParts: [Token] {
    var parts = [self]
    var last = index
    while list.symbol(last + 1) == ".", list.isWord(last + 2) {
      last += 2
      parts.append(list.token(last))
    }
    return parts
  }

  package var dottedName: [String] { dottedParts.map(\.name) }

  /// The dotted name that starts here, or its first parts.
  package func path(parts: Int = .max) -> Snippet { list[index..<index + 2 * min(parts, dottedParts.count) - 1] }
}

extension String {
  package var withoutBackticks: String { utf8.first == UInt8(ascii: "`") ? filter { $0 != "`" } : self }
}
