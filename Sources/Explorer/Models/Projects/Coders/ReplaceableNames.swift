import ExplorerCore
import ExplorerSyntax

/// The names that may give another decoder than the one that they are followed to: those of a protocol's requirements,
/// of overridden members and of stored variables.
struct ReplaceableNames {
  private var names: Set<String> = []
  private var requirements: Set<String> = []

  init(in files: [SourceFile]) throws {
    for source in files where source.summary.namedCoders.contains(.jsonDecoder) {
      let file = try source.parsed()
      let declarations = file.everyDeclaration.map(\.declaration)
      let required = declarations.filter { $0.keyword == .protocol }.flatMap(\.members)
      let isVariable = { (declaration: Declaration) in
        declaration.keyword == .var && declaration.bindings.contains(where: \.isStored)
      }
      let open = declarations.filter { $0.has(.override) || isVariable($0) }
      requirements.formUnion(Self.namesOfDecoders(among: required))
      names.formUnion(Self.namesOfDecoders(among: required + open))
    }
  }

  private static func namesOfDecoders(among declarations: [Declaration]) -> [String] {
    declarations.filter { $0.tokens.mentions(CoderKind.jsonDecoder.className) }.flatMap(\.names)
  }

  func isRequired(_ name: String) -> Bool { requirements.contains(name) }

  func has(_ name: String) -> Bool { names.contains(name) }

  func has(_ use: CoderUses.Use) -> Bool {
    // A decoder that is made for one call goes by the name of the function with that call.
    let maker = use.names.first == CoderKind.jsonDecoder.className ? nil : use.found?.name.lastName
    return use.found?.isInVariable == true || !names.isDisjoint(with: use.names + (maker.map { [$0] } ?? []))
  }
}
