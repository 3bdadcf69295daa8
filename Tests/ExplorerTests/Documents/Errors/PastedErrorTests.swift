import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerDocuments
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct PastedErrorTests {
  @Test(arguments: [
    (#"[{"user_list": {"a.b": [{"id": "1", "name": "a"}]}}]"#, #"$[0].user_list["a.b"][0].id"#, "quoted-number"),
    (#"[{"user_list": {"k": [{"id": 1}]}}]"#, "$[0].user_list.k[0].name", "missing-key"),
    (#"[{"user_list": {"k": [{"id": 1.5, "name": "a"}]}}]"#, "$[0].user_list.k[0].id", "fraction-in-integer"),
    (
      #"[{"user_list": {"k": [{"id": 1, "name": "a", "genre": "jazz"}]}}]"#, "$[0].user_list.k[0].genre",
      "unknown-enum-value"
    ),
    (#"[{"user_list": null}]"#, "$[0].user_list", "null-value"),
  ])
  func whyReadsTheErrorsThatFoundationPrints(json: String, path: String, code: String) throws {
    struct Row: Decodable { let userList: [String: [Song]] }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard case .failure(let error) = Result(catching: { try decoder.decode([Row].self, from: Data(json.utf8)) }) else {
      Issue.record("JSONDecoder should refuse it")
      return
    }
    let fault = Shell(json: json)("why \(error)").outcome.faults.first
    #expect([fault?.path.description, fault?.code.rawValue] == [path, code], "\(error)")
  }

  static func corrupted(at key: String? = nil, _ description: String, underlying: String? = nil) -> String {
    let path = key.map { "CodingKeys(stringValue: \"\($0)\", intValue: nil)" } ?? ""
    let cause = underlying.map {
      "Optional(Error Domain=NSCocoaErrorDomain Code=3840 \"\($0)\" UserInfo={NSDebugDescription=\($0)})"
    }
    return
      "dataCorrupted(Swift.DecodingError.Context(codingPath: [\(path)], debugDescription: \"\(description)\", underlyingError: \(cause ?? "nil")))"
  }

  @Test(arguments: [
    (corrupted("Expected date string to be ISO8601-formatted."), "/at", "older-os"),
    (corrupted(at: "at", "Expected date string to be ISO8601-formatted."), "/at", "older-os"),
    (corrupted(at: "price", "Parsed JSON number <1.5> does not fit in Int."), "/price", "fraction-in-integer"),
    (corrupted(at: "size", "Parsed JSON number <300> does not fit in UInt8."), "/size", "number-overflow"),
    (
      corrupted("The given data was not valid JSON.", underlying: "Number 300 is not representable in Swift."), "/size",
      "number-overflow"
    ),
    (
      corrupted("The given data was not valid JSON.", underlying: "Number 1.5 is not representable in Swift."),
      "/price", "fraction-in-integer"
    ),
    (
      corrupted("The given data was not valid JSON.", underlying: "Number 9.5 is not representable in Swift."), "",
      "path-not-found"
    ),
    (
      "DecodingError.typeMismatch: expected value of type Int. Path: agents[7]. Debug description: x", "/agents/007",
      "quoted-number"
    ),
  ])
  func whyReadsTheErrorsOfApplesSystems(error: String, pointer: String, code: String) {
    let json = #"{"at": "2024-06-01T12:00:00.250Z", "price": 1.5, "size": 300, "code": 3840, "agents": {"007": "1"}}"#
    let outcome = Shell(json: json)("why " + error).outcome
    #expect((outcome.faults + outcome.warnings).map { [$0.path.pointer, $0.code.rawValue] } == [[pointer, code]])
  }

  @Test(arguments: [
    (
      #"""
      Error Domain=NSCocoaErrorDomain Code=4865 "No value" UserInfo={NSCodingPath=(
          "CodingKeys(stringValue: \"lines\", intValue: nil)",
          "_JSONKey(stringValue: \"Index 0\", intValue: 0)"
      ), NSDebugDescription=No value associated with key CodingKeys(stringValue: "qty", intValue: nil) ("qty").}
      """#, "/lines/0/qty"
    ),
    (
      #"{"error":true,"reason":"No such key 'qty' at path 'lines.Index 0'. No value associated with key \"qty\"."}"#,
      "/lines/0/qty"
    ),
    (
      #"{"error":true,"reason":"Value was not of type 'Int' at path 'lines.0.sku'. Expected to decode Int but found a string instead."}"#,
      "/lines/0/sku"
    ),
    ("Value required for key at path 'lines.0.qty'. No value associated with key.", "/lines/0/qty"),
    (
      "Value at path 'lines.0.sku' was not of type 'Int'. Expected to decode Int but found a string instead.",
      "/lines/0/sku"
    ),
    (
      """
      (lldb) po error
      ▿ DecodingError
        ▿ typeMismatch : 2 elements
          - .0 : Swift.Int
          ▿ .1 : Context
            ▿ codingPath : 3 elements
              - 0 : CodingKeys(stringValue: "lines", intValue: nil)
              ▿ 1 : _JSONKey(stringValue: "Index 0", intValue: 0)
                - stringValue : "Index 0"
              - 2 : CodingKeys(stringValue: "sku", intValue: nil)
            - debugDescription : "Expected to decode Int but found a string instead."
            - underlyingError : nil
      """, "/lines/0/sku"
    ),
  ])
  func whyReadsOtherFormsThroughAPipe(error: String, pointer: String) throws {
    let scratch = try Scratch([
      "a.json": #"{"lines": [{"sku": "A"}]}"#, "commands": "why \(error)\nshow lines[0].sku\n",
    ])
    let run = try scratch.sh("cat commands | json-explorer a.json --json")
    let reports = run.out.trimmed.lines.suffix(2)
    #expect(run.code == 0 && reports.first?.contains("\"pointer\":\"\(pointer)\"") == true, "\(run.out)")
    #expect(reports.last?.contains(#""value":"A""#) == true)
    try scratch.write("error", text: error)
    #expect(try scratch.sh("cat error | json-explorer a.json --json -c why").out.contains("\"pointer\":\"\(pointer)\""))
  }

  @Test func whyReadsTheOldForm() {
    let text =
      #"typeMismatch(Swift.Int, Swift.DecodingError.Context(codingPath: [CodingKeys(stringValue: "userIds", intValue: nil), _JSONKey(stringValue: "Index 1", intValue: 1)], debugDescription: "x", underlyingError: nil))"#
    #expect(Shell(json: #"{"user_ids": [1, "2"]}"#)("why " + text).faultPointers == ["/user_ids/1"])
  }

  @Test(arguments: [
    ("Swift.Array<Any>", "wrong-type"), ("Swift.Dictionary<Swift.String, Any>", "wrong-type"),
    ("ArrayOrOne", "rejected-by-model"), ("DictionaryEntry", "rejected-by-model"), ("KeyedValue", "rejected-by-model"),
  ])
  func aTypeOfTheAppsIsNoCollectionForItsName(type: String, code: String) {
    let text =
      #"typeMismatch(\#(type), Swift.DecodingError.Context(codingPath: [CodingKeys(stringValue: "a", intValue: nil)], debugDescription: "x", underlyingError: nil))"#
    #expect(Shell(json: #"{"a": 1}"#)("why " + text).outcome.faults.map(\.code.rawValue) == [code])
  }

  @Test(arguments: [
    (#"{"ids": {"a": 1}}"#, "dictionary-keys"), (#"{"pairs": [true]}"#, "dictionary-keys"),
    (#"{"shape": {"cone": {}}}"#, "enum-shape"), (#"{"point": [1]}"#, "past-end"),
  ])
  func whyNeedsNoModelsForAnErrorOfTheStandardLibrarys(json: String, code: String) {
    enum Shape: Decodable { case ball }
    struct Point: Decodable {
      init(from decoder: any Decoder) throws {
        var container = try decoder.unkeyedContainer()
        _ = try (container.decode(Int.self), container.decode(Int.self))
      }
    }
    struct Row: Decodable { let ids: [Int: Int]?, pairs: [Bool: Int]?, shape: Shape?, point: Point? }
    var printed = ""
    do { _ = try JSONDecoder().decode(Row.self, from: Data(json.utf8)) } catch { printed = "\(error)" }
    #expect(Shell(json: json)("why " + printed).outcome.faults.map(\.code.rawValue) == [code])
  }

  @Test func aDescriptionMayHaveAnApostropheThatPrintHasEscaped() throws {
    let error = try #require(PastedError(Self.corrupted(at: "code", #"Can\'t use \"this\" code"#)))
    #expect(error.hasReason(#"Can't use "this" code"#))
    #expect(!error.hasReason("Can't use it"))
  }

  @Test(arguments: [
    ("Cannot update an archived order", "rejected-by-model"),
    ("Cannot initialize Order: it is archived", "rejected-by-model"),
    ("Cannot initialize Status from invalid String value old", "unknown-enum-value"),
  ])
  func onlyAWholeSentenceOfFoundationsSaysWhatFailed(description: String, code: String) {
    let outcome = Shell(json: #"{"status": "old"}"#)("why " + Self.corrupted(at: "status", description)).outcome
    #expect(outcome.faults.map(\.code.rawValue) == [code])
  }

  @Test(arguments: [#"{\"count\": \"x\"}"#, "{}"]) func anErrorOfASecondDecoderIsFoundByTheLoadedModels(inner: String)
    throws
  {
    let models = """
      import Foundation
      struct Inner: Decodable { let count: Int }
      struct Outer: Decodable {
        let inner: Inner
        enum CodingKeys: CodingKey { case inner }
        init(from decoder: any Decoder) throws {
          let text = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .inner)
          inner = try JSONDecoder().decode(Inner.self, from: Data(text.utf8))
        }
      }
      """
    struct Inner: Decodable { let count: Int }
    let text = Data(inner.replacing("\\", with: "").utf8)
    guard case .failure(let error) = Result(catching: { try JSONDecoder().decode(Inner.self, from: text) }) else {
      Issue.record("JSONDecoder should refuse it")
      return
    }
    let scratch = try Scratch(["M.swift": models, "outer.json": #"{"inner": "\#(inner)"}"#])
    let (reply, _) = try scratch.reply("outer.json -m M.swift", "why \(error)")
    #expect(reply.rows("faults", "path", "code") == ["$.inner second-decoder"])
    guard inner == "{}" else { return }
    try scratch.write("good.json", text: #"{"inner": "{\"count\": 1}"}"#)
    let hints = try scratch.reply("good.json -m M.swift", "why \(error)").reply.rows("faults", "hint")
    #expect(hints.first?.hasPrefix("Outer decodes this document") == true)
  }

  @Test(arguments: ["annulled", "null"]) func aValueIsNotTakenForAWordOfFoundations(value: String) throws {
    let reason = "Data corrupted at path 'kind'. Cannot initialize Kind from invalid String value \(value)"
    #expect(try #require(PastedError(reason)).kind == .dataCorrupted)
  }

  @Test(arguments: ["debugDescription", "codingPath"]) func aKeyIsNotTakenForALabelOfTheError(key: String) throws {
    let json = Data(#"{"\#(key)": {"n": "x"}}"#.utf8)
    let thrown = Result { try JSONDecoder().decode([String: [String: Int]].self, from: json) }
    let older =
      #"typeMismatch(Swift.Int, Swift.DecodingError.Context(codingPath: [K(stringValue: "\#(key)", intValue: nil), K(stringValue: "n", intValue: nil)], debugDescription: "Expected to decode Int but found a string instead.", underlyingError: nil))"#
    for text in ["\(thrown)", older] {
      #expect(PastedError(text)?.codingPath == [.key(key), .key("n")], "\(text)")
    }
  }

  @Test(
    arguments: [
      ("Invalid URL string.)", FoundationSentence.url),
      ("Expected date string to be ISO8601-formatted. (retrying)", .iso8601Date),
      ("Unable to encode -Float.infinity directly in JSON. Use a strategy.", .nonFiniteNumber),
      ("Invalid URL string. It must be https.", nil),
    ] as [(String, FoundationSentence?)])
  func aLogMayGoOnAfterFoundationsSentence(description: String, sentence: FoundationSentence?) throws {
    let error = try #require(
      PastedError("DecodingError.dataCorrupted: Data was corrupted. Debug description: " + description))
    #expect(error.sentence == sentence)
  }

  @Test(arguments: ["invalidValue(", "keyNotFound count=0: "]) func aLikeWordBeforeTheErrorIsNotItsKind(start: String) {
    let error = PastedError(
      start + "DecodingError.typeMismatch: expected value of type Int. Path: n. Debug description: No.")
    #expect(error?.kind == .typeMismatch)
    #expect(error?.type == "Int")
  }

  @Test func theTreeOfADumpIsNoPartOfTheReason() {
    var text = ""
    dump(DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "too old")), to: &text)
    #expect(PastedError(text)?.reason == "too old", "\(text)")
  }
}
