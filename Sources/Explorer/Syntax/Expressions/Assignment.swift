/// A value that is given to a variable, or to a part of one.
package struct Assignment {
  /// `let` or `var`, if it declares its target.
  package let declarator: Keyword?
  package let target: Snippet
  package let annotation: TypeSyntax?
  /// `=`, or an operator such as `+=`.
  package let sign: Snippet
  package let value: Snippet

  init?(at equals: Int, in list: TokenList, limit: Int) {
    guard list.isAssignmentMark(equals) else { return nil }
    let isCompound = list.touchesPrevious(equals) && "+-*/%&|^".unicodeScalars.contains(list.symbol(equals - 1))
    sign = list[equals - (isCompound ? 1 : 0)..<equals + 1]
    value = list[from: equals + 1, to: list.endOfItem(from: equals + 1, limit: limit)]
    let end = sign.range.lowerBound
    let keyword = list.tokensOfItem(before: end).first { list.has(.let, .var, at: $0) || list.symbol($0) == "=" }
    let name = keyword.flatMap { keyword in
      let isAnnotated = list.symbol(list.after(keyword + 1)) == ":" && !list.has(.case, at: keyword - 1)
      return list.isWord(keyword) && (list.after(keyword + 1) == end || isAnnotated) ? keyword + 1 : nil
    }
    declarator = name.flatMap { list.keyword($0 - 1) }
    target = name.map { list[$0..<list.after($0)] } ?? list[list.startOfOperand(endingAt: end - 1)..<end]
    annotation = target.range.upperBound < end ? TypeSyntax(tokens: list[target.range.upperBound + 1..<end]) : nil
  }

  package var isCompound: Bool { sign.count > 1 }
  /// From its `let`, or its target, to the end of its value.
  package var tokens: Snippet {
    sign.list[target.range.lowerBound - (declarator == nil ? 0 : 1)..<value.range.upperBound]
  }
  /// The last name of a target that gets the value itself: `b` in `a.b = 1`, but not in `a.b += 1` or `a.b[0] = 1`.
  package var name: Token? { target.last.flatMap { $0.isWord && !isCompound ? $0 : nil } }
  /// The name in `name = value` or `self.name = value`.
  package var variable: String? {
    declarator == nil && target.withoutSelf.count == 1 && name?.text != "_" ? name?.name : nil
  }
}

/// What some code does with a variable, or with a part of it.
package enum Access {
  case read, passedInout
  case call(method: Token)
  case assignment(Assignment)
}

extension TokenList {
  /// Whether a token is the `=` of an assignment or a declaration, and no part of a comparison.
  fileprivate func isAssignmentMark(_ index: Int) -> Bool {
    symbol(index) == "=" && !(symbol(index + 1) == "=" && touchesPrevious(index + 1))
      && !(["=", "!", "<", ">", "~"].contains(symbol(index - 1)) && touchesPrevious(index))
  }

  fileprivate func isInoutMark(_ index: Int) -> Bool {
    symbol(index) == "&" && ["(", ",", ":"].contains(symbol(index - 1))
  }
}

extension Token {
  /// The methods of the standard library's collections, iterators and flags that change them start with these words.
  private static let mutators: Set<Substring> = [
    "append", "insert", "remove", "update", "merge", "pop", "next", "toggle", "sort", "reverse", "shuffle", "swap",
    "replace", "form", "negate",
  ]

  /// The assignment whose `=` it is.
  package var assignment: Assignment? { Assignment(at: index, in: list, limit: list.count) }

  /// Whether it is called, and is named as the standard methods are that change their receivers.
  package var isMutatingCall: Bool {
    isMember && list.symbol(index + 1) == "(" && Self.mutators.contains(text.prefix(while: \.isLowercase))
  }

  /// It, with the members, the subscripts and the marks of optionals that are written right after it.
  package var reference: Snippet {
    var end = index + 1
    while list.touchesPrevious(end), list.isWord(end) || [".", "?", "!", "["].contains(list.symbol(end)) {
      end = list.after(end)
    }
    return list[index..<end]
  }

  /// Whether it is a name in `(a, b) = pair`.
  package var isInAssignedTuple: Bool {
    guard let open = list[index].opener, list.symbol(open) == "(", !precedesColon,
      let assignment = list.token(list.after(open)).assignment
    else { return false }
    return assignment.declarator == nil && assignment.target.range.lowerBound == open
  }

  package var access: Access {
    if list.isInoutMark(qualified.range.lowerBound - 1) { return .passedInout }
    let end = reference.range.upperBound
    if list.symbol(end) == "(", list.touchesPrevious(end) { return .call(method: reference.end) }
    let assignment = list.token(end).assignment ?? list.token(end + 1).assignment
    return assignment.flatMap { $0.sign.range.lowerBound == end && $0.declarator == nil ? .assignment($0) : nil }
      ?? .read
  }
}

extension Snippet {
  /// The assignment, or the declaration with a value, that this statement is.
  package var assignment: Assignment? {
    let found = list.outermost(in: range).lazy.compactMap { Assignment(at: $0, in: list, limit: range.upperBound) }
      .first
    return found?.tokens.range.lowerBound == range.lowerBound ? found : nil
  }

  /// Every assignment in it, at any depth.
  package var assignments: [Assignment] { range.compactMap { Assignment(at: $0, in: list, limit: range.upperBound) } }

  /// The assignment whose value starts with it.
  package var receivingAssignment: Assignment? { list.token(range.lowerBound - 1).assignment }

  /// Whether it assigns, passes something `inout`, or calls a standard method that changes its receiver.
  package var mayMutate: Bool {
    range.contains { index in
      (list.isAssignmentMark(index) && !list.token(index - 1).isDeclared) || list.isInoutMark(index)
        || list.token(index).isMutatingCall
    } || interpolations.contains(where: \.code.mayMutate)
  }

  /// Whether an expression has no call, subscript, closure, forced unwrap or division, and so cannot trap or change anything.
  package var isInert: Bool {
    range.allSatisfy { index in
      let appliesToValue =
        index > range.lowerBound && list.touchesPrevious(index) && !["!", "("].contains(list.symbol(index - 1))
      return !["{", "/", "%"].contains(list.symbol(index)) && !list.has(.try, at: index)
        && !(appliesToValue && ["(", "[", "!"].contains(list.symbol(index)))
    }
  }
}
