import ExplorerCore

/// The keys that each of the user's types declares, from the index alone. It says which types are worth trying on a
/// value, and never which is right.
final class KeyIndex {
  struct Item {
    let spelling: String
    let type: DeclaredType
    let keys: Set<KeyName>

    var arity: Int { type.entry.genericParameters.count }
  }

  /// A type that is less than half as alike as the best has little chance, and each one costs a compile.
  private static let leastLikeness: Double = 0.5

  private var items: [Item] = []
  private var positions: [KeyName: [Int]] = [:]
  private let project: Project

  init(_ directory: ModelDirectory) {
    project = directory.project
    let own = directory.decodable.filter { $0.type.module.role != .test }
    for (spelling, type) in own.isEmpty ? directory.decodable : own
    where type.entry.keyword != .typealias && directory.genericParameters(of: type) == type.entry.genericParameters {
      let item = Item(spelling: spelling, type: type, keys: keys(of: type))
      for key in item.keys { positions[key, default: []].append(items.count) }
      items.append(item)
    }
  }

  /// With those of its superclasses.
  func keys(of type: DeclaredType) -> Set<KeyName> {
    let superclass = { [project] (type: DeclaredType) -> DeclaredType? in
      guard type.entry.keyword == .class, let name = type.entry.inherited.first else { return nil }
      return project.lookUp(name, from: type).first { $0.entry.keyword == .class }
    }
    let lineage = sequence(first: project.underlying(type) ?? type, next: superclass).prefix(Project.aliasLimit)
    let keys = lineage.flatMap { type in
      let entries = [type.entry] + project.extensions(of: type, in: type.module).map(\.entry)
      let spelled = entries.flatMap(\.codingKeys)
      return spelled.isEmpty ? type.entry.fields : spelled
    }
    return Set(keys.map { KeyName($0) })
  }

  func items(with key: KeyName) -> [Item] { positions[key, default: []].map { items[$0] } }

  /// The types that declare half of some keys, or have half of their own among them. The most alike come first.
  func items(like keys: Set<KeyName>, where isWanted: (Item) -> Bool) -> [Item] {
    var counts: [Int: Int] = [:]
    for key in keys { for position in positions[key] ?? [] { counts[position, default: 0] += 1 } }
    let scored = counts.compactMap { position, shared -> (item: Item, likeness: Double)? in
      let item = items[position]
      guard isWanted(item), shared * 2 >= min(item.keys.count, keys.count) else { return nil }
      return (item, Double(shared) / Double(item.keys.count * keys.count).squareRoot())
    }
    let best = scored.map(\.likeness).max() ?? 0
    return scored.filter { $0.likeness >= best * Self.leastLikeness }
      .sorted { ($1.likeness, $0.item.spelling) < ($0.likeness, $1.item.spelling) }.map(\.item)
  }
}
