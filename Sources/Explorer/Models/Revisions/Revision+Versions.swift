import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax

/// A property that says which version of its format a saved value has. No made-up number can stand for it.
package struct FormatVersion {
  package let owner: String
  package let key: String
  /// Nil unless the source gives it one constant.
  package let value: JSONTree?

  package static func isName(_ name: String) -> Bool { SwiftName.words(in: name).last?.lowercased() == "version" }
}

extension Revision {
  /// Those of a type, and of the types in it.
  package func formatVersions(in type: TypeExpression) throws -> [FormatVersion] {
    let directory = store.directory
    let owners = try Set(models(in: type).flatMap(reach.types(under:))).sorted().compactMap(
      directory.type(withIdentifier:))
    return try owners.flatMap { owner in
      try owner.entry.fields.filter(FormatVersion.isName).compactMap { name in
        guard let property = property(named: name, of: owner.name), property.isDecoded else { return nil }
        let values = try expressions(givenTo: name, of: owner).map { try constant($0, in: owner) }
        return FormatVersion(owner: owner.name, key: property.key, value: values.uniqued().only ?? nil)
      }
    }
  }

  /// Its initial value, what the type's own initializers give it, and what their callers do.
  private func expressions(givenTo name: String, of owner: DeclaredType) throws -> [Snippet] {
    let members = try store.directory.parts(of: owner).flatMap(\.declaration.members)
    let initial = members.flatMap(\.storedProperties).filter { $0.name == name }.compactMap(\.value)
    let assigned = members.filter { $0.keyword == .initializer && !$0.isDecodingInitializer }.flatMap { member in
      (member.body?.content.assignments ?? []).filter { $0.variable == name }.compactMap { assignment in
        member.parameters.first { $0.name == assignment.value.text }.map(\.defaultValue) ?? assignment.value
      }
    }
    let word = owner.name.lastName
    let files = store.directory.appFiles.filter {
      $0.mayContain(word)
    }
    let passed = try files.flatMap { try $0.parsed().tokens.tokens(named: word).compactMap(\.call) }
    return initial + assigned + passed.compactMap { $0.argument(labelled: name) }
  }

  /// A literal, or a `let` that stands for one.
  private func constant(_ code: Snippet, in owner: DeclaredType, depth: Int = 0) throws -> JSONTree? {
    if let literal = Document(json: code.text) { return JSONTree(literal.root, in: literal) }
    guard depth < Project.aliasLimit, let parts = code.dottedName, let name = parts.last else { return nil }
    let holder = parts.dropLast().last.map { $0 == "Self" ? owner.name.lastName : $0 }
    let files = store.directory.project.ownModules.flatMap(\.files).filter { $0.mayContain(name) }
    let owners: [String?] = holder.map { [$0] } ?? [nil, owner.name.lastName]
    let constants = try files.flatMap { try $0.parsed().everyDeclaration }.filter {
      $1.keyword == .let && $1.names == [name]
    }
    let declared = constants.filter { owners.contains($0?.lastName) && ($0 == nil || $1.isStatic) }
    return try declared.only?.declaration.bindings[0].value.flatMap { try constant($0, in: owner, depth: depth + 1) }
  }
}
