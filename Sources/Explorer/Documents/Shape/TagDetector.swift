import ExplorerCore

/// Finds the key whose value says which kind of object each is.
struct TagDetector {
  let document: Document
  var isStrict: Bool = false
  /// If set, only these values tell objects apart.
  var wanted: Set<Node>?

  private static let usualNames: Set<String> = [
    "type", "kind", "typename", "object", "event", "op", "action", "method", "tag", "class", "variant",
  ]
  private static let variantLimit: Int = 40

  func variants(of objects: [Node], columns: [ShapeBuilder.Column], chosenKey: String?) -> (
    key: String, groups: [(tag: String, members: [Node])]
  )? {
    let candidates = columns.filter { $0.nodes.count == objects.count && (chosenKey == nil || $0.key == chosenKey) }
    let isUsual = { (key: String) in
      SwiftName.words(in: key).last.map { Self.usualNames.contains($0.lowercased()) } ?? false
    }
    for column in candidates.filter({ isUsual($0.key) }) + candidates.filter({ !isUsual($0.key) }).prefix(30) {
      guard let groups = groups(of: objects, by: column.nodes) else { continue }
      if chosenKey != nil { return (column.key, groups) }
      // A key that is not named like a tag must show more: values that repeat, and kinds that each have keys of their own.
      guard groups.count >= 2, isUsual(column.key) || groups.allSatisfy({ $0.members.count >= 3 }) else { continue }
      let features = groups.map { self.features(of: $0.members) }
      let distinct = features.count { own in features.contains { !own.always.isSubset(of: $0.ever) } }
      guard distinct >= (isUsual(column.key) ? 1 : groups.count) else { continue }
      let isText = groups.contains { $0.tag.contains(" ") }
      guard isStrict else { return (column.key, groups) }
      if isUsual(column.key) || !isText, Self.differMuch(features, isUsualTag: isUsual(column.key)) {
        return (column.key, groups)
      }
    }
    return nil
  }

  private typealias Features = (always: Set<String>, ever: Set<String>)

  /// Kinds that are mostly alike, or that differ by one optional key, are better as one struct.
  private static func differMuch(_ kinds: [Features], isUsualTag: Bool) -> Bool {
    var unlike: [Features] = []
    for kind in kinds {
      let hasTwin = unlike.contains { kind.always.isSubset(of: $0.ever) && $0.always.isSubset(of: kind.ever) }
      if !hasTwin { unlike.append(kind) }
    }
    let common = kinds.dropFirst().reduce(kinds[0].ever) { $0.intersection($1.ever) }
    let telling = kinds.flatMap { $0.always.subtracting(common) }
    let tellingKeys = Set(telling.map { String($0.prefix { $0 != "\0" }) })
    let commonKeyCount = common.count { !$0.contains("\0") && !tellingKeys.contains($0) }
    guard isUsualTag else { return unlike.count == kinds.count && tellingKeys.count >= commonKeyCount }
    let ownKeys = Set(kinds.flatMap { $0.ever.subtracting(common) }.map { String($0.prefix { $0 != "\0" }) })
    let isOneOptionalKey = ownKeys.count == 1 && ownKeys.isDisjoint(with: common) && commonKeyCount > 2
    return !isOneOptionalKey
      && (unlike.count * 2 > kinds.count || unlike.count >= 4 || !tellingKeys.isDisjoint(with: common))
  }

  private func groups(of objects: [Node], by tags: [Node]) -> [(tag: String, members: [Node])]? {
    var groups: [(tag: String, members: [Node])] = []
    var spellings: [UnsafeBufferPointer<UInt8>?] = []
    let tape = document.tape
    for (object, node) in zip(objects, Prefetching(tags, in: document)) {
      if tape.kind(of: node) == .string,
        let known = spellings.firstIndex(where: { $0.map { tape.plainKey(node, equals: $0) } == true })
      {
        groups[known].members.append(object)
        continue
      }
      guard document.kind(of: node) == .string, let tag = document.strictString(at: node) else {
        return nil
      }
      if let known = groups.firstIndex(where: { $0.tag == tag }) {
        groups[known].members.append(object)
      } else {
        guard groups.count < Self.variantLimit else { return nil }
        groups.append((tag, [object]))
        spellings.append(tape.unescapedBytes(at: node))
      }
    }
    return groups
  }

  /// How deep an array of arrays goes, which is all that tells GeoJSON's shapes apart. Nothing for other values.
  private func nesting(of value: Node) -> [Int] {
    let levels = sequence(first: value) { document.kind(of: $0) == .array ? document.child(at: 0, of: $0) : nil }
      .dropFirst()
    return Array(levels.enumerated().filter { document.kind(of: $1) == .array }.map(\.offset))
  }

  /// The keys, with their kinds and one level of inner keys, that all of the objects have and that any of them has.
  private func features(of objects: [Node]) -> Features {
    let step = max(1, objects.count / 200)
    let sets = stride(from: 0, to: objects.count, by: step).map { index in
      Set(
        Array(document.members(of: objects[index]).prefix(200)).flatMap { member -> [String] in
          guard wanted?.contains(member.value) != false else { return [] }
          let key = document.text(at: member.key)
          return [key] + document.keys(of: member.value, limit: 50).map { "\(key)\0\($0)" }
            + (document.isNull(member.value)
              ? []
              : ["\(key)\0\0\(document.kind(of: member.value))"] + nesting(of: member.value).map { "\(key)\0\0\($0)" })
        })
    }
    // A null says nothing against any kind or inner key.
    let nullKeys = Set(
      objects.prefix(200).flatMap {
        Array(document.members(of: $0).prefix(200)).filter { document.isNull($0.value) }.map {
          document.text(at: $0.key)
        }
      })
    let always = sets.dropFirst().reduce(sets[0]) { $0.intersection($1) }
    return (
      always,
      sets.reduce(into: Set(nullKeys.flatMap { key in JSONKind.allCases.map { "\(key)\0\0\($0)" } })) {
        $0.formUnion($1)
      }
    )
  }
}
