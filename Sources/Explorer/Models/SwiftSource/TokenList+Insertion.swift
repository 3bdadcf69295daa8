import ExplorerCore

/// Where a statement can be added to code without changing what the code means.
extension TokenList {
  /// The last token on the way to another before which a statement can go. Nil if the block is one expression.
  ///
  /// A block of one expression gives its value without `return`, so nothing may be added to it. `hasResult` says
  /// whether the function has a value to give.
  func placeForStatement(before token: Int, in block: Int, hasResult: Bool) -> Int? {
    var place: Int?
    var block = block
    var mayGiveValue = hasResult
    var isClosure = false
    for _ in 0..<Self.blockDepthLimit {
      let runs = statements(in: block, isClosure: isClosure)
      let run = runs.first { $0.last?.upperBound ?? 0 > token } ?? runs.last ?? []
      let isExpression = mayGiveValue && mayBeAlone(run, in: block) && (isClosure || !run.allSatisfy(leaves))
      guard let statement = run.first(where: { $0.contains(token) }) else {
        let isAmongStatements =
          self[token].kind == .directive && ![".", "case", "default", "@"].contains(text(token + 1))
        return isAmongStatements && !isExpression ? token : place
      }
      if !isExpression { place = statement.lowerBound }
      guard let inner = statement.first(where: { symbol($0) == .openBrace && inside($0).contains(token) }) else {
        break
      }
      isClosure = !isControlBlock(inner, of: statement)
      mayGiveValue = isClosure || (isExpression && ["if", "switch"].contains(text(statement.lowerBound)))
      block = inner
    }
    return place
  }

  /// The expression that is all of a block, if `return` can be written before it.
  func returnableExpression(in block: Int) -> Range<Int>? {
    let all = Array(statements(in: block).joined())
    guard all.count == 1, all[0] == inside(block), !["fatalError", "preconditionFailure"].contains(text(block + 1))
    else { return nil }
    return all[0]
  }

  /// Whether some choice of `#if` branches may leave one statement only.
  private func mayBeAlone(_ run: [Range<Int>], in block: Int) -> Bool {
    var depth = 0
    var unconditional = 0
    var start = block
    for statement in run {
      for index in start..<statement.lowerBound where self[index].kind == .directive {
        depth += text(index).hasPrefix("#if") ? 1 : text(index).hasPrefix("#endif") ? -1 : 0
      }
      if depth == 0 { unconditional += 1 }
      start = statement.upperBound
    }
    return unconditional + (unconditional < run.count ? 1 : 0) <= 1
  }

  private func leaves(_ statement: Range<Int>) -> Bool {
    ["return", "throw"].contains(text(statement.lowerBound))
      || (startsControlFlow(statement) && words(in: statement).contains("return"))
  }
}
