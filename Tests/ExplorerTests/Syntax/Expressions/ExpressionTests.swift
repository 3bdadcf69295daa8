import ExplorerSyntax
import Testing

@Suite struct ExpressionTests {
  @Test func aCallHasItsParts() throws {
    let call = try #require(
      Snippet("x = f(try? self.box?.read([A: B].self, forKey: .id) { 1 } ?? g(2) + 3, 4)").calls.first {
        $0.name == "read"
      })
    #expect(call.receiver?.text == "self.box?")
    #expect(call.labels == [nil, "forKey"])
    #expect(call.arguments[0].value.metatype?.text == "[A: B]")
    #expect(call.argument(labelled: "forKey")?.text == ".id")
    #expect(call.trailingClosure?.content.text == "1")
    #expect(call.tryKind == .optional)
    #expect(call.fallback?.text == "g(2) + 3")
    #expect(call.nameToken.enclosingCall?.name == "f")
  }

  @Test(arguments: [
    ("x = try read() / 2", true), ("x = try read()\n  .y", true), ("x = try 2 * read()", true), ("x = -read()", true),
    ("x = a == read()", true), ("x = try !read()", true), ("x = try! read()", false), ("x = try read() // 2", false),
    ("x = try read()\ny = 1", false),
    ("f(a: try read(), b)", false), ("return try? read()", false), ("x += read()", false), ("{ read() }", false),
  ])
  func aCallKnowsWhetherItIsAnOperand(code: String, isOperand: Bool) {
    #expect(Snippet(code).calls.first { $0.name == "read" }?.isOperand == isOperand)
  }

  @Test(arguments: [
    ("a.b(c()).d { e() }", ["a.b(c())", "c()", "a.b(c()).d { e() }", "e()"]), ("return .some(1)", [".some(1)"]),
    ("Page<Item>.first(1)", ["Page<Item>.first(1)"]), ("if a < b, c > (d) {}", []), ("1...max(a)", ["max(a)"]),
    ("func f(a: Int) -> T { g() }", ["g()"]), ("if ready { go() }", ["go()"]),
    ("guard a.all { $0 } else {}", ["a.all { $0 }"]),
    ("@objc(name) private(set) var a: T { b }", []), ("var a = b { didSet {} }", []),
    ("enum E { case a(Int), b(Int) }", []),
    ("init(a: Int) { self.init(b: a) }", ["self.init(b: a)"]), ("a\n(b)", []), ("make(id:)", []),
    (#""f()" // g()"#, []),
  ])
  func findsCallsAndNothingLikeThem(source: String, calls: [String]) {
    #expect(Snippet(source).calls.map(\.tokens.text) == calls)
  }

  @Test(
    arguments: [
      ("f()", nil), ("try f()", .plain), ("try! a.f()", .forced), ("try g(a) + f()", nil), ("a ? f() : b", nil),
    ] as [(String, TryKind?)])
  func onlyATryRightBeforeACallCounts(source: String, kind: TryKind?) throws {
    #expect(try #require(Snippet(source).calls.last).tryKind == kind)
  }

  @Test func findsTheCallsThatAreGivenAType() {
    let code = Snippet("a(A.self, [B].self); b(self); c(self.x); d(D.self.name); e(f(of: F<G>.self))")
    #expect(code.callsPassingTypes.map(\.name) == ["a", "f"])
  }

  @Test(
    arguments: [
      ("a = 1", "a", "a"), ("self.`in` = 1", "self.`in`", "in"), ("a.b[c]! = 1", "a.b[c]!", nil), ("a += 1", "a", nil),
      ("let a: [B: C] = [:]", "a", nil), ("_ = a", "_", nil), ("a == 1", nil, nil), ("a <= 1", nil, nil),
      ("a != 1", nil, nil),
      ("if let a = b {}", nil, nil), ("f { a = 1 }", nil, nil),
    ] as [(String, String?, String?)])
  func readsAnAssignment(source: String, target: String?, variable: String?) {
    #expect(Snippet(source).assignment?.target.text == target)
    #expect(Snippet(source).assignment?.variable == variable)
  }

  @Test func aPatternDeclaresNoLaterTarget() {
    #expect(Snippet("switch a { case let other: b = other }").assignments.map(\.variable) == ["b"])
  }

  @Test(arguments: [
    ("a = 1", true), ("f(&a)", true), ("a.removeAll()", true), (#""\(a.popLast())""#, true), ("let a = 1", false),
    ("a >= 1", false), ("a && b", false), ("a.formatted()", false),
  ])
  func tellsWhatMayMutate(source: String, mayMutate: Bool) {
    #expect(Snippet(source).mayMutate == mayMutate)
  }

  @Test(arguments: [
    ("T.here[0].a += 1", "assignment"), ("f(&T.here)", "passedInout"), ("here?.add(1)", "call"), ("a && here", "read"),
    ("here == 1", "read"), ("let here = 1", "read"), ("here; a = 1", "read"),
  ])
  func tellsWhatIsDoneToAVariable(source: String, kind: String) throws {
    let access = try #require(Snippet(source).tokens(named: "here").first).access
    #expect("\(access)".prefix { $0 != "(" } == kind)
  }

  @Test(arguments: [
    ("a || b && c || d", ["a", "b && c", "d"]), ("f(a + b) ?? c + d", ["f(a + b)", "c + d"]),
    ("a?.b == c", ["a?.b", "c"]),
    ("a ? b || c : d", ["a", "b || c", "d"]), ("!a.b", ["a.b"]), ("a?.b", []),
  ])
  func splitsAtTheLoosestOperator(source: String, operands: [String]) {
    let parts: [Snippet] =
      switch Snippet(source).compound {
      case .infix(_, let parts): parts
      case .ternary(let condition, let first, let second): [condition, first, second]
      case .not(let operand), .cast(let operand): [operand]
      case nil: []
      }
    #expect(parts.map(\.text) == operands)
  }

  @Test func followsTheLinksOfAnExpression() {
    let links = Snippet("a<B>(1).c?[0]!.d { 2 } + 3").links
    #expect(links.map(\.rest.start.text) == ["a", ".", "?", "[", "!", ".", "+"])
    #expect(links.compactMap(\.call?.name) == ["a", "d"])
  }

  @Test(
    arguments: [(#"\.a.b"#, ["a", "b"]), ("{ $0.a }", ["a"]), ("{ $0.a() }", nil), ("x.a", nil)]
      as [(String, [String]?)])
  func readsAKeyPath(source: String, path: [String]?) {
    #expect(Snippet(source).keyPath == path)
  }

  @Test func aDottedNameEndsWithItsSnippet() {
    #expect(Snippet("Page<Shop.Order>.Line.self").metatype?.tokens.dottedNames == ["Page", "Shop.Order"])
    #expect(Snippet("Shop.Order.self").metatype?.tokens.dottedNames == ["Shop.Order"])
  }

  @Test func aLabelIsNoUseOfAName() {
    #expect(
      Snippet(#"f(a: b.c, d: [1: 2, e: 3]) + "\(g)""#).nameUses.map(\.parts) == [
        ["f"], ["b", "c"], ["e"], ["+"], ["g"],
      ])
  }

  @Test(arguments: [
    ("!on||on", true), ("1<2", true), ("a ? b : c", true), ("Set<Int>()", false), ("a?.b", false), ("-1", false),
  ])
  func aLooseOperatorIsSeenWithOrWithoutSpaces(code: String, isLoose: Bool) {
    #expect(Snippet(code).bindsLoosely == isLoose)
  }
}
