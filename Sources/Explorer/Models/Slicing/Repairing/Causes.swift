import ExplorerCore
import ExplorerSyntax

/// Finds the first real cause of an error. One that follows from an earlier repair has that repair's.
struct Causes {
  private let slicer: Slicer
  var absentModules: Set<String> = []
  /// Why each property or function that has been taken out is gone, for the errors at its uses.
  var byName: [String: MissingCause] = [:]
  /// Why each type lacks a superclass or a protocol.
  var byType: [String: MissingCause] = [:]

  init(_ slicer: Slicer) {
    self.slicer = slicer
  }

  func absentImports(of file: SliceFile) -> [String] { file.imports.filter(absentModules.contains) }

  /// The packages that a module imports and that are not here. Their extensions would show in all its files.
  func absentPackages(of module: Module) -> [String] {
    module.imports.filter { absentModules.contains($0) && !SystemFrameworks.names.contains($0) }
  }

  func cause(of error: CompileError, within tokens: Snippet?, as kind: MissingCause.Kind?) -> MissingCause {
    if let earlier = earlierCause(of: error, within: tokens) { return earlier }
    guard let name = error.message.missingName else {
      let symbol = error.node?.qualifiedName ?? error.token.text
      guard let twin = error.privateTwin else {
        return MissingCause(kind: .error, symbol: symbol, location: error.location, reason: error.text)
      }
      let reason = "it is private both here and at \(twin.location), and a copy of the set-up could mean either"
      return MissingCause(kind: .privateTwin, symbol: symbol, location: error.location, reason: reason)
    }
    let absent = absentImports(of: error.file)
    var cause = MissingCause(
      kind: kind ?? .symbol, symbol: name, location: error.location, reason: error.text, absentImports: absent)
    let parts = error.token.dottedName
    if parts.count > 1, parts[0] == name, absent.contains(name), parts[1].first?.isUppercase == true {
      cause.symbol = parts[1]
      cause.module = name
    } else {
      cause.module = module(of: name, for: error, among: absent)
    }
    if absent.isEmpty, error.kind == .absentMember {
      cause.absentImports = absentPackages(of: error.file.place.module)
    }
    return cause
  }

  func earlierCause(of error: CompileError, within tokens: Snippet?) -> MissingCause? {
    let name = error.message.missingName
    if let earlier = name.flatMap({ byName[String($0.trimmingPrefix("_"))] }) { return earlier }
    guard name == nil || error.kind == .absentMember else { return nil }
    let words = (tokens ?? error.token.snippet).words
    let owner = name == nil || words.contains("super") ? error.node?.owner?.name : nil
    return words.lazy.compactMap { byName[$0] }.first ?? error.message.quotedNames.lazy.compactMap { byType[$0] }
      .first
      ?? owner.flatMap { byType[$0] }
  }

  /// The module that an absent name comes from, where the source leaves no doubt.
  private func module(of name: String, for error: CompileError, among absent: [String]) -> String? {
    if error.kind == .unexpandedMacro {
      return slicer.scope.nodesByName[name]?.first { $0.declaration.keyword == .macro }?.file.place.module.importName
    }
    let scoped = error.file.swift.declarations.first { $0.keyword == .import && $0.tokens.end.text == name }
    if let scoped { return scoped.name }
    if let framework = SystemFrameworks.module(of: name), absent.contains(where: SystemFrameworks.names.contains) {
      return framework
    }
    guard absent.count > 1 else { return absent.first }
    let namesakes = absent.filter { name.hasPrefix($0) }
    return namesakes.count == 1 ? namesakes.first : nil
  }
}
