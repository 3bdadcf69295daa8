import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DeclarationParserTests {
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
    #expect(found.map { ([$0.keyword] + $0.names).joined(separator: " ") } == expected)
  }

  @Test(arguments: [
    ("Self.log.error(\"a\")", true), ("DDLogError(\"a\")", true), ("os_log(.info, \"a\")", true),
    ("Logger(a: 1).info(\"a\")", true), ("self.logger?.debug { x }", true), ("NSLog(\"a\")", true),
    ("logger.info(try x())", false), ("logger.add(&x)", false), ("logger.level = .debug(1)", false),
    ("catalog.add(x)", false), ("login(x)", false), ("dialog.show()", false), ("Log.fatal(\"a\")", false),
  ])
  func recognisesLogCalls(statement: String, isLogCall: Bool) {
    let tokens = TokenList(statement)
    #expect(tokens.isLogCall(tokens.indices) == isLogCall)
  }

  @Test func findsTheStatementsAroundAToken() throws {
    let tokens = TokenList("{\nswitch a {\ncase 1: b()\n  c.map { here }\n    .first\n  d()\ndefault: e()\n}\nf()\n}")
    let statements = tokens.statements(around: try #require(tokens.firstIndex { $0.text == "here" }), in: 0)
    #expect(
      statements.map { tokens.text($0.tokens.lowerBound) + tokens.text($0.tokens.upperBound - 1) } == [
        "switch}", "cfirst",
      ])
    #expect(statements.map { $0.following.map(tokens.source) } == [["f()"], ["d()"]])
  }

  @Test func aSummarySurvivesTheCacheAndABrokenFile() throws {
    let source =
      "@_exported import A\npublic struct B<T>: C {\n  func f() {\nextension D: E { var g: Int { 1 } }\nfunc h() {}"
    let encoded = FileSummary(SwiftFile(name: "", text: source)).encoded
    let summary = try #require(FileSummary(encoded: encoded[...]))
    #expect(
      summary.entries.map { "\($0.line) \($0.name) \($0.genericParameters) \($0.inherited) \($0.members)" } == [
        #"2 B ["T"] ["C"] []"#, #"4 D [] ["E"] ["g"]"#,
      ])
    #expect(summary.exportedImports == ["A"] && summary.globals.contains("h") && summary.hasPublicCode)
  }
}
