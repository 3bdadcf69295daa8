/// Finds where declarations start and end, and reads their headers. It never fails: what it cannot read is a statement.
struct DeclarationParser {
  /// Types nested deeper have no members here, which bounds the recursion.
  private static let depthLimit: Int = 64

  private let tokens: TokenList

  init(_ tokens: TokenList) {
    self.tokens = tokens
  }

  func block(_ range: Range<Int>, depth: Int) -> [Declaration] {
    var declarations: [Declaration] = []
    var index = range.lowerBound
    while index < range.upperBound {
      if tokens[index].kind == .directive || tokens.symbol(index) == ";" {
        index += 1
        continue
      }
      let declaration = declaration(at: index, limit: range.upperBound, depth: depth)
      declarations.append(declaration)
      index = declaration.tokens.range.upperBound
    }
    return declarations
  }

  func declaration(at start: Int, limit: Int, depth: Int) -> Declaration {
    var result = Declaration(keywordToken: tokens.token(start), tokens: tokens[start..<start])
    let index = min(readPrefix(from: start, limit: limit, into: &result), limit - 1)
    guard let keyword = tokens.keyword(index), keyword.startsDeclaration else {
      result.tokens = tokens[start..<tokens.endOfItem(from: index, limit: limit)]
      result.name = tokens.text(start)
      return result
    }
    result.keyword = keyword
    result.keywordToken = tokens.token(index)
    result.tokens = tokens[start..<end(of: keyword, at: index, limit: limit)]
    readHeader(index + 1..<result.tokens.range.upperBound, into: &result, depth: depth)
    return result
  }

  /// Reads attributes and modifiers, and returns the index after them.
  private func readPrefix(from start: Int, limit: Int, into result: inout Declaration) -> Int {
    var index = start
    while index + 1 < limit {
      if tokens[index].kind == .directive {
        // An attribute may be under an `#if` of its own.
        index += 1
      } else if tokens.symbol(index) == "@" {
        let end = endOfAttribute(at: index, limit: limit)
        result.attributes.append(Declaration.Attribute(name: tokens.text(index + 1), tokens: tokens[index..<end]))
        index = end
      } else {
        guard let keyword = tokens.keyword(index), keyword.isModifier else { break }
        let hasArgument = tokens.text(index + 1) == "(" && tokens.touchesPrevious(index + 1)
        let end = hasArgument ? tokens.after(index + 1) : index + 1
        guard end < limit, tokens.keyword(end)?.leadsDeclaration ?? (tokens.symbol(end) == "@") else { break }
        result.modifiers.append(Declaration.Modifier(keyword: hasArgument ? nil : keyword, tokens: tokens[index..<end]))
        index = end
      }
    }
    return index
  }

  private func endOfAttribute(at start: Int, limit: Int) -> Int {
    var index = start + 2
    while index < limit, tokens.touchesPrevious(index) {
      switch tokens.text(index) {
      case ".": index += 2
      case "<": index = tokens.endOfAngles(at: index, limit: limit)
      case "(": return min(tokens.after(index), limit)
      default: return index
      }
    }
    return min(index, limit)
  }

  /// A header may break its line anywhere, so one with no body yet goes on until the next declaration.
  private func end(of keyword: Keyword, at index: Int, limit: Int) -> Int {
    var end = tokens.endOfItem(from: index, limit: limit)
    while end < limit, tokens.symbol(end - 1) != "}", tokens.symbol(end) == "(" || tokens.has(.func, at: end - 1),
      ![.import, .var, .let, .case, .typealias].contains(keyword)
    {
      end = tokens.endOfItem(from: end, limit: limit)
    }
    return end
  }

