/// Finds where declarations start and end, and reads their headers. It never fails: what it cannot read is a statement.
struct DeclarationParser {
  let tokens: [SwiftLexer.Token]
  let bytes: [UInt8]

  static let modifiers: Set<String> = [
    "public", "private", "fileprivate", "internal", "package", "open", "final", "static", "class", "lazy", "weak",
    "unowned",
    "mutating", "nonmutating", "override", "required", "convenience", "indirect", "dynamic", "nonisolated", "optional",
    "prefix", "postfix", "infix", "distributed", "consuming", "borrowing",
  ]
  static let keywords: Set<String> = Declaration.typeKeywords.union([
    "extension", "protocol", "typealias", "associatedtype", "import", "func", "init", "deinit", "subscript", "var",
    "let",
    "case", "operator", "precedencegroup", "macro",
  ])

  private func text(_ index: Int) -> String { index < tokens.count ? tokens[index].text : "" }

  /// The index after a token, or after all that its bracket encloses.
  private func after(_ index: Int) -> Int { (tokens[index].partner ?? index) + 1 }

  private func span(_ range: Range<Int>) -> Range<Int> {
    tokens[range.lowerBound].range.lowerBound..<tokens[range.upperBound - 1].range.upperBound
  }

  private func source(_ range: Range<Int>) -> String {
    range.isEmpty ? "" : String(decoding: bytes[span(range)], as: UTF8.self)
  }

  private func touchesPrevious(_ index: Int) -> Bool {
    index > 0 && index < tokens.count && tokens[index - 1].range.upperBound == tokens[index].range.lowerBound
  }

  func block(_ range: Range<Int>, depth: Int) -> [Declaration] {
    var declarations: [Declaration] = []
    var index = range.lowerBound
    while index < range.upperBound {
      if tokens[index].kind == .directive || text(index) == ";" {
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
    var result = Declaration(range: 0..<0, line: tokens[start].line, tokens: 0..<0)
    var index = start
    while index + 1 < limit {
      var next = index + 1
      if text(index) == "@" {
        next += 1
        while next + 1 < limit, text(next) == ".", touchesPrevious(next) { next += 2 }
        if text(next) == "<" { next = endOfAngles(at: next, limit: limit) }
        if next < limit, text(next) == "(", touchesPrevious(next) { next = after(next) }
        result.attributes.append(Declaration.Piece(text: text(index + 1), range: span(index..<min(next, limit))))
      } else {
        if text(next) == "(", touchesPrevious(next) { next = after(next) }
        let isFollowed = Self.keywords.contains(text(next)) || Self.modifiers.contains(text(next)) || text(next) == "@"
        guard Self.modifiers.contains(text(index)), isFollowed, next < limit else { break }
        result.modifiers.append(Declaration.Piece(text: source(index..<next), range: span(index..<next)))
      }
      index = next
    }
    index = min(index, limit - 1)
    let end = endOfItem(from: index, limit: limit)
    (result.tokens, result.range) = (start..<end, span(start..<end))
    guard Self.keywords.contains(text(index)) else {
      result.name = text(start)
      return result
    }
    (result.keyword, result.line) = (text(index), tokens[index].line)
    readHeader(index + 1..<end, into: &result, depth: depth)
    return result
  }

  private func endOfItem(from start: Int, limit: Int) -> Int {
    var index = after(start)
    while index < limit, text(index) != ";" {
      let token = tokens[index]
      if token.kind == .directive { break }
      let leadsOn =
        ["=", ",", ".", ":", "&", "|", "+", "-", "*", "/", "->", "where"].contains(text(index - 1))
        || (text(index - 1) == "?" && !touchesPrevious(index - 1))
      let carriesOn =
        token.kind == .symbol
        ? !"@([!".contains(token.text) : ["else", "catch", "where", "throws", "async", "as"].contains(token.text)
      if token.startsLine, !leadsOn, !carriesOn { break }
      index = after(index)
    }
    return min(index, limit)
  }

  private func endOfAngles(at start: Int, limit: Int) -> Int {
    var (index, depth) = (start, 0)
    repeat {
      depth += text(index) == "<" ? 1 : text(index) == ">" ? -1 : 0
      index = index < limit ? after(index) : index
    } while depth > 0 && index < limit
    return min(index, limit)
  }

  /// The first of these tokens outside any brackets, or the end.
  private func first(of wanted: Set<String>, in range: Range<Int>) -> Int {
    var index = range.lowerBound
    while index < range.upperBound, !wanted.contains(text(index)) {
      index =
        text(index) == "<" && touchesPrevious(index) ? endOfAngles(at: index, limit: range.upperBound) : after(index)
    }
    return min(index, range.upperBound)
  }

  private func split(_ range: Range<Int>, at separator: String = ",") -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = first(of: [separator], in: start..<range.upperBound)
      if end > start { parts.append(start..<end) }
      start = end + 1
    }
    return parts
  }

