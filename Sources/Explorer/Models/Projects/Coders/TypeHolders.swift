import ExplorerCore
import ExplorerSyntax

/// Which of a project's types have which others inside them, by their last names.
struct TypeHolders {
  /// For each name, the types with a property or a case of it.
  private var direct: [String: [String]] = [:]

  /// Reads only the types that some roots lead to. A name that several types have, such as `Response`, would join types
  /// that have nothing to do with each other, so it is passed over unless `scopes` are given. Then it stands for those
  /// that are inside one of these or of the types that led to it, or else for all.
  init(under roots: Set<String>, within scopes: Set<String>?, among typesByLastName: [String: [Module.Item]]) throws {
    var seen = roots
    var unread = roots.sorted()
    while let name = unread.popLast() {
      var items = typesByLastName[name] ?? []
      if Set(items.map(\.entry.name)).count > 1 {
        guard let near = scopes?.union(seen) else { continue }
        let inside = items.filter { $0.entry.name.enclosingName.map { near.contains($0.lastName) } == true }
        if !inside.isEmpty { items = inside + items.filter { $0.entry.name == name } }
      }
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
    // An initializer may decode one, and keep only a part of it.
    let decoded = members.filter(\.isDecodingInitializer).flatMap(\.tokens.callsPassingTypes).flatMap(\.arguments)
    let code = holding.map(\.tokens) + decoded.compactMap(\.value.metatype?.tokens)
    return code.joined().filter { $0.isWord && !isQualifier($0) }.map(\.name).uniqued()
  }
}
