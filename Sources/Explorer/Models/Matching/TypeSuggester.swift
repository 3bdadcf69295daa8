import ExplorerCore

/// Proposes types for some values by their keys: the user's own, by themselves, in collections and in their generic
/// wrappers.
package struct TypeSuggester {
  /// So many values of a column are looked at, and so many keys of each.
  private static let sampleSize: Int = 20
  private static let keyLimit: Int = 500
  /// How many types are proposed for one column: plain ones, generic ones, and arguments for each of those.
  private static let limits: (plain: Int, generic: Int, arguments: Int) = (12, 4, 40)
  /// A wrapper that the source gives more arguments than this is for any type, and each costs a compile.
  private static let writtenLimit: Int = 8
  /// As in `Reply<Page<[Order]>>`.
  private static let depthLimit: Int = 4

  private let directory: ModelDirectory
  private var index: KeyIndex { directory.keyIndex }
  private let document: Document

  package init(_ directory: ModelDirectory, in document: Document) {
    self.directory = directory
    self.document = document
  }

  /// The likeliest come first.
  package func types(for values: [Node]) -> [TypeExpression] { types(for: values, depth: 0) }

  /// Only those that are no collection and take no arguments.
  package func plainTypes(for values: [Node]) -> [TypeExpression] {
    let keys = keys(of: values)
    let areStrings = values.contains { document.kind(of: $0) == .string }
    let alike = index.items(like: keys) { $0.arity == 0 && (!areStrings || $0.type.entry.keyword == .enum) }
    return alike.prefix(Self.limits.plain).map { TypeExpression(name: $0.spelling) }
  }

  /// Those that declare many of some keys, with all the keys that each declares.
  package static func plainTypes(like keys: Set<KeyName>, in directory: ModelDirectory) -> [(
    name: String, keys: Set<KeyName>
  )] {
    directory.keyIndex.items(like: keys) { $0.arity == 0 && $0.type.entry.keyword != .enum }.map {
      ($0.spelling, $0.keys)
    }
  }

  /// The names of the generic types with one parameter.
  package func wrapperNames(for objects: [Node]) -> [String] {
    index.items(like: keys(of: objects)) { $0.arity == 1 }.prefix(Self.limits.generic).map(\.spelling)
  }

  /// Whether an enum has a case for each of some strings.
  package func hasCases(_ type: DeclaredType, for texts: [String]) -> Bool {
    index.keys(of: type).isSuperset(of: texts.map { KeyName($0) })
  }

  /// Whether some value of the document has keys, or for an enum a text, that one of some types could read.
  package func mayHold(oneOf types: [DeclaredType]) -> Bool {
    let wanted = types.map { (keys: index.keys(of: $0), isEnum: $0.entry.keyword == .enum) }
    var seen: Set<UInt64> = []
    var pending = [document.root]
    while let node = pending.popLast() {
      pending += document.children(of: node)
      if let text = document.string(at: node), wanted.contains(where: { $0.isEnum && $0.keys.contains(KeyName(text)) })
      {
        return true
      }
      guard document.kind(of: node) == .object,
        seen.insert(document.keys(of: node, limit: Self.keyLimit).joined().stableHash).inserted,
        case let own = keys(of: [node])
      else { continue }
      if wanted.contains(where: { $0.keys.intersection(own).count * 2 >= max(1, min($0.keys.count, own.count)) }) {
        return true
      }
    }
    return false
  }

  /// The keys of objects, or the texts of strings, which may be an enum's cases.
  func keys(of values: [Node]) -> Set<KeyName> {
    let names = values.prefix(Self.sampleSize).flatMap { value in
      document.string(at: value).map { [$0] } ?? document.keys(of: value, limit: Self.keyLimit)
    }
    return Set(names.map { KeyName($0) })
  }

  private func types(for column: [Node], depth: Int) -> [TypeExpression] {
    let values = Array(column.lazy.filter { !document.isNull($0) }.prefix(Self.sampleSize))
    guard let kind = values.first.map(document.kind(of:)), depth <= Self.depthLimit else { return [] }
    switch kind {
    case .array: return types(for: children(of: values), depth: depth + 1).map(TypeExpression.array)
    case .object:
      let own = plainTypes(for: values) + wrappers(for: values, depth: depth)
      return own.isEmpty ? dictionaries(for: values, depth: depth) : own
    case .string: return plainTypes(for: values)
    case .number, .bool, .null: return []
    }
  }

  private func children(of containers: [Node]) -> [Node] {
    containers.flatMap { document.children(of: $0).prefix(Self.sampleSize) }
  }

  private func dictionaries(for objects: [Node], depth: Int) -> [TypeExpression] {
    let values = children(of: objects)
    // An object with one key is more likely an envelope.
    guard values.count > objects.count, Set(values.map(document.kind(of:))).count == 1, document.isContainer(values[0])
    else { return [] }
    return types(for: values, depth: depth + 1).map { .dictionary(key: TypeExpression(name: "String"), $0) }
  }

  // MARK: Generic types

  private func wrappers(for objects: [Node], depth: Int) -> [TypeExpression] {
    index.items(like: keys(of: objects)) { $0.arity > 0 }.prefix(Self.limits.generic).flatMap { item in
      // Too many lists of several arguments would have to be tried.
      let written = directory.instances(of: item)
      if item.arity > 1, !written.isEmpty { return written }
      let held = columns(of: objects).filter { item.keys.contains(KeyName($0.key)) }.map(\.values)
      let arguments = held.flatMap { self.arguments(for: $0, depth: depth + 1) }.uniqued()
      var lists: [[TypeExpression]] = [[]]
      for _ in 0..<item.arity {
        lists = Array(
          lists.flatMap { list in arguments.map { list + [$0] } }.prefix(Self.limits.arguments * item.arity))
      }
      // An argument that declares no keys, as an enum of alternatives, is known only from the source.
      let known = written.count <= Self.writtenLimit ? written : []
      return (known + lists.map { TypeExpression(name: item.spelling, arguments: $0) }).uniqued()
    }
  }

  /// A wrapper may hold its argument as it is, in a collection, in another wrapper, or in a small struct of its own.
  private func arguments(for column: [Node], depth: Int) -> [TypeExpression] {
    let containers = column.filter(document.isContainer)
    let whole = types(for: containers, depth: depth)
    guard whole.isEmpty, depth < Self.depthLimit else { return whole.flatMap(\.innerTypes) }
    let inner = columns(of: containers)
    return inner.count > Self.limits.generic ? [] : inner.flatMap { arguments(for: $0.values, depth: depth + 1) }
  }

  private func columns(of objects: [Node]) -> [(key: String, values: [Node])] {
    let members = objects.flatMap { document.members(of: $0).prefix(Self.keyLimit) }
    let byKey = Dictionary(grouping: members) { document.text(at: $0.key) }
    return byKey.map { ($0, $1.map(\.value)) }.sorted { $0.values[0] < $1.values[0] }
  }
}
