/// One step of an expression such as `order.lines[0].price?.rounded()`.
package struct Link {
  package enum Kind {
    /// Only a first link is one of these five.
    case name(Token, FunctionCall?)
    case string(Literal)
    /// An array, or a dictionary, whose entries have keys.
    case collection([(key: Snippet?, value: Snippet)])
    case parenthesized(Snippet)
    case closure(CodeBlock)

    case member(Token, FunctionCall?)
    /// A call of the value so far.
    case application([FunctionCall.Argument])
    case element([FunctionCall.Argument])
    case unwrap(isForced: Bool)
    /// The rest, which is no such step.
    case other
  }

  package let kind: Kind
  /// From here to the end of the expression.
  package let rest: Snippet

  /// The name, for a name or a member.
  package var name: Token? {
    switch kind {
    case .name(let name, _), .member(let name, _): name
    default: nil
    }
  }

  package var call: FunctionCall? {
    switch kind {
    case .name(_, let call), .member(_, let call): call
    default: nil
    }
  }
}

extension Snippet {
  package var links: [Link] {
    var links: [Link] = []
    var index = range.lowerBound
    while index < range.upperBound {
      let (kind, end) = link(at: index)
      links.append(Link(kind: kind, rest: list[index..<range.upperBound]))
      index = end
    }
    return links
  }

  private func link(at index: Int) -> (Link.Kind, end: Int) {
    let isFirst = index == range.lowerBound
    let isMember = list.symbol(index) == "." && index + 1 < range.upperBound
    if case let name = list.token(isMember ? index + 1 : index), name.isWord, isMember || isFirst {
      let call = FunctionCall(named: name, limit: range.upperBound)
      return (
        isMember ? .member(name, call) : .name(name, call), call?.end ?? list.endOfGenericArguments(at: name.index + 1)
      )
    }
    if isFirst, let literal = start.literal { return (.string(literal), index + 1) }
    let inside = list[list.inside(index)]
    let isClosed = list[index].partner != nil
    switch list.symbol(index) {
    case "(" where isClosed:
      return (isFirst ? .parenthesized(inside) : .application(inside.asArguments), list.after(index))
    case "[" where isClosed:
      return (isFirst ? .collection(inside.asEntries) : .element(inside.asArguments), list.after(index))
    case "{" where isClosed && isFirst: return (.closure(CodeBlock(brace: start)), list.after(index))
    case "?" where !isFirst, "!" where !isFirst: return (.unwrap(isForced: list.symbol(index) == "!"), index + 1)
    default: return (.other, range.upperBound)
    }
  }

  private var asEntries: [(key: Snippet?, value: Snippet)] {
    list.split(range).filter { list.symbol($0.lowerBound) != ":" }.map { entry in
      let colon = list.first(of: ":", in: entry)
      let hasKey = colon < entry.upperBound && !list.outermost(in: entry).contains { list.token($0).isTernaryMark }
      return hasKey ? (list[entry.lowerBound..<colon], list[colon + 1..<entry.upperBound]) : (nil, list[entry])
    }
  }

  /// The call that is all of it.
  package var call: FunctionCall? { links.last?.call }

  /// The parts of `name`, `.name` or `Type.name`, if it is no more than that.
  package var dottedName: [String]? {
    let links = links
    return !isEmpty && links.allSatisfy { $0.name != nil && $0.call == nil } ? links.compactMap(\.name?.name) : nil
  }

  /// The names in `\.a.b`, or in `{ $0.a.b }`.
  package var keyPath: [String]? {
    let path = first?.block?.content ?? self
    guard path.first?.text == (path == self ? "\\" : "$0") else { return nil }
    return path.after(path.start).dottedName
  }
}

extension Array {
  /// The element, if there is exactly one.
  package var only: Element? { count == 1 ? first : nil }
}
