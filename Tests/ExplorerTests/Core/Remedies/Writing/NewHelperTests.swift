import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerSyntax

@Suite struct NewHelperTests {
  /// A form, the type that it is read as, a value in that form, and how the result prints.
  static let forms: [(form: ValueForm, type: String, json: String, result: String)] = [
    (.quotedNumber(isPadded: true), "Int", #"" 4""#, "4"),
    (.quotedNumber(isPadded: false), "Decimal", #""0.1""#, "0.1"),
    (.boolAsNumber, "Int", "true", "1"), (.fraction, "Int", "2.6", "3"), (.integerAsText, "String", "4", "4"),
    (.decimalAsText, "String", "4.5", "4.5"), (.boolAsText, "String", "true", "true"),
    (.numberAsBool, "Bool", "0", "false"),
    (.wordAsBool(["y": true]), "Bool", #""Y""#, "true"),
    (.dateText(.pattern("yyyy/MM/dd")), "Date", #""1970/01/02""#, "1970-01-02 00:00:00 +0000"),
    (.dateNumber(.seconds, isQuoted: true), "Date", #""60""#, "1970-01-01 00:01:00 +0000"),
    (.timestamp(key: "s", format: .seconds, nanosecondsKey: nil), "Date", #"{"s": 1}"#, "1970-01-01 00:00:01 +0000"),
    (.base64URL, "Data", #""-_8""#, "2 bytes"), (.loneElement, "[Int]", "4", "[4]"),
    (.uuidWithoutHyphens, "UUID", #""000000000000000000000000000000ab""#, "00000000-0000-0000-0000-0000000000AB"),
    (.keyedByIndex, "[Int]", #"{"10": 2, "9": 1}"#, "[1, 2]"),
    (.jsonText(DecodingSettings(keys: .snake)), "[Int]", #""[4]""#, "[4]"),
  ]

  @Test func everyHelperCompilesInSwift6AndReadsItsForm() throws {
    var lines = ["import Foundation", "enum Key: CodingKey { case value, absent }"]
    var expected: [String] = []
    for (index, item) in Self.forms.enumerated() {
      let written = SwiftType(Snippet(item.type).asType)
      for type in [written, written.asOptional] {
        var change = ValueChange(depth: 0)
        change.forms = [item.form]
        var helper = try #require(NewHelper(for: Reading(changes: [change]), as: type))
        helper.number = index
        let call = { (key: String) in
          "try decoder.container(keyedBy: Key.self).\(helper.name)(\(item.type).self, forKey: .\(key))"
        }
        let body = type.isOptional ? "print(\(call("absent")) ?? \(call("value"))!)" : "print(\(call("value")))"
        lines += helper.code.method.braced(after: "extension KeyedDecodingContainer") + helper.code.support
        lines.append(
          "struct Probe\(expected.count): Decodable { init(from decoder: any Decoder) throws { \(body.replacing("?? try", with: "??")) } }"
        )
        let json = #"{"value": \#(item.json)}"#.swiftLiteral
        lines.append("_ = try JSONDecoder().decode(Probe\(expected.count).self, from: Data(\(json).utf8))")
        expected.append(item.result)
      }
    }
    let run = try Scratch(["main.swift": lines.code]).sh(
      "swiftc -swift-version 6 -warnings-as-errors -module-cache-path \"$XDG_CACHE_HOME/modules\" main.swift -o run && ./run"
    )
    #expect(run.out.trimmed.lines == expected, "\(run.err)")
  }
}
