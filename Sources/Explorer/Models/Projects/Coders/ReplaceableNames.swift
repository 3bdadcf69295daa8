import ExplorerCore
import ExplorerSyntax

/// The names that may give another decoder than the one that they are followed to: those of a protocol's requirements,
/// of overridden members and of stored variables.
struct ReplaceableNames {
  private var variables: Set<String> = []
  private var requirements: Set<String> = []
  private var overridden: Set<String> = []

  init(in files: [SourceFile]) throws {
    for source in files where source.summary.namedCoders.contains(.jsonDecoder) {
      let file = try source.parsed()
      let declarations = file.everyDeclaration.map(\.declaration)
      let required = declarations.filter { $0.keyword == .protocol }.flatMap(\.members)
      let stored = declarations.filter { $0.keyword == .var && $0.bindings.contains(where: \.isStored) }
      requirements.formUnion(Self.namesOfDecoders(among: required))
      overridden.formUnion(Self.namesOfDecoders(among: declarations.filter { $0.has(.override) }))
      variables.formUnion(Self.namesOfDecoders(among: stored))
    }
  }

  private static func namesOfDecoders(among declarations: [Declaration]) -> [String] {
    declarations.filter { $0.tokens.mentions(CoderKind.jsonDecoder.className) }.flatMap(\.names)
  }

  func isRequired(_ name: String) -> Bool { requirements.contains(name) }

  func isOverridden(_ name: String) -> Bool { overridden.contains(name) }

  func has(_ name: String) -> Bool { isRequired(name) || isOverridden(name) || variables.contains(name) }

  func has(_ use: CoderUses.Use) -> Bool {
    // A decoder that is made for one call goes by the name of the function with that call.
    let maker = use.names.first == CoderKind.jsonDecoder.className ? nil : use.found?.name.lastName
    return use.found?.isInVariable == true || (use.names + (maker.map { [$0] } ?? [])).contains(where: has)
  }
}
