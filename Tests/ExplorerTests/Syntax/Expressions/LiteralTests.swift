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

  @Test(arguments: [
    ("a == -1", ["-1"]), ("a - 1, b-2, f(-3)", ["1", "2", "-3"]),
    ("0x1F, 0b10, 0o17, 1_000", ["31", "2", "15", "1000"]),
    ("0.5 + pair.0", ["0.5"]), ("1...9", ["1", "9"]), ("3.description", ["3"]),
  ])
  func numbersHaveTheirValues(code: String, numbers: [String]) {
    #expect(Snippet(code).numbers == numbers)
  }
}
