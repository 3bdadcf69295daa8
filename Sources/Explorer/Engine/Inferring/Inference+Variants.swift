import ExplorerCore
import ExplorerDocuments

/// Choosing types for objects that come in several kinds.
extension Inference {
  /// Words that the tags of one set may all end in, and that add nothing to a case's name.
  private static let tagEndings: Set<String> = ["event", "type", "message", "item", "block", "node", "action"]

  /// What the kinds share is declared once, in a struct, and only the rest is an enum.
  func body(taggedBy tagKey: String, _ variants: [(tag: String, record: Shape.Record)], at place: Place) throws
    -> InferredDeclaration.Body
  {
    let shared = try SharedFields(of: variants.map(\.record), builder: builder)
    let rests = variants.map { shared.rest(of: $0.record) }
    let names = Self.names(forTags: variants.map(\.tag))
    let varyingKey = Self.onlyKey(of: rests)
    // A struct around one field would be of no use, so such a case holds the field's value.
    let areSingle =
      rests.allSatisfy { $0.fields.count <= 1 && $0.fields.first?.numbers == nil }
      && rests.contains { $0.fields.first?.shape.objects != nil }
    // A kind that occurs without its tag too is one type in both places, and so keeps all its fields.
    let hasRelatives = variants.contains { families.family(ofVariant: $0.record) != nil }
    let differs = rests.contains { !$0.fields.isEmpty }
    guard differs, !hasRelatives, !shared.fields.isEmpty || varyingKey != nil || areSingle else {
      let cases = try zip(variants, names).map { variant, name in
        InferredDeclaration.Case(
          tag: variant.tag, name: name, payload: try payload(of: variant.record, named: name, at: place))
      }
      return .tagged(key: tagKey, cases)
    }
    var common = variants[0].record
    common.nodes = variants.flatMap(\.record.nodes).sorted()
    common.fields = shared.fields
    let tag = InferredDeclaration.Property(key: tagKey, type: .named("String"))
    var properties = try self.properties(of: common, at: place)
    let earlierKeys = document.keys(of: common.nodes[0]).prefix { $0 != tagKey }
    properties.insert(tag, at: properties.prefix { earlierKeys.contains($0.key) }.count)

    let partKey = varyingKey ?? "details"
    let cases = try variants.indices.map { index in
      let (tag, name, rest) = (variants[index].tag, names[index], rests[index])
      guard varyingKey != nil || areSingle, let field = rest.fields.first else {
        return InferredDeclaration.Case(tag: tag, name: name, payload: try payload(of: rest, named: name, at: place))
      }
      let payload = try payload(in: field, among: rest.count, named: varyingKey == nil ? nil : name, at: place)
      return InferredDeclaration.Case(tag: tag, name: name, payload: payload, key: varyingKey == nil ? field.key : nil)
    }
    let part = declare(.part(cases), at: place.child(partKey))
    let source = InferredDeclaration.Property.Source.part(tagKey: tagKey, hasKey: varyingKey != nil)
    return .structure(properties + [InferredDeclaration.Property(key: partKey, type: part, source: source)])
  }

  private static func onlyKey(of records: [Shape.Record]) -> String? {
    let fields = records.flatMap(\.fields)
    let isOneKey = fields.count > 1 && fields.allSatisfy { $0.key == fields[0].key && $0.numbers == nil }
    return isOneKey ? fields[0].key : nil
  }

  /// `Push` and `Watch` for `PushEvent` and `WatchEvent`.
  private static func names(forTags tags: [String]) -> [String] {
    let words = tags.map(SwiftName.words(in:))
    guard let ending = words[0].last, tagEndings.contains(ending.lowercased()),
      words.allSatisfy({ $0.count > 1 && $0.last == ending })
    else { return tags }
    return words.map { $0.dropLast().joined(separator: " ") }
  }

  private func payload(in field: Shape.Field, among count: Int, named name: String?, at place: Place) throws
    -> InferredType
  {
    var inner = place.child(field.key)
    if let name {
      inner.name = SwiftName.type(for: name) + inner.name
      inner.isVariant = true
    }
    let type = try type(of: field.shape, at: inner)
    return field.shape.count < count ? type.asOptional : type
  }

  private func payload(of record: Shape.Record, named name: String, at place: Place) throws -> InferredType? {
    guard !record.fields.isEmpty else { return nil }
    var inner = place.child(name)
    inner.key = ""
    if let family = families.family(ofVariant: record) { return try type(ofFamily: family, known: nil, at: inner) }
    inner.isVariant = true
    return declare(.structure(try properties(of: record, at: inner)), at: inner)
  }

  /// Objects that have no tag and share no key, as rows and error rows do, are different kinds all the same.
  func kindsByKey(of record: Shape.Record, at place: Place) throws -> InferredDeclaration.Body? {
    guard record.fields.allSatisfy({ $0.shape.count < record.count }), builder.overrides.wanted == nil,
      !record.nodes.contains(where: builder.overrides.records.contains), let groups = groupsByKeys(record.nodes)
    else { return nil }
    let isError = { (keys: Set<String>) in keys.contains("error") || keys.contains("errors") }
    // Single objects with keys of their own are more likely maps.
    guard groups.contains(where: { isError($0.keys) }) || groups.allSatisfy({ $0.nodes.count > 1 }) else { return nil }
    var kinds: [InferredDeclaration.Case] = []
    for group in groups {
      guard case .record(let own) = try builder.structure(of: group.nodes),
        let key = own.fields.first(where: { $0.numbers == nil && $0.shape.count == own.count })?.key
      else { return nil }
      let successName = groups.count { !isError($0.keys) } == 1 ? "item" : key
      let name = isError(group.keys) ? "failure" : successName
      let payload = declare(.structure(try properties(of: own, at: place)), at: place.child(name))
      kinds.append(InferredDeclaration.Case(tag: key, name: name, payload: payload))
    }
    return .byKey(kinds)
  }

  /// Nil unless there are a few groups, with no key in two of them.
  private func groupsByKeys(_ objects: [Node]) -> [(keys: Set<String>, nodes: [Node])]? {
    var groups: [(keys: Set<String>, nodes: [Node])] = []
    for node in objects {
      let keys = Set(document.keys(of: node))
      let related = groups.indices.filter { !groups[$0].keys.isDisjoint(with: keys) }
      guard !keys.isEmpty, related.count <= 1, groups.count <= 4 else { return nil }
      if related.isEmpty { groups.append(([], [])) }
      groups[related.first ?? groups.count - 1].keys.formUnion(keys)
      groups[related.first ?? groups.count - 1].nodes.append(node)
    }
    return groups.count >= 2 && groups.contains { $0.keys.count > 1 } ? groups : nil
  }
}
