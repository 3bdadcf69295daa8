import ExplorerCore

/// The files that a change may reach: those that have changed, those that mention a name which one of them declares, and
/// so on. It is coarser than `CodingReach`, and spares that the types of all other files.
struct ChangeSpread {
  private var reached: Set<String> = []
  /// Synthesized code calls a container's overloads without naming them.
  private var reachesAll: Bool = false
  private var ownTypes: Set<String> = []

  init(from old: [SourceFile], to new: [SourceFile]) throws {
    let kept = Set(old.map(\.fingerprint)).intersection(new.map(\.fingerprint))
    var pending = (old + new).filter { !kept.contains($0.fingerprint) }
    guard !pending.isEmpty else { return }
    reached = Set(pending.map(\.name))
    ownTypes = Set((old + new).flatMap(\.summary.entries).filter { !$0.isExtension }.map(\.name))
    let declared = Set((old + new).flatMap(names(declaredIn:)))
    var mentions: [String: [SourceFile]] = [:]
    for file in new where !reached.contains(file.name) {
      for word in try file.parsed().tokens.allWords where declared.contains(word) {
        mentions[word, default: []].append(file)
      }
    }
    while let file = pending.popLast() {
      for name in names(declaredIn: file) {
        reachesAll = reachesAll || CodingReach.isContainer(name)
        pending += (mentions.removeValue(forKey: name) ?? []).filter { reached.insert($0.name).inserted }
      }
    }
  }

  func reaches(_ type: DeclaredType) -> Bool { reachesAll || reached.contains(type.file.name) }

  /// What is inside a type of the project's is come at by that type's name. What is added to a foreign one need not be.
  private func names(declaredIn file: SourceFile) -> [String] {
    file.summary.globals
      + file.summary.entries.flatMap { entry -> [String] in
        guard entry.isExtension, !ownTypes.contains(entry.name) else { return [entry.rootName] }
        return [entry.rootName, entry.name.lastName] + entry.members
      }
  }
}
