import ExplorerCore
import ExplorerDocuments

/// Groups the places of a document whose objects are the same kind of thing.
struct ObjectFamilies {
  private struct Place {
    var keys: [String: Set<JSONKind>] = [:]
    /// The keys of the objects under each key. Two envelopes are alike only if what they hold is.
    var innerKeys: [String: Set<String>] = [:]
    /// The key that leads here, in the singular.
    var name: String = ""
    var tagKey: String?

    init(_ fields: [Shape.Field] = [], name: String = "", tagKey: String? = nil) {
      self.name = name
      self.tagKey = tagKey
      for field in fields {
        keys[field.key, default: []].formUnion(field.shape.nonNullKinds)
        let inner = field.shape.objects?.records.flatMap { $0.fields.map(\.key) } ?? []
        if !inner.isEmpty { innerKeys[field.key, default: []].formUnion(inner) }
      }
      if let tagKey { keys[tagKey] = [.string] }
    }
  }

  /// So many families with a key are looked at. Past that the key says little, and comparing all would be quadratic.
  private static let candidateLimit: Int = 16

  private var families: [(first: Place, nodes: [Node], keys: Set<String>)] = []
  private var familiesByKey: [String: [Int]] = [:]
  private var familiesByKeys: [Set<String>: [Int]] = [:]
  /// The variants of tagged objects. One that is like a family of plain objects joins it.
  private var variants: [(place: Place, nodes: [Node], tagKey: String)] = []
  private var variantFamilies: [Node: Int] = [:]
  /// The keys that only tag the variants in each family, and are no property of it.
  private(set) var tagKeys: [Int: Set<String>] = [:]
  /// Merging changes the shapes below a family, so an object is also found by its node.
  private var numbersByNode: [Node: Int] = [:]
  private var numbersByNodes: [[Node]: Int] = [:]

  init() {}

  init(in root: Shape, builder: ShapeBuilder) throws {
    try visit(root, name: "", ancestors: [], builder: builder)
    for (place, nodes, tagKey) in variants {
      guard let number = relatives(of: place).first(where: { !families[$0].keys.contains(tagKey) }) else { continue }
      families[number].nodes += nodes
      for node in nodes { variantFamilies[node] = number }
      tagKeys[number, default: []].insert(tagKey)
    }
    for index in families.indices {
      families[index].nodes = Set(families[index].nodes).sorted()
      numbersByNodes[families[index].nodes] = index
    }
  }

  /// The family of the objects of a shape, with all of their relatives.
  mutating func family(of shape: Shape) -> (number: Int, nodes: [Node]) {
    let nodes = shape.nodes(of: .object)
    let known = nodes.first.flatMap { numbersByNode[$0] }
    if let known, nodes.allSatisfy({ numbersByNode[$0] == known }) { return (known, families[known].nodes) }
    // Objects that belong to several families come together here, and found one of their own.
    return family(ofOnly: nodes)
  }

  mutating func family(ofOnly nodes: [Node]) -> (number: Int, nodes: [Node]) {
    if let same = numbersByNodes[nodes] { return (same, nodes) }
    numbersByNodes[nodes] = families.count
    families.append((Place(), nodes, []))
    return (families.count - 1, nodes)
  }

  func family(ofVariant record: Shape.Record) -> (number: Int, nodes: [Node])? {
    guard let number = variantFamilies[record.nodes[0]], record.nodes.allSatisfy({ variantFamilies[$0] == number })
    else { return nil }
    return (number, families[number].nodes)
  }

  private mutating func visit(_ shape: Shape, name: String, ancestors: [Int], builder: ShapeBuilder) throws {
    try builder.activity.check()
    if let elements = shape.elements {
      try visit(elements, name: Inflection.singular(of: name), ancestors: ancestors, builder: builder)
    }
    var fields: [Shape.Field] = []
    var tagKey: String?
    switch shape.objects {
    case nil: return
    case .map(_, _, _, let values):
      return try visit(values, name: Inflection.singular(of: name), ancestors: ancestors, builder: builder)
    case .record(let record): fields = record.fields
    case .variants(let key, let all):
      let shared = try SharedFields(of: all.map(\.record), builder: builder)
      fields = shared.fields + all.flatMap { shared.rest(of: $0.record).fields }
      tagKey = key
      variants += all.map { (Place($1.fields, name: SwiftName.type(for: $0)), $1.nodes, key) }
    }
    let place = Place(fields, name: name, tagKey: tagKey)
    let ancestor = ancestors.last { Self.isDescendant(place, of: families[$0].first) }
    let number = ancestor ?? relatives(of: place).first ?? found(place)
    families[number].nodes += shape.nodes(of: .object)
    families[number].keys.formUnion(place.keys.keys)
    for node in shape.nodes(of: .object) { numbersByNode[node] = number }
    for field in fields {
      try visit(field.shape, name: SwiftName.type(for: field.key), ancestors: ancestors + [number], builder: builder)
    }
  }

  private mutating func found(_ place: Place) -> Int {
    let number = families.count
    families.append((place, [], []))
    familiesByKeys[Set(place.keys.keys), default: []].append(number)
    for key in place.keys.keys { familiesByKey[key, default: []].append(number) }
    return number
  }

  /// A family that is alike lacks less than a third of a place's keys, so it has one of its rarest third.
  private func relatives(of place: Place) -> [Int] {
    let byRarity = place.keys.keys.sorted { (familiesByKey[$0]?.count ?? 0, $0) < (familiesByKey[$1]?.count ?? 0, $1) }
    let lists = byRarity.prefix(byRarity.count / 3 + 1).map { familiesByKey[$0] } + [familiesByKeys[Set(byRarity)]]
    let candidates = Set(lists.flatMap { $0?.prefix(Self.candidateLimit) ?? [] })
    return candidates.sorted().filter { Self.areAlike(place, families[$0].first) }
  }

  private static func shareKinds(_ first: Place, _ second: Place) -> Bool {
    let agree = first.keys.allSatisfy { key, kinds in
      second.keys[key].map { $0.isEmpty || kinds.isEmpty || !$0.isDisjoint(with: kinds) } ?? true
    }
    return agree
      && first.innerKeys.allSatisfy { key, own in
        second.innerKeys[key].map { own.intersection($0).count * 3 >= min(own.count, $0.count) } ?? true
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
    let isVariant = outer.tagKey.map { inner.keys[$0] != nil } == true && shared * 2 > inner.keys.count
    guard !isVariant else { return shareKinds(inner, outer) }
    guard shared == inner.keys.count, shared > 0, inner.tagKey == outer.tagKey else { return false }
    guard shared >= 2 || inner.name == outer.name || outer.keys.count <= 2 else { return false }
    let lacksOnlyChildren = outer.keys.allSatisfy { inner.keys[$0.key] != nil || $0.value.allSatisfy(\.isContainer) }
    return (lacksOnlyChildren || shared * 10 >= outer.keys.count * 8) && shareKinds(inner, outer)
  }
}
