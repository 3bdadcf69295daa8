/// An `if`, a `guard`, a `while`, a `for` or a `switch`.
package struct ControlStatement {
  /// One of the conditions that commas separate.
  package struct Clause {
    /// The name that `let` unwraps the value into.
    package let name: String?
    package let value: Snippet
  }

  package let keyword: Keyword
  /// Between the keyword and the block, or the `else` of a guard.
  package let header: Snippet
  package let body: CodeBlock?
  /// The statements of an `else`, or the `if` that follows it.
  package let alternative: Snippet?

  private var list: TokenList { header.list }

  /// For a loop over a sequence, those after `where`.
  package var clauses: [Clause] {
    let conditions =
      keyword == .for ? header.range.suffix(from: list.first(.where, in: header.range)).dropFirst() : header.range
    return list.split(conditions).map { clause in
      guard list.has(.let, .var, at: clause.lowerBound) else { return Clause(name: nil, value: list[clause]) }
      return Clause(name: list.text(clause.lowerBound + 1), value: list[clause.dropFirst(clause.count == 2 ? 1 : 3)])
    }
  }

  /// Nil unless it is a loop that gives each element one name.
  package var iteration: (name: String, sequence: Snippet)? {
    guard keyword == .for, header.start.isBoundByIn else { return nil }
    return (header.start.text, list[from: header.range.lowerBound + 2, to: list.first(.where, in: header.range)])
  }

  /// The cases of a switch. The default has no patterns.
  package var cases: [(patterns: [Snippet], body: Snippet)] {
    guard keyword == .switch, let content = body?.content else { return [] }
    let labels = content.items.filter(\.isCaseLabel)
    return zip(labels, content.parts(around: labels).dropFirst()).map { label, body in
      (label.keyword == .case ? list.split(label.range.dropFirst().dropLast()).map { list[$0] } : [], body)
    }
  }
}

extension Token {
  /// The statement that this keyword starts.
  package var control: ControlStatement? {
    guard list.has(.if, .guard, .while, .for, .switch, at: index), !isLabel else { return nil }
    return list[index..<list.endOfItem(from: index, limit: list.count)].control
  }
}

extension Snippet {
  package var control: ControlStatement? {
    guard let keyword, [.if, .guard, .while, .for, .switch].contains(keyword) else { return nil }
    let end = keyword == .guard ? list.first(.else, in: range) : list.first(of: "{", in: range)
    let brace = keyword == .guard ? end + 1 : end
    let rest = list[from: list.after(brace) + 1, to: range.upperBound]
    return ControlStatement(
      keyword: keyword, header: list[range.lowerBound + 1..<end],
      body: brace < range.upperBound ? list.token(brace).block : nil,
      alternative: rest.keyword == .if ? rest : rest.first?.block?.content)
  }
}
