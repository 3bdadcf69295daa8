/// A type as it is written.
package struct TypeSyntax: Hashable, Sendable {
  package let tokens: Snippet

  private var list: TokenList { tokens.list }
  package var text: String { tokens.text }
  package var isOptional: Bool { tokens.last?.text == "?" }
  package var isOpaque: Bool { tokens.keyword == .opaque }
  package var isTuple: Bool { tokens.first?.text == "(" && list.split(list.inside(tokens.range.lowerBound)).count > 1 }
  package var isCollection: Bool { tokens.first?.text == "[" }
  package var hasFunction: Bool { tokens.mentions("->") }
  package var hasGenericArguments: Bool { tokens.mentions("<") }
  /// `Int` for `Int?` and `Int!`.
  package var wrapped: TypeSyntax? {
    isOptional || tokens.last?.text == "!" ? TypeSyntax(tokens: list[tokens.range.dropLast()]) : nil
  }
  /// `Int` for `Int.Type`.
  package var instance: TypeSyntax? {
    tokens.count > 2 && tokens.end.text == "Type" && tokens.end.isMember
      ? TypeSyntax(tokens: list[tokens.range.dropLast(2)]) : nil
  }

  /// Without the optionals and the arrays around it.
  package var element: TypeSyntax {
    var type = self
    while let inner = type.wrapped ?? type.arrayElement { type = inner }
    return type
  }

  private var arrayElement: TypeSyntax? { isCollection && arguments.count == 1 ? arguments[0] : nil }

  /// The types between its square or angle brackets, if those end it: the key and the value for `[Key: Value]`.
  package var arguments: [TypeSyntax] {
    let range = tokens.range
    guard let opener = isCollection ? range.first : range.first(where: { list.symbol($0) == "<" }),
      (isCollection ? list.after(opener) : list.endOfGenericArguments(at: opener)) == range.upperBound
    else { return [] }
    var (found, start, index) = ([TypeSyntax](), opener + 1, opener + 1)
    while index < range.upperBound {
      if index == range.upperBound - 1 || list.symbol(index) == (isCollection ? ":" : ",") {
        if start < index { found.append(TypeSyntax(tokens: list[start..<index])) }
        start = index + 1
      }
      index = max(list.after(index), list.endOfGenericArguments(at: index))
    }
    return found
  }

  /// Without attributes or generic arguments: `Page` for `@unchecked Swift.Page<Item>`, and `Array` for `[Item]`.
  package var name: String {
    if tokens.count == 1 { return tokens.start.text }
    if isOptional { return "Optional" }
    if isCollection { return arguments.count == 2 ? "Dictionary" : "Array" }
    let plain = tokens.range.prefix { list.symbol($0) != "<" }
    let start = plain.last { !list.touchesPrevious($0) } ?? plain.lowerBound
    let isStandard = list.text(start) == "Swift" && list.symbol(start + 1) == "."
    return list[from: start + (isStandard ? 2 : 0), to: plain.upperBound].text
  }
}

extension Snippet {
  package var asType: TypeSyntax { TypeSyntax(tokens: self) }

  /// `Int` for `Int.self`.
  package var metatype: TypeSyntax? {
    count > 2 && end.keyword == .selfValue && end.isMember ? TypeSyntax(tokens: list[range.dropLast(2)]) : nil
  }
}

extension Token {
  /// The type that is written around it, with its qualifiers and its generic arguments. For the type of a dictionary's
  /// keys it is the dictionary, since the one decides what the other can do.
  package var writtenType: TypeSyntax {
    var start = index
    while list.symbol(start - 1) == ".", list.isWord(start - 2) { start -= 2 }
    var end = list.endOfGenericArguments(at: index + 1)
    while list.symbol(end) == ".", list.token(end + 1).isCapitalized,
      !["Type", "Protocol"].contains(list.text(end + 1))
    {
      end = list.endOfGenericArguments(at: end + 2)
    }
    let isKey = list.symbol(start - 1) == "[" && list.symbol(end) == ":"
    return TypeSyntax(tokens: list[isKey ? start - 1..<list.after(start - 1) : start..<end])
  }

  /// For an `any`, it and the name after it.
  package var existentialType: Snippet { list[index..<min(index + 2, list.count)] }

  /// Whether it starts the type after `as` or `is`.
  package var isCastTarget: Bool {
    var before = index - 1
    while ["(", "[", "?", "!"].contains(list.symbol(before)) || list.has(.existential, at: before) { before -= 1 }
    return list.has(.as, .is, at: before)
  }
}

extension TokenList {
  /// A `<` that is not closed within so many tokens is taken for a comparison.
  static let genericArgumentLimit: Int = 64

  /// The index itself, if no generic arguments start there.
  func endOfGenericArguments(at index: Int) -> Int {
    guard symbol(index) == "<", touchesPrevious(index) else { return index }
    let end = endOfAngles(at: index, limit: min(count, index + Self.genericArgumentLimit))
    return symbol(end - 1) == ">" ? end : index
  }
}
