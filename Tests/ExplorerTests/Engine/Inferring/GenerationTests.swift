import ExplorerResources
import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerEngine
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct GenerationTests {
  static let keys = [
    "id", "name", "self", "Type", "class", "default", "init", "", "_", "名前", "a b", "a_b", "aB", "A-B", "1st",
    "\"); fatalError(\"", "\\(x)", "a\nb", "data",
    "error", "string", "items", "rawValue", "description", "CodingKeys", "container", "😀", "é", "value", "type",
    "Protocol", "x\u{202E}", "*/", "url", "$ref",
  ]
  static let scalars = [
    "1", "-7", "2.5", "18446744073709551615", "123456789012345678901234567890", "true", "null", "\"a\"", "\"none\"",
    "\"\"", "\"https://example.com/a\"",
    "\"2024-03-09T21:30:00Z\"", "\"3F2C8A10-77DE-4B5A-8E21-0A9B6C4D5E77\"", "[]", "{}",
  ]

  static func document(seed: Int) -> String {
    var random = SeededRandom(seed)
    func value(_ depth: Int) -> String {
      if depth == 0 || random.chance(25) { return random.pick(scalars) }
      if random.chance(35) {
        let first = value(depth - 1)
        return "["
          + (0..<random.below(7)).map { _ in random.chance(50) ? first : value(depth - 1) }.joined(separator: ",") + "]"
      }
      let names = (0..<random.below(6)).map { _ in random.pick(keys) }.uniqued()
      return "{"
        + names.map { $0.quoted + ":" + ($0 == "type" ? random.pick(keys).quoted : value(depth - 1)) }.joined(
          separator: ",") + "}"
    }
    return value(4)
  }

  static let crafted = [
    #"{"over_18": true, "a_b_c": 1, "camelCase": 2, "let": 1, "var": 1, "inout": 1, "sent_on": "01 Aug 2017", "seen_at": "2020-01-01T00:00:00Z"}"#,
    InferenceTests.signals, InferenceTests.cards,
    #"[{"id": 1, "type": "a", "details": 1}, {"id": 2, "type": "b", "kids": [{"id": 3, "type": "c", "y": []}]}]"#,
    #"{"created": 1700000000, "day": "2020-01-01", "m": [9007199254740993, 1.5], "+1": 1, "-1": 0}"#,
    #"{"type": "object", "properties": {"a": {"type": "string"}, "b": {"type": "object", "properties": {"c": {"type": "string"}}}}}"#,
    String(repeating: "[", count: 100) + String(repeating: "]", count: 100),
    #"{"id": 1, "next": {"id": 2, "next": {"id": 3, "next": null}}}"#,
    #"{"name": "a", "children": [{"name": "b", "children": [{"name": "c"}]}]}"#,
    #"{"op": "add", "left": {"op": "num", "value": 1}, "right": {"op": "add", "left": {"op": "num", "value": 2}, "right": {"op": "num", "value": 3}}}"#,
    #"{"12": {"a": 1}, "2024": {"a": 2}}"#,
    #"{"n1": 1, "n2": null, "n3": 3, "n4": 4, "created_at": 1717243200, "price": 19.99}"#,
    #"["none", "a", "a", "none", "default", "default", "a", "a", "a"]"#,
    #"{"a": "2024-03-09T21:30:00.123Z", "b": "2024-03-09T21:30:00Z"}"#,
  ]

  /// Each number has its own mix of options.
  private func models(for json: String, number: Int) throws -> String {
    let document = try #require(Document(json: json))
    var style = ModelStyle()
    (style.isCodable, style.hasLossyArrays, style.isPublic) = (true, number % 5 == 4, number % 2 == 0)
    (style.isSendable, style.hasVariables, style.convertsKeys) = (number % 4 < 2, number % 7 < 3, number % 3 == 0)
    let (name, options) = ("Root\(number)", GeneratedModels.Options(style: style))
    return try GeneratedModels(named: name, for: [document.root], in: document, options: options, activity: Activity())
      .source
  }

  @Test func anyDocumentGivesModelsThatCompileAndSurviveARoundTrip() throws {
    let count = ProcessInfo.processInfo.environment["GENERATED_DOCUMENTS"].flatMap(Int.init) ?? 30
    let documents =
      Self.crafted + ["meals", "mixed", "comments"].compactMap { Embedded.samples[$0] } + (0..<count).map(Self.document)
    var files = ["main.swift": "import Foundation\n"]
    for (index, json) in documents.enumerated() {
      files["M\(index).swift"] = try models(for: json, number: index)
      #expect(try files["M\(index).swift"] == models(for: json, number: index))
      files["main.swift"]? +=
        "print(String(decoding: try JSONEncoder.root\(index).encode(JSONDecoder.root\(index).decode(Root\(index).self, from: Data(\(json.swiftLiteral).utf8))), as: UTF8.self))\n"
    }
    let result = try Scratch(files).sh("swiftc -swift-version 6 -warnings-as-errors -wmo *.swift -o check && ./check")
    try #require(result.code == 0, "\(result.err.prefix(3000))")
    let encodings = result.out.split(separator: "\n")
    try #require(encodings.count == documents.count)
    for (json, encoded) in zip(documents, encodings) {
      let (before, after) = (try #require(Document(json: json)), try #require(Document(json: String(encoded))))
      var comparison = Comparison(before: before, after: after)
      comparison.compare(before.root, after.root)
      // A null may be left out, as may a blank numbered key, and a date may be spelled another way.
      let losses = comparison.changes.filter {
        $0.kind != .nullOmitted && !($0.before == "\"\"" && $0.pattern.description.contains("meals"))
          && !$0.pattern.description.hasSuffix("_date")
      }
      #expect(losses.isEmpty, "\(json)")
    }
  }

  @Test(arguments: [
    ("meals", ["let ingredients: [Ingredient]", "let thumb: URL", "let name: String"]),
    ("mixed", ["case song(Song)", "let details: Details", "let genre: String?  // absent in 1 of 3"]),
    ("comments", ["let commenter: User", "case user(User)", "case failure(Failure)", "let createDate: Date"]),
    ("product", ["case imageURL = \"image_url\""]),
  ])
  func theSamplesReadLikeHandWrittenModels(sample: String, lines: [String]) {
    let text = Shell(hasCompiler: false)("sample \(sample)", "infer Root").text
    for line in lines { #expect(text.contains(line), "\(text)") }
  }

  @Test(arguments: [
    (#"[{"type": "Point", "at": [1, 2]}, {"type": "Line", "at": [[1, 2]]}]"#, "case point([Int])"),
    (#"{"rates": {"USD": 1, "EUR": 0.9}}"#, "let rates: [String: Double]"),
    (#"{"size": {"id": 1, "name": "a"}, "author": {"id": 2, "name": "b"}}"#, "let author: Reference"),
    (#"{"total_time": 1700000000}"#, "let totalTime: Int"),
  ])
  func commonShapesGetTheExpectedType(json: String, line: String) {
    #expect(Shell(json: json, hasCompiler: false)("infer Root").text.contains(line))
  }

  @Test func codeKeepsALossyArrayLossy() throws {
    let shell = Shell(json: #"{"xs": [1, "a", 3]}"#)
    let swift = try #require(
      shell("keyed", "decode [Int] xs --lossy", "code Kept").answer.blocks.first.map { Report([$0]).text })
    #expect(shell(swift, "up", "decode Kept").json == #"{"xs":[1,3]}"#)
  }

  @Test func choicesCanBeOverruledAndSamplesMerged() throws {
    let scratch = try Scratch(["b.json": #"{"link": "https://b.example", "sizes": {}, "rows": [], "extra": 1}"#])
    let shell = Shell(
      json: #"{"link": "https://a.example", "sizes": {"s": 1}, "rows": [{"k": "a", "v": 1}, {"k": "b", "v": 2}]}"#,
      in: scratch, hasCompiler: false)
    let text = shell("infer Root --also b.json --string link --dictionary sizes --tag rows[*].k").text
    for line in ["let link: String", "let sizes: [String: Int]", "case \"b\": self = .b(", "let extra: Int?"] {
      #expect(text.contains(line), "\(text)")
    }
  }

  @Test func inferredTypesDecodeUntilTheirFileReplacesThem() throws {
    let scratch = try Scratch()
    let shell = Shell(in: scratch)
    #expect(shell("sample songs", "infer Songs --output S.swift").text.contains("checked against your samples"))
    #expect(shell("decode Songs").status == .ok)
    #expect(shell("infer Songs --output S.swift").status == .badRequest)
    #expect(shell("models S.swift", "decode Songs").codes.first == "date-mismatch")
    #expect(shell("set decoder JSONDecoder.songs", "decode Songs").status == .ok)
  }

  @Test func codeDecodesWhatThePromptDid() throws {
    let shell = Shell(json: #"{"class": 1, "geo": {"pair": [null, 2.5, "x", {"id": 3, "name": "a"}]}, "n": "b"}"#)
    shell(
      "keyed", "decode String class", "decode Int class", "decodeIfPresent Bool gone", "decode String n", "undo",
      "nested geo", "nestedUnkeyed pair")
    let source = try #require(
      shell("decodeNil", "decode Double", "skip", "nested", "decode Int id", "decode User | Song", "code Thing").answer
        .value)
    guard case .string(let swift) = source else {
      Issue.record("`code` gave no source")
      return
    }
    #expect(shell(swift).status == .ok, "\(swift)")
    #expect(
      shell("cd $", "decode Thing").json
        == #"{"class":1,"gone":null,"isPairItemNil":true,"pairItem":2.5,"id":3,"value":{"song":{"id":3,"name":"a","genre":null,"createDate":null}}}"#
    )
  }
}
