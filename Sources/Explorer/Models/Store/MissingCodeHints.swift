import ExplorerCore
import ExplorerDocuments

/// Puts the holes that a decode reached into words, and says how to supply what is missing.
struct MissingCodeHints {
  let project: Project
  let host: HostProgram

  private static let library: String = "use the ExplorerCore library's `diagnose` in the app's own tests"

  func missing(_ reached: [(cause: MissingCause, hole: ReachedHole)]) -> [MissingCode] {
    var found: [MissingCode] = []
    for (cause, hole) in reached {
      // One stand-in type serves every use of its type, so the property says best where it is needed.
      let location = cause.kind == .type ? hole.property ?? cause.location : cause.location
      if let index = found.firstIndex(where: { $0.symbol == cause.symbol && $0.module == cause.module }) {
        found[index].count += hole.count
        continue
      }
      found.append(
        MissingCode(
          symbol: cause.symbol, module: cause.module, path: hole.path, count: hole.count, location: location,
          message: message(for: cause), hint: hint(for: cause), lacksDeclaration: lacksDeclaration(cause)))
    }
    return found
  }

  private func lacksDeclaration(_ cause: MissingCause) -> Bool {
    switch cause.kind {
    case .symbol, .type, .wrapper, .parent: true
    case .macro, .script, .appState, .build, .privateTwin, .error: false
    }
  }

  private func message(for cause: MissingCause) -> String {
    let origin = cause.module.map { ", from \($0)," } ?? ""
    let role = cause.module.flatMap(SystemFrameworks.role(ofModule:)).map { "; " + $0 } ?? ""
    switch cause.kind {
    case .symbol, .type: return "\(cause.symbol)\(origin) is not here\(role)"
    case .wrapper:
      return "the property wrapper @\(cause.symbol)\(origin) takes part in decoding, and is not here\(role)"
    case .macro: return "the macro @\(cause.symbol)\(origin) may write the initializer, and cannot be expanded here"
    case .parent: return "\(cause.symbol)\(origin) may bring an initializer, and is not here\(role)"
    case .script, .privateTwin: return "\(cause.symbol) cannot be used: \(cause.reason)"
    case .appState: return "the model trapped after it read what the running app sets up"
    case .build: return "\(cause.symbol) cannot be built here: \(cause.reason)"
    case .error: return "\(cause.symbol) does not compile here: \(cause.reason)"
    }
  }

  private func hint(for cause: MissingCause) -> String {
    if cause.kind == .script { return "set it up in a closure: `let \(cause.symbol) = { … }()`" }
    if cause.kind == .privateTwin {
      return "rename one of the two, or give `set` the set-up with that part written out"
    }
    if cause.kind == .appState { return Self.library }
    if cause.kind == .macro || cause.kind == .build { return hintForWholeBuild(cause) }
    let modules = cause.module.map { [$0] } ?? cause.absentImports
    if modules.contains(where: { SystemFrameworks.role(ofModule: $0) != nil }) { return Self.library }
    let packages = modules.filter { !SystemFrameworks.names.contains($0) }
    let neighbours = NeighbourSearch(sources: project.sources, host: host)
    let path =
      packages.lazy.compactMap(neighbours.folder(ofModule:)).first
      ?? (cause.kind == .error ? nil : neighbours.file(declaring: cause.symbol))
    if let path { return "add `-m \(Word.spelling(of: path))`, which declares \(cause.module ?? cause.symbol)" }
    if cause.kind != .error, let conditional = conditionalDeclaration(of: cause.symbol) {
      return "\(conditional) declares it, but not for this system or not for this module; \(Self.library)"
    }
    if !packages.isEmpty {
      return
        "check out \(packages.listed("or", limit: 8)), as `swift package resolve` does, and add its folder with `-m`; or \(Self.library)"
    }
    if !modules.isEmpty { return "this system has no \(modules.listed("or")); \(Self.library)" }
    if cause.kind == .error { return "mend it if the app does not compile either; otherwise \(Self.library)" }
    return "add the file that declares it with `-m`; if it is Apple's or Objective-C, \(Self.library)"
  }

  /// Only a package can be built whole.
  private func hintForWholeBuild(_ cause: MissingCause) -> String {
    let home = project.modules.first { $0.files.contains { $0.name == cause.location.file } }
    let task = cause.kind == .macro ? "expand it" : "build the package whole"
    guard home?.isFromPackage != true else { return "`models --build PACKAGE` has SwiftPM \(task); or \(Self.library)" }
    let byHand = cause.kind == .macro ? "choose Expand Macro in Xcode, and paste the type as that shows it; or " : ""
    return "\(byHand)\(Self.library). In a package, `models --build PACKAGE` has SwiftPM \(task)"
  }

  private func conditionalDeclaration(of symbol: String) -> SourceLocation? {
    project.ownModules.lazy.compactMap { project.declarations(of: symbol, in: $0).first?.location }.first
  }
}
