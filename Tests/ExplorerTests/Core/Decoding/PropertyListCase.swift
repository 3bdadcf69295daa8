import ExplorerDocuments
import Foundation

@testable import ExplorerCore

/// A seeded property list, in one of the three formats, for the calls of a `DifferentialCase`.
struct PropertyListCase {
  /// A scalar has its text in XML and in OpenStep, and a value for `PropertyListEncoder` to write in binary.
  indirect enum Value: Encodable {
    case scalar(xml: String, openStep: String, binary: any Encodable & Sendable)
    case array([Value])
    case dictionary([(key: String, value: Value)])

    init(_ text: String) {
      let xml = text.replacing("&", with: "&amp;").replacing("<", with: "&lt;")
      self = .scalar(xml: "<string>\(xml)</string>", openStep: "\"\(text)\"", binary: text)
    }

    init(_ tag: String, _ text: String, _ value: any Encodable & Sendable) {
      self = .scalar(xml: "<\(tag)>\(text)</\(tag)>", openStep: "\"\(text)\"", binary: value)
    }

    var xml: String {
      switch self {
      case .scalar(let xml, _, _): xml
      case .array(let elements): "<array>" + elements.map(\.xml).joined(separator: "<!-- <x> -->") + "</array>"
      case .dictionary(let members): "<dict>" + members.map { "<key>\($0)</key>\n\($1.xml)" }.joined() + "</dict>"
      }
    }

    var openStep: String {
      switch self {
      case .scalar(_, let text, _): text
      case .array(let elements): "(" + elements.map(\.openStep).joined(separator: ", ") + ")"
      case .dictionary(let members): "{" + members.map { "\"\($0)\" = \($1.openStep); " }.joined() + "}"
      }
    }

    func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      switch self {
      case .scalar(_, _, let value): try container.encode(value)
      case .array(let elements): try container.encode(elements)
      case .dictionary(let members): try container.encode(Dictionary(members.map { ($0, $1) }) { $1 })
      }
    }
  }

  static let numbers: [Value] =
    ["0", "1", "-1", "127", "128", "255", "16777217", "9007199254740993", "-9223372036854775808"].map {
      Value("integer", $0, Int($0)!)
    }
    + [
      "1.0", "1.5", "-0.0", "0.1", "1e2", "16777217.0", "16777217.0000000001", "1e19", "3.5e38", "1e-46", "1e309",
      "nan",
    ]
    .map { Value("real", $0, Double($0)!) } + [
      Value("integer", "18446744073709551615", UInt64.max), Value("integer", "18446744073709551616", Float(0.1)),
      Value("integer", "0x1F", 31), Value("integer", " +7", 7), Value("integer", "1.5", 1), Value("real", "1,5", 1),
      Value("real", "-infinity", -Double.infinity), Value("integer", "-0", 0),
    ]
  static let others: [Value] =
    ["", "a", "red", "名前 & <b>", "$null", "$null", "nan", "AQID", "YES", "https://example.com/a"].map(Value.init) + [
      Value("3F2C8A10-77DE-4B5A-8E21-0A9B6C4D5E77"),
      Value("date", "2024-03-09T21:30:00Z", Date(timeIntervalSince1970: 1_710_019_800.123456)),
      Value("date", "2024-03-09", Date.distantPast),
      .scalar(xml: "<data>\n AQID\n</data>", openStep: "<0102 03>", binary: Data([1, 2, 3])),
      .scalar(xml: "<data>é</data>", openStep: "<>", binary: Data()),
      .scalar(xml: "<true/>", openStep: "YES", binary: true), .scalar(xml: "<false/>", openStep: "0", binary: false),
      .scalar(xml: "<dict><key>CF$UID</key><integer>1</integer></dict>", openStep: "a", binary: 0),
      .array([]), .dictionary([]), .dictionary([("relative", Value("https://example.com"))]),
      .dictionary([("relative", Value("a")), ("base", .dictionary([("relative", Value("https://example.com"))]))]),
      .dictionary([("a", numbers[1]), ("a", numbers[2])]),
      .dictionary([
        ("exponent", numbers[2]), ("length", numbers[1]),
        ("isNegative", .scalar(xml: "<true/>", openStep: "1", binary: true)),
        ("isCompact", .scalar(xml: "<true/>", openStep: "1", binary: true)),
        ("mantissa", .array([numbers[3]] + Array(repeating: numbers[0], count: 7))),
      ]),
    ]

  let calls: DifferentialCase
  let format: PropertyList.Format
  let data: Data

  init(seed: Int) throws {
    var random = SeededRandom(seed + 1 << 40)
    func value(for plan: DifferentialCase.Plan) -> Value {
      if random.chance(10) { return random.pick(Self.others) }
      switch plan {
      case .leaf(let index):
        let samples = DifferentialCase.leaves[index].samples
        if samples == DifferentialCase.numbers, random.chance(70) { return random.pick(Self.numbers) }
        let sample = samples.count < 5 ? Document(json: random.pick(samples)) : nil
        return sample.map { Self.value(of: $0.root, in: $0) } ?? random.pick(Self.others)
      case .unkeyed(let children): return .array(children.filter { _ in random.chance(90) }.map { value(for: $0.plan) })
      case .keyed(let children):
        return .dictionary(children.filter { _ in random.chance(90) }.map { ($0.key, value(for: $0.plan)) })
      }
    }
    var calls = DifferentialCase(seed: seed)
    // The encoder writes no scalar by itself.
    let root = Value.array([value(for: calls.plan)])
    calls.plan = .unkeyed([(call: random.below(7), plan: calls.plan)])
    self.calls = calls
    format = random.pick([.xml, .binary, .openStep])
    data =
      switch format {
      case .xml: Data("<plist version=\"1.0\">\(root.xml)</plist>".utf8)
      case .openStep: Data(root.openStep.utf8)
      case .binary: try PropertyListEncoder().encode(root)
      }
  }

  private static func value(of node: Node, in document: Document) -> Value {
    let children = document.children(of: node)
    switch document.kind(of: node) {
    case .array: return .array(children.map { value(of: $0, in: document) })
    case .object: return .dictionary(children.map { (document.key(of: $0), value(of: $0, in: document)) })
    case .string: return Value(document.text(at: node))
    case .null: return Value("$null")
    case .bool: return .scalar(xml: "<true/>", openStep: "YES", binary: true)
    case .number:
      let text = document.tokenText(at: node)
      return Int(text).map { Value("integer", text, $0) } ?? Value("real", text, Double(text)!)
    }
  }

  func foundationAnswer() -> String {
    let run = DifferentialCase.Run(calls)
    let decoder = PropertyListDecoder()
    decoder.userInfo[DifferentialCase.Run.key] = run
    return run.answer { _ = try decoder.decode(DifferentialCase.Scripted.self, from: data) }
  }

  /// With the case's random strategies, none of which may count.
  func ourAnswer() throws -> String {
    let run = DifferentialCase.Run(calls)
    let document = try LoadedDocument(ByteBuffer(data), name: "case.plist", activity: Activity()).document
    let session = try DecodingSession(
      document: document, configuration: .init(options: DecodingOptions(calls.decoder(run))), activity: Activity())
    return run.answer {
      _ = try session.decoder(at: .root).singleValueContainer().decode(DifferentialCase.Scripted.self)
    }
  }
}
