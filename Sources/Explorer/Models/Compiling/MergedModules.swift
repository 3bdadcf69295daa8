import ExplorerCore
import ExplorerSyntax

/// Several modules that the compiler is to read as one, and what must be respelled for each name to keep its meaning.
struct MergedModules {
  /// The first gives the whole its name, and keeps the names of its types.
  private let modules: [Module]
  private let project: Project
  /// Those whose name no type has too.
  private let modulesByName: [String: Module]
  /// For each name that several of them give a type, those modules.
  private let owners: [String: [Module]]

  init(_ modules: [Module], in project: Project) {
    self.modules = modules
    self.project = project
    let named = modules.filter { module in modules.allSatisfy { $0.types[module.importName] == nil } }
    let byName = Dictionary(named.map { ($0.importName, $0) }) { first, _ in first }
    modulesByName = byName
    var all: [String: [Module]] = [:]
    for module in modules {
      for (name, items) in module.types where name.enclosingName == nil {
        if items.contains(where: { !$0.entry.isPrivate && Self.source(of: $0.entry, among: byName) == nil }) {
          all[name, default: []].append(module)
        }
      }
    }
    owners = all.filter { $0.value.count > 1 }
  }

  /// For `typealias Order = Networking.Order`, the module whose type it repeats.
  private static func source(of entry: FileSummary.Entry, among modules: [String: Module]) -> Module? {
    guard entry.keyword == .typealias, let target = entry.inherited.first, target.lastName == entry.name else {
      return nil
    }
    return target.enclosingName.flatMap { modules[$0] }
  }

  /// The typealiases that would name themselves once the modules are one.
  func repeatedNames(in file: SwiftFile) -> [Declaration] {
    file.declarations.filter { declaration in
      guard declaration.keyword == .typealias, let target = declaration.inherited.first?.name else { return false }
      return target.lastName == declaration.name && modulesByName[target.enclosingName ?? ""] != nil
    }
  }

  func respellings(in file: SwiftFile, of module: Module) -> [Splice] {
    guard modules.count > 1 else { return [] }
    let imported = file.declarations.filter { $0.keyword == .import }.map(\.name) + module.exportedImports
    let visible = [module] + imported.compactMap { project.module(named: $0, from: module) }
    return file.tokens.filter { $0.isWord && !$0.isMember }.flatMap { token -> [Splice] in
      let word = token.text
      if let named = modulesByName[word], let member = token.dottedParts.dropFirst().first {
        return [Splice(token.bytes, modules[0].name)] + respelling(of: member, among: [named])
      }
      return owners[word] == nil ? [] : respelling(of: token, among: visible)
    }
  }

  private func respelling(of name: Token, among visible: [Module]) -> [Splice] {
    guard let all = owners[name.text], let meant = owner(of: name.text, among: visible), meant !== all[0] else {
      return []
    }
    return [Splice(name.bytes, "\(name.text)_\(meant.name)")]
  }

  /// The first of some modules that has a type, or the one that it has the type from.
  private func owner(of name: String, among visible: [Module]) -> Module? {
    var pending = visible
    var seen: Set<Module> = []
    while let module = pending.first {
      pending.removeFirst()
      guard seen.insert(module).inserted else { continue }
      if owners[name]?.contains(module) == true { return module }
      let sources = module.types[name, default: []].compactMap { Self.source(of: $0.entry, among: modulesByName) }
      pending = sources + pending + module.exportedImports.compactMap { project.module(named: $0, from: module) }
    }
    return nil
  }
}
