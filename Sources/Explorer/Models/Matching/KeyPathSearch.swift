import ExplorerCore

/// Finds the types that a coding path may start from.
package struct KeyPathSearch {
  private let store: ModelStore
  private let directory: ModelDirectory
  private let reach: CodingReach

  package init(in store: ModelStore) {
    self.store = store
    directory = store.directory
    reach = CodingReach(in: directory.project)
  }

  /// The types that have the first of some keys, and may hold a type with each of the others. Those that the app
  /// decodes come first. A key that no type has is taken for a dictionary's.
  package func types(leadingThrough keys: [String]) throws -> [TypeExpression] {
    let index = directory.keyIndex
    let known = keys.map { KeyName($0) }.filter { !index.items(with: $0).isEmpty }
    let roots = try index.items(with: known.first ?? "").filter { item in
      let held = try reach.types(under: item.type)
      return known.dropFirst().allSatisfy { index.items(with: $0).contains { held.contains($0.type.identifier) } }
    }
    let types = try roots.flatMap { item -> [TypeExpression] in
      let written = item.arity > 0 ? directory.instances(of: item) : []
      return written.isEmpty ? [try store.instance(of: TypeExpression(name: item.spelling))] : written
    }
    let wrappers = try known.count > 1 ? genericWrappers(leadingThrough: known) : []
    let all = (types + wrappers).uniqued()
    return all.filter(directory.isDecodedByApp) + all.filter { !directory.isDecodedByApp($0) }
  }

  /// `Page<Order>`, where only `Order` has the later keys.
  private func genericWrappers(leadingThrough keys: [KeyName]) throws -> [TypeExpression] {
    try directory.keyIndex.items(with: keys[0]).filter { $0.arity == 1 }.flatMap { wrapper in
      try types(leadingThrough: keys.dropFirst().map(\.text)).map { TypeExpression(name: wrapper.spelling, $0) }
    }
  }
}
