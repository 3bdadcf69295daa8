import ExplorerSyntax
import Testing

@Suite struct StatementTests {
  private func block(_ source: String) throws -> (block: CodeBlock, here: Token) {
    let code = Snippet(source)
    return (try #require(code.blocks.first), try #require(code.tokens(named: "here").first))
  }

  @Test func findsTheStatementsAroundAToken() throws {
    let (block, here) = try block(
      "{\nswitch a {\ncase 1: b()\n  c.map { here }\n    .first\n  d()\ndefault: e()\n}\nf()\n}")
    let statements = block.statements(around: here)
    #expect(statements.map { $0.tokens.start.text + $0.tokens.end.text } == ["switch}", "cfirst"])
    #expect(statements.map { $0.following.map(\.text) } == [["f()"], ["d()"]])
  }

  @Test(
    arguments: [
      ("{ a(); b = here }", true, "b"), ("{ here }", true, nil), ("{ here }", false, "here"),
      ("{ return here }", true, "return"),
      ("{ a.map { here } }", false, "a"), ("{ if a { here } else { b } }", true, nil),
      ("{\n#if A\nhere\n#else\nb\n#endif\n}", true, nil),
    ] as [(String, Bool, String?)])
  func addsNothingToABlockOfOneExpression(source: String, hasResult: Bool, place: String?) throws {
    let (block, here) = try block(source)
    #expect(block.placeForStatement(before: here, hasResult: hasResult)?.text == place)
  }

  @Test(arguments: [
    ("{ a, b in a }", ["a", "b"]), ("{ (a: Int) -> Int in a }", ["a"]), ("{ $0 }", []), ("{ for a in b {} }", []),
  ])
  func readsTheParametersOfAClosure(source: String, names: [String]) {
    #expect(Snippet(source).blocks.first?.parameterNames == names)
  }

  @Test(arguments: [
    ("repeat {} while a.all { $0 }\nb()", 2), ("repeat {}\nwhile a", 1), ("@Sendable\nfunc a() {}", 1),
    ("return\na", 1), ("a\n.b\n(c)", 2),
  ])
  func aLineBreakEndsOnlyAWholeStatement(source: String, count: Int) {
    #expect(Snippet(source).items.count == count)
  }

  @Test func readsAnIf() throws {
    let statement = try #require(Snippet("if let a = b, let c, d(e, f) { g } else if h { i }").control)
    #expect(statement.clauses.map(\.name) == ["a", "c", nil])
    #expect(statement.clauses.map(\.value.text) == ["b", "c", "d(e, f)"])
    #expect(statement.alternative?.text == "if h { i }")
  }

  @Test func readsALoop() throws {
    let statement = try #require(Snippet("for a in b.c where d { e }").control)
    #expect(statement.iteration?.sequence.text == "b.c")
    #expect(statement.clauses.map(\.value.text) == ["d"])
  }

  @Test func onlyItsOwnLabelsAreCasesOfASwitch() throws {
    let statement = try #require(
      Snippet("switch a {\ncase .b, .default: if case .c = d {}\n@unknown default: e\n}").control)
    #expect(statement.cases.map { $0.patterns.map(\.text) } == [[".b", ".default"], []])
    #expect(statement.cases.map(\.body.text) == ["if case .c = d {}", "e"])
  }

  @Test func aLabelOrAMemberStartsNoStatement() {
    #expect(Snippet("f(for: a, if: b.switch) { c }").compactMap(\.control).isEmpty)
  }

  @Test(arguments: [
    ("guard let a = b, var c else { let d = 1 }", ["a", "c"]), ("let (a, b) = c", ["a", "b"]), ("if let a {}", []),
  ])
  func findsTheNamesThatOutliveAStatement(source: String, names: [String]) {
    #expect(Snippet(source).declaredNames == names)
  }

  @Test func putsStatementsOnOneLine() {
    let code = Snippet("self.a = { b in // c\n  d(\n    b,\n    E.self\n  )\n  f\n    .g\n}")
    #expect(code.inlined(spelling: \.text) == "a = { b in d(b, E.self); f .g }")
  }

  @Test(
    arguments: [
      ("A && !os(B)", false), ("A || os(B)", true), ("!os(B) || (A)", nil), ("os(B) ||\n  A && C", true),
      ("os(B) &&", nil),
    ] as [(String, Bool?)])
  func judgesAConditionAsFarAsItIsKnown(condition: String, value: Bool?) {
    #expect(Snippet("#if \(condition)").start.condition?.value { $0.argument == "B" ? true : nil } == value)
  }

  /// Each question is put to each beginning of some code, as it is to a file that is being typed.
  @Test func codeThatIsCutShortGivesOnlyPartsOfItself() {
    let source = ##"""
      #if a(b) && !c
      extension [A<B>]: C where D: E { @f(g) var h: I? = try? j.k<L>(m: "\(n)\u{41}", #"o"#) { p in p ?? -1 } }
      #endif
      func q<R>(_ s: R = [t: 1]) -> U { guard let v else { return }; for w in x where y ? z : a { switch b { case .c: d += 1 } } }
      """##
    for length in 0...source.utf8.count {
      let file = SwiftFile(name: "", bytes: Array(source.utf8.prefix(length)))
      var parts = file.everyDeclaration.flatMap {
        [$1.signature, $1.constraints] + $1.codeBlocks.flatMap(\.statements)
      }
      for rest in file.tokens.map(file.tokens.from) {
        let token = rest.start
        parts += [token.reference, token.writtenType.element.tokens] + rest.items + rest.links.map(\.rest)
        parts += [token.call?.withTry, token.call?.fallback, token.assignment?.tokens, rest.leadingConstant].compactMap
        { $0 }
        parts += (token.control?.cases.map(\.body) ?? []) + (token.control?.clauses.map(\.value) ?? [])
        _ = (rest.compound, rest.nameUses, token.literal?.text, token.condition, token.access)
      }
      #expect(parts.allSatisfy { $0.bytes.upperBound <= length })
    }
  }

  @Test(arguments: [
    ("let name = 1; USE", true), ("let a = 1, name = 2; USE", true), ("let (a, (b, name)) = c; USE", true),
    ("if case let Box.full(a, name) = c { USE }", true), ("for name in all { USE }", true),
    ("for (name, a) in all { USE }", true), ("run { name, a in USE }", true),
    ("run { (a: A, name: B) -> C in USE }", true),
    ("run { [weak self, name = a] in USE }", true), ("func inner<T>(with name: T) { USE }", true),
    ("run { [name] a in USE }", false), ("run { [a = name] in USE }", false), ("run { name in }; USE", false),
    ("run(name: a, name); USE", false), ("let a = make(b, name); USE", false), ("let a = [b: 1, name: 2]; USE", false),
    ("for a in run(name) { USE }", false), ("for name in all {}; USE", false), ("do { let name = 1 }; USE", false),
    ("name = 1; USE", false),
  ])
  func aLocalIsAnythingThatGivesAName(code: String, isLocal: Bool) throws {
    let tokens = Snippet("func outer() { \(code.replacing("USE", with: "name.run()")) }")
    let use = try #require(tokens.tokens(named: "name").last)
    #expect((tokens.local(named: "name", at: use) != nil) == isLocal)
  }
}
