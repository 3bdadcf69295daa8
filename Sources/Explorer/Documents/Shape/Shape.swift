import ExplorerCore

/// The merged structure of all the values at one place in a document.
package final class Shape {
  package struct Field {
    package let key: String
    package let shape: Shape
    /// For numbered keys that are merged, such as `strIngredient1…20`, the numbers; `key` is then their prefix.
    package var numbers: ClosedRange<Int>?

    package init(key: String, shape: Shape, numbers: ClosedRange<Int>? = nil) {
      self.key = key
      self.shape = shape
      self.numbers = numbers
    }
  }

  /// Objects that have the same kind of keys.
  package struct Record {
    package var nodes: [Node]
    package var fields: [Field] = []

    package var count: Int { nodes.count }
  }

  package enum Objects {
    case record(Record)
    /// Objects that one key tells apart, by its values.
    case variants(tagKey: String, [(tag: String, record: Record)])
    /// Objects whose keys are data.
    case map(keys: KeyFormat, exampleKey: String, keyCount: Int, values: Shape)

    package var records: [Record] {
      switch self {
      case .record(let record): [record]
      case .variants(_, let variants): variants.map(\.record)
      case .map: []
      }
    }
  }

  package enum KeyFormat: String {
    case integer = "number"
    case uuid = "UUID"
    case date
    case identifier = "ID"
    case name
  }

  /// The values of each kind that occurs, commonest first.
  package var kinds: [(kind: JSONKind, nodes: [Node])] = []
  package var strings: StringSummary?
  package var numbers: NumberSummary?
  package var objects: Objects?
  package var elements: Shape?
  package var lengths: ClosedRange<Int>?

  package var count: Int { kinds.reduce(0) { $0 + $1.nodes.count } }
  package var nonNullKinds: [JSONKind] { kinds.map(\.kind).filter { $0 != .null } }

  package func nodes(of kind: JSONKind) -> [Node] { kinds.first { $0.kind == kind }?.nodes ?? [] }
}

/// Decisions that the user makes in place of the heuristics, for the objects that their paths match.
package struct ShapeOverrides {
  package var maps: Set<Node> = []
  package var records: Set<Node> = []
  package var tagKeys: [Node: String] = [:]
  /// If set, a key counts only where one of its values is among these.
  package var wanted: Set<Node>?

  package init() {}
}
