/// A line that decides what is compiled. It is one token, with its condition.
package enum Directive: String, Sendable {
  case `if` = "#if"
  case elseif = "#elseif"
  case `else` = "#else"
  case endif = "#endif"
}

/// The code from one directive of an `#if` to the next.
package struct ConditionalBranch {
  package let directive: Token
  package private(set) var tokens: Snippet

  static func blocks(in code: Snippet) -> [[ConditionalBranch]] {
    var blocks: [[ConditionalBranch]] = []
    var open: [Int] = []
    for index in code.range where code.list[index].kind == .directive {
      let token = code.list.token(index)
      let branch = ConditionalBranch(directive: token, tokens: code.after(token))
      if token.directive == .if {
        open.append(blocks.count)
        blocks.append([branch])
      } else if let current = open.last, let last = blocks[current].indices.last {
        blocks[current][last].tokens = blocks[current][last].tokens.upTo(token)
        if token.directive == .endif { open.removeLast() } else { blocks[current].append(branch) }
      }
    }
    return blocks
  }
}

extension Token {
  package var directive: Directive? {
    list[index].kind == .directive ? Directive(rawValue: "#" + text.dropFirst().prefix(while: \.isLetter)) : nil
  }

  /// The condition of a directive. Nil if it cannot be read; the compiler then says why.
  package var condition: Condition? {
    guard let directive else { return nil }
    let code = Snippet(String(text.dropFirst(directive.rawValue.count)))
    return directive == .else ? .all([]) : code.count <= Condition.tokenLimit ? Condition(code) : nil
  }
}
