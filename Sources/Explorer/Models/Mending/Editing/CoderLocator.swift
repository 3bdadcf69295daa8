import ExplorerCore
import ExplorerSyntax

/// Finds where a project makes the coder that a recipe gives.
struct CoderLocator {
  private let project: Project
  private let kind: CoderKind
  private let coders: [FoundCoder]

  init(of kind: CoderKind, in project: Project) throws {
    self.project = project
    self.kind = kind
    coders = try CoderFinder.coders(of: [kind], in: project)
  }

  /// Nil if the recipe is not the project's own.
  func location(of recipe: CoderRecipe) throws -> SourceLocation? {
    let found = coders.first { recipe.isAlike($0.recipe) || recipe.isAlike($0.recipe.qualified(by: $0.module)) }
    return try found?.location ?? location(ofMemberAt: recipe.code.outermostWords.map(\.text))
  }

  /// The project's coders leave out one that configures nothing, and one that needs an instance, as `Client().decoder`
  /// does. Those are told by their last name. If that is a wrong guess, the edit fails its proof.
  private func location(ofMemberAt names: [String]) throws -> SourceLocation? {
    var candidates: [SourceLocation] = []
    for source in project.ownModules.flatMap(\.files) where source.summary.namedCoders.contains(kind) {
      let file = try source.parsed()
      for (owner, member) in file.everyDeclaration where member.name == names.last {
        guard let location = making(of: member, in: owner, file) else { continue }
        let isInNamedType = owner.map { names.contains($0.lastName) } ?? (names.count == 1)
        if isInNamedType { return location }
        candidates.append(location)
      }
    }
    return candidates.count == 1 ? candidates[0] : nil
  }

  /// Where a member gets its value, if that is such a coder.
  private func making(of member: Declaration, in owner: String?, _ file: SwiftFile) -> SourceLocation? {
    guard member.isVariable || member.keyword == .func else { return nil }
    guard member.tokens.mentions(kind.className) else { return nil }
    let isSetByInitializer = member.bindings.contains { $0.isStored && $0.value == nil }
    guard isSetByInitializer else { return file.location(of: member.keywordToken) }
    let initializers = file.everyDeclaration.filter { $0.owner == owner && $0.declaration.keyword == .initializer }
    let lines = Set(initializers.flatMap(\.declaration.tokens).map(\.line))
    return coders.map(\.location).first { $0.file == file.name && lines.contains($0.line) }
  }
}
