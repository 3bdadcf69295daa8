/// The merged structure of all the values at one place in a document.
final class Shape {
  struct Field {
    let key: String
    let shape: Shape
    /// For numbered keys that are merged, such as `strIngredient1…20`, the numbers; `key` is then their prefix.
    var numbers: ClosedRange<Int>?
  }

  /// Objects that have the same kind of keys.
  struct Record {
    var nodes: [Node]
    var fields: [Field] = []

    var count: Int { nodes.count }
  }

  enum Objects {
    case record(Record)
    /// Objects that one key tells apart, by its values.
    case variants(tagKey: String, [(tag: String, record: Record)])
    /// Objects whose keys are data.
    case map(keys: KeyFormat, exampleKey: String, keyCount: Int, values: Shape)

    var records: [Record] {
      switch self {
      case .record(let record): [record]
      case .variants(_, let variants): variants.map(\.record)
      case .map: []
      }
    }
  }

  enum KeyFormat: String {
    case integer = "number"
    case uuid = "UUID"
    case date
    case identifier = "ID"
    case name
  }

  /// The values of each kind that occurs, commonest first.
  var kinds: [(kind: JSONKind, nodes: [Node])] = []
  var strings: StringSummary?
  var numbers: NumberSummary?
  var objects: Objects?
  var elements: Shape?
  var lengths: ClosedRange<Int>?

  var count: Int { kinds.reduce(0) { $0 + $1.nodes.count } }
  var nonNullKinds: [JSONKind] { kinds.map(\.kind).filter { $0 != .null } }

  func nodes(of kind: JSONKind) -> [Node] { kinds.first { $0.kind == kind }?.nodes ?? [] }
}

/// Decisions that the user makes in place of the heuristics, for the objects that their paths match.
struct ShapeOverrides {
  var maps: Set<Node> = []
  var records: Set<Node> = []
  var tagKeys: [Node: String] = [:]
}
