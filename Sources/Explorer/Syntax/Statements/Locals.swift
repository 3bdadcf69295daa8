extension Snippet {
  /// The last place in its blocks that gives a name to a local which can be seen from a token. That of a
  /// condition or of a nested function is taken to last until the block around it ends.
  package func local(named name: String, at token: Token) -> Token? {
    let blocks = blocks
    return upTo(token).tokens(named: name).last { declared in
      guard declared.namesLocal else { return false }
      let loop = upTo(declared).tokens(named: Keyword.for.rawValue).filter { !$0.isLabel }.last?.control
      if let loop, loop.header.contains(declared), let body = loop.body {
        return loop.header.contains(token) || body.content.contains(token)
      }
      return blocks.last { $0.content.contains(declared) }?.code.contains(token) == true
    }
  }
}

extension Token {
  /// What is declared with this name, if it follows `let` or `var`, or is the `name` of a closure's `[name = value]`.
  package var binding: Declaration.Binding? {
    guard !isDeclared else { return list[index - 1..<list.count].declaration?.bindings.first }
    guard isInClosureSignature, list.symbol(index + 1) == "=", let opener = list[index].opener,
      let entry = list.split(list.inside(opener)).first(where: { $0.contains(index) })
    else { return nil }
    return Declaration.Binding(name: name, tokens: list[entry], value: list[from: index + 2, to: entry.upperBound])
  }

  /// Whether it is the `name` of a closure's `[name]`.
  package var isCaptured: Bool {
    isInClosureSignature && list[index].opener.map(list.symbol) == "[" && ["[", ","].contains(list.symbol(index - 1))
      && ["]", ","].contains(list.symbol(index + 1))
  }

  /// Whether, inside a function, it gives a name to a value and does not use one.
  package var namesLocal: Bool {
    guard !isMember else { return false }
    if isDeclared { return true }
    let bracket = list[index].opener.map(list.symbol)
    // `[name]` captures what the name means already.
    if isInClosureSignature { return !isCapitalized && (bracket != "[" || list.symbol(index + 1) == "=") }
    guard bracket == "(" else {
      let isListed = list.symbol(index - 1) == "," && ["=", ":"].contains(list.symbol(index + 1))
      return isBoundByIn || (bracket == "{" && isListed)
    }
    return precedesColon ? isParameterOfFunction : isInPattern
  }

  /// The brackets around it, from the inside out.
  private var openers: [Int] { Array(sequence(first: index) { list[$0].opener }.dropFirst()) }

  private var isInClosureSignature: Bool {
    let block = openers.first { list.symbol($0) == "{" }.flatMap { list.token($0).block }
    return block.map { !$0.code.contains(self) } == true
  }

  private var isParameterOfFunction: Bool {
    list[index].opener.map { list.has(.func, at: list.startOfName(endingAt: $0 - 1) - 1) } == true
  }

  /// As in `let (a, b)`, `case let .some(a)` and `for (a, b) in`.
  private var isInPattern: Bool {
    guard let outermost = openers.prefix(while: { list.symbol($0) == "(" }).last else { return false }
    var before = outermost - 1
    while before > 0, list.symbol(before) == "." || list.followsDot(before) || list.token(before).isCapitalized {
      before -= 1
    }
    return list.has(.let, .var, .for, at: before)
  }
}
