/// Types whose decoding is changed from afar: from another file, from a module that is imported indirectly, or from one
/// that imports theirs.
extension GeneratedProject {
  /// The module that a test deletes. What it changes from afar only makes a failure a success, as real helpers do, since
  /// nothing can tell that an absent module would have changed a value.
  static let deletedModule = "Base"

  /// Returns values that the type may or may not decode.
  mutating func addDistantLeaf(_ name: String, to module: String) -> [String] {
    let own = name + module
    let earlier = Array(Self.modules.prefix { $0 != module })
    let lenientHome = random.pick(earlier + [module])
    let home = random.pick(earlier.filter { $0 != Self.deletedModule } + [module])
    let later = random.pick(Array(Self.modules.drop { $0 != module }))
    let model = { (type: String, value: String) in
      "public struct \(name): Codable { let value: \(type); public init(from decoder: Decoder) throws { value = \(value) } }"
    }
    switch random.below(13) {
    case 0:
      add("extension BinaryInteger { public func fixed\(own)() -> Self { self } }", to: module)
      add("extension SignedInteger { public func fixed\(own)() -> Self { 0 - self } }", to: home)
      add(model("Int", "try Int(from: decoder).fixed\(own)()"), to: module)
      return ["5"]
    case 1:
      add("extension Collection { public var size\(own): Int { count } }", to: module)
      add("extension Substring.UTF8View { public var size\(own): Int { count * 10 } }", to: home)
      add(model("Int", "try String(from: decoder).dropFirst().utf8.size\(own)"), to: module)
      return [#""abc""#]
    case 2:
      add(
        """
        final class Format\(own): NumberFormatter, @unchecked Sendable {
          override init() { super.init(); numberStyle = .decimal; locale = Locale(identifier: "de_DE") }
          required init?(coder: NSCoder) { super.init(coder: coder) }
        }
        """, model("Double?", "try Format\(own)().number(from: String(from: decoder))?.doubleValue"), to: module)
      return [#""1.250""#, #""3,5""#]
    case 3:
      add(
        """
        open class Stamp\(own): DateFormatter, @unchecked Sendable {
          public override init() { super.init(); dateFormat = "yyyy"; timeZone = TimeZone(secondsFromGMT: 0) }
          public required init?(coder: NSCoder) { super.init(coder: coder) }
        }
        """, to: lenientHome)
      add(
        """
        final class Late\(own): \(lenientHome).Stamp\(own), @unchecked Sendable {
          override func date(from string: String) -> Date? { super.date(from: string)?.addingTimeInterval(60) }
        }
        """, model("Date?", "try Late\(own)().date(from: String(from: decoder))"), to: module)
      return [#""2020""#, #""soon""#]
    case 4:
      add(
        "public enum Day\(own): String, Codable { case mon }",
        "public struct \(name): Codable { let open: [Day\(own): Int] }", to: module)
      add("extension \(module).Day\(own): CodingKeyRepresentable {}", to: later)
      return [#"{"open": {"mon": 9}}"#, #"{"open": ["mon", 9]}"#]
    case 5:
      add(
        "public protocol Weighty\(own) { var weight: Int { get } }", "public struct Item\(own) {}",
        model("Int", "try Int(from: decoder) + ((Item\(own)() as Any as? any Weighty\(own))?.weight ?? 0)"), to: module)
      add("extension \(module).Item\(own): Weighty\(own) { public var weight: Int { 7 } }", to: later)
      return ["1"]
    case 6:
      add(
        "public protocol Tolerant\(own): RawRepresentable {}",
        """
        extension Tolerant\(own) where RawValue == String, Self: Decodable {
          public init(from decoder: Decoder) throws { self = Self(rawValue: try String(from: decoder)) ?? Self(rawValue: "other")! }
        }
        """, to: lenientHome)
      add(
        "public protocol Wire\(own) where Self: \(lenientHome).Tolerant\(own) {}",
        "public enum \(name): String, Codable, Wire\(own) { case on, other }", to: module)
      return [#""on""#, #""new""#]
    case 7:
      let type = random.pick(["URL", "UUID"])
      if !files.values.contains(where: { $0.contains("_: \(type).Type") }) {
        add(
          """
          extension KeyedDecodingContainer {
            public func decodeIfPresent(_: \(type).Type, forKey key: Key) throws -> \(type)? { try? decode(\(type).self, forKey: key) }
          }
          """, to: lenientHome)
      }
      add("public struct \(name): Codable { let link: \(type)? }", to: module)
      return ["{}", #"{"link": ""}"#, #"{"link": "00000000-0000-4000-8000-000000000001"}"#]
    case 8:
      add(
        "public enum Api\(own) {}", "extension Api\(own) { public enum V1 {} }", "typealias Now\(own) = Api\(own).V1",
        "extension Api\(own).V1 { public enum State: String, Codable { case on, other } }",
        "extension Now\(own).State { public init(from decoder: Decoder) throws { self = Self(rawValue: try String(from: decoder)) ?? .other } }",
        "public struct \(name): Codable { let state: Api\(own).V1.State }", to: module)
      return [#"{"state": "on"}"#, #"{"state": "new"}"#]
    case 9:
      add(
        "public struct Step\(own) { public init() {} }",
        "public func * <Value>(left: Value, right: Step\(own)) -> Value { left }",
        "public func * (left: Int, right: Step\(own)) -> Int { left + 40 }", to: lenientHome)
      add(model("Int", "try Int(from: decoder) * \(lenientHome).Step\(own)()"), to: module)
      return ["2"]
    case 10:
      add(
        "protocol Scalable\(own) {}", "extension Int: Scalable\(own) {}",
        "extension Scalable\(own) where Self: BinaryInteger { var level\(own): Int { 2 } }",
        "extension BinaryInteger { var level\(own): Int { 1 } }", model("Int", "try Int(from: decoder).level\(own)"),
        to: module)
      return ["9"]
    case 11:
      add(
        "public protocol Named\(own) { static var label: String { get } }",
        "extension Named\(own) { public static var label: String { \"any\" } }",
        "extension Named\(own) where Self: Hashable { public static var label: String { \"hashable\" } }",
        "public func label\(own)<Value: Named\(own)>(_: Value.Type) -> String { Value.label }", to: lenientHome)
      add(
        "enum Tag\(own): \(lenientHome).Named\(own) { case only\(random.pick(["", "(Int)"])) }",
        model("String", "try String(from: decoder) + \(lenientHome).label\(own)(Tag\(own).self)"), to: module)
      return [#""a""#]
    default:
      add("public struct Rate\(own) { public var amount = 3 }", to: module)
      add("extension Numeric { var worth\(own): Int { 1 } }", to: module)
      add("extension FixedWidthInteger { var worth\(own): Rate\(own) { Rate\(own)() } }", to: module)
      add(model("String", "String(describing: try Int(from: decoder).worth\(own))"), to: module)
      return ["4"]
    }
  }
}
