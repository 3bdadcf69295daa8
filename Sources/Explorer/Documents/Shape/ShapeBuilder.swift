import ExplorerCore
import Foundation

/// Builds shapes a column at a time: all the values at one place are gathered, and then looked at together.
package struct ShapeBuilder {
  package let document: Document
  package let activity: Activity
  /// Whether objects must differ so much that each kind is worth a type, before a key is taken for their tag.
  package var needsDistinctVariants: Bool = false
  package var overrides: ShapeOverrides = ShapeOverrides()

  package init(
    document: Document, activity: Activity, overrides: ShapeOverrides = ShapeOverrides()
  ) {
    self.document = document
    self.activity = activity
    self.overrides = overrides
  }
  package let recogniser: DateRecogniser = DateRecogniser()

  package typealias Column = (key: String, nodes: [Node])

  package func shape(of nodes: [Node]) throws(Interrupted) -> Shape {
    try activity.check()
    let shape = Shape()
    shape.kinds = byKind(nodes)
    for (kind, nodes) in shape.kinds {
      switch kind {
      case .string:
        shape.strings = try StringSummary(nodes, in: document, recogniser: recogniser, activity: activity)
      case .number: shape.numbers = NumberSummary(nodes, in: document)
      case .object: shape.objects = try objects(nodes)
      case .array:
        let lengths = nodes.lazy.map(document.count(of:))
        shape.lengths = (lengths.min() ?? 0)...(lengths.max() ?? 0)
        shape.elements = try self.shape(of: children(of: nodes))
      case .bool, .null: break
      }
    }
    return shape
  }

  private func byKind(_ nodes: [Node]) -> [(kind: JSONKind, nodes: [Node])] {
    guard let first = nodes.first.map(document.kind(of:)) else { return [] }
    if nodes.allSatisfy({ document.kind(of: $0) == first }) { return [(first, nodes)] }
    let groups = Dictionary(grouping: nodes, by: document.kind(of:))
    return groups.map { ($0.key, $0.value) }.sorted { ($1.nodes.count, $0.nodes[0]) < ($0.nodes.count, $1.nodes[0]) }
  }

  private func children(of containers: [Node]) -> [Node] {
    var children: [Node] = []
    children.reserveCapacity(containers.reduce(0) { $0 + document.count(of: $1) })
    for container in containers { for child in document.children(of: container) { children.append(child) } }
    return children
  }

  private func objects(_ nodes: [Node]) throws(Interrupted) -> Shape.Objects {
    let isOverruled = Self.includes(nodes, overrides.records) || chosenTag(of: nodes) != nil
    let detected = isOverruled ? nil : MapDetector(document: document, recogniser: recogniser).keyFormat(of: nodes)
    guard let format = detected ?? (Self.includes(nodes, overrides.maps) ? .name : nil) else {
      return try structure(of: nodes)
    }
    let values = children(of: nodes)
    return .map(
      keys: format, exampleKey: values.first.map(document.key(of:)) ?? "", keyCount: values.count,
      values: try shape(of: values))
  }

  private static func includes(_ nodes: [Node], _ chosen: Set<Node>) -> Bool {
    !chosen.isEmpty && nodes.contains(where: chosen.contains)
  }

  private func chosenTag(of nodes: [Node]) -> String? {
    overrides.tagKeys.isEmpty ? nil : nodes.lazy.compactMap { overrides.tagKeys[$0] }.first
  }

  /// The fields or the variants of objects that are known not to be maps.
  package func structure(of nodes: [Node]) throws(Interrupted) -> Shape.Objects {
    let isRecord = Self.includes(nodes, overrides.records)
    let chosenTag = chosenTag(of: nodes)
    let columns = columns(of: nodes)
    guard !isRecord,
      let (tagKey, groups) = TagDetector(document: document, isStrict: needsDistinctVariants, wanted: overrides.wanted)
        .variants(of: nodes, columns: columns, chosenKey: chosenTag)
    else {
      return .record(try record(of: nodes, columns: columns, foldsNumberedKeys: !isRecord))
    }
    var variants: [(tag: String, record: Shape.Record)] = []
    for (tag, members) in groups {
      variants.append(
        (
          tag,
          try record(
            of: members, columns: self.columns(of: members).filter { $0.key != tagKey },
            foldsNumberedKeys: true)
        ))
    }
    return .variants(tagKey: tagKey, variants)
  }

  /// The values under each key. Of duplicates only the first counts, as in decoding.
  package func columns(of objects: [Node]) -> [Column] {
    var columns: [Column] = []
    var spellings: [UnsafeBufferPointer<UInt8>?] = []
    var positions: [String: Int] = [:]
    var lastObjects: [Node] = []
    for object in Prefetching(objects, in: document) {
      // Keys mostly come in the same order, so the column after the last is tried first.
      var position = 0
      let isPlain = !document.hasOddKeys(object)
      for member in document.members(of: object) {
        if !isPlain || position >= columns.count
          || spellings[position].map({ document.plainKey(member.key, equals: $0) }) != true
        {
          let key = document.text(at: member.key)
          position = positions[key] ?? columns.count
          if position == columns.count {
            positions[key] = position
            columns.append((key, []))
            lastObjects.append(.absent)
            spellings.append(document.unescapedBytes(at: member.key))
          }
        }
        if lastObjects[position] != object { columns[position].nodes.append(member.value) }
        lastObjects[position] = object
        position += 1
      }
    }
    guard let wanted = overrides.wanted else { return columns }
    return columns.filter { $0.nodes.contains(where: wanted.contains) }
  }

  private func record(of nodes: [Node], columns: [Column], foldsNumberedKeys: Bool) throws(Interrupted) -> Shape.Record
  {
    let families = foldsNumberedKeys ? Self.families(in: columns) : [:]
    var record = Shape.Record(nodes: nodes)
    var folded: Set<String> = []
    for column in columns {
      guard let prefix = Self.numbered(column.key)?.prefix, let (numbers, members) = families[prefix] else {
        record.fields.append(Shape.Field(key: column.key, shape: try shape(of: column.nodes)))
        continue
      }
      if folded.insert(prefix).inserted {
        record.fields.append(
          Shape.Field(key: prefix, shape: try shape(of: members.flatMap(\.nodes).sorted()), numbers: numbers))
      }
    }
    return record
  }

  private static func numbered(_ key: String) -> (prefix: String, number: Int)? {
    let digits = key.utf8.reversed().prefix(while: \.isDigit).count
    let prefix = String(key.unicodeScalars.dropLast(digits))
    let suffix = String(key.unicodeScalars.suffix(digits))
    guard !prefix.isEmpty, let number = Int(suffix), String(number) == suffix else { return nil }
    return (prefix, number)
  }

  /// Runs of at least four keys that count up from 0 or 1. Fewer, such as `address1` and `address2`, are just names.
  private static func families(in columns: [Column]) -> [String: (numbers: ClosedRange<Int>, members: [Column])] {
    Dictionary(grouping: columns.filter { numbered($0.key) != nil }) { numbered($0.key)?.prefix ?? "" }.compactMapValues
    { members in
      let numbers = members.compactMap { numbered($0.key)?.number }
      guard members.count >= 4, let low = numbers.min(), let high = numbers.max(), low <= 1,
        high - low < members.count * 2
      else { return nil }
      return (low...high, members)
    }
  }
}
