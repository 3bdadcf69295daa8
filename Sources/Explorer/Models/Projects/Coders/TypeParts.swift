import ExplorerCore
import ExplorerSyntax

/// A type's declaration and its extensions in one module. Only these can give a stored property its first value.
struct TypeParts {
  struct Function {
    let declaration: Declaration
    let file: SwiftFile

    func has(_ place: SourceLocation) -> Bool {
      place.file == file.name && declaration.tokens.lines.contains(place.line)
    }
  }

  /// Initializers are among them.
  let functions: [Function]
  /// A struct gets a memberwise initializer if its own are all in extensions.
  let hasImplicitInitializer: Bool

  /// Those of a member's owner. Nil for a global.
  init?(around member: MemberIndex.Member) {
    guard let owner = member.owner else { return nil }
    let module = member.place.module
    let extending = module.extensions[owner.lastName, default: []].map(\.file).filter { !module.hasTests(in: $0) }
    let files = ([member.place.file] + extending).uniqued().compactMap { try? $0.parsed() }
    functions = files.flatMap { file in
      file.declarations(named: owner).flatMap(\.members).filter(\.isFunction).map {
        Function(declaration: $0, file: file)
      }
    }
    hasImplicitInitializer = files.flatMap { $0.declarations(named: owner) }.contains { part in
      part.keyword == .struct && !part.members.contains { $0.keyword == .initializer }
    }
  }
}
