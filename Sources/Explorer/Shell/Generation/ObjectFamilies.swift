import ExplorerCore

/// Groups the places of a document whose objects are the same kind of thing.
struct ObjectFamilies {
  private struct Place {
    let keys: [String: Set<JSONKind>]
    /// The key that leads here, in the singular.
    let name: String
    let tagKey: String?
  }

  private var families: [(first: Place, nodes: [Node], keys: Set<String>)] = []
  /// The variants of tagged objects. One that is like a family of plain objects joins it.
  private var variants: [(place: Place, nodes: [Node], tagKey: String)] = []
  private var variantFamilies: [Node: Int] = [:]
  /// The keys that only tag the variants in each family, and are no property of it.
  private(set) var tagKeys: [Int: Set<String>] = [:]
  /// Merging changes the shapes below a family, so an object is also found by its node.
  private var numbersByNode: [Node: Int] = [:]

  init() {}

  init(in root: Shape) {
    visit(root, name: "", ancestors: [])
    for (place, nodes, tagKey) in variants {
      guard
        let number = families.firstIndex(where: {
          $0.first.tagKey == nil && !$0.keys.contains(tagKey) && Self.areAlike(place, $0.first)
        })
      else { continue }
      families[number].nodes += nodes
      for node in nodes { variantFamilies[node] = number }
      tagKeys[number, default: []].insert(tagKey)
    }
    for index in families.indices { families[index].nodes = Set(families[index].nodes).sorted() }
  }

  /// The family of the objects of a shape, with all of their relatives.
  mutating func family(of shape: Shape) -> (number: Int, nodes: [Node]) {
    let nodes = shape.nodes(of: .object)
    let known = nodes.first.flatMap { numbersByNode[$0] }
    if let known, nodes.allSatisfy({ numbersByNode[$0] == known }) { return (known, families[known].nodes) }
    // Objects that belong to several families come together here, and found one of their own.
    if let same = families.firstIndex(where: { $0.nodes == nodes }) { return (same, nodes) }
    families.append((Place(keys: [:], name: "", tagKey: nil), nodes, []))
    return (families.count - 1, nodes)
  }

  private mutating func visit(_ shape: Shape, name: String, ancestors: [Int]) {
    if let elements = shape.elements { visit(elements, name: Inflection.singular(of: name), ancestors: ancestors) }
    var (fields, tagKey): ([Shape.Field], String?) = ([], nil)
    switch shape.objects {
    case .map(_, _, _, let values): return visit(values, name: Inflection.singular(of: name), ancestors: ancestors)
    case .record(let record): fields = record.fields
    case .variants(let key, let variants): (fields, tagKey) = (variants.flatMap(\.record.fields), key)
    case nil: return
    }
    var keys = Self.keys(of: fields)
    if let tagKey { keys[tagKey] = [.string] }
    let place = Place(keys: keys, name: name, tagKey: tagKey)
    let number =
      ancestors.last { Self.isDescendant(place, of: families[$0].first) } ?? families.firstIndex {
        Self.areAlike(place, $0.first)
      } ?? families.count
    if number == families.count { families.append((place, [], [])) }
    families[number].nodes += shape.nodes(of: .object)
    families[number].keys.formUnion(keys.keys)
    if case .variants(let key, let all) = shape.objects {
      variants += all.map {
        (Place(keys: Self.keys(of: $1.fields), name: SwiftName.type(for: $0), tagKey: nil), $1.nodes, key)
      }
    }
    for node in shape.nodes(of: .object) { numbersByNode[node] = number }
    for field in fields { visit(field.shape, name: SwiftName.type(for: field.key), ancestors: ancestors + [number]) }
  }

  func family(ofVariant record: Shape.Record) -> (number: Int, nodes: [Node])? {
    guard let number = variantFamilies[record.nodes[0]], record.nodes.allSatisfy({ variantFamilies[$0] == number })
    else { return nil }
    return (number, families[number].nodes)
  }

  private static func keys(of fields: [Shape.Field]) -> [String: Set<JSONKind>] {
    Dictionary(fields.map { ($0.key, Set($0.shape.nonNullKinds)) }) { $0.union($1) }
  }

  private static func shareKinds(_ first: Place, _ second: Place) -> Bool {
    first.keys.allSatisfy { key, kinds in
      second.keys[key].map { $0.isEmpty || kinds.isEmpty || !$0.isDisjoint(with: kinds) } ?? true
    }
  }

  /// The same keys, or nearly; under the same name, a little less will do.
  private static func areAlike(_ first: Place, _ second: Place) -> Bool {
    guard first.tagKey == second.tagKey, !first.keys.isEmpty else { return false }
    let shared = first.keys.keys.count { second.keys[$0] != nil }
    let all = first.keys.count + second.keys.count - shared
    let isSame = shared == all && (all > 1 || first.name == second.name)
    return (isSame || (shared >= 3 && shared * 10 >= all * (first.name == second.name ? 7 : 8)))
      && shareKinds(first, second)
  }

  /// A tree's leaves lack the key that holds the children, so less is asked of an object inside its like.
  private static func isDescendant(_ inner: Place, of outer: Place) -> Bool {
    let shared = inner.keys.keys.count { outer.keys[$0] != nil }
    let lacksOnlyChildren = outer.keys.allSatisfy { inner.keys[$0.key] != nil || $0.value.allSatisfy(\.isContainer) }
    let isVariant = outer.tagKey.map { inner.keys[$0] != nil } == true && shared * 2 > inner.keys.count
    let isRecursive =
      shared == inner.keys.count && shared > 0 && (shared >= 2 || inner.name == outer.name || outer.keys.count <= 2)
      && (lacksOnlyChildren || shared * 10 >= outer.keys.count * 8)
    return (isVariant || (isRecursive && inner.tagKey == outer.tagKey)) && shareKinds(inner, outer)
  }
}
