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
    let named = guests.lazy.compactMap { try? $0.parsed() }.flatMap { $0.tokens.words(in: $0.tokens.indices) }
    let used =
      hosts.isEmpty
      ? nil : named.filter { loose.types[$0] == nil }.compactMap { name in hosts.first { $0.types[name] != nil } }.first
    let preferred = preferred.flatMap { hosts.contains($0) ? $0 : nil }
    let common = adopter ?? preferred ?? used ?? loose
    // A file that imports a module stands outside it.
    commonHome = adopter == nil && guests.contains { $0.summary.imports.contains(common.importName) } ? loose : common
    for file in guests {
      let changed = ([commonHome] + hosts).first { host in
        hosts.contains(host) && !file.summary.imports.contains(host.importName)
          && file.summary.entries.contains {
            host.types[$0.name] != nil && (!$0.isExtension || loose.types[$0.name] == nil)
          }
      }
      homes.append((file, changed ?? commonHome))
    }
  }

  /// The module for an expression that names nothing of a module that is sliced.
  func home(ofGuestNamedBy expression: DecoderExpression) -> Module {
    homes.first { home in home.file.summary.entries.contains { $0.members.contains(where: expression.words.contains) }
    }?
    .module ?? commonHome
  }
}
