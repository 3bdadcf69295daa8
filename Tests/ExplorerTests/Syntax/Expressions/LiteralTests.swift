import ExplorerSyntax
import Testing

@Suite struct LiteralTests {
  @Test(
    arguments: [
      (#""a\n\"\u{E9}\\(b)""#, "a\n\"é\\(b)"), (##"#"a\n\#t"\(b)"#"##, "a\\n\t\"\\(b)"), (##"#"""#"##, "\""),
      ("\"\"\"\n  a\n\n    b \\\n  c\n  \"\"\"", "a\n\n  b c"), ("\"\"\"\n\"\"\"", ""), ("\"\"", ""),
      (#""a\(b)""#, nil), ("#/a/#", nil), ("a", nil),
    ] as [(String, String?)])
  func readsTheText(source: String, text: String?) {
    #expect(Snippet(source).literal?.text == text)
  }

  @Test func fillsInInterpolations() throws {
    let literal = try #require(Snippet(#""a\(f(")"))b\(c)""#).literal)
    #expect(try literal.text { "<\($0.text)>" } == #"a<f(")")>b<c>"#)
  }

  @Test(
    arguments: [
      ("\"a", .unclosed), (#""""a""""#, .textOnFirstLine), (#""\d""#, .unknownEscape("d")),
      (#""\u{D800}""#, .unknownEscape("u")),
    ] as [(String, Literal.Flaw)])
  func namesAFlaw(source: String, flaw: Literal.Flaw) throws {
    let literal = try #require(Snippet(source).literal)
    #expect(throws: flaw) { try literal.text { _ in nil } }
  }

  @Test func knowsWhereEachContentStarts() {
    let source = "f(\"é\", #\"{1}\"#) // \"x\"\nlet a = \"\"\"\n  [2]\n  \"\"\""
    let starts = Snippet(source).literals.compactMap { try? $0.placedText { _ in "" }?.stretches[0].source }
    #expect(starts.map { String(source.utf8.dropFirst($0))?.first } == ["é", "{", "["])
  }

  @Test(
    arguments: [
      ("-1.5 * a", "-1.5"), ("[:]", "[:]"), ("\"\"", "\"\""), ("false", "false"), (".none", nil), ("[1]", nil),
      ("trueValue", nil),
    ] as [(String, String?)])
  func findsAConstantAfterAFallback(value: String, constant: String?) {
    #expect(Snippet("a ?? \(value)").fallbacks.map(\.leadingConstant?.text) == [constant])
  }
}
