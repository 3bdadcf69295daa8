import ExplorerSyntax

/// What an expression in a manifest comes to, as far as that can be told without running it.
enum ManifestValue {
  /// Something that PackageDescription makes, such as `.target(…)` or `.v6`. Targets are shared, as they are there.
  final class Item {
    let name: String
    let line: Int
    let unlabelled: [ManifestValue]
    var fields: [String: ManifestValue] = [:]

    init(_ name: String, _ arguments: [Argument] = [], line: Int) {
      self.name = name
      self.line = line
      unlabelled = arguments.filter { $0.label == nil }.map(\.value)
      for case (let label?, let value) in arguments { fields[label] = value }
    }

    subscript(field: String) -> ManifestValue { fields[field] ?? .absent }
  }

  typealias Argument = (label: String?, value: ManifestValue)

  case absent
  case flag(Bool)
  /// A string, or the digits of a number.
  case text(String)
  /// An array, or the pairs of a dictionary.
  case list([ManifestValue])
  case item(Item)
  case type(String)
  case closure(CodeBlock)
  case unknown(line: Int)

  /// Far more than a manifest needs, and it keeps a loop that doubles a value from filling memory.
  private static let sizeLimit: Int = 10_000

  static func pair(_ key: ManifestValue, _ value: ManifestValue, line: Int) -> ManifestValue {
    .item(Item("pair", [("key", key), ("value", value)], line: line))
  }

  var flag: Bool? { if case .flag(let flag) = self { flag } else { nil } }
  var text: String? { if case .text(let text) = self { text } else { nil } }
  var item: Item? { if case .item(let item) = self { item } else { nil } }
  var isAbsent: Bool { if case .absent = self { true } else { false } }
  var unknownLine: Int? { if case .unknown(let line) = self { line } else { nil } }

  /// What is not a list counts as a list of itself, so that a list keeps its known part beside an unknown one.
  var elements: [ManifestValue] {
    switch self {
    case .list(let elements): elements
    case .absent: []
    default: [self]
    }
  }

  /// The elements of a list of which every one is known.
  var wholeList: [ManifestValue]? {
    guard case .list(let elements) = self, elements.allSatisfy({ $0.unknownLine == nil }) else { return nil }
    return elements
  }

  func adding(_ other: ManifestValue, line: Int) -> ManifestValue {
    switch (self, other) {
    case (.text(let first), .text(let second)):
      first.utf8.count + second.utf8.count < Self.sizeLimit ? .text(first + second) : .unknown(line: line)
    case (.list, _), (_, .list):
      elements.count + other.elements.count < Self.sizeLimit ? .list(elements + other.elements) : .unknown(line: line)
    default: .unknown(line: line)
    }
  }

  /// Nil when that cannot be told.
  func equals(_ other: ManifestValue) -> Bool? {
    switch (self, other) {
    case (.unknown, _), (_, .unknown): nil
    case (.absent, _), (_, .absent): isAbsent == other.isAbsent
    case (.text(let first), .text(let second)): first == second
    case (.flag(let first), .flag(let second)): first == second
    case (.item(let first), .item(let second)) where first.fields.isEmpty && first.unlabelled.isEmpty:
      first.name == second.name
    default: nil
    }
  }
}
