import ExplorerSyntax
import Testing

@Suite struct DeclarationTests {
  @Test(arguments: [
    ("let (a, b) = (1, 2)\nvar c = 1, d: Int", ["let a b", "var c d"]),
    ("@A<B>.C var x: Int\n@objc(y:) func y() {}", ["var x", "func y"]),
    ("struct P<\n  T: A & B\n>: C {\n  let x: T\n}\nenum E {}", ["struct P", "let x", "enum E"]),
    ("func f<T>\n(_ x: T)\n  async throws\n  -> T\n{ x }\nlet y = 1", ["func f", "let y"]),
    ("let x = a ??\n  b\nlet y: Array<Int>\nlet z: Int?\nlet w = 1", ["let x", "let y", "let z", "let w"]),
    ("#if os(A) ||\n  os(B)\n@Model\n#endif\nclass C {}", ["class C"]),
    (
      "func == <T>(a: T, b: T) -> Bool { true }\nfunc < (a: A, b: A) {}\ninfix operator <~>: P",
      ["func ==", "func <", "operator <~>"]
    ),
    (
      "extension [Int] {}\nextension Swift.Optional<A> {}\nextension A.B: C {}",
      ["extension Array", "extension Optional", "extension A.B"]
    ),
    (##"let s = "}\(f("{"))" /* { /* } */ */; let r = #/[{]/#"##, ["let s", "let r"]),
  ])
  func findsDeclarations(source: String, expected: [String]) {
    let found = SwiftFile(name: "", text: source).everyDeclaration.map(\.declaration)
    #expect(found.map { ([$0.keywordToken.text] + $0.names).joined(separator: " ") } == expected)
  }

  @Test(arguments: [("private var a = 1", true), ("private(set) var a = 1", false), ("var private = 1", false)])
  func aModifierWithAnArgumentIsAnother(source: String, isPrivate: Bool) {
    #expect(Snippet(source).declaration?.isPrivate == isPrivate)
  }

  @Test func aFunctionHasItsParts() throws {
    let function = try #require(
      Snippet("@a public func f<T>(_ x: T, y z: Int = 1) throws -> [T]? where T: P { x }").declaration)
    #expect(function.overloadName == "f(_:T,y:Int)")
    #expect(function.parameters.map(\.defaultValue?.text) == [nil, "1"])
    #expect(function.result?.text == "[T]?")
    #expect(function.constraints.text == "where T: P")
    #expect(function.signature.start.text == "func")
    #expect(function.isThrowing)
  }

  @Test(arguments: [
    ("var a: Int { 1 }", ["1"]), ("var a: Int { get { 1 } nonmutating set(new) { b() } }", ["1", "b()"]),
    ("var a = 0 { didSet { b() } }", ["b()"]), ("var a: Int { get set }", []), ("var a = { 1 }", []),
    ("var a: Int { set.map { $0 } }", ["set.map { $0 }"]), ("var a: Int { @inline(__always) get { 1 } }", ["1"]),
  ])
  func findsTheCodeOfAccessors(source: String, code: [String]) {
    #expect(Snippet(source).declaration?.codeBlocks.map(\.content.text) == code)
  }

  @Test(arguments: [
    ("@unchecked Swift.Page<Item>", "Page"), ("[Item]", "Array"), ("[A: B]", "Dictionary"), ("[A]?", "Optional"),
    ("SwiftUI.View", "SwiftUI.View"), ("any P", "P"),
  ])
  func aTypeHasAName(type: String, name: String) {
    #expect(Snippet("let a: \(type)").declaration?.bindings.first?.type?.name == name)
  }

  @Test(arguments: [("[[A.B]?]!", "A.B"), ("[A: B]?", "[A: B]"), ("Set<A>", "Set<A>")])
  func aTypeHasAnElement(type: String, element: String) {
    #expect(Snippet("\(type).self").metatype?.element.text == element)
  }

  @Test(arguments: [
    ("x as M.Here<Int>.Inner", "M.Here<Int>.Inner"), ("Here.Type", "Here"), ("[Here: Int]", "[Here: Int]"),
    ("[Int: Here]", "Here"),
  ])
  func findsTheTypeAroundAToken(source: String, type: String) {
    #expect(Snippet(source).tokens(named: "Here").first?.writtenType.text == type)
  }

  @Test func aFileKnowsTheConditionsAroundAToken() {
    let file = SwiftFile(name: "", text: "#if A\nlet a = 1\n#else\n#if B\nlet b = 1\n#endif\n#endif\nlet c = 1")
    #expect(
      file.declarations.map { file.conditions(around: $0.keywordToken) } == [
        [["#if A"]], [["#if A", "#else"], ["#if B"]], [],
      ])
  }
}
