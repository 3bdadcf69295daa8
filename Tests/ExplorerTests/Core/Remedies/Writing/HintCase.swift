@testable import ExplorerCore

/// A model, a sample that it fails on, and some of the value that it gives once its hints are applied.
struct HintCase {
  let code: Code
  let type: String
  let json: String
  let gives: String
  var model = ""
  var settings = DecodingSettings()

  init(
    _ code: Code, _ type: String, _ json: String, gives: String, _ model: String = "",
    settings: DecodingSettings = DecodingSettings()
  ) {
    (self.code, self.type, self.json, self.gives, self.model, self.settings) = (
      code, type, json, gives, model, settings
    )
  }

  static let all: [HintCase] = keys + kinds + contents + handWritten + roots

  static let keys = [
    HintCase(
      .missingKey, "[K1]", #"[{"default": 1}, {}]"#, gives: "default: nil",
      "public struct K1: Codable { public private(set) var `default`: Int }"),
    HintCase(
      .nearMissKey, "K2", #"{"ID": 1, "adress": "a"}"#, gives: #"address: "a""#,
      "struct K2: Codable { let id: Int, address: String }"),
    HintCase(
      .nearMissKey, "[K3]", #"[{"name": "a"}, {"Name": "b"}]"#, gives: #"name: "b""#,
      "struct K3: Codable { let name: String }"),
    HintCase(
      .nearMissKey, "K4", #"{"a": 1, "Repeat": 2}"#, gives: "repeat: Optional(2)",
      "struct K4: Decodable { let a: Int, `repeat`: Int?; enum CodingKeys: CodingKey { case a, `repeat` } }"),
    HintCase(
      .snakeCaseKey, "K5", #"{"user_name": "a"}"#, gives: #"userName: "a""#,
      "struct K5: Decodable { let userName: String }"),
    HintCase(
      .acronymKey, "K6", #"{"image_url": "a"}"#, gives: #"imageURL: "a""#,
      "struct K6: Decodable { let imageURL: String }", settings: DecodingSettings(keys: .snake)),
    HintCase(
      .acronymKey, "[K17]", #"[{"user_id": 1}, {"user_id": 2}]"#, gives: "userID: 2",
      "struct K17: Decodable { let userID: Int }", settings: DecodingSettings(keys: .snake)),
    HintCase(
      .snakeCaseCodingKey, "K7", #"{"a_b": 1, "c_d": 2}"#, gives: "aB: 1",
      #"struct K7: Decodable { let aB: Int, cD: Int; enum CodingKeys: String, CodingKey { case aB = "a_b", cD } }"#,
      settings: DecodingSettings(keys: .snake)),
    HintCase(
      .defaultIgnored, "[K8]", #"[{"a": 1, "size": 2}, {"a": 1}]"#, gives: "size: 12",
      "struct K8: Codable { let a: Int; var size = 12; let kind = \"k\" }"),
    HintCase(
      .wrapperMissingKey, "K9", "{}", gives: "wrappedValue: nil",
      "@propertyWrapper struct Plain: Decodable { var wrappedValue: String? }\nstruct K9: Decodable { @Plain var bio: String? }"
    ),
    HintCase(
      .envelope, "K10", #"{"a": {"data": {"n": 3}}}"#, gives: "n: 3",
      "struct K10: Decodable { struct A: Decodable { let n: Int }; let a: A }"),
    HintCase(
      .dottedKey, "K11", #"{"by": {"name": "a"}}"#, gives: #"who: "a""#,
      #"struct K11: Codable { let who: String; enum CodingKeys: String, CodingKey { case who = "by.name" } }"#),
    HintCase(
      .punctuatedKey, "K12", #"{"01. symbol": "a", "@type": 2}"#, gives: "type: 2",
      "struct K12: Decodable { let symbol: String; let type: Int }"),
    HintCase(
      .observableKeys, "K13", #"{"label": "a"}"#, gives: "K13",
      "@available(macOS 14, *) @Observable final class K13: Codable { var label = \"\" }"),
    HintCase(
      .keyOneLevelDown, "K14", #"{"id": 1, "fields": {"crop": "leek"}}"#, gives: "leek",
      "struct K14: Decodable { let id: Int; let crop: String }"),
    HintCase(
      .keyOneLevelUp, "[K15]", #"[{"at": {"hour": 5}}, {"hour": 6}]"#, gives: "hour: 6",
      "struct K15: Codable { struct Clock: Codable { let hour: Int }; let at: Clock }"),
    HintCase(
      .propertyNotDecoded, "K16", #"{"unit": "JPY"}"#, gives: "JPY", #"struct K16: Decodable { let unit = "USD" }"#),
  ]

  static let kinds = [
    HintCase(
      .nullValue, "[V1]", #"[{"a": [1, null]}, {"a": null}]"#, gives: "[Optional(1), nil]",
      "struct V1: Decodable { let a: [Int] }"),
    HintCase(
      .quotedNumber, "[V2]", #"[{"id": 1, "tags": ["a"]}, {"id": "2", "tags": {}}]"#, gives: "id: 2, tags: []",
      "struct V2: Codable, Hashable { let id: Int; let tags: [String] }"),
    HintCase(
      .fractionInInteger, "[V3]", #"[{"n": 1}, {"n": 1.5}, {"n": "x"}, {"n": null}]"#, gives: #"Optional("1.5")"#,
      "struct V3: Decodable { let n: Int }"),
    HintCase(.quotedNumber, "V4", #"{"n": "7"}"#, gives: #"n: "7""#, "struct V4: Decodable { let n: Int }"),
    HintCase(
      .quotedNumber, "V5", #"{"n": {"a": [1, " 2"]}}"#, gives: "[1, 2]",
      "struct V5: Decodable { let n: [String: [Int]]? }"),
    HintCase(
      .unquotedString, "[V6]", #"[{"text": "a"}, {"text": 1.50}, {"text": true}]"#, gives: "V6",
      "final class V6: Decodable { let text: String }"),
    HintCase(
      .looseBool, "[V7]", #"[{"on": 1}, {"on": "No"}, {"on": true}]"#, gives: "on: false",
      "struct V7: Decodable { let on: Bool }"),
    HintCase(
      .emptyArrayForObject, "[V8]", #"[{"m": {"a": 1}}, {"m": []}]"#, gives: "m: [:]",
      "struct V8: Decodable { let m: [String: Int] }"),
    HintCase(
      .objectForArray, "[V9]", #"[{"l": [{"n": 1}]}, {"l": {"n": 2}}]"#, gives: "n: 2",
      "struct V9: Decodable { struct E: Decodable { let n: Int }; let l: [E] }"),
    HintCase(
      .objectForArray, "V10", #"{"l": {"n": 2}}"#, gives: "l: Hinted.V10.E(n: 2)",
      "struct V10: Decodable { struct E: Decodable { let n: Int }; let l: [E] }"),
    HintCase(
      .arrayForObject, "[V11]", #"[{"e": {"n": 1}}, {"e": [{"n": 2}]}]"#, gives: "n: 2",
      "struct V11: Decodable { struct E: Decodable { let n: Int }; let e: E }"),
    HintCase(.jsonInString, "V12", #"{"l": "[1, 2]"}"#, gives: "[1, 2]", "struct V12: Decodable { let l: [Int] }"),
    HintCase(
      .dictionaryKeys, "V13", #"{"m": {"red": 1}}"#, gives: "red: 1",
      "struct V13: Decodable { enum C: String, Decodable { case red }; let m: [C: Int] }"),
    HintCase(
      .dictionaryKeys, "V14", #"{"m": {"1": 1, "x": 2}}"#, gives: #""x": 2"#,
      "struct V14: Decodable { let m: [Int: Int] }"),
    HintCase(.enumShape, "[V15]", #"["on"]"#, gives: "on", "enum V15: Decodable { case on, off }"),
    HintCase(
      .placeholderValue, "[V16]", #"[{"n": 1}, {"n": "n/a"}, {"n": ""}]"#, gives: "n: nil",
      "struct V16: Decodable { let n: Int }"),
    HintCase(
      .emptyObjectForNil, "[V17]", #"[{"e": {"n": 1}}, {"e": {}}]"#, gives: "e: nil",
      "struct V17: Decodable { struct E: Decodable { let n: Int }; let e: E? }"),
    HintCase(
      .keyedList, "V18", #"{"l": {"-a": {"n": 1}}}"#, gives: "n: 1",
      "struct V18: Codable { struct E: Codable { let id: String, n: Int }; let l: [E] }"),
    HintCase(
      .tuple, "V19", #"{"l": [["a", 1], ["b", null]]}"#, gives: "field2: nil",
      "public struct V19: Codable, Sendable { public let l: [[String]] }"),
    HintCase(
      .tuple, "V20", #"{"p": [1.5, 2]}"#, gives: "lat: 1.5",
      "struct V20: Codable { struct P: Codable { let lat: Double, lng: Double }; let p: P }"),
    HintCase(
      .timestampObject, "V21", #"{"at": {"_seconds": 1741339800, "_nanoseconds": 0}}"#, gives: "2025-03-07",
      "struct V21: Decodable { let at: Date }"),
    HintCase(
      .wrongType, "V22", #"{"price": {"amount": 7, "in": "EUR"}}"#, gives: "amount: 7",
      "struct V22: Codable, Equatable { let price: Int }"),
    HintCase(
      .nullValue, "V23<Int>", #"{"item": null, "n": 1}"#, gives: "item: nil",
      "struct V23<Item: Decodable>: Decodable { let item: Item; let n: Int }"),
  ]

  static let contents = [
    HintCase(
      .nullValue, "C11", #"{"width": 1, "height": null}"#, gives: "width: 1, height: nil",
      "struct C11: Decodable { let width, height: Int }"),
    HintCase(
      .quotedNumber, "[C12]", #"[{"zip": "02134"}, {"zip": 90210}]"#, gives: "02134",
      "struct C12: Decodable { let zip: Int }"),
    HintCase(
      .numberOverflow, "[C1]", #"[{"n": -1}, {"n": 18446744073709551615}]"#, gives: "18446744073709551615",
      "struct C1: Decodable { let n: Int8 }"),
    HintCase(
      .unknownEnumValue, "[C2]", #"["a", "c", "A", "default"]"#, gives: "C2.c, Hinted.C2.a",
      "enum C2: String, Decodable { case a, unknown }"),
    HintCase(.unknownEnumValue, "[C3]", "[1, 7]", gives: "value7", "public enum C3: Int, Codable { case one = 1 }"),
    HintCase(
      .dateMismatch, "[C4]", #"[{"at": "2024-06-01T12:00:00Z"}, {"at": "2024-06-02"}, {"at": ""}]"#,
      gives: "2024-06-02", "struct C4: Decodable { let at: Date }"),
    HintCase(
      .datePattern, "[Date]", #"["2025-06-14 19:30"]"#, gives: "19:30",
      settings: DecodingSettings(dates: [.pattern("yyyy-MM-dd hh:mm")])),
    HintCase(
      .emptyURL, "[C5]", #"[{"url": "https://a.example"}, {"url": ""}]"#, gives: "url: nil",
      "struct C5: Decodable { let url: URL }"),
    HintCase(.badURL, "C6", #"{"url": "https://a b.example"}"#, gives: "a b", "struct C6: Decodable { let url: URL }"),
    HintCase(
      .badUUID, "C7", #"{"id": "3f2c8a1077de4b5a8e210a9b6c4d5e77"}"#, gives: "3F2C8A10-77DE",
      "struct C7: Decodable { let id: UUID }"),
    HintCase(.base64URL, "C8", #"{"d": "-_8"}"#, gives: "2 bytes", "struct C8: Decodable { let d: Data }"),
    HintCase(
      .badBase64, "[C9]", #"[{"d": "data:a/b;base64,AQI="}, {"d": "AQ\nI="}]"#, gives: "2 bytes",
      "struct C9: Decodable { let d: Data }"),
    HintCase(.lostPrecision, "C10", #"{"n": 16777217}"#, gives: "16777217", "struct C10: Decodable { let n: Float }"),
    HintCase(.implausibleDate, "[Date]", "[1717243200000]", gives: "2024-06-01"),
    HintCase(
      .olderOS, "[Date]", #"["2024-06-01T12:00:00.250Z"]"#, gives: "2024-06-01",
      settings: DecodingSettings(dates: [.iso8601])),
    HintCase(.quotedNonFinite, "[Double]", #"["NaN", 1]"#, gives: "nan"),
    HintCase(.json5Syntax, "[Int]", "[1 /* one */]", gives: "[1]"),
    HintCase(.nonFiniteLiteral, "[Double]", "[Infinity]", gives: "inf"),
  ]

  static let handWritten = [
    HintCase(
      .quotedNumber, "H10", #"{"low": 5, "high": "9"}"#, gives: "high: 9",
      """
      struct H10: Decodable {
        let low: Int, high: Int
        enum CodingKeys: CodingKey { case low, high }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          low = try c.decode(Int.self, forKey: .low)
          high = try c.decode(
            Int.self, forKey: .high)
          guard low < high else { throw CancellationError() }
        }
      }
      """),
    HintCase(
      .unquotedString, "[H1]", #"[{"sum": 3}, {"sum": "4"}]"#, gives: "amount: 3",
      """
      struct H1: Decodable {
          let amount: Int
          enum Keys: String, CodingKey { case total = "sum" }
          init(from d: Decoder) throws {
              let values = try d.container(keyedBy: Keys.self)
              amount = Int(try values.decode(String.self, forKey: .total)) ?? 0
          }
      }
      """),
    HintCase(
      .nullValue, "[H2]", #"[{"text": "a", "n": 1}, {"text": 2, "n": null}]"#, gives: #"text: "2", n: nil"#,
      """
      public struct H2: Decodable {
        public let text: String
        public let n: Int
        init(text: String, n: Int) { (self.text, self.n) = (text, n) }
        enum CodingKeys: CodingKey { case text, n }
        public init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          let text = try c.decode(String.self, forKey: .text)
          let n = try c.decode(Int.self, forKey: CodingKeys.n)
          self.init(text: text, n: n)
        }
      }
      """),
    HintCase(
      .swallowedError, "H3", #"{"price": "8.5"}"#, gives: "Optional(8.5)",
      """
      struct H3: Decodable {
        var price: Double?
        enum CodingKeys: CodingKey { case price }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          if let found = try? c.decode(Double.self, forKey: .price) {
            price = found
          }
        }
      }
      """),
    HintCase(
      .quotedNumber, "[H4]", #"[1, "2"]"#, gives: "number: 2",
      """
      struct H4: Decodable {
        let number: Int
        init(from decoder: Decoder) throws {
          let value = try decoder.singleValueContainer()
          number = try value.decode(Int.self)
        }
      }
      """),
    HintCase(
      .stuckLoop, "H5", "[1, null, 3]", gives: "[1, 3]",
      """
      struct H5: Decodable {
        var all: [Int] = []
        init(from decoder: Decoder) throws {
          var list = try decoder.unkeyedContainer()
          while !list.isAtEnd {
            if let one = try? list.decode(Int.self) { all.append(one) }
          }
        }
      }
      """),
    HintCase(
      .skippedElement, "H6", #"[{"t": 0, "n": 1}, {"t": 0, "n": 2}]"#, gives: #"[1, 2]"#,
      """
      struct H6: Decodable {
        struct E: Decodable { let t: Int, n: Int }
        enum Tag: CodingKey { case t }
        var all: [Int] = []
        init(from decoder: Decoder) throws {
          var list = try decoder.unkeyedContainer()
          while !list.isAtEnd {
            let head = try list.nestedContainer(keyedBy: Tag.self)
            if try head.decode(Int.self, forKey: .t) == 0 { all.append(try list.decode(E.self).n) }
          }
        }
      }
      """),
    HintCase(
      .keyReadTwice, "H7", #"{"width": 3, "height": 4}"#, gives: "height: 4",
      """
      struct H7: Decodable {
        let width: Int, height: Int
        enum CodingKeys: CodingKey { case width, height }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          width = try c.decode(Int.self, forKey: .width)
          height = try c.decode(Int.self, forKey: .width)
        }
      }
      """),
    HintCase(
      .noAlternativeFits, "H8", #"{"title": 5}"#, gives: #"title: "5""#,
      """
      struct H8: Decodable {
        let title: String
        enum CodingKeys: CodingKey { case title, name }
        init(from decoder: Decoder) throws {
          let c = try decoder.container(keyedBy: CodingKeys.self)
          title = try (try? c.decode(String.self, forKey: .title)) ?? c.decode(String.self, forKey: .name)
        }
      }
      """),
    HintCase(
      .datePattern, "H9", #""14/06/2025 19:30""#, gives: "19:30",
      """
      struct H9: Decodable {
        let day: Date
        init(from decoder: Decoder) throws {
          let formatter = DateFormatter()
          formatter.timeZone = TimeZone(secondsFromGMT: 0)
          formatter.dateFormat = "dd/MM/yyyy hh:mm"
          guard let day = formatter.date(from: try String(from: decoder)) else { throw CancellationError() }
          self.day = day
        }
      }
      """),
  ]

  static let roots = [
    HintCase(.envelope, "[R1]", #"{"the-data": [{"n": 1}]}"#, gives: "n: 1", "struct R1: Decodable { let n: Int }"),
    HintCase(.arrayForObject, "R1", #"[{"n": 1}]"#, gives: "[Hinted.R1(n: 1)]"),
    HintCase(.quotedNumber, "[Int]", #"[1, "2", null]"#, gives: "Optional(2), nil"),
  ]

  /// Their cause is in the data or the request, or needs a person, so their hints have no Swift.
  static let codesWithoutSwift: Set<Code> = [
    .emptyInput, .htmlBody, .xmlBody, .binaryInput, .compressedInput, .truncatedInput, .curlyQuotes, .pythonDump,
    .descriptionDump, .logPrefix, .missingComma, .trailingText, .syntaxError, .tooDeep, .badEncoding, .notStrictJSON,
    .httpStatus, .invalidUTF8, .loneSurrogate, .badEscape, .controlCharacter, .malformedNumber, .errorBody,
    .pathNotFound,
    .graphQLError, .pastEnd, .unknownTag, .secondDecoder, .rejectedByModel, .modelHang, .modelCrash, .duplicateKey,
    .superclassNotDecoded, .emptyAlternative, .possibleRename, .foundationRefuses, .specOptional, .encodingMismatch,
  ]

  /// `PropertyListTests` and `EncodingHintTests` judge these, which no `JSONDecoder` can.
  static let codesOfOtherCoders: Set<Code> = [
    .propertyListForm, .nullOmitted, .encoderLacksStrategy, .fractionDropped, .uuidCase, .dictionaryAsArray,
    .propertyNotEncoded, .invalidValue,
  ]
}
