/// An expression, taken apart at the operator that binds least tightly.
package enum Compound {
  /// From the loosest to the tightest.
  package enum Operator: String, CaseIterable, Sendable {
    case or = "||"
    case and = "&&"
    case equal = "=="
    case notEqual = "!="
    case coalescing = "??"
    case plus = "+"
  }

  case ternary(condition: Snippet, Snippet, otherwise: Snippet)
  case infix(Operator, [Snippet])
  case cast(Snippet)
  case not(Snippet)
}

extension Token {
  /// Whether it is the `?` of `a ? b : c`.
  package var isTernaryMark: Bool {
    list.symbol(index) == "?" && !list.touchesPrevious(index) && list.symbol(index + 1) != "?"
  }
}

extension Snippet {
  /// Nil if it has none of those operators outside its brackets.
  package var compound: Compound? {
    let outer = list.outermost(in: range)
    if let mark = outer.map(list.token).first(where: \.isTernaryMark) {
      let colon = list.token(list.first(of: ":", in: from(mark).range))
      return contains(colon) ? .ternary(condition: upTo(mark), after(mark).upTo(colon), otherwise: after(colon)) : nil
    }
    let symbols = outer.dropFirst().filter { list.symbol($0) != "\0" }
    for sign in Compound.Operator.allCases {
      let marks = symbols.map { list[$0..<$0 + sign.rawValue.count] }.filter {
        $0.range.upperBound <= range.upperBound && $0.text == sign.rawValue
      }
      if !marks.isEmpty { return .infix(sign, parts(around: marks)) }
    }
    if let cast = outer.first(where: { list.has(.as, at: $0) }) { return .cast(list[range.lowerBound..<cast]) }
    return first?.text == "!" ? .not(after(start)) : nil
  }

  /// Whether one of several parts gives its value, as with `? :`, `??`, `if` and `switch`.
  package var isChoice: Bool {
    switch compound {
    case .ternary?, .infix(.coalescing, _)?: true
    default: first?.keyword == .if || first?.keyword == .switch
    }
  }

  /// What follows each `??` in it.
  package var fallbacks: [Snippet] { range.compactMap(list.fallback) }
}
