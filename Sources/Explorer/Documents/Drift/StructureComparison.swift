import ExplorerCore

/// Compares two documents a column at a time: all the values at one place in the one, with all those in the other.
package struct StructureComparison {
  /// The values at one place.
  struct Column {
    let document: Document
    let nodes: [Node]

    func with(_ other: [Node]) -> Column { Column(document: document, nodes: other) }
    func of(_ kind: JSONKind) -> Column { with(nodes.filter { document.kind(of: $0) == kind }) }

    var kinds: [JSONKind] { nodes.lazy.map(document.kind(of:)).uniqued().filter { $0 != .null } }
    var nullCount: Int { nodes.count(where: document.isNull) }
    var children: Column { with(nodes.flatMap(document.children(of:))) }
  }

  private typealias Field = (key: String, values: Column)

  private let activity: Activity
  private let recogniser: DateRecogniser = DateRecogniser()
  /// The patterns of objects that a model reads as dictionaries, whatever their keys look like.
  private let dictionaries: Set<PathPattern>
  private var changes: [StructuralChange] = []

  package static func changes(
    from old: (Document, Node), to new: (Document, Node), dictionaries: Set<PathPattern> = [], activity: Activity
  ) throws -> [StructuralChange] {
    var comparison = StructureComparison(activity: activity, dictionaries: dictionaries)
    try comparison.compare(
      Column(document: old.0, nodes: [old.1]), Column(document: new.0, nodes: [new.1]),
      at: PathPattern(steps: new.0.path(to: new.1).steps), key: "")
    return comparison.changes.uniqued { Pair($0.kind, $0.path) }
  }

  private mutating func note(
    _ kind: StructuralChange.Kind, at path: PathPattern, _ message: String, isTotal: Bool = false
  ) {
    changes.append(StructuralChange(kind: kind, path: path, message: message, isTotal: isTotal))
  }

  /// An empty column, such as that of an empty array, shows nothing.
  private mutating func compare(_ old: Column, _ new: Column, at path: PathPattern, key: String) throws {
    try activity.check()
    guard !old.nodes.isEmpty, !new.nodes.isEmpty else { return }
    let (oldKinds, newKinds) = (old.kinds, new.kinds)
    if !newKinds.allSatisfy(oldKinds.contains) {
      let words = { (kinds: [JSONKind]) in kinds.isEmpty ? "null" : kinds.map(\.withArticle).listed("or") }
      note(.kind, at: path, "was \(words(oldKinds)), and is now \(words(newKinds))")
    }
    let nullCount = new.nullCount
    if nullCount > 0, old.nullCount == 0 || (newKinds.isEmpty && !oldKinds.isEmpty) {
      note(.null, at: path, "is now null" + share(nullCount, of: new.nodes.count), isTotal: newKinds.isEmpty)
    }
    for kind in newKinds where oldKinds.contains(kind) {
      switch kind {
      case .array: try compare(old.of(kind).children, new.of(kind).children, at: path.appending(nil), key: key)
      case .object: try compareObjects(old.of(kind), new.of(kind), at: path, key: key)
      default:
        let drift = ScalarDrift(old: old.of(kind), new: new.of(kind), key: key, recogniser: recogniser)
        changes += [drift.change(ofKind: kind, at: path)].compactMap { $0 }
      }
    }
  }

  private func share(_ count: Int, of total: Int) -> String {
    count == total ? "" : " in \(count.grouped) of \(total.grouped)"
  }

  private func fields(of objects: Column) -> [Field] {
    ShapeBuilder(document: objects.document, activity: activity).columns(of: objects.nodes).map {
      ($0.key, objects.with($0.nodes))
    }
  }

  private mutating func compareObjects(_ old: Column, _ new: Column, at path: PathPattern, key: String) throws {
    let isMap = { [recogniser] (side: Column) in
      MapDetector(document: side.document, recogniser: recogniser).keyFormat(of: side.nodes) != nil
    }
    guard !dictionaries.contains(path), !isMap(old), !isMap(new) else {
      return try compare(old.children, new.children, at: path.appending(nil), key: key)
    }
    let (oldFields, newFields) = (fields(of: old), fields(of: new))
    // Where a tag tells kinds of object apart, another mix of them is no change of their keys.
    guard let tag = variants(of: old, oldFields)?.key ?? variants(of: new, newFields)?.key,
      let oldGroups = variants(of: old, oldFields, by: tag)?.groups,
      let newGroups = variants(of: new, newFields, by: tag)?.groups
    else { return try compareFields((old, oldFields), (new, newFields), at: path) }
    let added = newGroups.map(\.tag).filter { value in !oldGroups.contains { $0.tag == value } }
    if !added.isEmpty { note(.value, at: path.appending(.key(tag)), ScalarDrift.message(onNew: added)) }
    for (value, members) in newGroups {
      guard let earlier = oldGroups.first(where: { $0.tag == value }).map({ old.with($0.members) }) else { continue }
      try compareFields((earlier, fields(of: earlier)), (new.with(members), fields(of: new.with(members))), at: path)
    }
  }

  private func variants(of objects: Column, _ fields: [Field], by key: String? = nil)
    -> (key: String, groups: [(tag: String, members: [Node])])?
  {
    TagDetector(document: objects.document).variants(
      of: objects.nodes, columns: fields.map { ($0.key, $0.values.nodes) }, chosenKey: key)
  }

  private mutating func compareFields(
    _ old: (objects: Column, fields: [Field]), _ new: (objects: Column, fields: [Field]), at path: PathPattern
  ) throws {
    let earlier = Dictionary(old.fields) { first, _ in first }
    let kept = Set(new.fields.map(\.key))
    var removed = old.fields.filter { !kept.contains($0.key) }
    let added = new.fields.filter { earlier[$0.key] == nil }
    var renames = Self.renames(from: removed, to: added)
    // A key may be renamed in only some of the objects, which then lack it.
    let thinned = new.fields.filter { field in
      earlier[field.key]?.nodes.count == old.objects.nodes.count && field.values.nodes.count < new.objects.nodes.count
    }
    for field in thinned.prefix(Self.renameLimit) {
      let lacking = new.objects.nodes.filter { new.objects.document.value(forKey: field.key, in: $0) == nil }
      let stands = added.prefix(Self.renameLimit).filter { other in
        renames[other.key] == nil && other.values.nodes.count == lacking.count
          && lacking.allSatisfy { new.objects.document.value(forKey: other.key, in: $0) != nil }
      }
      let before = earlier[field.key].map { [(key: field.key, values: $0)] } ?? []
      renames.merge(Self.renames(from: before, to: stands)) { first, _ in first }
    }
    removed.removeAll { field in renames.values.contains { $0.key == field.key } }
    let pattern = { (key: String) in path.appending(.key(key)) }
    for (key, values) in new.fields {
      let missingCount = new.objects.nodes.count - values.nodes.count
      if let former = renames[key] {
        let extent = kept.contains(former.key) ? share(values.nodes.count, of: new.objects.nodes.count) : ""
        changes.append(
          StructuralChange(
            kind: .renamed, path: pattern(key), formerPath: pattern(former.key),
            message: "was \(former.key.quoted)" + extent))
      } else if earlier[key] == nil {
        note(.added, at: pattern(key), "is new: " + values.document.describe(values.nodes[0]))
      } else if missingCount > 0, earlier[key]?.nodes.count == old.objects.nodes.count {
        note(.absent, at: pattern(key), "is now absent" + share(missingCount, of: new.objects.nodes.count))
      }
      if let before = earlier[key] ?? renames[key]?.values { try compare(before, values, at: pattern(key), key: key) }
    }
    for (key, values) in removed {
      let wasFilled = !values.kinds.isEmpty && values.nodes.count == old.objects.nodes.count
      note(
        .removed, at: pattern(key), "is gone", isTotal: wasFilled || new.objects.nodes.count >= old.objects.nodes.count)
    }
  }

  /// More keys than this that go at once are another object, and no renaming.
  private static let renameLimit: Int = 100

  /// The field that each new key has taken the place of. Surer signs are looked for first.
  private static func renames(from removed: [Field], to added: [Field]) -> [String: Field] {
    guard (1...renameLimit).contains(removed.count), (1...renameLimit).contains(added.count) else { return [:] }
    let isAlike = { (old: Field, new: Field) in
      Set(old.values.kinds) == Set(new.values.kinds) && !old.values.kinds.isEmpty
    }
    let detector = RenameDetector(isAlone: removed.count == 1 && added.count == 1)
    let described = { (field: Field) in
      (field: field, column: RenameDetector.Column(field.key, values: field.values.nodes, in: field.values.document))
    }
    let (gone, new) = (removed.map(described), added.map(described))
    var renames: [String: Field] = [:]
    for sign in RenameDetector.Sign.allCases {
      for old in gone where !renames.values.contains(where: { $0.key == old.field.key }) {
        let fitting = new.filter { field, column in
          renames[field.key] == nil && (sign == .spelling || isAlike(old.field, field))
            && detector.shows(sign, from: old.column, to: column)
        }
        if fitting.count == 1 { renames[fitting[0].field.key] = old.field }
      }
    }
    return renames
  }
}
