import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Resolving the paths that commands are given.
extension Shell {
  /// The values at a path, of which `[*]` or a filter may give any number. Without a path, the current value.
  func nodes(at word: Word?) throws -> (nodes: [Node], isMany: Bool) {
    let current = try current
    guard let word else { return ([current.node], false) }
    return try word.values(in: current.document, from: current.node, activity: activity)
  }

  func node(at word: Word?) throws -> Node {
    let (nodes, isMany) = try nodes(at: word)
    guard !isMany || nodes.count == 1, let node = nodes.first else {
      let first = try nodes.first.map { try current.document.path(to: $0) }
      throw RequestError(
        "\(word?.raw ?? "") matches \(nodes.count.counting("value")), and this command takes one",
        hint: first.map { "the first is `\($0)`, and `select` lists them all" } ?? "`select` may say why")
    }
    return node
  }

  /// The level for a job on the value at a path, with no container open.
  func level(at word: Word?) throws -> Level {
    Level(path: word == nil ? try current.top.level.path : try current.document.path(to: node(at: word)))
  }
}
