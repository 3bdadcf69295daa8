/// A seeded project of three modules that compiles whole, with documents for its types.
///
/// Its features are those that change a decode without being named: overloads, wrappers, initializers in protocol
/// extensions, overrides and witnesses. A slice that lost one would still compile, and give another answer.
struct GeneratedProject {
  struct Kind {
    let swift: String
    let samples: [String]
  }

  static let modules = ["Base", "Middle", "Top"]
  private(set) var files: [String: String] = [:]
  /// Each type, qualified by its module, with documents that it may or may not decode.
  private(set) var roots: [(type: String, documents: [String])] = []
  var random: SeededRandom
  private var kinds = [
    Kind(swift: "Int", samples: ["1", "2"]), Kind(swift: "String", samples: [#""a""#, #""""#]),
    Kind(swift: "Bool", samples: ["true", "1"]), Kind(swift: "Double", samples: ["1.5", #""2""#]),
  ]

  init(seed: Int) {
    random = SeededRandom(seed)
    for module in Self.modules {
      let previous = Self.modules.prefix { $0 != module }.last
      files["Sources/\(module)/Screen.swift"] = "import \(previous ?? "Foundation")\n"
      addOverloads(to: module)
      // Every module has the same names, so that only its identity tells them apart.
      for index in 0..<2 { addLeaf("Leaf\(index)", to: module) }
      for index in 2..<5 {
        let samples = addDistantLeaf("Leaf\(index)", to: module)
        kinds.append(Kind(swift: "\(module).Leaf\(index)", samples: samples))
      }
      for index in 0..<2 { addRecord("Record\(index)", to: module) }
    }
  }

  /// Puts declarations in one of a few files, so that a type and its extensions are often apart. A file imports only
  /// the modules that it names, so the extensions of the others reach it indirectly.
  mutating func add(_ declarations: String..., to module: String) {
    for declaration in declarations {
      let named = Self.modules.prefix { $0 != module }.filter { declaration.contains($0 + ".") }
      let text = named.map { "import \($0)\n" }.joined() + declaration + "\n"
      files["Sources/\(module)/File\(random.below(6)).swift", default: "import Foundation\n"] += text
    }
  }

  private mutating func addOverloads(to module: String) {
    let position = Self.modules.firstIndex(of: module) ?? 0
    // These have nothing to do with the generic parameters of the same names.
    add(
      "enum Key {}", "struct Item {}",
      "extension KeyedDecodingContainer { func decode<Item: Decodable>(_ type: [Item].Type, forKey key: Key) throws -> [Item] { try decodeIfPresent(type, forKey: key) ?? [] } }",
      to: module)
    if random.chance(60) {
      add(
        """
        extension KeyedDecodingContainer {
          func decode(_: Double.Type, forKey key: Key) throws -> Double {
            (try? decodeIfPresent(String.self, forKey: key)).flatMap(Double.init) ?? \(position).25
          }
        }
        """, to: module)
    }
    add(
      "extension String { \(random.pick(["package", "public"])) var marked\(module): String { self + \"\(position)\" } }",
      "func scaled(_ value: Int) -> Int { value * \(position + 2) }",
      "func scaled<Value>(_ value: Value) -> Value { value }", to: module)
  }

  private mutating func addLeaf(_ name: String, to module: String) {
    let own = name + module
    let conforming = "extension \(name): Codable {}"
    let samples: [String]
    switch random.below(6) {
    case 0:
      add(
        "public protocol Open\(own): RawRepresentable, Decodable where RawValue == String { static var other: Self { get } }",
        "extension Open\(own) { public init(from decoder: Decoder) throws { self = Self(rawValue: try String(from: decoder)) ?? .other } }",
        "public enum \(name): String, Encodable { case on, other }", "extension \(name): Open\(own) {}", to: module)
      samples = [#""on""#, #""new""#]
    case 1:
      add(
        "@propertyWrapper struct Zero\(own): Codable { public var wrappedValue = 0 }",
        "extension Zero\(own) { public init(from decoder: Decoder) throws { wrappedValue = try Int(from: decoder) } }",
        "extension KeyedDecodingContainer { func decode(_ type: Zero\(own).Type, forKey key: Key) throws -> Zero\(own) { try decodeIfPresent(type, forKey: key) ?? .init() } }",
        "public struct \(name): Codable { @Zero\(own) var count: Int }", to: module)
      samples = ["{}", #"{"count": 3}"#]
    case 2:
      add(
        "public struct \(name): Encodable { let text: String; let size: Int }", "typealias Alias\(own) = \(name)",
        """
        extension Alias\(own): Decodable {
          public init(from decoder: Decoder) throws {
            let text = try String(from: decoder)
            self.init(text: text.marked\(random.pick(Array(Self.modules.prefix { $0 != module }) + [module])), size: scaled(text.count))
          }
        }
        """, to: module)
      samples = [#""abc""#]
    case 3:
      add(
        "public class Parent\(own): Codable { var id = 0; func adjust() {}; public required init(from decoder: Decoder) throws { id = try Int(from: decoder); adjust() } }",
        "public final class \(name): Parent\(own) { override func adjust() { id += 100 } }", to: module)
      samples = ["5"]
    case 4:
      add(
        "struct Key\(own): Decodable, Hashable, CustomStringConvertible { let a: Int; let b: Int }",
        "extension Key\(own) { static func == (x: Self, y: Self) -> Bool { x.a == y.a }; func hash(into h: inout Hasher) { h.combine(a) } }",
        "extension Key\(own) { var description: String { \"key\\(a)\" } }",
        "public struct \(name): Codable { let keys: [String]; public init(from decoder: Decoder) throws { keys = try Set<Key\(own)>(from: decoder).map { \"\\($0)\" }.sorted() } }",
        to: module)
      samples = [#"[{"a": 1, "b": 1}, {"a": 1, "b": 2}]"#]
    default:
      add(
        "public enum \(name): RawRepresentable { case low, high(Int) }",
        "extension \(name) { public var rawValue: Int { if case .high(let n) = self { n } else { 0 } } }",
        "extension \(name) { public init?(rawValue: Int) { if rawValue < 0 { return nil }; self = rawValue == 0 ? .low : .high(scaled(rawValue)) } }",
        conforming, to: module)
      samples = ["0", "4", "-1"]
    }
    kinds.append(Kind(swift: "\(module).\(name)", samples: samples))
  }

  private mutating func addRecord(_ name: String, to module: String) {
    let fields = (0..<4 + random.below(4)).map { index -> (name: String, kind: Kind) in
      let kind = random.pick(kinds + kinds.suffix(6) + kinds.suffix(6))
      let wrapped = [
        kind, Kind(swift: "[\(kind.swift)]", samples: kind.samples.map { "[\($0)]" }),
        Kind(swift: kind.swift + "?", samples: kind.samples + ["null"]),
      ]
      return ("field\(index)", random.pick(wrapped))
    }
    let properties = fields.map { "let \($0.name): \($0.kind.swift)" }.joined(separator: "; ")
    add("public struct \(name): Codable { \(properties); var unused: String { \"\\(Date())\" } }", to: module)
    let documents = (0..<8).map { number in
      // The first four are as good as their parts, and the others may have a key missing or of the wrong kind.
      let members = fields.filter { _ in number < 4 || random.chance(93) }.map { field in
        "\"\(field.name)\": " + (number < 4 || random.chance(93) ? random.pick(field.kind.samples) : #"{"z": []}"#)
      }
      return "{\(members.joined(separator: ", "))}"
    }
    kinds.append(Kind(swift: "\(module).\(name)", samples: Array(documents.prefix(2))))
    roots.append(("\(module).\(name)", documents))
  }
}
