/// A value that is tested against a string literal: by `==` or `!=`, in a `switch`, or by a method such as `contains`.
package struct TextComparison {
  fileprivate static let methods: Set<String> = [
    "contains", "hasPrefix", "hasSuffix", "elementsEqual", "compare", "caseInsensitiveCompare",
  ]

  package let subject: Snippet
  package let text: String
}

extension Snippet {
  package var textComparisons: [TextComparison] {
    let byOperator = literals.compactMap { literal in literal.otherSide.map { ($0, literal.token.snippet) } }
    let switches = filter { $0.keyword == .switch }.compactMap(\.control)
    let byCase = switches.flatMap { control in control.cases.flatMap(\.patterns).map { (control.header, $0) } }
    let byMethod = calls.filter { TextComparison.methods.contains($0.name) }.flatMap { call -> [(Snippet, Snippet)] in
      guard let receiver = call.receiver, let argument = call.arguments.first?.value else { return [] }
      return [(receiver, argument), (argument, receiver)]
    }
    return (byOperator + byCase + byMethod).flatMap { subject, other in
      other.literals.compactMap(\.text).map { TextComparison(subject: subject, text: $0) }
    }
  }
}

extension Literal {
  /// What an `==` or a `!=` compares it with.
  fileprivate var otherSide: Snippet? {
    let (list, index) = (token.list, token.index)
    let isEquality = { (first: Int) in ["=", "!"].contains(list.symbol(first)) && list.symbol(first + 1) == "=" }
    if index > 2, isEquality(index - 2) { return list[from: list.startOfOperand(endingAt: index - 3), to: index - 2] }
    return index + 3 < list.count && isEquality(index + 1) ? list.token(index + 3).path() : nil
  }
}
