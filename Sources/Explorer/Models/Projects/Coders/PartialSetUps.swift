import ExplorerCore
import ExplorerSyntax

/// Finds the strategies that an app gives to decoders which it has made elsewhere. No recipe is known to have all of
/// such a decoder's set-up, and the source seldom shows which decoder it is.
struct PartialSetUps {
  struct Setting {
    /// The name of the strategy.
    let token: Token
    let file: SwiftFile
    let module: Module

    var location: SourceLocation { file.location(of: token) }
  }

  private let modules: [Module]
  private let coders: [FoundCoder]

  init(in project: Project, among coders: [FoundCoder]) {
    modules = project.ownModules.filter { $0.role != .test }
    self.coders = coders
  }

  func all() throws -> [Setting] {
    try modules.flatMap { module in
      try module.files.filter { $0.mayContain("DecodingStrategy") && !module.hasTests(in: $0) }
        .flatMap { try settings(in: $0.parsed(), of: module) }
    }
  }

  private func settings(in file: SwiftFile, of module: Module) throws -> [Setting] {
    let assigned = file.tokens.assignments.filter { $0.declarator == nil && !isOfAnotherClass($0, in: file) }
    return try (assigned.compactMap(\.name) + file.tokens.filter(\.endsKeyPath)).filter { name in
      try CoderKind.jsonDecoder.isNamed(by: name.text) && !name.isCapitalized && !isInWholeRecipe(name, in: file)
        && !isOnlyCalledByRecipes(name, in: file)
    }.map { Setting(token: $0, file: file, module: module) }
  }

  private func isInWholeRecipe(_ token: Token, in file: SwiftFile) -> Bool {
    coders.contains { !$0.isPartial && $0.has(token, in: file) }
  }

  /// An `XMLDecoder` has strategies of the same names, and so may a type of the project's own.
  private func isOfAnotherClass(_ assignment: Assignment, in file: SwiftFile) -> Bool {
    let around = file.declarations(around: assignment.target.start).map(\.declaration)
    if let name = assignment.variable {
      return around.flatMap(\.members).contains { $0.isVariable && $0.names.contains(name) }
    }
    guard let names = assignment.target.dottedName, names.count == 2, let member = around.last,
      let local = member.tokens.local(named: names[0], at: assignment.target.start),
      let made = local.binding?.value?.call, made.receiver == nil, made.nameToken.isCapitalized
    else { return false }
    return made.name != CoderKind.jsonDecoder.className && !coders.contains { $0.name.lastName == made.name }
  }

  /// A recipe is run with the functions that it calls, such as `configure(decoder)`.
  private func isOnlyCalledByRecipes(_ token: Token, in file: SwiftFile) throws -> Bool {
    guard let function = file.declarations(around: token).last?.declaration, function.keyword == .func else {
      return false
    }
    let files = try modules.flatMap(\.files).uniqued().filter { $0.mayContain(function.name) }.map { try $0.parsed() }
    let areInRecipes = files.flatMap { other in
      other.tokens.tokens(named: function.name)
        .filter { other.name != file.name || !function.tokens.contains($0) }
        .map { isInWholeRecipe($0, in: other) }
    }
    return !areInRecipes.isEmpty && !areInRecipes.contains(false)
  }
}
