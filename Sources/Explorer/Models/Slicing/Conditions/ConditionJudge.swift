import ExplorerCore
import ExplorerSyntax

/// Says what the parts of an `#if` come to in one module: in the copy that is compiled, and in each build of the app.
struct ConditionJudge {
  enum Truth: Equatable {
    case known(Bool)
    /// The project does not say, and the copy takes it as false.
    case open
    /// The compiler decides, here as in the app.
    case compilers
  }

  private let module: Module
  private let project: Project
  var variants: [BuildSettings.Variant] { module.settings.variants }

  init(of module: Module, in project: Project) {
    self.module = module
    self.project = project
  }

  func truth(of atom: Condition.Atom, in variant: BuildSettings.Variant) -> Truth {
    let platform = variant.platform
    switch (atom.name, atom.argument) {
    case ("true", nil): return .known(true)
    case ("false", nil): return .known(false)
    case (let flag, nil):
      if flag.hasPrefix("$") { return .compilers }
      if variant.defines.contains(flag) || isDefinedByUser(flag) { return .known(true) }
      return module.settings.listsEveryDefine ? .known(false) : .open
    case ("os", let name?): return .known(platform.names.contains(name))
    case ("targetEnvironment", "simulator"): return platform.hasSimulator ? .open : .known(false)
    case ("targetEnvironment", _): return .known(platform == .macCatalyst)
    case ("canImport", let argument?):
      let name = String(argument.prefix { $0 != "," && $0 != "." })
      if project.module(named: name, from: module) != nil { return .known(true) }
      if SystemFrameworks.comeWithSwift.contains(name) { return .compilers }
      return SystemFrameworks.isPresent(name, on: platform).map(Truth.known) ?? .open
    default: return .compilers
    }
  }

  func truthInCopy(of atom: Condition.Atom) -> Truth {
    var variant = variants[0]
    if isAboutTheCLibrary(atom) { variant.platform = .host }
    return truth(of: atom, in: variant)
  }

  /// What stands for an atom in the copy.
  func spelling(of atom: Condition.Atom) -> String {
    // Swift 6 mode is compiled as mode 5 with its features, so that what it only forbids is no hole.
    if atom.name == "swift", module.settings.isInLatestMode { return "compiler(\(atom.argument ?? ""))" }
    guard case .known(let value) = truthInCopy(of: atom) else { return atom.text }
    let isOwnModule = atom.argument.flatMap { project.module(named: $0, from: module) } != nil
    let compilerKnowsBest = atom.name == "canImport" && variants[0].platform == .host && !isOwnModule
    return compilerKnowsBest ? atom.text : "\(value)"
  }

  /// Such a test chooses between two ways to do one thing, and only this system's way can be compiled.
  private func isAboutTheCLibrary(_ atom: Condition.Atom) -> Bool {
    atom.name == "canImport" && SystemFrameworks.plumbing[atom.argument ?? ""] != nil
  }

  private func isDefinedByUser(_ flag: String) -> Bool {
    let flags = project.sources.flags
    return flags.contains("-D" + flag) || zip(flags, flags.dropFirst()).contains { $0 == "-D" && $1 == flag }
  }
}

extension BuildSettings.Platform {
  /// What `os(…)` is true for.
  fileprivate var names: [String] {
    switch self {
    case .macCatalyst: ["iOS"]
    case .macOS: ["macOS", "OSX"]
    case .visionOS: ["visionOS", "xrOS"]
    case .iOS, .tvOS, .watchOS, .linux: [rawValue]
    }
  }

  fileprivate var hasSimulator: Bool { [.iOS, .tvOS, .watchOS, .visionOS].contains(self) }
}
