/// Chooses a module for each file that has none: typed declarations, and files named by themselves.
///
/// They join the module of the type that is being decoded, so that an overload or an initializer that the user tries at
/// the prompt takes effect as it would in the project.
struct GuestPlacement {
  private(set) var homes: [(file: SourceFile, module: Module)] = []
  /// Where those go that have no reason to be anywhere else.
  let commonHome: Module

  /// `adopter` takes every loose file, whatever it declares.
  init(_ project: Project, preferring preferred: Module?, adopter: Module?) {
    let loose = project.loose
    let hosts = project.ownModules.filter { !$0.isLoose && $0.builtPackage == nil }.sorted { $0.role < $1.role }
    let guests = loose.files.filter { adopter != nil || project.isGuest($0) }
    let preferred = preferred.flatMap { hosts.contains($0) ? $0 : nil }
    let common = adopter ?? preferred ?? Self.host(namedIn: guests, among: hosts, loose: loose) ?? loose
    // A file that imports a module stands outside it.
    let isImported = guests.contains { $0.summary.imports.contains(common.importName) }
    commonHome = isImported && adopter == nil ? loose : common
    let nearestFirst = hosts.filter { $0 === common } + hosts
    for file in guests {
      let changed = nearestFirst.first { Self.changesType(of: $0, file, loose: loose) }
      homes.append((file, changed ?? commonHome))
    }
  }

  /// The module of the first type of the project's that some files name.
  private static func host(namedIn files: [SourceFile], among hosts: [Module], loose: Module) -> Module? {
    guard !hosts.isEmpty else { return nil }
    for tokens in files.compactMap({ try? $0.parsed().tokens }) {
      for name in tokens.words where loose.types[name] == nil {
        if let host = hosts.first(where: { $0.types[name] != nil }) { return host }
      }
    }
    return nil
  }

  /// Whether a file declares one of a module's types again, or extends one.
  private static func changesType(of host: Module, _ file: SourceFile, loose: Module) -> Bool {
    guard !file.summary.imports.contains(host.importName) else { return false }
    return file.summary.entries.contains { entry in
      let extendsLooseType = entry.isExtension && loose.types[entry.name] != nil
      return host.types[entry.name] != nil && !extendsLooseType
    }
  }

  /// The module for an expression that names nothing of a module that is sliced.
  func home(ofGuestNamedBy expression: SwiftExpression) -> Module {
    let named = homes.first { file, _ in
      file.summary.entries.flatMap(\.members).contains(where: expression.words.contains)
    }
    return named?.module ?? commonHome
  }
}
