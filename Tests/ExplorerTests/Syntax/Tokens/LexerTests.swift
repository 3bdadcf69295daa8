import Testing

@testable import ExplorerSyntax

@Suite struct LexerTests {
  @Test(arguments: [
    ("a /* b /* c */ d */ e // f", ["a", "e"]),
    (#"a "b \("c)") d" e"#, ["a", #""b \("c)") d""#, "e"]),
    (##"#"a "b" \(c"# d"##, [##"#"a "b" \(c"#"##, "d"]),
    ("`in` größe", ["`in`", "größe"]),
  ])
  func commentsAndStringsHideWhatIsInThem(code: String, tokens: [String]) {
    #expect(Snippet(code).map(\.text) == tokens)
  }

  @Test(arguments: [("f(a", true), ("/* a", true), ("\"\"\"\na", true), (#"f("(") // {"#, false)])
  func codeIsUnfinishedWhileSomethingIsOpen(code: String, isUnfinished: Bool) {
    #expect(Snippet(code).isUnfinished == isUnfinished)
  }
}
