import ExplorerCore
import ExplorerSyntax

/// Which of a project's types have which others inside them, by their last names.
struct TypeHolders {
  /// For each name, the types with a property or a case of it.
  private var direct: [String: [String]] = [:]

  /// Reads only the types that some roots lead to.
  init(under roots: Set<String>, among typesByLastName: [String: [Module.Item]]) throws {
    var seen = roots
    var unread = Array(roots)
    while let name = unread.popLast() {
      // A name that several types have, such as `Response`, would join types that have nothing to do with each other.
      guard let items = typesByLastName[name], Set(items.map(\.entry.name)).count == 1 else { continue }
      for held in try items.flatMap(Self.names(heldBy:)).uniqued() where held != name {
        direct[held, default: []].append(name)
        if seen.insert(held).inserted { unread.append(held) }
      }
    }
  }

  private static func names(heldBy item: Module.Item) throws -> [String] {
    guard item.entry.keyword != .typealias else { return item.entry.members.map(\.lastName) }
    return try item.file.parsed().names(heldBy: item.entry.name)
  }

  /// The types that have one of some types inside them, at any depth.
  func of(_ names: Set<String>) -> Set<String> {
    var found: Set<String> = []
    var unread = Array(names)
    while let name = unread.popLast() { unread += (direct[name] ?? []).filter { found.insert($0).inserted } }
    return found
  }
}

extension SwiftFile {
  fileprivate func names(heldBy type: String) -> [String] {
    let members = everyDeclaration.filter { $0.owner == type }.map(\.declaration)
    let holding = members.filter { $0.keyword == .case || !$0.storedProperties.isEmpty }
    // A `User.ID` holds no `User`.
    let isQualifier = { (word: Token) in word.dottedParts.dropFirst().first?.isCapitalized == true }
    return holding.flatMap(\.tokens).filter { $0.isWord && !isQualifier($0) }.map(\.name).uniqued()
  }
}
