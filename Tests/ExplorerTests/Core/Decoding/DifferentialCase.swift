import Foundation

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

/// A seeded document, settings, and a plan of container calls for a model to make.
struct DifferentialCase {
  indirect enum Plan {
    case leaf(Int)
    case keyed([(key: String, call: Int, plan: Plan)])
    case unkeyed([(call: Int, plan: Plan)])
  }

  enum Colour: String, Decodable, CodingKeyRepresentable { case red, darkBlue }
  enum Figure: Decodable {
    case dot
    case box(side: Int)
  }

  class Base: Decodable { let id: Int }

  final class Derived: Base {
    enum CodingKeys: CodingKey { case userName }
    let userName: String?

    required init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      userName = try container.decodeIfPresent(String.self, forKey: .userName)
      try super.init(from: container.superDecoder())
    }
  }

  /// Every overload that is not generic.
  struct Scalars: Decodable {
    let a: Int8?, b: UInt?, c: Float?, d: Bool?, e: Int, f: Double, g: String, h: Bool, i: Date?
  }

  static let numbers = """
    0 -0 1 -1 127 128 255 1.0 1e2 100e-2 1.5 -0.0 0.1 0.99999999999999999999 9007199254740993 9007199254740993.0 9007199254740993.5 \
    9223372036854775807 9223372036854775807.0 -9223372036854775808 -9223372036854775808.0 9223372036854775808 18446744073709551615 1e19 1e20 \
    3.4028235e38 3.5e38 1e-45 1e-46 1e127 1e128 1e-128 1e-129 1e308 5e-324 1e309 1e-400 0e999 01 -01 1. 1.e2 1e - -.5 1.2.3 1-2 \
    123456789.123456 1717243200 0.12345678901234567890123456789012345678901234
    """.split(separator: " ").map(String.init)
  static let strings =
    [
      "", "a", "red", "dark_blue", "名前", "\\u0041\\n", "\\ud83c\\udf5c", "\\ud800", "\\udc00x", "\\q", "\\u0000",
      "\\u12G4", "\t", "\\x41", "\\'", "NaN",
      "AQID", "QR==", "AQI", "https://example.com/a b", "http://[bad", "3F2C8A10-77DE-4B5A-8E21-0A9B6C4D5E77",
      "2024-03-09T21:30:00+0800",
      "2024-03-09T21:30:00.25Z", "2024-03-09", "2024-02-30T25:00:00Zjunk",
    ].map { "\"\($0)\"" }
  static let others = [
    "null", "null", "true", "false", "[]", "{}", "[1,]", "[2,1]", "{\"a\":1,\"a\":2}", "{\"\\ud800\":1}",
  ]
  static let json5 = ["0x1F", "-0x1F", "+1", ".5", "Infinity", "NaN", "'a\\'b'", "/* c */ 1", "{a:1}"]
  static let keys = [
    "a", "b", "user_id", "userId", "_a_b", "x_3d", "URL", "é", "e\u{301}", "K", "\u{212A}", "", "super", "1",
  ]

  nonisolated(unsafe) static var leaves: [(type: any Decodable.Type, samples: [String])] = {
    let numeric: [any Decodable.Type] = [
      Int.self, Int8.self, UInt8.self, UInt64.self, Double.self, Float.self, Decimal.self, Int?.self, Date.self,
    ]
    let textual: [any Decodable.Type] = [
      String.self, URL.self, UUID.self, Data.self, Date.self, Date?.self, Colour.self, IntOrString.self,
    ]
    return numeric.map { ($0, numbers) } + textual.map { ($0, strings) } + [
      (Bool.self, ["true", "1"]), ([Int?].self, ["[1,null]", "[1.5]"]), (ClosedRange<Int>.self, ["[1,2]", "[1]"]),
      (Set<Int>.self, ["[1,1]"]),
      ([String: Int].self, [#"{"a_b":1,"c":2}"#, #"{"a":1,"a":"x"}"#, #"{"a":null}"#]),
      ([String: Date].self, [#"{"a_b":"x"}"#, #"{"a":1}"#]),
      ([Int: Bool].self, [#"{"1":true}"#, #"{"1_0":true}"#, #"{"a":true}"#]),
      ([Colour: Int].self, [#"{"red":1}"#, #"{"dark_blue":1}"#]),
      ([Double: Int].self, ["[1.5,2]", "[1]"]),
      (Figure.self, [#"{"dot":{}}"#, #"{"box":{"side":2}}"#, #"{"box":{}}"#, #"{"dot":{},"box":{}}"#]),
      (Derived.self, [#"{"user_name":"a","super":{"id":1}}"#, #"{"userName":1}"#, #"{"super":{}}"#]),
      (
        Scalars.self,
        [
          #"{"a":1,"b":2,"c":0.1,"d":null,"e":3,"f":2.5,"g":"x","h":true,"i":"2024-03-09"}"#, #"{"a":300}"#,
          #"{"e":1,"f":"NaN","g":"","h":null}"#,
        ]
      ),
    ]
  }()

  var plan: Plan
  var text: String
  let settings: DecodingSettings
  let swallows: Bool

  init(seed: Int) {
    var random = SeededRandom(seed)
    let leaves = Self.leaves
    func makePlan(depth: Int) -> Plan {
      if depth == 0 || random.chance(25) { return .leaf(random.below(leaves.count)) }
      let children = (0..<random.below(4)).map { _ in
        (random.pick(Self.keys), random.below(7), makePlan(depth: depth - 1))
      }
      return random.chance(60) ? .keyed(children) : .unkeyed(children.map { ($0.1, $0.2) })
    }
    func write(_ plan: Plan) -> String {
      if random.chance(10) {
        return random.pick(random.pick([Self.numbers, Self.strings, Self.others, Self.others, Self.json5]))
      }
      switch plan {
      case .leaf(let index): return random.pick(leaves[index].samples)
      case .unkeyed(let children):
        return "[" + children.filter { _ in random.chance(90) }.map { write($0.plan) }.joined(separator: ", ") + "]"
      case .keyed(let children):
        let members = children.filter { _ in random.chance(90) }.map {
          "\"\(random.chance(85) ? $0.key : random.pick(Self.keys))\":" + write($0.plan)
        }
        return "{" + members.joined(separator: ",\n") + "}"
      }
    }
    plan = makePlan(depth: 3)
    var scalars = Array(write(plan).unicodeScalars)
    if random.chance(5) { scalars[random.below(scalars.count)] = random.pick([",", "]", "\"", " ", "}", "0"]) }
    text = String(String.UnicodeScalarView(scalars))
    settings = DecodingSettings(
      keys: random.chance(35) ? .snake : .default,
      dates: [random.pick(DateFormat.named + [.iso8601, .pattern("yyyy-MM-dd")])],
      data: random.chance(20) ? .deferred : .base64, floats: random.chance(30) ? ["Inf", "-Inf", "NaN"] : [],
      json5: random.chance(25))
    swallows = random.chance(50)
  }

  /// The same case, with a plain zero for each zero with an exponent that Foundation refuses as a `Double`.
  var withPlainZeros: DifferentialCase {
    var plain = self
    plain.text = text.replacing(#/[^ ,:\[\]{}\n]+/#) { match in
      let word = String(match.output)
      let isZero = word.wholeMatch(of: #/-?0(\.0+)?[eE][-+]?[0-9]+/#) != nil
      guard isZero, (try? JSONDecoder().decode([Double].self, from: Data("[\(word)]".utf8))) == nil else { return word }
      return word.hasPrefix("-") ? "-0.0" : "0.0"
    }
    return plain
  }

  /// Configured by hand, so that Foundation's side owes nothing to the code under test.
  func decoder(_ run: Run) -> JSONDecoder {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = settings.keys == .snake ? .convertFromSnakeCase : .useDefaultKeys
    switch settings.dates?.first {
    case .iso8601: decoder.dateDecodingStrategy = .iso8601
    case .seconds: decoder.dateDecodingStrategy = .secondsSince1970
    case .milliseconds: decoder.dateDecodingStrategy = .millisecondsSince1970
    case .pattern: decoder.dateDecodingStrategy = .formatted(Self.dayFormatter)
    default: break
    }
    if settings.data == .deferred { decoder.dataDecodingStrategy = .deferredToData }
    if settings.floats?.isEmpty == false {
      decoder.nonConformingFloatDecodingStrategy = .convertFromString(
        positiveInfinity: "Inf", negativeInfinity: "-Inf", nan: "NaN")
    }
    decoder.allowsJSON5 = settings.json5 == true
    decoder.userInfo[Run.key] = run
    return decoder
  }

  static let dayFormatter = DateFormatter.posix("yyyy-MM-dd")

  func foundationAnswer() -> String {
    let run = Run(self)
    return run.answer { _ = try decoder(run).decode(Scripted.self, from: Data(text.utf8)) }
  }

  func ourAnswer() -> String {
    let run = Run(self)
    return run.answer {
      guard let document = Document(json: text),
        settings.json5 == true || !document.irregularities.contains(where: \.kind.needsJSON5)
      else { throw InvalidJSON().decodingError }
      let session = try DecodingSession(
        document: document, configuration: .init(options: DecodingOptions(decoder(run))),
        activity: Activity())
      do { _ = try session.decoder(at: .root).singleValueContainer().decode(Scripted.self) } catch let error
        as InvalidJSON
      { throw error.decodingError }
    }
  }

  /// The model's notes of everything that it sees.
  final class Run: @unchecked Sendable {
    static let key = CodingUserInfoKey(rawValue: "run")!
    var next: Plan
    let swallows: Bool
    var log: [String] = []

    init(_ item: DifferentialCase) { (next, swallows) = (item.plan, item.swallows) }

    func answer(_ body: () throws -> Void) -> String {
      do { try body() } catch { log.append("throws " + Self.describe(error)) }
      return log.joined(separator: " | ").printable
    }

    static func describe(_ path: [any CodingKey]) -> String {
      path.map { $0.arrayIndex.map(String.init) ?? $0.stringValue }.joined(separator: "/")
    }

    static func describe(_ error: any Error) -> String {
      guard let error = error as? DecodingError else {
        return error is Unordered ? "one of several" : "not a DecodingError"
      }
      return
        "\(FaultKind(error)) at \(describe(error.context?.codingPath ?? [])) \(error.missingKey?.stringValue ?? "")"
    }

    func step(_ body: () throws -> Any) throws {
      do { log.append(ValueWriter.json(of: try body())) } catch {
        log.append(Self.describe(error))
        if !swallows { throw error }
      }
    }
  }

  /// Foundation walks a dictionary in hash order, so which of several bad entries it names is chance.
  struct Unordered: Error {}

  struct Scripted: Decodable {
    init(from decoder: any Decoder) throws {
      guard let run = decoder.userInfo[Run.key] as? Run else { return }
      run.log.append("at " + Run.describe(decoder.codingPath))
      switch run.next {
      case .leaf(let index):
        let type = leaves[index].type
        let isWide =
          type is any DictionaryType.Type && ((try? decoder.container(keyedBy: AnyKey.self).allKeys.count) ?? 0) > 1
        try run.step {
          do { return try decoder.singleValueContainer().decode(type) } catch { throw isWide ? Unordered() : error }
        }
      case .keyed(let calls): try Self.play(calls, on: decoder.container(keyedBy: AnyKey.self), run)
      case .unkeyed(let calls): try Self.play(calls, on: decoder.unkeyedContainer(), run)
      }
    }

    private static func directType(of plan: Plan) -> any Decodable.Type {
      if case .leaf(let index) = plan, !(leaves[index].type is any DictionaryType.Type) {
        leaves[index].type
      } else {
        Scripted.self
      }
    }

    private static func play(
      _ calls: [(key: String, call: Int, plan: Plan)], on container: KeyedDecodingContainer<AnyKey>, _ run: Run
    ) throws {
      run.log.append(
        "keys \(container.allKeys.map(\.stringValue.precomposedStringWithCanonicalMapping).sorted()) at \(Run.describe(container.codingPath))"
      )
      for (name, call, plan) in calls {
        let (key, type) = (AnyKey(name), directType(of: plan))
        run.next = plan
        try run.step {
          switch (call, plan) {
          case (0, _): return try container.decodeIfPresent(type, forKey: key) as Any
          case (1, _): return [container.contains(key), try container.decodeNil(forKey: key)]
          case (2, _): return try Scripted(from: container.superDecoder(forKey: key))
          case (3, .keyed(let inner)):
            return try play(inner, on: container.nestedContainer(keyedBy: AnyKey.self, forKey: key), run)
          case (3, .unkeyed(let inner)): return try play(inner, on: container.nestedUnkeyedContainer(forKey: key), run)
          default: return try container.decode(type, forKey: key)
          }
        }
      }
    }

    private static func play(_ calls: [(call: Int, plan: Plan)], on opened: any UnkeyedDecodingContainer, _ run: Run)
      throws
    {
      var container = opened
      for (call, plan) in calls {
        let type = directType(of: plan)
        run.next = plan
        try run.step {
          switch (call, plan) {
          case (0, _): return try container.decodeIfPresent(type) as Any
          case (1, _): return try container.decodeNil()
          case (2, _): return try Scripted(from: container.superDecoder())
          case (3, .keyed(let inner)): return try play(inner, on: container.nestedContainer(keyedBy: AnyKey.self), run)
          case (3, .unkeyed(let inner)): return try play(inner, on: container.nestedUnkeyedContainer(), run)
          case (4, _): return try container.decodeIfPresent(Int.self) as Any
          default: return try container.decode(type)
          }
        }
        run.log.append("cursor \(container.currentIndex) of \(container.count ?? -1) \(container.isAtEnd)")
      }
    }
  }
}
