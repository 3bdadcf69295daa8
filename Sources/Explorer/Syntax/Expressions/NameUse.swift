/// A use of a dotted name, a subscript or an operator. It errs on the side of a use, and of a call.
package struct NameUse {
  /// As much of a call as chooses between overloads.
  package struct Call: Hashable {
    package let labels: [String?]
    package var hasTrailingClosure: Bool = false
    /// Whether an argument is a literal or starts with a dot, and so takes whichever type the function asks for.
    package var hasUntypedArgument: Bool = false

    /// Whether it is only a brace after a name, which may as well open a body.
    package var isOnlyBrace: Bool { labels.isEmpty && hasTrailingClosure }
  }

  package let parts: [String]
  /// Whether something that is no name comes before its first dot.
  package let followsDot: Bool
  /// Whether that is a value, as in `items[0].name`, and not nothing, as in `.name`.
  package var followsValue: Bool = false
  /// How its last part is called, if it is.
  package var call: Call?
  /// For a use in an interpolation, this is the string.
  package var token: Token
}

extension NameUse.Call {
  package init(labelled labels: [String?]) { self.init(labels: labels) }
}

extension Snippet {
  private static let operatorCharacters: Set<Unicode.Scalar> = Set("/=-+!*%<>&|^~?".unicodeScalars)

  package var nameUses: [NameUse] {
    var uses: [NameUse] = []
    var index = range.lowerBound
    while index < range.upperBound {
      let token = list.token(index)
      let start = index
      index += 1
      if token.isWord {
        let parts = token.dottedName
        index = start + 2 * parts.count - 1
        guard token.isMember || parts.count > 1 || isUse(token) else { continue }
        let followsValue =
          list.followsDot(start) && list.touchesPrevious(start - 1)
          && [")", "]", "?", "!", "}"].contains(list.symbol(start - 2))
        // A brace after the type of a result starts a body.
        let isType = list.text(start - 1) == "->" || list.has(.opaque, .existential, .is, .as, at: start - 1)
        uses.append(
          NameUse(
            parts: parts.map { $0.hasPrefix("$") ? String($0.dropFirst()) : $0 }, followsDot: list.followsDot(start),
            followsValue: followsValue,
            call: isType ? nil : call(at: list.endOfGenericArguments(at: index)), token: token))
      } else if Self.operatorCharacters.contains(list.symbol(start)) {
        while index < range.upperBound, Self.operatorCharacters.contains(list.symbol(index)),
          list.touchesPrevious(index)
        { index += 1 }
        uses.append(NameUse(parts: [list[start..<index].text], followsDot: true, token: token))
      } else if list.symbol(start) == "[", list.touchesPrevious(start),
        list.isWord(start - 1) || [")", "]", "?", "!"].contains(list.symbol(start - 1))
      {
        let call = NameUse.Call(labels: list[list.inside(start)].asArguments.map(\.label))
        uses.append(NameUse(parts: [Keyword.subscript.rawValue], followsDot: true, call: call, token: token))
      }
    }
    for (offset, code) in interpolations {
      uses += code.nameUses.map {
        NameUse(
          parts: $0.parts, followsDot: $0.followsDot, followsValue: $0.followsValue, call: $0.call,
          token: token(atOffset: offset))
      }
    }
    return uses
  }

  private func isUse(_ word: Token) -> Bool {
    // In `[a: 1, b: 2]` what looks like a label is a name.
    if word.isLabel, list[word.index].opener.map({ list.symbol($0) != "[" }) == true { return false }
    let isReserved =
      word.keyword.map { $0.isPunctuation || [.initializer, .nil, .true, .false].contains($0) } ?? (word.text == "Any")
    return !isReserved && !list.has(.func, .typealias, .associatedtype, at: word.index - 1) && !word.isNumber
  }

  private func call(at index: Int) -> NameUse.Call? {
    if list.symbol(index) == "{" { return NameUse.Call(labels: [], hasTrailingClosure: true) }
    guard list.opensArguments(index) else { return nil }
    let inside = list[list.inside(index)]
    // `make(id:name:)` names a function without calling it.
    if inside.last?.text == ":" { return NameUse.Call(labels: inside.words.map { $0 == "_" ? nil : $0 }) }
    let arguments = inside.asArguments
    let hasUntypedArgument = arguments.compactMap(\.value.first).contains { first in
      list[first.index].kind == .string || [".", "["].contains(first.text)
        || list.has(.nil, .true, .false, at: first.index) || first.isNumber
    }
    return NameUse.Call(
      labels: arguments.map(\.label), hasTrailingClosure: list.symbol(list.after(index)) == "{",
      hasUntypedArgument: hasUntypedArgument)
  }
}