  private func readHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    guard !range.isEmpty else { return }
    result.name = text(range.lowerBound).withoutBackticks
    switch result.keyword {
    case "var", "let", "case": result.bindings = split(range).map(binding)
    case "import": result.name = text(range.lowerBound + (Self.keywords.contains(result.name) ? 1 : 0))
    case "func", "init", "subscript":
      if result.keyword != "func" { result.name = result.keyword }
      let parameters = first(of: ["("], in: range)
      let end = parameters < range.upperBound ? min(after(parameters), range.upperBound) : parameters
      result.signature = result.name + (parameters..<end).map(text).joined()
    default: readTypeHeader(range, into: &result, depth: depth)
    }
  }

  private func binding(_ range: Range<Int>) -> Declaration.Binding {
    var binding = Declaration.Binding(
      name: text(range.lowerBound).withoutBackticks, line: tokens[range.lowerBound].line)
    let typeEnd = first(of: ["=", "{"], in: range)
    if text(range.lowerBound + 1) == ":", range.lowerBound + 2 <= typeEnd {
      binding.type = source(range.lowerBound + 2..<typeEnd)
    }
    var end = range.upperBound
    let block = range.last { tokens[$0].text == "{" && tokens[$0].partner == range.upperBound - 1 }
    if let block, ["didSet", "willSet"].contains(text(block + 1)) {
      (binding.observers, end) = (span(block..<range.upperBound), block)
    } else if text(typeEnd) == "{", typeEnd < range.upperBound {
      binding.isStored = false
    }
    if text(typeEnd) == "=", typeEnd < end { binding.value = source(typeEnd + 1..<end) }
    return binding
  }

  private func readTypeHeader(_ range: Range<Int>, into result: inout Declaration, depth: Int) {
    var index = range.lowerBound + 1
    while result.keyword == "extension", text(index) == ".", index + 1 < range.upperBound {
      result.name += "." + text(index + 1).withoutBackticks
      index += 2
    }
    var requirements: [Range<Int>] = []
    if text(index) == "<", index < range.upperBound {
      let end = endOfAngles(at: index, limit: range.upperBound)
      requirements = result.keyword == "extension" || end <= index + 1 ? [] : split(index + 1..<end - 1)
      result.genericParameters = requirements.map { (text($0.lowerBound), []) }
      index = end
    }
    let body = first(of: ["{"], in: index..<range.upperBound)
    let clause = first(of: ["where"], in: index..<body)
    if index + 1 < clause, text(index) == ":" || text(index) == "=" {
      result.inherited = split(index + 1..<clause).flatMap { split($0, at: "&") }.map {
        Declaration.Piece(text: source($0), range: span($0))
      }
      result.inheritanceClause = span(index..<clause)
    }
    for requirement in requirements + split(min(clause + 1, body)..<body)
    where text(requirement.lowerBound + 1) == ":" && requirement.count > 2 {
      guard let parameter = result.genericParameters.firstIndex(where: { $0.name == text(requirement.lowerBound) })
      else { continue }
      result.genericParameters[parameter].constraints.append(
        source(requirement.lowerBound + 2..<requirement.upperBound))
    }
    if body < range.upperBound, let close = tokens[body].partner, close < range.upperBound, depth < 64 {
      result.members = block(body + 1..<close, depth: depth + 1)
    }
  }
}
