/// A call of a function, a method or an initializer by its name.
package struct FunctionCall {
  package struct Argument {
    package let label: String?
    package let value: Snippet
  }

  package let nameToken: Token
  /// What is between its parentheses. Nil if it has only a trailing closure.
  package let argumentList: Snippet?
  package let trailingClosure: CodeBlock?
  /// The indices after its generic arguments, and after all of it.
  private let endOfCallee: Int
  let end: Int

  init?(named name: Token, limit: Int) {
    let list = name.list
    guard name.isWord, name.keyword?.isPunctuation != true else { return nil }
    nameToken = name
    endOfCallee = list.endOfGenericArguments(at: name.index + 1)
    let hasParentheses = list.opensArguments(endOfCallee) && endOfCallee < limit
    argumentList = hasParentheses ? list[list.inside(endOfCallee)] : nil
    var end = hasParentheses ? list.after(endOfCallee) : endOfCallee
    trailingClosure = end < limit && list.opensTrailingClosure(end) ? list.token(end).block : nil
    guard hasParentheses || trailingClosure != nil else { return nil }
    if trailingClosure != nil { end = list.after(end) }
    // Further closures have labels.
    while trailingClosure != nil, end < limit, list.isWord(end), !list[end].startsLine, list.symbol(end + 1) == ":",
      list.symbol(end + 2) == "{"
    {
      end = list.after(end + 2)
    }
    self.end = end
  }

  private var list: TokenList { nameToken.list }
  package var name: String { nameToken.name }
  package var arguments: [Argument] { argumentList?.asArguments ?? [] }
  package var labels: [String?] { arguments.map(\.label) }
  /// From the receiver to the last argument or closure.
  package var tokens: Snippet { list[list.startOfOperand(endingAt: nameToken.index)..<end] }
  /// From its dot, or its name if it has none.
  package var withoutReceiver: Snippet { list[(receiver?.range.upperBound ?? nameToken.index)..<end] }
  /// All that comes before its arguments.
  package var callee: Snippet { tokens.upTo(list.token(endOfCallee)) }
  package var receiver: Snippet? { nameToken.receiver }

  package func argument(labelled label: String) -> Snippet? { arguments.first { $0.label == label }?.value }

  /// With the `try` that is written right before it.
  package var withTry: Snippet {
    let start = tokens.range.lowerBound
    let isMarked =
      ["?", "!"].contains(list.symbol(start - 1)) && list.has(.try, at: start - 2) && list.touchesPrevious(start - 1)
    return list[start - (isMarked ? 2 : list.has(.try, at: start - 1) ? 1 : 0)..<end]
  }

  package var tryKind: TryKind? { withTry.tryKind }
  /// What follows the `??` after it.
  package var fallback: Snippet? { list.fallback(at: end) }

  /// Whether an operator or a member takes it, so that an expression with an operator would need parentheses there.
  package var isOperand: Bool {
    let start = withTry.range.lowerBound
    let isFirst =
      start == 0 || list.endsStatement(before: start) || "([{,:;".unicodeScalars.contains(list.symbol(start - 1))
      || list.has(.return, .in, at: start - 1) || withTry.receivingAssignment != nil
    let isLast =
      end >= list.count || list.endsStatement(before: end) || ")]},;".unicodeScalars.contains(list.symbol(end))
    return !isFirst || !isLast
  }
}

package enum TryKind: Sendable { case plain, optional, forced }

extension Token {
  /// The call that it is the name of. A declaration, an attribute, a macro and `make(id:)` are none.
  package var call: FunctionCall? {
    guard ["(", "{", "<"].contains(list.symbol(index + 1)), !list.declaresOrMarks(index) else { return nil }
    return FunctionCall(named: self, limit: list.count).flatMap { $0.argumentList?.last?.text == ":" ? nil : $0 }
  }

  /// The call between whose parentheses it is, if those are the nearest.
  package var enclosingCall: FunctionCall? {
    let opener = sequence(first: index) { list[$0].opener }.dropFirst().first { list.symbol($0) == "(" }
    return opener.flatMap { list.token(list.startOfName(endingAt: $0 - 1)).call }
  }

  /// Whether it is the `name` of `type(of: value).name`.
  package var isMemberOfDynamicType: Bool {
    qualifier?.text == ")" && receiver?.call.map { $0.name == "type" && $0.labels == ["of"] } == true
  }

  /// What it is a member of. That is empty for `.name`, and nil for a name with no dot.
  package var receiver: Snippet? {
    list.followsDot(index) ? list[from: list.startOfOperand(endingAt: index), to: index - 1] : nil
  }
}

extension Snippet {
  /// In the order of their names, and without those in the interpolations of strings.
  package var calls: [FunctionCall] { compactMap(\.call) }

  /// The calls with an argument such as `Order.self`. This is quick enough for every file of a project.
  package var callsPassingTypes: [FunctionCall] {
    var seen: Set<Token> = []
    let marks = range.filter { list.symbol($0 - 1) == "." && list.text($0) == Keyword.selfValue.rawValue }
    return marks.compactMap { list.token($0).enclosingCall }.filter { call in
      seen.insert(call.nameToken).inserted && call.arguments.contains { $0.value.metatype != nil }
    }
  }

  /// The call of which it is one whole argument, and its label there.
  package var asArgument: (call: FunctionCall, label: String?)? {
    guard let call = first?.enclosingCall else { return nil }
    return call.arguments.first { $0.value == self }.map { (call, $0.label) }
  }

  var asArguments: [FunctionCall.Argument] {
    list.split(range).map { part in
      let label = list.token(part.lowerBound)
      let hasLabel = part.count > 1 && label.isWord && label.precedesColon
      return FunctionCall.Argument(label: hasLabel ? label.name : nil, value: list[part.dropFirst(hasLabel ? 2 : 0)])
    }
  }

  /// The kind of `try` that it starts with.
  package var tryKind: TryKind? {
    guard keyword == .try else { return nil }
    let mark = list.touchesPrevious(range.lowerBound + 1) ? list.symbol(range.lowerBound + 1) : " "
    return mark == "?" ? .optional : mark == "!" ? .forced : .plain
  }

  package var withoutTry: Snippet { list[range.dropFirst(tryKind.map { $0 == .plain ? 1 : 2 } ?? 0)] }
}
