import ExplorerCore
import ExplorerSyntax

/// The Swift with which a test gets the project's decoder.
struct TestDecoder {
  let code: String
  /// Those that the test must import for it.
  let modules: [Module]
  /// Whether it has been given its module, or repeats the set-up of a variable that no test can reach.
  let isRespelled: Bool

  /// Nil for the plain one.
  init?(of trial: Trial, at place: TestPlace) throws {
    guard let text = trial.draft.decoder else { return nil }
    let expression = try SwiftExpression(text, in: trial.store.directory.project)
    let copy = try Self.privateValue(of: expression, in: trial)
    let isHidden =
      try expression.home !== place.module && Self.isRedeclared(Snippet(expression.code).start.name, at: place)
    code = copy ?? (isHidden ? expression.home.importName + "." : "") + expression.code
    modules = expression.modules
    isRespelled = code != expression.code
  }

  /// Whether the tests have something of their own by a name, which would be taken for the app's.
  private static func isRedeclared(_ name: String, at place: TestPlace) throws -> Bool {
    try place.module.files.filter { $0.mayContain(name) }.contains { source in
      try source.parsed().everyDeclaration.contains { $1.keyword != .extension && $1.names.contains(name) }
    }
  }

  /// Nil too if the patch changes it, since a test with a copy of the new one would pass without the patch.
  private static func privateValue(of expression: SwiftExpression, in trial: Trial) throws -> String? {
    let (recipe, draft) = (CoderRecipe(expression.code), trial.draft)
    let locator = try CoderLocator(of: trial.request.decoderKind, in: trial.store.directory.project)
    guard let name = recipe.code.last?.name, let location = try locator.location(of: recipe),
      let old = try draft.original.file(named: location.file)?.parsed()
    else { return nil }
    let constants = { (file: SwiftFile) in
      file.everyDeclaration.map(\.declaration).filter { $0.keyword == .let && $0.isPrivate && $0.names == [name] }
    }
    let new = constants(try draft.file(named: location.file))
    guard let own = new.first(where: { $0.tokens.lines.contains(location.line) }),
      constants(old).contains(where: { $0.tokens.text == own.tokens.text }), let value = own.bindings[0].value
    else { return nil }
    return value.inlined(spelling: \.text)
  }
}
