/// One statement of a block.
package struct Statement {
  package let tokens: Snippet
  /// The statements after it in the same block, or the same `case`.
  package let following: [Snippet]
  /// Whether a closure or a local function lies between it and the function, so that it cannot throw as that does.
  package let isInClosure: Bool

  /// It, and each statement that follows it.
  package var onward: [Statement] {
    ([tokens] + following).enumerated().map {
      Statement(tokens: $1, following: Array(following.dropFirst($0)), isInClosure: isInClosure)
    }
  }
}

/// A snippet as one statement, or as several.
extension Snippet {
  /// Its statements, the labels of its cases and its directives, in order.
  package var items: [Snippet] {
    var items: [Snippet] = []
    var index = range.lowerBound
    while index < range.upperBound {
      let end = endOfItem(at: index)
      if list.symbol(index) != ";" { items.append(list[index..<end]) }
      index = end
    }
    return items
  }

  private func endOfItem(at start: Int) -> Int {
    let limit = range.upperBound
    if list[start].kind == .directive || list.symbol(start) == ";" { return start + 1 }
    if list[start..<limit].isCaseLabel, case let colon = list.first(of: ":", in: start..<limit), colon < limit {
      return colon + 1
    }
    if list.symbol(start) == "@", let declaration = list[start..<limit].declaration {
      return declaration.tokens.range.upperBound
    }
    let end = list.endOfItem(from: start, limit: limit)
    let isUnfinished =
      list.has(.return, at: end - 1) || (list.has(.repeat, at: start) && list.first(.while, in: start..<end) == end)
    guard isUnfinished, end < limit, list[end].kind != .directive, !list.has(.case, .default, at: end),
      ![";", "@"].contains(list.symbol(end))
    else { return end }
    return list.endOfItem(from: end, limit: limit)
  }

  var isCaseLabel: Bool {
    keyword == .case || keyword == .default || (start.text == "@" && list.text(range.lowerBound + 1) == "unknown")
  }

  /// The statement, or the rest of one, that starts at one of its tokens.
  package func item(at token: Token) -> Snippet {
    list[token.index..<list.endOfItem(from: token.index, limit: range.upperBound)]
  }

  package var startsControlFlow: Bool {
    !isEmpty && list.has(.if, .guard, .for, .while, .repeat, .switch, .do, at: range.lowerBound)
  }

  /// What it declares, if it is a declaration.
  package var declaration: Declaration? {
    guard !isEmpty else { return nil }
    let declaration = DeclarationParser(list).declaration(at: range.lowerBound, limit: range.upperBound, depth: 0)
    return declaration.keyword == nil ? nil : declaration
  }

  /// The names that it declares for the statements that follow it.
  package var declaredNames: [String] {
    keyword == .guard ? control?.header.filter(\.isDeclared).map(\.name) ?? [] : declaration?.names ?? []
  }

  /// What a `return` gives, which may be nothing.
  package var returnedValue: Snippet? { keyword == .return ? after(start) : nil }

  /// The name that it starts with, if it goes on to a member or an element of that, or gives it a value.
  package var subject: Token? {
    count > 1 && ["=", ".", "["].contains(list.symbol(range.lowerBound + 1)) ? start : nil
  }

  /// Up to any closure, `??`, `?`, `&&` or `||`, since what follows those may not run.
  package var unconditionalPart: Snippet {
    list[
      range.prefix {
        list.symbol($0) != "{" && (!["?", "&", "|"].contains(list.symbol($0)) || list.touchesPrevious($0))
      }]
  }

  /// Every block in it, an outer one before an inner one.
  package var blocks: [CodeBlock] { compactMap(\.block) }

  /// The outermost of its blocks that holds a token.
  package func block(around token: Token) -> CodeBlock? {
    lazy.compactMap(\.block).first { $0.content.contains(token) }
  }

  /// Whether a block is a branch or the body of this statement, and no closure.
  package func controls(_ block: CodeBlock) -> Bool {
    startsControlFlow && list.outermost(in: range).contains(block.brace.index)
  }
}
