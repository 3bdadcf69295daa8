/// A pair of braces, and what is between them.
package struct CodeBlock: Hashable, Sendable {
  /// Blocks nested deeper count as part of the statement around them, which keeps a search linear.
  private static let depthLimit: Int = 32

  package let brace: Token

  private var list: TokenList { brace.list }
  /// With the braces.
  package var tokens: Snippet { list[brace.index..<list.after(brace.index)] }
  package var content: Snippet { list[list.inside(brace.index)] }
  /// All that is between the braces, white space too.
  package var innerBytes: Range<Int> { brace.bytes.upperBound..<tokens.end.bytes.lowerBound }

  /// The content without the signature of a closure.
  package var code: Snippet {
    let end = list.first(of: "=", "{", or: .in, .for, .let, .var, in: content.range)
    return list.has(.in, at: end) ? content.after(list.token(end)) : content
  }

  /// The names that a closure gives its parameters. Empty if it has no signature.
  package var parameterNames: [String] {
    let signature = content.range.lowerBound..<code.range.lowerBound
    let names = signature.lowerBound..<list.first(of: "->", or: .in, in: signature)
    return list.split(list.symbol(names.lowerBound) == "(" ? list.inside(names.lowerBound) : names).compactMap {
      list[$0].words.first
    }
  }

  /// Each `case` of a switch has a run of its own.
  package var runs: [[Snippet]] {
    code.items.filter { $0.start.directive == nil }.split(
      omittingEmptySubsequences: false, whereSeparator: \.isCaseLabel
    ).map(Array.init)
  }

  package var statements: [Snippet] { Array(runs.joined()) }

  /// The statements around a token, outermost first.
  ///
  /// A closure of one expression is part of the statement that holds it, since its type is inferred with that.
  package func statements(around token: Token, isClosure: Bool = false) -> [Statement] {
    var found: [Statement] = []
    var runs = runs
    var isInClosure = isClosure
    while found.count < Self.depthLimit {
      guard let run = runs.first(where: { $0.contains { $0.contains(token) } }),
        let position = run.firstIndex(where: { $0.contains(token) })
      else { break }
      let statement = run[position]
      found.append(Statement(tokens: statement, following: Array(run[(position + 1)...]), isInClosure: isInClosure))
      guard let inner = statement.block(around: token) else { break }
      let isControl = statement.controls(inner)
      runs = inner.runs
      isInClosure = isInClosure || !isControl
      if !isControl, runs.joined().count == 1, runs.joined().first?.startsControlFlow == false { break }
    }
    return found
  }

  // MARK: Adding a statement

  /// The last token on the way to another before which a statement can go. Nil if the block is one expression.
  ///
  /// A block of one expression gives its value without `return`, so nothing may be added to it. `hasResult` says
  /// whether the function has a value to give.
  package func placeForStatement(before token: Token, hasResult: Bool) -> Token? {
    var place: Token?
    var block = self
    var mayGiveValue = hasResult
    var isClosure = false
    for _ in 0..<Self.depthLimit {
      let runs = block.runs
      let run = runs.first { $0.last?.range.upperBound ?? 0 > token.index } ?? runs.last ?? []
      let isExpression = mayGiveValue && block.mayBeAlone(run) && (isClosure || !run.allSatisfy(Self.leaves))
      guard let statement = run.first(where: { $0.contains(token) }) else {
        let isAmongStatements =
          token.directive != nil && ![".", "@"].contains(list.symbol(token.index + 1))
          && !list.has(.case, .default, at: token.index + 1)
        return isAmongStatements && !isExpression ? token : place
      }
      if !isExpression { place = statement.start }
      guard let inner = statement.block(around: token) else { break }
      isClosure = !statement.controls(inner)
      mayGiveValue = isClosure || (isExpression && (statement.keyword == .if || statement.keyword == .switch))
      block = inner
    }
    return place
  }

  /// The expression that is all of it, if `return` can be written before that.
  package var returnableExpression: Snippet? {
    statements == [content] && !["fatalError", "preconditionFailure"].contains(content.start.text) ? content : nil
  }

  /// Whether some choice of `#if` branches may leave one statement only.
  private func mayBeAlone(_ run: [Snippet]) -> Bool {
    var depth = 0
    var unconditional = 0
    for gap in content.parts(around: run).dropLast() {
      for directive in gap.compactMap(\.directive) { depth += directive == .if ? 1 : directive == .endif ? -1 : 0 }
      if depth == 0 { unconditional += 1 }
    }
    return unconditional + (unconditional < run.count ? 1 : 0) <= 1
  }

  private static func leaves(_ statement: Snippet) -> Bool {
    statement.keyword == .return || statement.keyword == .throw
      || (statement.startsControlFlow && statement.has(.return))
  }
}

extension Token {
  /// The block that it opens, if that is closed.
  package var block: CodeBlock? {
    list.symbol(index) == "{" && list[index].partner != nil ? CodeBlock(brace: self) : nil
  }
}
