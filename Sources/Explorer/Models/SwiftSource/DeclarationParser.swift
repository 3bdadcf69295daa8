import ExplorerCore

/// Finds where declarations start and end, and reads their headers. It never fails: what it cannot read is a statement.
package struct DeclarationParser {
  package let tokens: TokenList

  package static let modifiers: Set<String> = [
    "public", "private", "fileprivate", "internal", "package", "open", "final", "static", "class", "lazy", "weak",
    "unowned", "mutating", "nonmutating", "override", "required", "convenience", "indirect", "dynamic", "nonisolated",
    "optional", "prefix", "postfix", "infix", "distributed", "consuming", "borrowing", "isolated", "__consuming",
  ]
  package static let keywords: Set<String> = Declaration.typeKeywords.union([
    "extension", "protocol", "typealias", "associatedtype", "import", "func", "init", "deinit", "subscript", "var",
    "let", "case", "operator", "precedencegroup", "macro",
  ])
  /// Types nested deeper have no members here, which bounds the recursion.
  private static let depthLimit: Int = 64

  package func block(_ range: Range<Int>, depth: Int) -> [Declaration] {
    var declarations: [Declaration] = []
    var index = range.lowerBound
    while index < range.upperBound {
      if tokens[index].kind == .directive || tokens.symbol(index) == UInt8(ascii: ";") {
        index += 1
        continue
      }
      let declaration = declaration(at: index, limit: range.upperBound, depth: depth)
      declarations.append(declaration)
      index = declaration.tokens.upperBound
    }
    return declarations
  }

  private func declaration(at start: Int, limit: Int, depth: Int) -> Declaration {
    var result = Declaration(keywordToken: start, line: tokens[start].line, tokens: start..<start)
    let keyword = min(readPrefix(from: start, limit: limit, into: &result), limit - 1)
    guard Self.keywords.contains(tokens.text(keyword)) else {
      result.tokens = start..<tokens.endOfItem(from: keyword, limit: limit)
      result.name = tokens.text(start)
      return result
    }
    result.keyword = tokens.text(keyword)
    result.keywordToken = keyword
    result.line = tokens[keyword].line
    result.tokens = start..<end(ofDeclarationAt: keyword, limit: limit)
    readHeader(keyword + 1..<result.tokens.upperBound, into: &result, depth: depth)
    return result
  }

  /// Reads attributes and modifiers, and returns the index after them.
  private func readPrefix(from start: Int, limit: Int, into result: inout Declaration) -> Int {
    var index = start
    while index + 1 < limit {
      if tokens[index].kind == .directive {
        // An attribute may be under an `#if` of its own.
        index += 1
      } else if tokens.symbol(index) == UInt8(ascii: "@") {
        let end = endOfAttribute(at: index, limit: limit)
        result.attributes.append(Declaration.Piece(text: tokens.text(index + 1), tokens: index..<end))
        index = end
      } else {
        guard Self.modifiers.contains(tokens.text(index)) else { break }
        let hasArgument = tokens.text(index + 1) == "(" && tokens.touchesPrevious(index + 1)
        let end = hasArgument ? tokens.after(index + 1) : index + 1
        guard end < limit, startsDeclaration(end) else { break }
        result.modifiers.append(Declaration.Piece(text: tokens.source(index..<end), tokens: index..<end))
        index = end
      }
    }
    return index
  }

  private func startsDeclaration(_ index: Int) -> Bool {
    let text = tokens.text(index)
    return Self.keywords.contains(text) || Self.modifiers.contains(text) || text == "@"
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
  private func end(ofDeclarationAt keyword: Int, limit: Int) -> Int {
    var end = tokens.endOfItem(from: keyword, limit: limit)
    if tokens.text(keyword) == "import" { return end }
    while end < limit, tokens.symbol(end - 1) != .closeBrace, tokens.text(end) == "(" || tokens.text(end - 1) == "func",
      !["var", "let", "case", "typealias"].contains(tokens.text(keyword))
    {
      end = tokens.endOfItem(from: end, limit: limit)
    }
    return end
  }

  private func readHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    guard !range.isEmpty else { return }
    result.name = tokens.text(range.lowerBound).withoutBackticks
    switch result.keyword {
    case "var", "let", "case":
      result.bindings = tokens.split(range).flatMap(bindings)
      result.name = result.bindings.first?.name ?? ""
    case "import": result.name = tokens.text(range.lowerBound + (Self.keywords.contains(result.name) ? 1 : 0))
    case "func", "init", "subscript", "macro": readFunctionHeader(range, into: &result)
    case "operator": result.name = tokens.source(range.lowerBound..<tokens.first(of: ":", in: range))
    case "deinit":
      result.name = result.keyword
      result.body = tokens[range.lowerBound].partner == nil ? nil : range.lowerBound
    case "precedencegroup": break
    default: readTypeHeader(range, into: &result, depth: depth)
    }
  }

  private func readFunctionHeader(_ range: Range<Int>, into result: inout Declaration) {
    let open = range.first { tokens.text($0) == "(" } ?? range.upperBound
    if result.keyword == "init" || result.keyword == "subscript" {
      result.name = result.keyword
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
    if body < range.upperBound, tokens[body].partner != nil { result.body = body }
    let effects = rest.lowerBound..<tokens.first(of: "->", "{", in: rest)
    result.isThrowing = effects.contains { tokens.text($0) == "throws" && tokens.text($0 + 1) != "(" }
    if result.keyword == "init", result.parameters.count == 1, let only = result.parameters.first {
      result.isDecodingInitializer = only.label == "from" && tokens.text(only.type.upperBound - 1) == "Decoder"
    }
  }

  private func parameter(_ range: Range<Int>) -> Declaration.Parameter? {
    let colon = tokens.first(of: ":", in: range)
    guard colon < range.upperBound, colon > range.lowerBound else { return nil }
    let hasTwoNames = colon - 2 >= range.lowerBound && tokens.isWord(colon - 2) && tokens.text(colon - 3) != "@"
    let equals = tokens.first(of: "=", in: colon..<range.upperBound)
    var parameter = Declaration.Parameter(
      label: tokens.text(colon - (hasTwoNames ? 2 : 1)).withoutBackticks,
      name: tokens.text(colon - 1).withoutBackticks, type: colon + 1..<equals,
      defaultValue: equals + 1 < range.upperBound ? equals + 1..<range.upperBound : nil,
      isVariadic: tokens.text(equals - 1) == "." || tokens.text(colon + 1) == "repeat",
      mayBeClosure: (colon..<equals).contains { Self.suggestsClosure(tokens.text($0)) })
    let first = tokens.text(colon + 1)
    parameter.mayBeAliasOfClosure =
      parameter.mayBeClosure || !(first == "[" || StandardNames.commonTypes.contains(first))
    return parameter
  }

  private static func suggestsClosure(_ token: String) -> Bool {
    token == "->" || token == "escaping"
      || ["Handler", "Block", "Closure", "Callback", "Completion"].contains(where: token.hasSuffix)
  }

  /// One binding, or one for each name of a tuple pattern.
  private func bindings(_ range: Range<Int>) -> [Declaration.Binding] {
    let start = range.lowerBound
    var binding = Declaration.Binding(
      name: tokens.text(start).withoutBackticks, line: tokens[start].line, tokens: range)
    let typeEnd = tokens.first(of: "=", "{", in: range)
    let colon = tokens.after(start)
    if tokens.text(colon) == ":", colon + 1 < typeEnd { binding.type = colon + 1..<typeEnd }
    var end = range.upperBound
    let block = tokens.symbol(end - 1) == .closeBrace ? opener(ofBlockThatEnds: typeEnd..<end) : nil
    if let block, holdsObservers(block) {
      binding.block = block
      end = block
    } else if block == typeEnd {
      binding.block = block
      binding.isStored = false
    }
    if tokens.text(typeEnd) == "=", typeEnd + 1 < end { binding.value = typeEnd + 1..<end }
    guard binding.name == "(" else { return [binding] }
    return tokens.words(in: tokens.inside(start)).map { name in
      var named = binding
      named.name = name
      return named
    }
  }

  private func opener(ofBlockThatEnds range: Range<Int>) -> Int? {
    var index = range.lowerBound
    while index < range.upperBound, tokens.after(index) < range.upperBound { index = tokens.after(index) }
    return tokens.symbol(index) == .openBrace && tokens.after(index) == range.upperBound ? index : nil
  }

  private func holdsObservers(_ block: Int) -> Bool { ["didSet", "willSet"].contains(tokens.text(block + 1)) }

  private func readTypeHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    var index = range.lowerBound + 1
    if result.keyword == "extension" {
      index = tokens.first(of: ":", "where", "{", in: range)
      let extended = range.lowerBound..<max(index, range.lowerBound + 1)
      result.name = Declaration.Piece(text: tokens.source(extended), tokens: extended).typeName.filter { $0 != "`" }
    }
    var requirements: [Range<Int>] = []
    if tokens.text(index) == "<", index < range.upperBound {
      let end = tokens.endOfAngles(at: index, limit: range.upperBound)
      if end > index + 1, result.keyword != "protocol" { requirements = tokens.split(index + 1..<end - 1) }
      result.genericParameters = requirements.map { (tokens.text($0.lowerBound), []) }
      index = end
    }
    let body = tokens.first(of: "{", in: index..<range.upperBound)
    let clause = tokens.first(of: "where", in: index..<body)
    if index + 1 < clause, tokens.text(index) == ":" || tokens.text(index) == "=" {
      let parts = tokens.split(index + 1..<clause).flatMap { tokens.split($0, at: "&") }
      result.inherited = parts.map { Declaration.Piece(text: tokens.source($0), tokens: $0) }
      result.inheritanceClause = index..<clause
    }
    for requirement in requirements + tokens.split(min(clause + 1, body)..<body)
    where tokens.text(requirement.lowerBound + 1) == ":" && requirement.count > 2 {
      let name = tokens.text(requirement.lowerBound)
      if name == "Self", result.keyword == "protocol" {
        let parents = tokens.split(requirement.dropFirst(2), at: "&")
        result.inherited += parents.map { Declaration.Piece(text: tokens.source($0), tokens: $0) }
      }
      guard let parameter = result.genericParameters.firstIndex(where: { $0.name == name }) else { continue }
      result.genericParameters[parameter].constraints.append(tokens.source(requirement.dropFirst(2)))
    }
    if body < range.upperBound, let close = tokens[body].partner, close < range.upperBound {
      result.body = body
      if depth < Self.depthLimit { result.members = block(body + 1..<close, depth: depth + 1) }
    }
  }
}
