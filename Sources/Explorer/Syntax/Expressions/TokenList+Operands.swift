/// Where an operand starts and ends, and what a bracket after a name is for.
extension TokenList {
  /// The first token of the value, with its members, calls and subscripts, that ends with a token. The index after that
  /// token, if no value ends there.
  func startOfOperand(endingAt last: Int) -> Int {
    var start = last + 1
    while true {
      var index = start - 1
      while ["?", "!"].contains(symbol(index)), touchesPrevious(index) { index -= 1 }
      if let opener = opener(closedAt: index) {
        start = opener
        guard symbol(opener) == "{" ? opensTrailingClosure(opener) : touchesPrevious(opener) else { return start }
        continue
      }
      index = startOfName(endingAt: index)
      guard self[index].kind == .string || (isWord(index) && keyword(index)?.isPunctuation != true) else {
        return start
      }
      guard followsDot(index) else { return index }
      start = index - 1
    }
  }

  /// The name before the generic arguments that a token closes, or else the token itself.
  func startOfName(endingAt last: Int) -> Int {
    guard symbol(last) == ">" else { return last }
    let opener = (max(0, last - Self.genericArgumentLimit)..<last).last { endOfGenericArguments(at: $0) == last + 1 }
    return opener.map { $0 - 1 } ?? last
  }

  func opensArguments(_ index: Int) -> Bool {
    symbol(index) == "(" && !self[index].startsLine && self[index].partner != nil
  }

  /// False for the block of a statement, and for the body or the accessors of a declaration.
  func opensTrailingClosure(_ brace: Int) -> Bool {
    guard symbol(brace) == "{", !has(.willSet, .didSet, at: brace + 1) else { return false }
    if let opener = self[brace].opener, symbol(opener) != "{" { return true }
    // Only an expression goes on after its block.
    if ["{", ",", ".", "=", "!", "?", "&", "|"].contains(symbol(after(brace))), !self[after(brace)].startsLine {
      return true
    }
    var isValue = false
    for index in tokensOfItem(before: brace) {
      if symbol(index) == "=" { isValue = true }
      switch keyword(index) {
      case .guard, .case: continue
      // The condition of a `repeat` comes after its block.
      case .while where symbol(index - 1) == "}" && !self[index].startsLine: return true
      case .if, .while, .for, .switch, .catch, .else, .do, .repeat, .defer: return false
      case .initializer where followsDot(index): continue
      case .var, .let: if !isValue, !has(.case, at: index - 1) { return false }
      case .get, .set, .willSet, .didSet, .readAccessor, .modifyAccessor: if declaresOrMarks(index) { return false }
      case let keyword?:
        if keyword.startsDeclaration, keyword.isPunctuation || isWord(index + 1) || keyword == .initializer {
          return false
        }
      case nil: continue
      }
    }
    return true
  }

  /// Backwards to the start of the statement or the declaration, passing over brackets.
  func tokensOfItem(before end: Int) -> some Sequence<Int> {
    sequence(first: end) { [self] index in
      guard index > 0, !endsStatement(before: index), symbol(index - 1) != ";", self[index - 1].kind != .directive,
        self[index - 1].partner == nil
      else { return nil }
      return opener(closedAt: index - 1) ?? index - 1
    }.dropFirst()
  }

  /// Whether a word with a bracket after it is something else than a call.
  func declaresOrMarks(_ name: Int) -> Bool {
    if followsDot(name) { return false }
    if symbol(name - 1) == "@" || text(name).hasPrefix("#") || has(.func, .macro, at: name - 1) { return true }
    if has(.case, at: name - 1) || symbol(name - 1) == ",", let brace = self[name].opener, symbol(brace) == "{" {
      return tokensOfItem(before: brace).contains { has(.enum, at: $0) }
    }
    let next = symbol(name + 1) == "(" ? after(name + 1) : name + 1
    return switch keyword(name) {
    case .initializer: true
    case .get, .set, .willSet, .didSet, .readAccessor, .modifyAccessor: symbol(next) == "{"
    case .async: has(.get, at: name - 1)
    case .existential, .opaque: !touchesPrevious(name + 1)
    case let word: word?.isModifier == true && keyword(next)?.leadsDeclaration == true && !self[next].startsLine
    }
  }

  /// What follows a `??` that is at an index.
  func fallback(at index: Int) -> Snippet? {
    guard symbol(index) == "?", symbol(index + 1) == "?", !touchesPrevious(index) else { return nil }
    let end = endOfItem(from: index + 2, limit: self[index].opener.flatMap { self[$0].partner } ?? count)
    return self[from: index + 2, to: first(of: ",", in: min(index + 2, end)..<end)]
  }
}