  private func readHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    guard !range.isEmpty else { return }
    result.name = tokens.text(range.lowerBound).withoutBackticks
    switch result.keyword {
    case .var, .let, .case:
      result.bindings = tokens.split(range).flatMap(bindings)
      result.name = result.bindings.first?.name ?? ""
    case .import: result.name = tokens.text(range.lowerBound + (result.importedMember == nil ? 0 : 1))
    case .func, .initializer, .subscript, .macro: readFunctionHeader(range, into: &result)
    case .operator: result.name = tokens[range.lowerBound..<tokens.first(of: ":", in: range)].text
    case .deinit:
      result.name = result.keywordToken.text
      result.body = tokens.token(range.lowerBound).block
    case .precedencegroup: break
    default: readTypeHeader(range, into: &result, depth: depth)
    }
  }

  private func readFunctionHeader(_ range: Range<Int>, into result: inout Declaration) {
    let open = range.first { tokens.text($0) == "(" } ?? range.upperBound
    if result.keyword == .initializer || result.keyword == .subscript {
      result.name = result.keywordToken.text
    } else if !tokens.isWord(range.lowerBound) {
      // A `<` before a word opens the generic parameters, and is no part of the operator.
      let symbols = range.prefix { $0 < open && !tokens.isWord($0) && !tokens.isWord($0 + 1) }
      result.name = symbols.map(tokens.text).joined()
    }
    if let angle = (range.lowerBound..<open).first(where: {
      tokens.text($0) == "<" && tokens.isWord($0 + 1) && tokens.endOfAngles(at: $0, limit: open + 1) == open
    }) {
      result.genericParameters = tokens.split(angle + 1..<open - 1).map { (tokens.text($0.lowerBound), []) }
    }
    guard open < range.upperBound, tokens.after(open) <= range.upperBound else { return }
    result.parameters = tokens.split(tokens.inside(open)).compactMap(parameter)
    let rest = tokens.after(open)..<range.upperBound
    let body = tokens.first(of: "{", in: rest)
    if body < range.upperBound { result.body = tokens.token(body).block }
    let arrow = tokens.first(of: "->", "{", in: rest)
    result.isThrowing = (rest.lowerBound..<arrow).contains {
      tokens.has(.throws, at: $0) && tokens.symbol($0 + 1) != "("
    }
    if arrow < body {
      result.result = TypeSyntax(tokens: tokens[arrow + 1..<tokens.first(.where, in: arrow + 1..<body)])
    }
  }

  private func parameter(_ range: Range<Int>) -> Declaration.Parameter? {
    let colon = tokens.first(of: ":", in: range)
    guard colon < range.upperBound, colon > range.lowerBound else { return nil }
    let hasTwoNames = colon - 2 >= range.lowerBound && tokens.isWord(colon - 2) && tokens.text(colon - 3) != "@"
    let equals = tokens.first(of: "=", in: colon..<range.upperBound)
    return Declaration.Parameter(
      label: tokens.text(colon - (hasTwoNames ? 2 : 1)).withoutBackticks,
      name: tokens.text(colon - 1).withoutBackticks, tokens: tokens[colon - 1..<range.upperBound],
      type: TypeSyntax(tokens: tokens[colon + 1..<equals]),
      defaultValue: equals + 1 < range.upperBound ? tokens[equals + 1..<range.upperBound] : nil)
  }

  /// One binding, or one for each name of a tuple pattern.
  private func bindings(_ range: Range<Int>) -> [Declaration.Binding] {
    let start = range.lowerBound
    var binding = Declaration.Binding(name: tokens.text(start).withoutBackticks, tokens: tokens[range])
    let typeEnd = tokens.first(of: "=", "{", in: range)
    let colon = tokens.after(start)
    if tokens.text(colon) == ":", colon + 1 < typeEnd { binding.type = TypeSyntax(tokens: tokens[colon + 1..<typeEnd]) }
    var end = range.upperBound
    let block = tokens.symbol(end - 1) == "}" ? tokens.opener(closedAt: end - 1) : nil
    if let block, tokens.has(.didSet, .willSet, at: block + 1) {
      binding.block = tokens.token(block).block
      end = block
    } else if block == typeEnd {
      binding.block = tokens.token(typeEnd).block
      binding.isStored = false
    }
    if tokens.text(typeEnd) == "=", typeEnd + 1 < end { binding.value = tokens[typeEnd + 1..<end] }
    guard binding.name == "(" else { return [binding] }
    return tokens[tokens.inside(start)].words.map { name in
      var named = binding
      named.name = name
      return named
    }
  }

  private func readTypeHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    var index = range.lowerBound + 1
    if result.keyword == .extension {
      index = result.extendedType.tokens.range.upperBound
      result.name = result.extendedType.name.filter { $0 != "`" }
    }
    var requirements: [Range<Int>] = []
    if tokens.text(index) == "<", index < range.upperBound {
      let end = tokens.endOfAngles(at: index, limit: range.upperBound)
      if end > index + 1, result.keyword != .protocol { requirements = tokens.split(index + 1..<end - 1) }
      result.genericParameters = requirements.map { (tokens.text($0.lowerBound), []) }
      index = end
    }
    let body = tokens.first(of: "{", in: index..<range.upperBound)
    let clause = tokens.first(.where, in: index..<body)
    if index + 1 < clause, tokens.text(index) == ":" || tokens.text(index) == "=" {
      let parts = tokens.split(index + 1..<clause).flatMap { tokens.split($0, at: "&") }
      result.inherited = parts.map { TypeSyntax(tokens: tokens[$0]) }
      result.inheritanceClause = tokens[index..<clause]
    }
    for requirement in requirements + tokens.split(min(clause + 1, body)..<body)
    where tokens.text(requirement.lowerBound + 1) == ":" && requirement.count > 2 {
      let name = tokens.text(requirement.lowerBound)
      if tokens.has(.selfType, at: requirement.lowerBound), result.keyword == .protocol {
        let parents = tokens.split(requirement.dropFirst(2), at: "&")
        result.inherited += parents.map { TypeSyntax(tokens: tokens[$0]) }
      }
      guard let parameter = result.genericParameters.firstIndex(where: { $0.name == name }) else { continue }
      result.genericParameters[parameter].constraints.append(tokens[requirement.dropFirst(2)].text)
    }
    if body < range.upperBound, let close = tokens[body].partner, close < range.upperBound {
      result.body = tokens.token(body).block
      if depth < Self.depthLimit { result.members = block(body + 1..<close, depth: depth + 1) }
    }
  }
}
