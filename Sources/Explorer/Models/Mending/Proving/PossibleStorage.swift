import ExplorerCore
import ExplorerSyntax

/// Whether an app may store a type. The source seldom shows where bytes go, and a patch that wrongly takes a type for
/// stored only reads one form too many.
struct PossibleStorage {
  let name: String
  let directory: ModelDirectory

  func place() throws -> SourceLocation? {
    try directory.placeOfStorage(of: TypeExpression(name: name)) ?? placeOfRoundTrip() ?? placeBesideStorage()
  }

  /// Where a file that decodes the type also encodes it, for something other than a request's body.
  private func placeOfRoundTrip() throws -> SourceLocation? {
    let encoders = try directory.uses(of: .jsonEncoder)
    let names = try encoders.holders(of: [name.lastName]).union([name.lastName])
    return try encoders.uses(naming: names, in: directory.project.ownModules).first { call in
      guard call.role != .test, let source = directory.project.sources.file(named: call.location.file),
        !names.isDisjoint(with: source.summary.decodedNames)
      else { return false }
      return try source.parsed().declaration(onLine: call.location.line)?.declaration.tokens.mentions("httpBody")
        != true
    }?.location
  }

  /// Where it is named by a function or a property that uses some storage, or by a model of SwiftData's.
  private func placeBesideStorage() throws -> SourceLocation? {
    guard directory.candidates(for: name).contains(where: { directory.conforms($0, to: "Encodable") }) else {
      return nil
    }
    for source in directory.appFiles where source.mayContain(name.lastName) {
      let file = try source.parsed()
      let user = file.everyDeclaration.map(\.declaration).first { declaration in
        guard declaration.tokens.mentions(name.lastName) else { return false }
        return declaration.attributes.contains { $0.name == "Model" }
          || (declaration.members.isEmpty && StorageUse.usesStorage(declaration.tokens))
      }
      if let user { return file.location(of: user.keywordToken) }
    }
    return nil
  }
}
