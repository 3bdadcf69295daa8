import ExplorerCore

/// Reading filters, and checking the types of what they compare and pass to functions.
extension QueryParser {
  /// What may stand on one side of a comparison, or alone, before it is known which.
  private enum Term {
    case query(PathQuery)
    case operand(Filter.Operand)
    case test(Filter)
  }

  /// The parser and the evaluator both recurse.
  private static var depthLimit: Int { 32 }

  /// For the operators that people bring from jq, SQL and older JSONPath libraries.
  var hintForOtherLanguages: String? {
    if cursor.has("=~") { return "for a pattern, use `search(@.name, 'a.*')`" }
    if cursor.has("=") { return "equality is ==" }
    if cursor.has("and") || cursor.has("or") { return "tests are joined with && and ||" }
    if cursor.has("in ") { return "write each choice out: `@.id == 1 || @.id == 2`" }
    if cursor.has("contains") { return "use `search(@.name, 'text')`, or for an array `@.tags[?@ == 'text']`" }
    return nil
  }

  mutating func filter() throws(RequestError) -> Filter {
    try descend()
    defer { depth -= 1 }
    var choices: [Filter] = []
    repeat {
      var tests: [Filter] = []
      repeat {
        skipBlanks()
        tests.append(try test())
        skipBlanks()
      } while cursor.take("&&")
      choices.append(tests.count == 1 ? tests[0] : .all(tests))
    } while cursor.take("||")
    return choices.count == 1 ? choices[0] : .any(choices)
  }

  private mutating func descend() throws(RequestError) {
    depth += 1
    guard depth <= Self.depthLimit else { throw refusal("it is nested more than \(Self.depthLimit) deep") }
  }

  private mutating func test() throws(RequestError) -> Filter {
    let isNegated = cursor.take("!")
    skipBlanks()
    if cursor.take("(") {
      let inner = try filter()
      guard cursor.take(")") else { throw expected(")", hint: hintForOtherLanguages) }
      return isNegated ? .not(inner) : inner
    }
    let first = try term()
    skipBlanks()
    if let relation = Filter.Relation.allCases.first(where: { cursor.has($0.rawValue) }) {
      guard !isNegated else { throw refusal("a comparison after ! needs parentheses") }
      let left = try operand(first)
      cursor.take(relation.rawValue)
      skipBlanks()
      return .compare(left, relation, try operand(term()))
    }
    switch first {
    case .query(let query): return isNegated ? .not(.exists(query)) : .exists(query)
    case .test(let test): return isNegated ? .not(test) : test
    case .operand: throw expected("a comparison", hint: hintForOtherLanguages)
    }
  }

  private func operand(_ term: Term) throws(RequestError) -> Filter.Operand {
    switch term {
    case .operand(let operand): return operand
    case .query(let query) where !query.matchesMany: return .value(query)
    case .query:
      throw refusal(
        "a path that may reach several values has no one value",
        hint: "to test each of them, put a filter on it: `[?@.tags[?@ == 'new']]`")
    case .test: throw refusal("`match` and `search` are tests, and have no value")
    }
  }

  private mutating func term() throws(RequestError) -> Term {
    if cursor.take("@") { return .query(PathQuery(steps: try segments())) }
    if cursor.take("$") { return .query(PathQuery(isAbsolute: true, steps: try segments())) }
    let start = cursor.offset
    let word = try string()?.quoted ?? cursor.take { $0.isASCII && UInt8($0.value).continuesNumber || $0 == "_" }
    if cursor.take("(") { return try call(word) }
    if let document = Document(json: word), document.irregularities.isEmpty {
      return .operand(.literal(Filter.Literal(document: document)))
    }
    cursor.offset = start
    let name = word.trimmingPrefix(".")
    throw expected(
      "a value, a function, or a path that starts with @ or $",
      hint: name.first?.isLetter == true ? "for a key write `@.\(name)`, and for a text `'\(name)'`" : nil)
  }

  private mutating func call(_ name: String) throws(RequestError) -> Term {
    guard Filter.functions.contains(name) else {
      throw refusal("there is no function \(name.quoted)", hint: "the functions are \(Filter.functions.listed())")
    }
    try descend()
    defer { depth -= 1 }
    var arguments: [Term] = []
    repeat {
      skipBlanks()
      arguments.append(try term())
      skipBlanks()
    } while cursor.take(",")
    guard cursor.take(")") else { throw expected(")") }
    let isTest = name == "match" || name == "search"
    guard arguments.count == (isTest ? 2 : 1) else {
      throw refusal("`\(name)` takes \(isTest ? "a text and a pattern" : "one argument")")
    }
    if isTest {
      return .test(.matches(try operand(arguments[0]), pattern: try pattern(arguments[1]), isWhole: name == "match"))
    }
    if name == "length" { return .operand(.length(try operand(arguments[0]))) }
    guard case .query(let query) = arguments[0] else { throw refusal("`\(name)` takes a path") }
    return .operand(name == "count" ? .count(query) : .value(query))
  }

  /// By the RFC a bad pattern matches nothing. A person is better served by an error.
  private func pattern(_ term: Term) throws(RequestError) -> Filter.Operand {
    let operand = try operand(term)
    guard !isStrict, case .literal(let literal) = operand else { return operand }
    guard let text = literal.document.string(at: literal.document.root) else { throw refusal("a pattern is a string") }
    do {
      _ = try PatternParser.parse(text, isStrict: false)
    } catch {
      throw refusal(error.message, hint: error.hint)
    }
    return operand
  }
}
